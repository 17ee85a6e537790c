package render

import (
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// portableEdits returns the edits that make a span portable, except the new destinations, which
// relink makes. The source's own ids become HTML anchors. An embed's are removed, since an
// embed may stand twice on the page, unless a link within the page needs one.
func (in *inliner) portableEdits(doc *excerpt.Document, span source.Span) []source.Edit {
	x := doc.Index
	edits := slices.Concat(excerpt.CommentEdits(doc, span, "%%"), calloutEdits(x, span))
	for _, a := range scan.AnchorsIn(x.Anchors, span) {
		id, written, ok := writtenID(x, a)
		if !ok {
			continue
		}
		if lead := x.Text[x.Lines.At(written.Start).Start:written.Start]; !excerpt.IsMargin(lead) {
			written.Start -= len(lead) - len(strings.TrimRight(lead, " \t")) // The spaces before it go too.
		}
		edit := source.Edit{Span: written}
		if doc == in.writer.Self && !in.inEmbeds || in.inward.kept[place{doc.Path, a.Target.Start}] {
			edit.Text = htmlAnchor(id)
			in.writtenIDs = append(in.writtenIDs, id)
		}
		edits = append(edits, edit)
	}
	return edits
}

// writtenID returns an anchor's id and where it is written, if that is as "{#id}" or "^id".
func writtenID(x *scan.Index, a scan.Anchor) (id string, written source.Span, ok bool) {
	attribute := "{#" + a.ID + "}"
	if n := strings.Index(a.Target.Of(x.Text), attribute); a.ID != "" && n >= 0 {
		start := a.Target.Start + n
		return a.ID, source.Span{Start: start, End: start + len(attribute)}, true
	}
	id = "^" + a.Name
	return id, source.Span{Start: a.At, End: a.At + len(id)}, a.Kind == scan.BlockAnchor
}

// calloutStart matches "[!type]" with any folding sign, and captures the type and a space after it.
var calloutStart = memo.Regexp(`^\[!([A-Za-z][\w-]*)\][+-]?( |$)`)

// calloutEdits gives each of Obsidian's callouts a bold label. GitHub's alerts, which are in
// capitals and have no title, stay.
func calloutEdits(x *scan.Index, span source.Span) (edits []source.Edit) {
	from, to := source.StartingIn(x.Blocks, span)
	for i := from; i < to; i++ {
		block := x.Blocks[i]
		opensQuote := int(block.Parent) == i-1 && x.ParentIs(i, scan.Quote)
		if block.Kind != scan.Paragraph || !opensQuote {
			continue
		}
		line := source.Span{Start: block.Start, End: min(block.End, x.Lines.At(block.Start).End)}
		match := calloutStart().FindStringSubmatch(line.Of(x.Text))
		if match == nil {
			continue
		}
		kind, space := match[1], match[2]
		if isAlert := kind == strings.ToUpper(kind) && space == ""; isAlert {
			continue
		}
		label := "**" + strings.ToUpper(kind[:1]) + kind[1:] + ":**" + space
		matched := source.Span{Start: line.Start, End: line.Start + len(match[0])}
		edits = append(edits, source.Edit{Span: matched, Text: label})
		if line.End < block.End { // Two spaces are a line break, which keeps the title on a line of its own.
			edits = append(edits, source.Edit{Span: source.Span{Start: line.End, End: line.End}, Text: "  "})
		}
	}
	return edits
}
