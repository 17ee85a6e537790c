package resolve

import (
	"cmp"
	"context"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/ownurl"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// Document is a text file with the rules by which it is read. One file can be
// several documents: alone, and as a part of each page that includes it. A document
// is immutable, and belongs to one snapshot.
type Document struct {
	*tree.File
	Flavor  parser.Flavor
	Profile *flavor.Profile
	// At is the path at which its links start. It differs from Path for a page that
	// is a symlink, since a generator does not look behind one.
	At string
	// Top is the nested repository that holds the file, or ".".
	Top string

	// IsConfig is set if the file is read as a part of its site's config.
	IsConfig bool

	// Index is nil unless the file was parsed as Markdown. That of a config has only lines.
	Index *scan.Index
	// Parsed is what the cache gave for Index. It may be a caller's wrapper, so it
	// is only ever handed back to the caller.
	Parsed parser.ParsedDocument

	// Site, if not nil, is the site that has the document as a page, or as a part of one.
	Site *site.Site
	// Host, if not nil, is the page that the document is read as a part of.
	Host *Document

	// mayBeGuessed is set if no known rules rule out that the document is a page of
	// a site whose routes must be guessed.
	mayBeGuessed bool
	page         *pageFacts
	// prefix is set in the view for an own address.
	prefix *ownurl.Prefix
}

// Segment is a span of a document.
type Segment struct {
	Doc *Document
	source.Span
}

// All returns the segment that is the whole document.
func (d *Document) All() Segment { return Segment{d, d.Whole()} }

// Entry returns the document's file.
func (d *Document) Entry() tree.Entry { return tree.Entry{Path: d.At, Real: d.Path} }

// Lines returns where the document's lines start.
func (d *Document) Lines() source.Lines {
	if d.Index != nil {
		return d.Index.Lines
	}
	return d.File.Lines()
}

// Page returns the document that a reader sees this one in: its host, or itself.
func (d *Document) Page() *Document { return cmp.Or(d.Host, d) }

// OffSite returns the document with the rules that it would have on no site. It is
// not parsed again, so its links are still those that the site's syntax finds.
func (d *Document) OffSite() *Document {
	if d.Site == nil || d.IsView() || d.IsConfig {
		return d
	}
	off := *d
	off.Site, off.Host = nil, nil
	off.Profile = flavors[d.Flavor].offSite
	off.At = d.Path
	return &off
}

// FallsBack reports whether a link that fails on the document's site is then tried
// as if the document were on no site.
func (d *Document) FallsBack() bool {
	return d.Site != nil && !d.IsView() && !d.IsConfig && flavors[d.Flavor].findsAllSites
}

// IsPublished reports whether the document is a page that its site serves.
func (d *Document) IsPublished(ctx context.Context) bool { return publishes(ctx, d.Site, d.At) }

// publishes reports whether a site, which may be nil, serves a file as a page.
func publishes(ctx context.Context, on *site.Site, name string) bool {
	if on == nil {
		return false
	}
	table, err := on.Table(ctx)
	return err == nil && table.Publishes(name)
}

// URL returns where the document's site puts it, if it is on a site that can tell.
func (d *Document) URL(ctx context.Context) (url string, ok bool) {
	if d.Site == nil {
		return "", false
	}
	table, err := d.Site.Table(ctx)
	if err != nil {
		return "", false
	}
	return table.URL(d.At)
}
