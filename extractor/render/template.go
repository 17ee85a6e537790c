package render

import (
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// template is an excerpt cut at the links that can expand. It is made once,
// however often the excerpt is embedded.
type template struct {
	slots   []slot
	rest    string // after the last slot
	stretch pack.Stretch

	prose      bool // it is one paragraph, and can stand within a line
	interrupts bool // it can start right after a line of text
	absorbs    bool // its last block would take in a line of text after it

	written, isRoot bool

	// cited is the stretch that was asked for, with any front matter.
	cited    pack.Stretch
	headings []*scan.Anchor
	// Its headings are moved by shift, to stand below a level. While it is being
	// expanded, level is that of the last one.
	below, shift, level int
}

type templateKey struct {
	pack.Stretch
	below int
}

func (t *template) isOneLine() bool {
	return t.prose && len(t.slots) == 0 && !strings.ContainsAny(t.rest, "\r\n")
}

// slot is a link that can expand.
type slot struct {
	before   string // the text since the last slot
	link     string // what stands there if it does not
	citation *pack.Citation
	target   *template

	prefix                  string // keeps later lines in the link's containers
	textBefore, textAfter   bool   // on its line
	lineBefore, lineAfter   bool   // in its paragraph
	afterEmbed, beforeEmbed bool   // it and another each have one of two adjacent lines
	inCode                  bool   // it is an include in a block of code
	oneLine                 bool   // it is in a table or a heading
}

// templateOf returns the template of a citation's text, less front matter.
func (in *inliner) templateOf(c *pack.Citation, level int) *template {
	stretch := pack.Stretch{Doc: c.To, Span: c.Span()}
	key := templateKey{Stretch: stretch}
	if in.ShiftHeadings {
		key.below = level
	}
	if t := in.templates[key]; t != nil {
		return t
	}
	x := c.To.Index
	if x == nil {
		in.templates[key] = &template{stretch: stretch, cited: stretch, interrupts: true, rest: excerpt.Fenced(codeOf(c), c.To.Path)}
		return in.templates[key]
	}
	body := stretch
	if c.Target.Type == resolve.WholeFile {
		body.Start = x.FrontMatter.End
	}
	edits, shift := shiftBelow(body, key.below)
	t := in.cut(c.To, in.writer.StandAlone(body.Doc, body.Span, edits...))
	t.cited, t.below, t.shift = stretch, key.below, shift
	first := &t.rest
	if len(t.slots) > 0 {
		first = &t.slots[0].before
	}
	*first = strings.TrimLeft(*first, "\r\n")
	t.rest = strings.TrimRight(t.rest, "\r\n")

	t.describe(x, source.Trim(x.Text, body.Span))
	in.templates[key] = t
	return t
}

// describe notes how the content gets on with text around it.
func (t *template) describe(x *scan.Index, content source.Span) {
	first, last := x.BlockAt(content.Start), x.BlockAt(content.End-1)
	if content.Len() == 0 || first == scan.None || last == scan.None {
		t.prose, t.interrupts = content.Len() == 0, true
		return
	}
	opening, closing := x.Blocks[first], x.Blocks[last]
	t.prose = opening.Kind == scan.Paragraph && opening.Contains(content)
	t.interrupts = t.prose || strings.IndexByte("#>`~", x.Text[content.Start]) >= 0
	t.absorbs = (closing.Parent != scan.None || closing.Kind == scan.Paragraph) && !t.prose || closing.Kind == scan.Table || closing.Kind == scan.HTML
}

func (in *inliner) cut(doc *excerpt.Document, text excerpt.Copy) *template {
	t, at, lead := &template{stretch: pack.Stretch{Doc: doc, Span: text.Span}}, text.Start, text.Opener
	t.headings = headingsIn(t.stretch)
	links := in.extracted[doc]
	from, to := source.StartingIn(links, text.Span)
	for _, link := range links[from:to] {
		s, span, ok := newSlot(doc, text, &in.citations[link.citation])
		if !ok || span.Start < at || span.End > text.End {
			continue
		}
		s.before, s.link = lead+text.Part(source.Span{Start: at, End: span.Start}), text.Part(span)
		if n := len(t.slots); n > 0 && t.slots[n-1].lineAfter && s.lineBefore && strings.Trim(s.before, " \t\r\n>") == "" {
			t.slots[n-1].beforeEmbed, s.afterEmbed = true, true
		}
		t.slots, at, lead = append(t.slots, s), span.End, ""
	}
	t.rest = lead + text.Part(source.Span{Start: at, End: text.End}) + text.Closer
	return t
}

// newSlot returns the slot for a link and the span that it replaces, if the
// link is an embed or a paragraph by itself.
func newSlot(doc *excerpt.Document, text excerpt.Copy, c *pack.Citation) (s slot, span source.Span, ok bool) {
	x := doc.Index
	span = c.Link.Span
	i := x.BlockAt(span.Start)
	if i == scan.None {
		return s, span, false // It is in the front matter.
	}
	block, line := x.Blocks[i], x.Lines.At(span.Start)
	// Markers belong to the link, and go with it.
	after := source.Span{Start: span.End, End: min(block.End, x.Lines.At(span.End).End)}
	markers := c.Link.Public().Comments()
	onlyMarkers := isOnly(markers, after.Of(x.Text))
	alone := block.Kind == scan.Paragraph && span.Start == block.Start && onlyMarkers && after.End == block.End
	if !c.IsEmbed() && (!alone || c.Link.Embed || c.Link.Kind == scan.HTMLLink) {
		return s, span, false
	}
	isInclude := c.Link.Kind == scan.IncludeLink
	s = slot{citation: c, inCode: isInclude && (block.Kind == scan.Fence || block.Kind == scan.IndentedCode)}
	if s.inCode {
		lead := x.Text[line.Start:span.Start]
		s.prefix = text.Part(source.Span{Start: line.Start, End: span.Start - len(strings.TrimLeft(lead, " \t>"))})
		return s, span, true
	}
	s.oneLine, s.textAfter = block.Kind != scan.Paragraph && (!isInclude || block.Kind != scan.HTML), !onlyMarkers
	if onlyMarkers && len(markers) > 0 {
		span.End = after.End
	}
	if !s.oneLine {
		s.textBefore = span.Start > block.Start && strings.TrimRight(x.Text[line.Start:span.Start], " \t>") != ""
		s.lineBefore, s.lineAfter = block.Start < line.Start, after.End < block.End
		s.prefix = excerpt.ContinuationOf(text.Part(source.Span{Start: x.Lines.At(block.Start).Start, End: block.Start}))
	}
	return s, span, true
}

// isOnly reports whether text is nothing but those comments and white space.
func isOnly(comments []parser.Comment, text string) bool {
	for _, comment := range comments {
		text = strings.TrimPrefix(strings.TrimLeft(text, " \t"), comment.Raw)
	}
	return source.IsBlank(text)
}

// codeOf returns the text of a citation. An include leaves out the markers of regions.
func codeOf(c *pack.Citation) string {
	if c.Link.Kind != scan.IncludeLink {
		return c.Target.Text()
	}
	return strings.TrimSuffix(strings.TrimSuffix(region.WithoutMarkers(c.Target.Text()), "\n"), "\r")
}
