package scan

import (
	"bytes"
	"slices"
	"strings"
)

// siteLines are the switches that can make a block of a line that CommonMark reads as text.
const siteLines = MDX | PythonBlocks | TightHeadings | Containers | Shortcodes | Liquid

var siteLineStarts = byteSet("!?=:/")

// mayBeSiteLine is false for a trimmed line that no generator reads as more than text, if
// it starts with neither "#" nor "<". It is the quick test for takeSiteLine and boxParser.
func (s *scanner) mayBeSiteLine(line Span) bool {
	if !s.Has(siteLines | Admonitions | Details | Tabs | DefinitionLists) {
		return false
	}
	text := s.buf[line.Start:line.End]
	if siteLineStarts[text[0]] || text[0] == '[' && s.labelEnd(line) != None {
		return true
	}
	if len(s.Shortcodes) > 0 {
		if _, inShortcode := s.ShortcodeAt(line.Start); inShortcode {
			return true
		}
	}
	return s.Has(MDX) && (mayHoldMarkup(text) || s.startsWithKeyword(line))
}

// takeSiteLine records a line if a generator reads it as a block of its own, and reports
// whether it did. Either way it returns the line, extended over any markup that it opens.
func (s *scanner) takeSiteLine(line Span) (extended Span, taken bool) {
	kind := Paragraph
	alone := false // the line is a block of its own
	switch c := s.buf[line.Start]; {
	case c == '#' && s.Has(TightHeadings):
		return line, s.takeTightHeading(line)
	case c == '[' && s.Has(PythonBlocks) && s.labelEnd(line) != None:
		s.breakParagraph(line.Start) // A definition may follow any line.
	case c == '<' && s.Has(PythonBlocks):
		if end := s.rawHTMLEnd(line); end != None {
			line.End = s.trimmedLineEnd(end)
			kind = HTML
			alone = true
		}
	case s.Has(Containers) && (s.hasPrefix(line.Start, line.End, ":::") || s.hasPrefix(line.Start, line.End, "///")):
		alone = true
	case s.Has(Shortcodes | Liquid):
		code, ok := s.ShortcodeAt(line.Start)
		alone = ok && code.Extent == line && !code.IsRef() && code.Name != "" && !isLinkTag(code.Name)
	case s.Has(MDX) && s.startsScript(line):
		line.End = s.takeScript(line)
		kind = Script
		alone = true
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

// noteSlashBlock records the anchors of a block such as "/// tab | Title", whose first line
// is the last of Blocks. A tab has one, and an id may stand in a caption or in the options.
func (s *scanner) noteSlashBlock(line Span) {
	name, title, _ := strings.Cut(strings.TrimLeft(line.Of(s.Text), "/"), "|")
	name, title = strings.TrimSpace(name), strings.TrimSpace(title)
	if name == "" || s.err != nil {
		return
	}
	block := int32(len(s.Blocks) - 1)
	id := ""
	if strings.HasSuffix(name, "caption") {
		id = AttributeID(title)
	}
	// Options are indented, and follow with no blank line.
	indent := s.column(line.Start) + boxIndent
	for row := s.lineAfter(line.End); s.err == nil; row = s.lineAfter(row.End) {
		if row.Len() <= 0 || s.column(row.Start) < indent {
			break
		}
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

// addSlashTab records the anchor of a "/// tab". Such tabs nest by their number of slashes,
// so that is their key in lastTabs, made negative to differ from every block's index.
func (s *scanner) addSlashTab(line Span, title string, block int32) {
	key := None - int32(s.repeatEnd(line.Start, line.End)-line.Start)
	last, known := s.lastTabs[key]
	adjacent := known && last.end <= line.Start && s.trim(last.end, line.Start).Len() == 0
	if !adjacent {
		s.tabSets++
		last = lastTab{set: s.tabSets}
	}
	last.end = s.slashBlockEnd(line.Start)
	id := s.nextTabID(key, last)
	s.Extras = append(s.Extras, Anchor{Kind: TabAnchor, Name: title, ID: id, At: line.Start, Block: block})
}

// slashBlockEnd returns the end of the line that closes the block at start.
func (s *scanner) slashBlockEnd(start int) int {
	fence := s.Text[start:s.repeatEnd(start, len(s.Text))]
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
	s.closeParagraph()
	s.paragraph = openParagraph{Span: Span{Start: offset, End: offset}, parent: parent}
}

// leavesBracketOpen reports whether the paragraph so far ends in the text of a link.
func (s *scanner) leavesBracketOpen() bool {
	const longestText = 1000
	tail := s.buf[max(s.paragraph.Start, s.paragraph.End-longestText):s.paragraph.End]
	return bytes.LastIndexByte(tail, '[') > bytes.LastIndexByte(tail, ']')
}

// trimmedLineEnd returns the end of the trimmed line that holds the byte before offset.
func (s *scanner) trimmedLineEnd(offset int) int { return s.trim(offset-1, s.lineEnd(offset-1)).End }

// takeTightHeading records a line such as "#Title" as a heading, and reports whether it did.
func (s *scanner) takeTightHeading(line Span) bool {
	start := s.repeatEnd(line.Start, line.End)
	title := s.trim(start, start+len(strings.TrimRight(s.Text[start:line.End], "#")))
	if start-line.Start > 6 || title.Len() == 0 || s.column(line.Start)%boxIndent != 0 {
		return false
	}
	s.breakParagraph(line.End)
	s.addHeading(line, title, start-line.Start, s.paragraph.parent)
	return true
}

// rawHTMLEnd returns the end of the comment or block element that starts a line, if
// Python-Markdown reads no Markdown inside it. Otherwise it returns None.
func (s *scanner) rawHTMLEnd(line Span) int {
	if s.hasPrefix(line.Start, line.End, "<!--") {
		end := s.commentEnd(line.Start)
		if end > len(s.buf) || s.trimmedLineEnd(end) != end {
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
		start := at + 1 // of the tag's name
		step := 1
		if s.buf[start] == '/' {
			start++
			step = -1
		}
		if start < len(s.Text) && strings.EqualFold(s.Text[start:s.nameEnd(start, len(s.Text), "-")], name) {
			depth += step
		}
		if depth == 0 && s.mayHoldMarkdown(name, Span{Start: line.Start, End: start}) {
			return None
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
		"address", "article", "aside", "blockquote", "canvas", "center", "details", "div", "dl", "fieldset",
		"figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "iframe", "main",
		"math", "menu", "nav", "noscript", "object", "ol", "p", "pre", "script", "section", "style", "summary",
		"table", "textarea", "ul", "video",
	}, name)
}
