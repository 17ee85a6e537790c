package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
)

const deepestHeading = 6

// Heading is a Markdown heading of an expanded page.
type Heading struct {
	// Text is the heading without its markup, and ID is its id on the page.
	Text, ID string
	Level    int
	// Line is where it stands in the source, or 0 if an embed brought it.
	Line int
}

// headingsIn returns the Markdown headings of a stretch.
func headingsIn(stretch pack.Stretch) (headings []*scan.Anchor) {
	anchors := scan.AnchorsIn(stretch.Doc.Index.Anchors, stretch.Span)
	for i := range anchors {
		if anchors[i].Kind == scan.HeadingAnchor {
			headings = append(headings, &anchors[i])
		}
	}
	return headings
}

// headingsAbove returns the headings whose sections hold the start of a stretch, outermost first.
// One that starts the stretch is not among them.
func headingsAbove(stretch pack.Stretch) (headings []*scan.Anchor) {
	x := stretch.Doc.Index
	if x == nil {
		return nil
	}
	i := len(scan.AnchorsIn(x.Anchors, source.Span{End: stretch.Start})) - 1
	for i != scan.None && x.Anchors[i].Kind != scan.HeadingAnchor {
		i--
	}
	for ; i != scan.None; i = int(x.Anchors[i].Above) {
		if stretch.Start < x.Anchors[i].Target.End {
			headings = append(headings, &x.Anchors[i])
		}
	}
	slices.Reverse(headings)
	return headings
}

// trailOf names some headings, as in "Setup > On Linux". A long one is cut short.
func trailOf(headings []*scan.Anchor) string {
	const longest = 80
	var texts []string
	for _, heading := range headings {
		text := strings.Join(strings.Fields(heading.Text), " ")
		if short := fmt.Sprintf("%.*s", longest, text); short != text {
			text = short + gapMark
		}
		if text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, " > ")
}

// headingLevelAt returns the level of the heading that a span of whole lines starts with, or 0.
func headingLevelAt(doc *excerpt.Document, span source.Span) int {
	if doc.Index == nil {
		return 0
	}
	for _, a := range scan.AnchorsIn(doc.Index.Anchors, doc.Lines().At(span.Start)) {
		if a.Kind == scan.HeadingAnchor {
			return int(a.Level)
		}
	}
	return 0
}

// shiftBelow returns by how many levels the headings in some spans must move, so that the highest
// is one level below parentLevel. Level 0 leaves them as they are.
func shiftBelow(parentLevel int, doc *excerpt.Document, spans []source.Span) int {
	var headings []*scan.Anchor
	for _, span := range spans {
		headings = append(headings, headingsIn(pack.Stretch{Doc: doc, Span: span})...)
	}
	if parentLevel == 0 || len(headings) == 0 {
		return 0
	}
	highest := slices.MinFunc(headings, func(a, b *scan.Anchor) int { return cmp.Compare(a.Level, b.Level) })
	return parentLevel + 1 - int(highest.Level)
}

// shiftHeadings returns the edits that move the headings of a stretch by some levels.
func shiftHeadings(stretch pack.Stretch, shift int) (edits []source.Edit) {
	if shift == 0 {
		return nil
	}
	x := stretch.Doc.Index
	for _, h := range headingsIn(stretch) {
		marks := strings.Repeat("#", min(int(h.Level)+shift, deepestHeading))
		block := x.Blocks[x.BlockAt(h.At)]
		if first, last := x.Lines.Range(block.Span); first == last {
			edits = append(edits, source.Edit{Span: source.Span{Start: h.At, End: h.At + int(h.Level)}, Text: marks})
		} else if first+1 == last {
			// An underline can only give level 1 or 2, so marks take its place.
			start := source.Span{Start: h.At, End: h.At}
			underline := source.Span{Start: x.Lines.Line(first).End, End: block.End}
			edits = append(edits, source.Edit{Span: start, Text: marks + " "}, source.Edit{Span: underline})
		}
	}
	return edits
}

// recordHeadings records as written those headings of a template that stand before an offset,
// and returns the rest.
func (in *inliner) recordHeadings(t *template, headings []*scan.Anchor, offset int) []*scan.Anchor {
	for ; len(headings) > 0 && headings[0].At < offset; headings = headings[1:] {
		t.level = min(int(headings[0].Level)+t.shift, deepestHeading)
		in.places = append(in.places, place{t.cited.Doc.Path, headings[0].Target.Start})
		if t.isRoot {
			in.headings = append(in.headings, headings[0])
		} else {
			in.headings = append(in.headings, nil)
		}
	}
	return headings
}

// readHeadings parses the expanded page and returns its headings. It also returns the ids that
// the source's own headings have there, by their offsets in the source.
func (in *inliner) readHeadings(text string) (headings []Heading, ids map[int]string) {
	doc := in.pack.Sources[0].Doc
	dialect, rule := doc.Index.Dialect, doc.Profile.Slugs
	if in.Portable {
		dialect, rule = scan.Dialect{Syntax: scan.HTMLHeadings}, slug.GitHub
	}
	x := doc.Index
	if text != doc.Text || dialect != x.Dialect {
		x = new(scan.Index)
		if x.Scan(text, dialect) != nil {
			return nil, nil // The page is over a limit of the parser's, which its parts were not.
		}
	}
	slugs := anchor.Of(x, rule).Slugs()
	for i, a := range x.Anchors {
		if a.Kind == scan.HeadingAnchor {
			headings = append(headings, Heading{Text: a.Text, ID: slugs[i], Level: int(a.Level)})
		}
	}
	if len(headings) != len(in.headings) {
		return headings, nil // Expanding made or unmade a heading, so the source's cannot be told by position.
	}
	ids = map[int]string{}
	for i, own := range in.headings {
		if own != nil {
			ids[own.At] = headings[i].ID
			headings[i].Line = doc.Lines().Number(own.At)
		}
	}
	return headings, ids
}

// idsByPlace returns the ids that readHeadings found, by where their headings come from. Of a
// heading that stands twice, the source's own counts, or else the first.
func (in *inliner) idsByPlace(headings []Heading) map[place]string {
	if len(headings) != len(in.places) {
		return nil
	}
	ids := make(map[place]string, len(headings))
	for i, at := range in.places {
		if _, seen := ids[at]; !seen || in.headings[i] != nil {
			ids[at] = headings[i].ID
		}
	}
	return ids
}
