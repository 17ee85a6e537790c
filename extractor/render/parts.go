package render

import (
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// A pack shows all the parts of one target as one section, with a mark for each gap. So a part
// costs little more than its text, and one whose text stands elsewhere too is shown in its place.

// gapMark stands for text that is left out.
const gapMark = "…"

// shapedTarget returns the target among whose parts a stretch is shown. It reports false if the
// stretch is shown by itself. widest is the widest visit in the stretch.
func (r *renderer) shapedTarget(stretch pack.Stretch, widest *pack.Visit) (target pack.Stretch, ok bool) {
	if r.layout == nil || widest.Whole == nil || !widest.Whole.Span.Contains(stretch.Span) {
		return target, false
	}
	return pack.Stretch{Doc: stretch.Doc, Span: widest.Whole.Span}, true
}

// sectionOfParts returns the section for the target that a visit takes a part of.
func sectionOfParts(v *pack.Visit, parts ...source.Span) section {
	whole := v.Unshaped()
	s := sectionOf(citedStretch(whole), whole)
	s.isPartial = true
	s.parts = parts
	return s
}

// frameCost returns the tokens of the section for a visit's parts, before it has any.
func (r *renderer) frameCost(ctx context.Context, v *pack.Visit) (int, error) {
	return r.count(ctx, r.layout.excerpt(r.newWriter(), sectionOfParts(v)))
}

// joinNeighbours sorts spans, and joins those that have at most white space between them.
func joinNeighbours(text string, spans []source.Span) (joined []source.Span) {
	for _, span := range source.Union(spans) {
		if last := len(joined) - 1; last >= 0 && source.IsBlank(text[joined[last].End:span.Start]) {
			joined[last].End = span.End
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

// tidy joins a section's neighbouring parts. If they leave nothing out, it becomes an ordinary section.
func (s *section) tidy() {
	s.parts = joinNeighbours(s.Doc.Text, s.parts)
	if len(s.parts) == 1 && s.parts[0].Contains(source.Trim(s.Doc.Text, s.Span)) {
		s.Span = s.parts[0]
		s.isPartial = false
	}
}

// spans returns what a section shows.
func (s section) spans() []source.Span {
	if s.isPartial {
		return s.parts
	}
	return []source.Span{s.Span}
}

// texts returns the text of each span that a section shows, with a mark in each gap. The mark
// is given the headings that the text after it stands under, if the gap hides them.
func (s section) texts(mark func(under string) string, textOf func(source.Span) string) (texts []string) {
	at := s.Start
	for _, span := range s.spans() {
		if !source.IsBlank(s.Doc.Text[at:span.Start]) {
			texts = append(texts, mark(s.hiddenTrail(at, span)))
		}
		texts = append(texts, textOf(span))
		at = span.End
	}
	if !source.IsBlank(s.Doc.Text[at:s.End]) {
		texts = append(texts, mark(""))
	}
	return texts
}

// hiddenTrail names the section's own subheadings above a part, if the nearest lies in the gap before
// that part. A part that starts with a heading needs none.
func (s section) hiddenTrail(gapStart int, part source.Span) string {
	if headingLevelAt(s.Doc, part) > 0 {
		return ""
	}
	holdsAll := func(h *scan.Anchor) bool { return h.Target.Contains(source.Trim(s.Doc.Text, s.Span)) }
	above := slices.DeleteFunc(headingsAbove(pack.Stretch{Doc: s.Doc, Span: part}), holdsAll)
	if len(above) == 0 || above[len(above)-1].At < gapStart {
		return ""
	}
	return trailOf(above)
}

// code returns what a section shows of a file that is not Markdown, with a line for each gap.
func (s section) code() string {
	mark := func(string) string { return gapMark }
	return strings.Join(s.texts(mark, func(span source.Span) string { return span.Of(s.Doc.Text) }), "\n")
}
