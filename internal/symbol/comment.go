package symbol

import "strings"

// commentEnd returns the offset after the comment at start, or start if there is none.
func (c *code) commentEnd(start int) (end int, closed bool) {
	rest := c.text[start:]
	if strings.HasPrefix(rest, c.lineComment) {
		return lineEnd(c.text, start), true
	}
	if c.offside || !strings.HasPrefix(rest, "/*") {
		return start, true
	}
	for i, depth := 2, 1; i+1 < len(rest); i++ {
		switch {
		case rest[i] == '*' && rest[i+1] == '/':
			i++
			depth--
			if depth == 0 {
				return start + i + 1, true
			}
		case rest[i] == '/' && rest[i+1] == '*' && c.nestedComments:
			i++
			depth++
		}
	}
	return len(c.text), false
}

// commentAbove returns the offset of the comments that lead up to token i with
// no blank line, or else the token's own.
func (o *outline) commentAbove(i int) int {
	at, lineEndings := 0, 1 // since the last token or comment
	if i > 0 {
		at, lineEndings = int(o.tokens[i-1].end), 0
	}
	own := int(o.tokens[i].start)
	start, attribute := own, own
	for at < own {
		end, _ := o.commentEnd(at)
		if end == at {
			if c := o.text[at]; c == '\n' || c == '\r' && o.text[at+1] != '\n' {
				lineEndings++
			}
			if lineEndings > 1 {
				start = own
			}
			at++
			continue
		}
		switch {
		case lineEndings == 0: // It goes with what is before it on its line.
		case o.isAboutBlock(at, o.tokens[i]):
			start = own
		default:
			start = min(start, at)
		}
		if o.docAttributes && strings.HasPrefix(o.text[at:], "///") && byteAt(o.text, at+3) != '/' {
			attribute = min(attribute, start)
		}
		at, lineEndings = end, 0
	}
	return min(start, attribute)
}

// isAboutBlock reports whether the comment at offset, which starts a line, is
// about the file or block that it stands in, rather than about next.
func (o *outline) isAboutBlock(offset int, next token) bool {
	comment := o.text[offset:]
	if o.offside {
		return offset == 0 && strings.HasPrefix(comment, "#!") || indentOf(o.lines.At(offset).Of(o.text)) > next.indent
	}
	return o.docAttributes && (strings.HasPrefix(comment, "//!") || strings.HasPrefix(comment, "/*!"))
}
