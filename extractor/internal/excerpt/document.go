// Package excerpt copies spans of documents so that they stand alone in another
// file: links are rebased, definitions and footnotes come along, and what the
// span leaves open is closed. Each change is an edit at a recorded span.
package excerpt

import (
	"context"
	"errors"
	"io/fs"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Document is a file together with where its links lead. [Document.Learn] looks that up
// while the caller has a snapshot, so that copying needs none. After the last call of Learn
// the document is read-only.
type Document struct {
	*resolve.Document

	// landings has the file that each link leads to, by the offset of the link's destination.
	landings map[int]flavor.Landing
	// lookedUp remembers the links that Learn has seen.
	lookedUp source.Sieve
	// definedElsewhere reports whether a label is defined in another file of the same page,
	// such as one that this file includes. It is nil until Learn is called.
	definedElsewhere func(normalized string) bool

	// isDetached is set if the text is a copy, maybe edited, of the lines firstLine to lastLine of a file.
	isDetached          bool
	firstLine, lastLine int
}

// NewDetached returns a document whose text came from some lines of a file. They are 0 if not known.
func NewDetached(doc *resolve.Document, first, last int) *Document {
	return &Document{Document: doc, isDetached: true, firstLine: first, lastLine: last}
}

// LineRange returns the first and last line of the file that a span touches. If a detached
// text has gained or lost lines, only the range of all of it is known.
func (d *Document) LineRange(span source.Span) (first, last int) {
	first, last = d.Lines().Range(span)
	switch {
	case !d.isDetached:
		return first, last
	case d.firstLine > 0 && d.Lines().Count() == d.lastLine-d.firstLine+1:
		return d.firstLine + first - 1, d.firstLine + last - 1
	}
	return d.firstLine, d.lastLine
}

// NewDocument returns a document in which no link has been looked up yet.
func NewDocument(doc *resolve.Document) *Document { return &Document{Document: doc} }

// Learn looks up where the links in a span lead. It also looks up those in all footnotes,
// since any span may take a footnote along. A broken link is not an error: it is later
// rebased by its written path alone.
func (d *Document) Learn(ctx context.Context, snapshot *resolve.Snapshot, span source.Span) {
	if d.Index == nil {
		return
	}
	if d.landings == nil {
		d.landings = map[int]flavor.Landing{}
		d.definedElsewhere = snapshot.Borrows(ctx, d.Document)
		for _, definition := range d.Index.Definitions {
			if definition.Footnote {
				d.Learn(ctx, snapshot, definition.Span)
			}
		}
	}
	for i := range d.lookedUp.Take(source.StartingIn(d.Index.Links, span)) {
		link := d.LinkAt(&d.Index.Links[i])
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
