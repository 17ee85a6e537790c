package symbol

import "strings"

// commentEnd returns the offset after the comment at start, or start if there is none.
func (c *code) commentEnd(start int) (end int, closed bool) {
	rest := c.text[start:]
	if strings.HasPrefix(rest, c.lineComment) {
		return lineEnd(c.text, start), true
	}
	if c.indentBlocks || !strings.HasPrefix(rest, "/*") {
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

// commentAbove returns the offset at which the comments that document token i start, or
// the token's own offset if it has none. A blank line cuts off the comments above it.
func (o *outline) commentAbove(i int) int {
	at := 0
	lineEndings := 1 // since the last token or comment; the start of the file counts as one
	if i > 0 {
		at = int(o.tokens[i-1].end)
		lineEndings = 0
	}
	own := int(o.tokens[i].start)
	start := own    // of the comments since the last blank line
	docStart := own // of the first run of comments with a /// one, which no blank line cuts off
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
		case lineEndings == 0: // The comment belongs to the code before it on its line.
		case o.isAboutBlock(at, o.tokens[i]):
			start = own
		default:
			start = min(start, at)
		}
		if o.rustDocComments && strings.HasPrefix(o.text[at:], "///") && byteAt(o.text, at+3) != '/' {
			docStart = min(docStart, start)
		}
		at = end
		lineEndings = 0
	}
	return min(start, docStart)
}

// isAboutBlock reports whether the comment at offset, which starts a line, is
// about the file or block that it stands in, rather than about next.
func (o *outline) isAboutBlock(offset int, next token) bool {
	comment := o.text[offset:]
	if o.indentBlocks {
		isShebang := offset == 0 && strings.HasPrefix(comment, "#!")
		return isShebang || indentOf(o.lines.At(offset).Of(o.text)) > next.indent
	}
	return o.rustDocComments && (strings.HasPrefix(comment, "//!") || strings.HasPrefix(comment, "/*!"))
}
