package scan

import (
	"bytes"
	"slices"
	"strings"
)

// siteLines are the switches under which a line of text may be something else.
const siteLines = MDX | PythonBlocks | TightHeadings | Containers | Shortcodes

// takeSiteLine records a line that is a block of its own, and reports whether it
// is one. Either way it returns the line with the later ones that belong to it.
func (s *scanner) takeSiteLine(line Span) (extended Span, taken bool) {
	kind, alone := Paragraph, false
	switch c := s.buf[line.Start]; {
	case c == '#' && s.Has(TightHeadings):
		return line, s.takeTightHeading(line)
	case c == '[' && s.Has(PythonBlocks) && s.labelEnd(line) != None:
		s.breakParagraph(line.Start)
	case c == '<' && s.Has(PythonBlocks):
		if end := s.rawHTMLEnd(line); end != None {
			line.End, kind, alone = s.endOfLine(end), HTML, true
		}
	case s.Has(Containers) && (s.hasPrefix(line.Start, line.End, ":::") || s.hasPrefix(line.Start, line.End, "///")):
		alone = true
	case s.Has(Shortcodes):
		code, ok := s.ShortcodeAt(line.Start)
		alone = ok && code.Extent == line && !code.IsRef()
	case s.Has(MDX) && s.startsScript(line):
		line.End, kind, alone = s.takeScript(line), Script, true
	case s.Has(MDX):
		line, alone = s.extendMarkup(line)
	}
	if !alone || kind == Paragraph && s.leavesBracketOpen() {
		return line, false
	}
	s.breakParagraph(line.End)
	s.addBlock(kind, line, s.paragraph.parent)
	return line, true
}

// breakParagraph records the open paragraph, and starts an empty one at offset.
// To goldmark, the same one goes on.
func (s *scanner) breakParagraph(offset int) {
	parent := s.paragraph.parent
	s.closeParagraph(0, Span{})
	s.paragraph = openParagraph{Span: Span{Start: offset, End: offset}, parent: parent}
}

// leavesBracketOpen reports whether the paragraph so far ends in the text of a link.
func (s *scanner) leavesBracketOpen() bool {
	const longestText = 1000
	tail := s.buf[max(s.paragraph.Start, s.paragraph.End-longestText):s.paragraph.End]
	return bytes.LastIndexByte(tail, '[') > bytes.LastIndexByte(tail, ']')
}

// endOfLine returns the end of the trimmed line that holds the byte before offset.
func (s *scanner) endOfLine(offset int) int { return s.trim(offset-1, s.lineEnd(offset-1)).End }

func (s *scanner) takeTightHeading(line Span) bool {
	start := s.runEnd(line.Start, line.End)
	title := s.trim(start, start+len(strings.TrimRight(s.Text[start:line.End], "#")))
	if start-line.Start > 6 || title.Len() == 0 || s.column(line.Start)%boxIndent != 0 {
		return false
	}
	s.breakParagraph(line.End)
	s.addHeading(line, title, start-line.Start, s.paragraph.parent)
	return true
}

// rawHTMLEnd returns the end of the comment or the element at the start of a line
// in which Python-Markdown reads no Markdown, or None.
func (s *scanner) rawHTMLEnd(line Span) int {
	if s.hasPrefix(line.Start, line.End, "<!--") {
		end := s.commentEnd(line.Start)
		if end > len(s.buf) || s.endOfLine(end) != end {
			return None
		}
		return end
	}
	name := strings.ToLower(s.Text[line.Start+1 : s.nameEnd(line.Start+1, line.End, "-")])
	if !isBlockElement(name) || s.column(line.Start) >= boxIndent {
		return None
	}
	opener := line.Start + s.distanceTo('>', line.Start, len(s.Text))
	s.spend(line.Start, opener-line.Start)
	if opener >= len(s.Text) || s.Has(MarkdownInHTML) && hasMarkdownAttribute(s.Text[line.Start:opener]) {
		return None
	}
	for at, depth := line.Start, 0; at < len(s.Text) && s.err == nil; at++ {
		n := bytes.IndexByte(s.buf[at:], '<')
		if n < 0 {
			break
		}
		s.spend(at, n/8+1)
		at += n
		start, step := at+1, 1
		if s.buf[start] == '/' {
			start, step = start+1, -1
		}
		if start < len(s.Text) && strings.EqualFold(s.Text[start:s.nameEnd(start, len(s.Text), "-")], name) {
			depth += step
		}
		if depth == 0 {
			return start + len(name)
		}
	}
	return None
}

func hasMarkdownAttribute(tag string) bool {
	return slices.ContainsFunc(strings.Fields(tag), func(attribute string) bool {
		name, value, _ := strings.Cut(attribute, "=")
		return name == "markdown" && strings.Trim(value, `"'`) != "0"
	})
}

func isBlockElement(name string) bool {
	return slices.Contains([]string{
		"address", "article", "aside", "blockquote", "canvas", "center", "details", "div", "dl", "fieldset", "figcaption", "figure",
		"footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "iframe", "main", "math", "menu", "nav", "noscript", "object",
		"ol", "p", "pre", "script", "section", "style", "summary", "table", "textarea", "ul", "video",
	}, name)
}
