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
	if s.Has(PythonBlocks) && s.buf[line.Start] == '/' {
		s.noteSlashBlock(line)
	}
	return line, true
}

// noteSlashBlock records the anchors of a block such as "/// tab | Title", whose
// first line was recorded last: a tab's, a caption's "#id", and one in its options.
func (s *scanner) noteSlashBlock(line Span) {
	name, title, _ := strings.Cut(strings.TrimLeft(line.Of(s.Text), "/"), "|")
	name, title = strings.TrimSpace(name), strings.TrimSpace(title)
	if name == "" || s.err != nil {
		return
	}
	id, block := "", int32(len(s.Blocks)-1)
	if strings.HasSuffix(name, "caption") {
		id = AttributeID(title)
	}
	// Options are indented, and follow with no blank line.
	for row := s.lineAfter(line.End); row.Len() > 0 && s.column(row.Start) >= s.column(line.Start)+boxIndent && s.err == nil; row = s.lineAfter(row.End) {
		s.spend(row.Start, row.Len())
		words := strings.FieldsFunc(row.Of(s.Text), func(r rune) bool { return strings.ContainsRune(" {},\"'", r) })
		if i := slices.Index(words, "id:"); i >= 0 && i+1 < len(words) {
			id = words[i+1]
		}
	}
	if id != "" {
		s.Extras = append(s.Extras, Anchor{Kind: AttributeAnchor, Name: id, At: line.Start, Block: block})
	}
	if name == "tab" {
		s.addSlashTab(line, title, block)
	}
}

// addSlashTab is like addTab. Such tabs nest by the length of their fence, and so
// the last one is kept under that, negated, with the offset at which it ends.
func (s *scanner) addSlashTab(line Span, title string, block int32) {
	level := None - int32(s.runEnd(line.Start, line.End)-line.Start)
	last, known := s.lastTabs[level]
	if !known || last.block > line.Start || s.trim(last.block, line.Start).Len() > 0 {
		s.tabSets++
		last = tabPlace{set: s.tabSets}
	}
	last.block = s.slashBlockEnd(line.Start)
	s.Extras = append(s.Extras, Anchor{Kind: TabAnchor, Name: title, ID: s.nextTab(level, last), At: line.Start, Block: block})
}

// slashBlockEnd returns the end of the line that closes the block at start.
func (s *scanner) slashBlockEnd(start int) int {
	fence := s.Text[start:s.runEnd(start, len(s.Text))]
	for row := range s.rows(Span{Start: start, End: len(s.Text)}) {
		s.spend(row.Start, row.Len()+1)
		if s.err != nil || row.Of(s.Text) == fence {
			return row.End
		}
	}
	return len(s.Text)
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
