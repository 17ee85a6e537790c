package change

import (
	"regexp"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// unit returns the paragraph, heading or row that holds a link.
func unit(doc *resolve.Document, link *resolve.Link) source.Span {
	if i := doc.Index.BlockAt(link.Start); i != scan.None && doc.Index.Blocks[i].Kind == scan.Paragraph {
		return doc.Index.Blocks[i].Span
	}
	return doc.Lines().Whole(link.Span)
}

var externalDestination = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\]\(<?(?:[A-Za-z][\w+.-]*:|//)[^\s)]*`) })

// essence returns a span's text without what a citation does not depend on: white
// space at the ends of lines, and the destinations of links.
func essence(doc *resolve.Document, span source.Span) string {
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

// wording is the essence of a target. In Markdown's prose and tables, it also leaves out
// how lines are wrapped and cells are padded.
func wording(target resolve.Target) string {
	text := essence(target.Doc, target.Span)
	if target.Doc.Index == nil || target.Type == resolve.Lines {
		return text
	}
	var out strings.Builder
	fenced := false
	for line := range strings.Lines(text) {
		start := strings.TrimLeft(line, " \t>")
		fenced = fenced != (strings.HasPrefix(start, "```") || strings.HasPrefix(start, "~~~"))
		indent := line[:len(line)-len(start)]
		first, _, _ := strings.Cut(start, " ")
		switch {
		case fenced:
			out.WriteString(line)
			continue
		case strings.HasPrefix(start, "|") && strings.Trim(start, "|:- \n") == "":
			continue
		case len(indent) >= len("    ") || strings.Contains(indent, "\t") || strings.Trim(first, "-*+.)0123456789") == "":
			out.WriteString(indent) // It is that of code, or of an item.
		}
		for word := range strings.FieldsSeq(start) {
			out.WriteString(word + " ")
		}
	}
	return out.String()
}
