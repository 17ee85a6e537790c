package render

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// plain returns the edits, but for those of links, that make a span portable. Only the page's own ids become
// anchors, since an embed may stand twice.
func (in *inliner) plain(doc *excerpt.Document, span source.Span) []source.Edit {
	edits, x := append(excerpt.CommentEdits(doc, span, "%%"), calloutEdits(doc.Index, span)...), doc.Index
	for _, a := range scan.AnchorsIn(x.Anchors, span) {
		id, at := "^"+a.Name, source.Span{Start: a.At, End: a.At + len("^") + len(a.Name)}
		if n := strings.Index(a.Target.Of(x.Text), "{#"+a.ID+"}"); a.ID != "" && n >= 0 {
			id, at = a.ID, source.Span{Start: a.Target.Start + n, End: a.Target.Start + n + len("{#}") + len(a.ID)}
		} else if a.Kind != scan.BlockAnchor {
			continue
		}
		if lead := x.Text[x.Lines.At(at.Start).Start:at.Start]; strings.Trim(lead, " \t>") != "" {
			at.Start -= len(lead) - len(strings.TrimRight(lead, " \t"))
		}
		edit := source.Edit{Span: at}
		if doc == in.writer.Self && in.depth == 0 {
			edit.Text = `<a id="` + html.EscapeString(id) + `"></a>`
		}
		edits = append(edits, edit)
	}
	return edits
}

var callout = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\[!([A-Za-z][\w-]*)\][+-]?( |$)`) })

// calloutEdits gives each of Obsidian's callouts a bold label. GitHub's alerts, which are in
// capitals and have no title, stay.
func calloutEdits(x *scan.Index, span source.Span) (edits []source.Edit) {
	from, to := source.StartingIn(x.Blocks, span)
	for i := from; i < to; i++ {
		block := x.Blocks[i]
		if block.Kind != scan.Paragraph || int(block.Parent) != i-1 || !x.ParentIs(i, scan.Quote) {
			continue
		}
		line := source.Span{Start: block.Start, End: min(block.End, x.Lines.At(block.Start).End)}
		parts := callout().FindStringSubmatch(line.Of(x.Text))
		if parts == nil || parts[1] == strings.ToUpper(parts[1]) && parts[2] == "" {
			continue
		}
		label := "**" + strings.ToUpper(parts[1][:1]) + parts[1][1:] + ":**" + parts[2]
		edits = append(edits, source.Edit{Span: source.Span{Start: line.Start, End: line.Start + len(parts[0])}, Text: label})
		if line.End < block.End {
			edits = append(edits, source.Edit{Span: source.Span{Start: line.End, End: line.End}, Text: "  "}) // a line break
		}
	}
	return edits
}
