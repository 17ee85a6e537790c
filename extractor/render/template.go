package render

import (
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// template is the text of an excerpt, split at the links that can expand. It is made once,
// however often the excerpt is embedded.
type template struct {
	slots []slot
	rest  string // the text after the last slot

	cited citedText
	// spans are what is written of it, without front matter and blank last lines. Code has none.
	spans   []source.Span
	isRoot  bool // it is the source itself
	written bool // it has been expanded at least once

	isProse             bool // it is one paragraph, and can stand within a line
	interruptsParagraph bool // it needs no blank line between it and a line of text above
	absorbsNextLine     bool // its last block would take in a line of text right below it

	headings []*scan.Anchor
	// parentLevel is the level that the headings must rank below, or 0, and shift is what
	// is added to their levels for that.
	parentLevel, shift int
	// level is that of the last heading written, while the template is being expanded.
	level int
}

// citedText is the text that a link asks for.
type citedText struct {
	pack.Stretch
	shaped *resolve.Target // the link's Visit.Whole, if it takes parts
}

type templateKey struct {
	citedText
	parentLevel int
	include     string // as written, if it leaves out some of the stretch
}

func (t *template) isOneLine() bool {
	return t.isProse && len(t.slots) == 0 && !strings.ContainsAny(t.rest, "\r\n")
}

// slot is a link that can expand.
type slot struct {
	before string // the text between the previous slot and this one
	link   string // the text to write if the link is not expanded
	visit  *pack.Visit
	target *template // nil until it is first needed

	// prefix keeps later lines in the list items and block quotes around the link.
	prefix                  string
	textBefore, textAfter   bool // the link's line has text on that side of it
	lineBefore, lineAfter   bool // the link's paragraph has a line on that side of it
	afterEmbed, beforeEmbed bool // another slot ends the line above, or starts the line below
	inCode                  bool // the link is an include in a block of code
	needsOneLine            bool // the link is in a table or a heading
}

// newTemplate splits copied text at its links that can expand, but for those in spans that it omits.
func (in *inliner) newTemplate(doc *excerpt.Document, text excerpt.Copy, omitted ...source.Span) *template {
	t := &template{spans: []source.Span{text.Span}, headings: headingsIn(pack.Stretch{Doc: doc, Span: text.Span})}
	at := text.Start
	opener := text.Opener // It goes before the first text only.
	isOmitted := func(link source.Span) bool {
		_, before := source.StartingIn(omitted, source.Span{End: link.Start + 1})
		return before > 0 && link.Start < omitted[before-1].End
	}
	links := in.extracted[doc]
	from, to := source.StartingIn(links, text.Span)
	for _, link := range links[from:to] {
		s, span, ok := newSlot(doc, text, &in.visits[link.visit])
		if !ok || span.Start < at || span.End > text.End || isOmitted(span) {
			continue
		}
		s.before = opener + text.Part(source.Span{Start: at, End: span.Start})
		s.link = text.Part(span)
		if n := len(t.slots); n > 0 && s.isOnLineAfter(&t.slots[n-1]) {
			t.slots[n-1].beforeEmbed = true
			s.afterEmbed = true
		}
		t.slots = append(t.slots, s)
		at = span.End
		opener = ""
	}
	t.rest = opener + text.Part(source.Span{Start: at, End: text.End}) + text.Closer
	return t
}

// isOnLineAfter reports whether only a line break in a paragraph parts a slot from the previous one.
func (s *slot) isOnLineAfter(previous *slot) bool {
	return previous.lineAfter && s.lineBefore && strings.Trim(s.before, " \t\r\n>") == ""
}

// newSlot returns the slot for a link and the span that it replaces, if the
// link is an embed or a paragraph by itself.
func newSlot(doc *excerpt.Document, text excerpt.Copy, v *pack.Visit) (s slot, span source.Span, ok bool) {
	x := doc.Index
	span = v.Link.Span
	i := x.BlockAt(span.Start)
	if i == scan.None {
		return s, span, false // It is in the front matter.
	}
	block := x.Blocks[i]
	line := x.Lines.At(span.Start)
	lead := x.Text[line.Start:span.Start]
	tail := source.Span{Start: span.End, End: min(block.End, x.Lines.At(span.End).End)}
	markers := v.Link.Public().Comments()
	endsLine := isOnlyComments(markers, tail.Of(x.Text))
	isParagraph := block.Kind == scan.Paragraph && span.Start == block.Start && endsLine && tail.End == block.End
	isPlainLink := !v.Link.Embed && v.Link.Kind != scan.HTMLLink // no image, and no HTML tag
	if expands := v.IsEmbed() || isParagraph && isPlainLink; !expands {
		return s, span, false
	}
	isInclude := v.Link.Kind == scan.IncludeLink
	s = slot{visit: v, inCode: isInclude && (block.Kind == scan.Fence || block.Kind == scan.IndentedCode)}
	if s.inCode {
		s.prefix = text.Part(source.Span{Start: line.Start, End: span.Start - len(strings.TrimLeft(lead, " \t>"))})
		return s, span, true
	}
	// An include that is written as a comment is an HTML block, and may become any blocks.
	holdsBlocks := block.Kind == scan.Paragraph || isInclude && block.Kind == scan.HTML
	s.needsOneLine = !holdsBlocks
	s.textAfter = !endsLine
	if endsLine && len(markers) > 0 {
		span.End = tail.End // Markers belong to the link, and are replaced with it.
	}
	if holdsBlocks {
		s.textBefore = span.Start > block.Start && !excerpt.IsMargin(lead)
		s.lineBefore = block.Start < line.Start
		s.lineAfter = tail.End < block.End
		blockLead := source.Span{Start: x.Lines.At(block.Start).Start, End: block.Start}
		s.prefix = excerpt.ContinuationOf(text.Part(blockLead))
	}
	return s, span, true
}

// isOnlyComments reports whether text is nothing but those comments and white space.
func isOnlyComments(comments []parser.Comment, text string) bool {
	for _, comment := range comments {
		text = strings.TrimPrefix(strings.TrimLeft(text, " \t"), comment.Raw)
	}
	return source.IsBlank(text)
}
