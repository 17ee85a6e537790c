package quote

import (
	"context"
	"slices"
	"sync"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// The texts of the comment that starts a quote (its marker) and of the one that ends it (its closer).
const (
	markerText = "sync"
	closerText = "/sync"
)

// place is where a quote stands in one version of its file.
type place struct {
	link   resolve.Link
	marker source.Span
	// paragraph is the one that holds the link. For a marker with its own source, it may be HTML.
	paragraph scan.Block
	// bodyStart is the end of the paragraph's last line.
	bodyStart int
	// fence is the fenced code block right after the paragraph, or nil.
	fence *scan.Block
	// closer is the comment that ends the quote. It is empty if there is none.
	closer source.Span
	// fault, if not empty, is why no quote can stand here.
	fault string
}

// findPlaces returns where a document's quotes stand, and a finding for each marker that has no link.
func findPlaces(
	ctx context.Context, s *resolve.Snapshot, doc *resolve.Document,
) (places []place, strayMarkers []resolve.Finding) {
	x := doc.Index
	links := sync.OnceValue(func() []resolve.Link {
		links, _ := s.LinksIn(ctx, doc.All(), resolve.Ordinary) // Finding the intents reports any failure.
		return slices.DeleteFunc(links, func(link resolve.Link) bool { return link.Kind == scan.CustomLink })
	})
	awaitsCloser := false // whether the last place may still get one
	for _, comment := range x.Comments {
		switch {
		case scan.CommentText(comment.Of(doc.Text)) == closerText:
			if awaitsCloser {
				places[len(places)-1].setCloser(x, comment)
			}
			awaitsCloser = false
		case isMarker(doc, comment):
			link, found := linkOf(doc, links(), comment)
			awaitsCloser = found
			if !found {
				why := notSynced("the marker does not follow a local link on its line")
				finding := resolve.Finding{Path: doc.Path, Judgement: why}
				finding.Line, finding.Column = (&source.Cursor{Lines: x.Lines}).At(comment.Start)
				strayMarkers = append(strayMarkers, finding)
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
	return places, strayMarkers
}

// isMarker reports whether a comment starts a quote.
func isMarker(doc *resolve.Document, comment source.Span) bool {
	_, namesSource := linkIn(doc, comment)
	return namesSource || scan.CommentText(comment.Of(doc.Text)) == markerText
}

// linkIn returns the link of a comment that names its quote's source. It lacks its position.
func linkIn(doc *resolve.Document, comment source.Span) (*resolve.Link, bool) {
	links := doc.Index.Links
	if i, end := source.StartingIn(links, comment); i < end && links[i].Kind == scan.QuoteLink {
		return doc.LinkAt(&links[i]), true
	}
	return nil, false
}

// linkOf returns the link that a marker belongs to: its own, or the nearest one before it on its line.
func linkOf(doc *resolve.Document, links []resolve.Link, marker source.Span) (resolve.Link, bool) {
	if link, ok := linkIn(doc, marker); ok {
		link.Line, link.Column = (&source.Cursor{Lines: doc.Lines()}).At(link.Start)
		return *link, true
	}
	_, count := source.StartingIn(links, source.Span{End: marker.Start})
	if count == 0 || links[count-1].End < doc.Index.Lines.At(marker.Start).Start {
		return resolve.Link{}, false
	}
	saysSync := func(c parser.Comment) bool { return c.Text == markerText }
	first, _ := source.StartingIn(links, source.Span{Start: links[count-1].Start, End: marker.Start})
	for _, link := range links[first:count] {
		if slices.ContainsFunc(link.Public().Comments(), saysSync) {
			return link, true
		}
	}
	return resolve.Link{}, false
}

func newPlace(x *scan.Index, link resolve.Link, marker source.Span) place {
	p := place{link: link, marker: marker}
	i := x.BlockAt(link.Start)
	switch {
	case link.Kind == scan.QuoteLink && x.Blocks[i].End != marker.End:
		p.fault = "its comment needs a blank line after it"
		return p
	case link.Kind != scan.QuoteLink && (i == scan.None || x.Blocks[i].Kind != scan.Paragraph):
		p.fault = "its link must stand in a paragraph, not in a heading, a table or HTML"
		return p
	}
	p.paragraph = x.Blocks[i]
	p.bodyStart = x.Lines.At(p.paragraph.End - 1).End
	if next := x.NextSibling(i); next != scan.None && x.Blocks[next].Kind == scan.Fence {
		p.fence = &x.Blocks[next]
	}
	return p
}

// setCloser ends the quote at a closer, unless that lies beyond the list item or block
// quote that holds the link.
func (p *place) setCloser(x *scan.Index, closer source.Span) {
	if p.fault != "" {
		return
	}
	switch {
	case closer.Start < p.bodyStart:
		p.fault = "its closer must stand apart from the link's paragraph"
	case p.paragraph.Parent == scan.None || x.Blocks[p.paragraph.Parent].Contains(closer):
		p.closer = closer
	}
}

// body returns the text that a quote of Markdown, or one of code, replaces. It is
// empty if the quote has yet to be written.
func (p *place) body(isMarkdown bool) source.Span {
	end := p.bodyStart
	switch {
	case isMarkdown && p.closer.Len() > 0:
		end = p.closer.End
	case !isMarkdown && p.fence != nil:
		end = p.fence.End
	}
	return source.Span{Start: p.bodyStart, End: end}
}
