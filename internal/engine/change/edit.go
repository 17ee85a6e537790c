package change

import (
	"cmp"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// slot returns where a link's destination is written. Hugo's ref may have its fragment
// after the shortcode, and between is then what stands between that and the path.
func slot(doc *resolve.Document, link *resolve.Link) (span source.Span, between string) {
	span = link.Destination
	if link.Kind != scan.RefLink {
		return span, ""
	}
	code, _ := doc.Index.ShortcodeAt(span.Start)
	if end := doc.Index.RefSpan(&link.Link).End; end > code.End {
		return source.Span{Start: span.Start, End: end}, doc.Text[span.End:code.End]
	}
	return span, ""
}

// Edit returns the one that gives a link of a document the destination that it now
// has. It fails if the link's syntax cannot hold that.
func Edit(doc *resolve.Document, link *resolve.Link) (edit source.Edit, ok bool) {
	span, between := slot(doc, link)
	written := link.Written
	if between != "" {
		written = link.Parts().Path
		between += cmp.Or(link.Parts().Fragment, link.SpellFragment(link.Fragment))
	}
	text, ok := doc.Index.Respell(link.Destination, link.Kind, written)
	return source.Edit{Span: span, Text: text + between}, ok
}
