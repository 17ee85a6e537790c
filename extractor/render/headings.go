package render

import (
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
)

const deepestHeading = 6

// Heading is a Markdown heading of an expanded page.
type Heading struct {
	// Text is as rendered. ID is the one that it has on the page.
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

// shiftBelow returns the edits that put the headings of a stretch below a level, and by
// how much they move. Level 0 leaves them as they are.
func shiftBelow(stretch pack.Stretch, level int) (edits []source.Edit, shift int) {
	headings, x := headingsIn(stretch), stretch.Doc.Index
	if level == 0 || len(headings) == 0 {
		return nil, 0
	}
	shift = level + 1 - int(slices.MinFunc(headings, func(a, b *scan.Anchor) int { return int(a.Level) - int(b.Level) }).Level)
	for _, h := range headings {
		marks, block := strings.Repeat("#", min(int(h.Level)+shift, deepestHeading)), x.Blocks[x.BlockAt(h.At)]
		if first, last := x.Lines.Range(block.Span); first == last {
			edits = append(edits, source.Edit{Span: source.Span{Start: h.At, End: h.At + int(h.Level)}, Text: marks})
		} else if first+1 == last && shift != 0 { // It is underlined, which only two levels can be.
			underline := source.Span{Start: x.Lines.Line(first).End, End: block.End}
			edits = append(edits, source.Edit{Span: source.Span{Start: h.At, End: h.At}, Text: marks + " "}, source.Edit{Span: underline})
		}
	}
	return edits, shift
}

// pass notes the headings of a template that stand before an offset, and returns the rest.
func (in *inliner) pass(t *template, headings []*scan.Anchor, offset int) []*scan.Anchor {
	for ; len(headings) > 0 && headings[0].At < offset; headings = headings[1:] {
		t.level = min(int(headings[0].Level)+t.shift, deepestHeading)
		if t.isRoot {
			in.passed = append(in.passed, headings[0])
		} else {
			in.passed = append(in.passed, nil)
		}
	}
	return headings
}

// readHeadings returns the headings of the output, and the ids of the page's own by where
// they stand in the source.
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
	ids = map[int]string{}
	for i := 0; i < len(headings) && len(headings) == len(in.passed); i++ {
		if own := in.passed[i]; own != nil {
			ids[own.At], headings[i].Line = headings[i].ID, doc.Lines().Number(own.At)
		}
	}
	return headings, ids
}
