// Package excerpt copies spans of documents so that they stand alone in another
// file: links are rebased, definitions and footnotes come along, and what the
// span leaves open is closed. Each change is an edit at a recorded span.
package excerpt

import (
	"context"
	"errors"
	"io/fs"
	"sync"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Document is a file together with where its links lead. It learns that while
// a call has the snapshot at hand, and is read-only afterwards.
type Document struct {
	*resolve.Document
	// Links returns the links of a Markdown file, in the order of Index.Links.
	Links func() []resolve.Link

	landings map[int]flavor.Landing // by where the destination starts
	learnt   source.Sieve
	// borrows reports whether another file of its page defines a label.
	borrows func(normalized string) bool
}

// NewDocument returns a document that has learnt nothing.
func NewDocument(doc *resolve.Document) *Document {
	return &Document{Document: doc, Links: sync.OnceValue(func() []resolve.Link {
		links := make([]resolve.Link, len(doc.Index.Links))
		for i, link := range doc.Links(doc.Whole()) {
			links[i] = link
		}
		return links
	})}
}

// Learn looks up the links in a span, and those in the footnotes, which any
// span may take along. A broken link is later rebased as it is written.
func (d *Document) Learn(ctx context.Context, snapshot *resolve.Snapshot, span source.Span) {
	if d.Index == nil {
		return
	}
	if d.landings == nil {
		d.landings, d.borrows = map[int]flavor.Landing{}, snapshot.Borrows(ctx, d.Document)
		for _, definition := range d.Index.Definitions {
			if definition.Footnote {
				d.Learn(ctx, snapshot, definition.Span)
			}
		}
	}
	for i := range d.learnt.Take(source.StartingIn(d.Index.Links, span)) {
		link := &d.Links()[i]
		if link.Path == "" || ctx.Err() != nil {
			continue
		}
		landing, err := snapshot.Locate(ctx, d.Document, d.Lookup(link))
		if errors.Is(err, fs.ErrNotExist) && d.FallsBack() {
			landing, err = snapshot.Locate(ctx, d.OffSite(), d.OffSite().Lookup(link))
		}
		if err == nil {
			d.landings[link.Destination.Start] = landing
		}
	}
}
