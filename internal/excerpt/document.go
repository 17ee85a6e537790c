// Package excerpt copies spans of documents so that they stand alone in another
// file: links are rebased, definitions and footnotes come along, and what the
// span leaves open is closed. Each change is an edit at a recorded span.
package excerpt

import (
	"context"
	"sync"

	"github.com/mdpluck/mdpluck/internal/load"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// Locator is the resolver's look-up of a link's file.
type Locator interface {
	Locate(ctx context.Context, from *load.File, link parser.Link) (load.Landing, error)
}

// Document is a file together with where its links lead. It learns that while
// a call has the tree at hand, and is read-only afterwards.
type Document struct {
	*load.File
	// Links returns the links of a Markdown file, in the order of Index.Links.
	Links func() []parser.Link

	landings map[int]load.Landing // by where the destination starts
	learnt   source.Sieve
}

// NewDocument returns a document that has learnt nothing.
func NewDocument(file *load.File) *Document {
	return &Document{File: file, Links: sync.OnceValue(func() []parser.Link { return file.Doc.Links() })}
}

// Learn looks up the links in a span, and those in the footnotes, which any
// span may take along. A broken link is later rebased as it is written.
func (d *Document) Learn(ctx context.Context, locator Locator, span source.Span) {
	if d.Index == nil || len(d.Index.Links) == 0 {
		return
	}
	if d.landings == nil {
		d.landings = map[int]load.Landing{}
		for _, definition := range d.Index.Definitions {
			if definition.Footnote {
				d.Learn(ctx, locator, definition.Span)
			}
		}
	}
	for i := range d.learnt.Take(source.StartingIn(d.Index.Links, span)) {
		if link := d.Links()[i]; link.Path != "" && ctx.Err() == nil {
			if landing, err := locator.Locate(ctx, d.File, link); err == nil {
				d.landings[link.Destination.Start] = landing
			}
		}
	}
}
