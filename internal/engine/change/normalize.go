package change

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// paragraphOf returns the paragraph that holds a link, or else its lines, as in a
// heading or a row of a table.
func paragraphOf(doc *resolve.Document, link *resolve.Link) source.Span {
	if i := doc.Index.BlockAt(link.Start); i != scan.None && doc.Index.Blocks[i].Kind == scan.Paragraph {
		return doc.Index.Blocks[i].Span
	}
	return doc.Lines().Whole(link.Span)
}

var externalDestination = memo.Regexp(`\]\(<?(?:[A-Za-z][\w+.-]*:|//)[^\s)]*`)

// withoutDestinations returns a span's text without the destinations of its links,
// and without white space at the ends of lines. No reader depends on those.
func withoutDestinations(doc *resolve.Document, span source.Span) string {
	text := span.Of(doc.Text)
	if x := doc.Index; x != nil {
		var edits []source.Edit
		from, to := source.StartingIn(x.Links, span)
		for _, link := range x.Links[from:to] {
			edits = append(edits, source.Edit{Span: link.Destination})
		}
		from, to = source.StartingIn(x.Definitions, span)
		for _, definition := range x.Definitions[from:to] {
			edits = append(edits, source.Edit{Span: definition.Destination})
		}
		source.SortEdits(edits)
		text = externalDestination().ReplaceAllLiteralString(source.Apply(doc.Text, span, edits), "](")
	}
	return strings.Join(trimmedLines(text), "\n")
}

// normalized returns a target's text as withoutDestinations does. In Markdown's prose
// and tables, it also leaves out how lines are wrapped and cells are padded.
func normalized(target resolve.Target) string {
	text := withoutDestinations(target.Doc, target.Span)
	if target.Doc.Index == nil || target.Type == resolve.Lines {
		return text
	}
	var out strings.Builder
	fenced := false
	for line := range strings.Lines(text) {
		start := strings.TrimLeft(line, " \t>")
		if strings.HasPrefix(start, "```") || strings.HasPrefix(start, "~~~") {
			fenced = !fenced
		}
		indent := line[:len(line)-len(start)]
		first, _, _ := strings.Cut(start, " ")
		isDelimiterRow := strings.HasPrefix(start, "|") && strings.Trim(start, "|:- \n") == ""
		isCode := len(indent) >= len("    ") || strings.Contains(indent, "\t")
		isItem := strings.Trim(first, "-*+.)0123456789") == ""
		switch {
		case fenced:
			out.WriteString(line)
			continue
		case isDelimiterRow:
			continue
		case isCode || isItem: // Their indent has a meaning.
			out.WriteString(indent)
		}
		for word := range strings.FieldsSeq(start) {
			out.WriteString(word + " ")
		}
	}
	return out.String()
}
