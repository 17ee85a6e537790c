package render

import (
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// templateOf returns the template of a visit's text, to stand below a heading of a level.
// A link's first part stands for all of them.
func (in *inliner) templateOf(v *pack.Visit, level int) *template {
	key := templateKey{citedText: citedText{citedStretch(v), v.Whole}}
	if part := v.Target.Part; part != nil && part.Pieces != nil {
		key.include = v.Link.Raw
	}
	if in.ShiftHeadings {
		key.parentLevel = level
	}
	if in.templates[key] == nil {
		in.templates[key] = in.newEmbedTemplate(v, key.parentLevel)
		in.templates[key].cited = key.citedText
	}
	return in.templates[key]
}

// spansOf returns the spans that a visit's link takes, in order.
func (in *inliner) spansOf(v *pack.Visit) []source.Span {
	if v.Whole == nil {
		return []source.Span{v.Span()}
	}
	return joinNeighbours(v.To.Text, slices.Clone(in.parts[v.Whole]))
}

// newEmbedTemplate makes the template of a visit's text. Markdown loses its front matter
// and the blank lines around it, and any other text goes in a fence.
func (in *inliner) newEmbedTemplate(v *pack.Visit, parentLevel int) *template {
	x := v.To.Index
	if x == nil {
		return &template{rest: excerpt.Fenced(in.citedCode(v), v.To.Path), interruptsParagraph: true}
	}
	spans := in.spansOf(v)
	if v.Unshaped().Target.Type == resolve.WholeFile {
		spans = source.Difference(spans, []source.Span{{End: x.FrontMatter.End}})
	}
	t := &template{parentLevel: parentLevel, shift: shiftBelow(parentLevel, v.To, spans)}
	var rest strings.Builder
	var content source.Span // from the first span to the last
	for i, span := range spans {
		if i == 0 {
			content = span
		} else {
			rest.WriteString(separator(x, content, span))
		}
		content.End = span.End
		part := in.newSpanTemplate(v, span, t.shift)
		if len(part.slots) > 0 {
			part.slots[0].before = rest.String() + part.slots[0].before
			rest.Reset()
		}
		rest.WriteString(part.rest)
		t.slots = append(t.slots, part.slots...)
		t.spans = append(t.spans, part.spans...)
		t.headings = append(t.headings, part.headings...)
	}
	t.rest = rest.String()
	t.classifyEdges(x, source.Trim(x.Text, content))
	return t
}

// separator returns what stands between two parts. Those of one block, such as rows of a table,
// stay in one block.
func separator(x *scan.Index, before, after source.Span) string {
	if block := x.BlockAt(after.Start); block != scan.None && block == x.BlockAt(before.End-1) {
		return "\n"
	}
	return "\n\n"
}

// newSpanTemplate makes the template of one span of a visit's Markdown, with its headings
// moved by shift levels.
func (in *inliner) newSpanTemplate(v *pack.Visit, span source.Span, shift int) *template {
	edits := shiftHeadings(pack.Stretch{Doc: v.To, Span: span}, shift)
	omitted := v.Target.Omitted()
	for _, span := range omitted {
		edits = append(edits, source.Edit{Span: span})
	}
	t := in.newTemplate(v.To, in.writer.StandAlone(v.To, span, edits...), omitted...)
	first := &t.rest
	if len(t.slots) > 0 {
		first = &t.slots[0].before
	}
	*first = strings.TrimLeft(*first, "\r\n")
	t.rest = strings.TrimRight(t.rest, "\r\n")
	return t
}

// classifyEdges sets isProse, interruptsParagraph and absorbsNextLine, from the first and
// last block of the template's content.
func (t *template) classifyEdges(x *scan.Index, content source.Span) {
	first, last := x.BlockAt(content.Start), x.BlockAt(content.End-1)
	if content.Len() == 0 || first == scan.None || last == scan.None {
		t.isProse = content.Len() == 0
		t.interruptsParagraph = true
		return
	}
	opening, closing := x.Blocks[first], x.Blocks[last]
	t.isProse = opening.Kind == scan.Paragraph && opening.Contains(content)
	// Prose joins the paragraph above, and a heading, a block quote or a fence ends it.
	t.interruptsParagraph = t.isProse || strings.IndexByte("#>`~", x.Text[content.Start]) >= 0
	mayContinue := closing.Kind == scan.Paragraph || closing.Parent != scan.None
	t.absorbsNextLine = mayContinue && !t.isProse || closing.Kind == scan.Table || closing.Kind == scan.HTML
}

// citedCode returns the text of a visit, for a block of code. A line marks each gap between
// parts. The text of an include has no markers of regions, and no last line ending.
func (in *inliner) citedCode(v *pack.Visit) string {
	text := v.Target.Text()
	if v.Whole != nil {
		parts := in.spansOf(v)
		all := source.Span{Start: parts[0].Start, End: parts[len(parts)-1].End}
		text = section{Stretch: pack.Stretch{Doc: v.To, Span: all}, isPartial: true, parts: parts}.code()
	}
	if v.Link.Kind != scan.IncludeLink {
		return text
	}
	return strings.TrimSuffix(strings.TrimSuffix(region.WithoutMarkers(text), "\n"), "\r")
}
