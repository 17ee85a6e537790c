package quote

import (
	"slices"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// The texts of the comments.
const (
	markerText = "sync"
	closerText = "/sync"
)

// place is where a quote stands in one version of its file.
type place struct {
	link   resolve.Link
	marker source.Span
	// start is the end of the last line of the link's paragraph.
	start     int
	paragraph scan.Block
	// fence is the block after the paragraph, if that is one, and closer is the
	// comment that ends the quote, if there is one.
	fence  *scan.Block
	closer source.Span
	// fault, if not empty, is why no quote can stand here.
	fault string
}

// findPlaces returns the quotes of a document, and a finding for each marker that has no link.
func findPlaces(doc *resolve.Document) (places []place, strays []resolve.Finding) {
	x := doc.Index
	open := false // The last place may still get a closer.
	for _, comment := range x.Comments {
		switch excerpt.CommentText(comment.Of(doc.Text)) {
		case closerText:
			if open {
				places[len(places)-1].close(x, comment)
			}
			open = false
		case markerText:
			var link resolve.Link
			if link, open = linkBefore(doc, comment); !open {
				line, column := (&source.Cursor{Lines: x.Lines}).At(comment.Start)
				why := notSynced("the marker does not follow a local link on its line")
				strays = append(strays, resolve.Finding{Path: doc.Path, Line: line, Column: column, Judgement: why})
				continue
			}
			p := newPlace(x, link, comment)
			if p.fault == "" && len(places) > 0 && places[len(places)-1].paragraph == p.paragraph {
				p.fault = "its paragraph has another quote"
				places[len(places)-1].fault = p.fault
			}
			places = append(places, p)
		}
	}
	return places, strays
}

// linkBefore returns the link that a marker belongs to.
func linkBefore(doc *resolve.Document, marker source.Span) (resolve.Link, bool) {
	links := doc.Index.Links
	_, after := source.StartingIn(links, source.Span{End: marker.Start})
	if after > 0 && links[after-1].End >= doc.Index.Lines.At(marker.Start).Start {
		for _, link := range doc.Links(source.Span{Start: links[after-1].Start, End: marker.Start}) {
			if slices.ContainsFunc(link.Public().Comments(), func(c parser.Comment) bool { return c.Text == markerText }) {
				return link, true
			}
		}
	}
	return resolve.Link{}, false
}

func newPlace(x *scan.Index, link resolve.Link, marker source.Span) place {
	p := place{link: link, marker: marker}
	i := x.BlockAt(link.Start)
	if i == scan.None || x.Blocks[i].Kind != scan.Paragraph {
		p.fault = "its link must stand in a paragraph, not in a heading, a table or HTML"
		return p
	}
	p.paragraph, p.start = x.Blocks[i], x.Lines.At(x.Blocks[i].End-1).End
	if next := x.NextSibling(i); next != scan.None && x.Blocks[next].Kind == scan.Fence {
		p.fence = &x.Blocks[next]
	}
	return p
}

// close takes a closer, unless that lies beyond the list item or quote that holds the link.
func (p *place) close(x *scan.Index, closer source.Span) {
	switch {
	case p.fault != "":
	case closer.Start < p.start:
		p.fault = "its closer must stand apart from the link's paragraph"
	case p.paragraph.Parent == scan.None || x.Blocks[p.paragraph.Parent].Contains(closer):
		p.closer = closer
	}
}

// body returns the text that a quote of Markdown, or one of code, replaces. It is
// empty if the quote has yet to be written.
func (p *place) body(markdown bool) source.Span {
	switch {
	case markdown && p.closer.Len() > 0:
		return source.Span{Start: p.start, End: p.closer.End}
	case !markdown && p.fence != nil:
		return source.Span{Start: p.start, End: p.fence.End}
	}
	return source.Span{Start: p.start, End: p.start}
}
