package resolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

var errNoPath = errors.New("no path is given")

// Document is a text file with the rules by which it is read. It is immutable,
// and belongs to one snapshot.
type Document struct {
	*tree.File
	Flavor  parser.Flavor
	Profile *flavor.Profile
	// At is the path at which its links start. It differs from Path for a page that
	// is a symlink, since a generator does not look behind one.
	At string
	// Top is the nested repository that holds the file, or ".".
	Top string

	// Index is nil unless the file was parsed as Markdown.
	Index *scan.Index
	// Parsed is what the cache gave for Index. It may be a caller's wrapper, so it
	// is only ever handed back to the caller.
	Parsed parser.ParsedDocument

	// Site, if not nil, is the one that the document is a page of, or a part of one.
	Site *site.Site
	// Host, if not nil, is the page that includes it, and that it is read for.
	Host *Document

	page *pageFacts
	// skimmed is set while Skim visits the document, and isHusk on what it leaves.
	skimmed *skimmed
	isHusk  bool
}

// documentKey tells the readings of a file apart.
type documentKey struct {
	real, at string
	host     *Document
	offSite  bool
	imports  bool
}

// Lines returns where the document's lines start.
func (d *Document) Lines() source.Lines {
	if d.Index != nil {
		return d.Index.Lines
	}
	return d.File.Lines()
}

// Page returns the document that a reader sees this one in.
func (d *Document) Page() *Document { return cmp.Or(d.Host, d) }

// OffSite returns the document with the rules that it would have on no site. Its
// links are still those that the site's syntax finds.
func (d *Document) OffSite() *Document {
	if d.Site == nil {
		return d
	}
	off := *d
	off.Profile, off.At, off.Site, off.Host = offSiteProfile(d.Flavor), d.Path, nil, nil
	return &off
}

// FallsBack reports whether a link that fails on the document's site may still
// work by other rules.
func (d *Document) FallsBack() bool {
	return d.Site != nil && GeneratorOf(d.Flavor) == nil
}

// Named finds a path that a caller gave.
func (s *Snapshot) Named(ctx context.Context, name string, allowSecrets bool) (tree.Entry, error) {
	if name == "" {
		return tree.Entry{}, errNoPath
	}
	entry, err := s.files.Stat(path.Clean(name))
	if err == nil {
		err = s.NeedSite(ctx, tree.Swept{Entry: entry})
	}
	if err != nil || allowSecrets {
		return entry, err
	}
	if err := s.checkNamedSecret(entry); err != nil {
		return entry, fmt.Errorf("it may be a secret: %w", err)
	}
	return entry, nil
}

func (s *Snapshot) checkNamedSecret(entry tree.Entry) error {
	if !s.config.GuardNamed {
		return s.files.CheckNamedSecret(entry)
	}
	if err := s.files.CheckSecret(entry); err != nil {
		return err
	}
	if file, err := s.files.Read(entry); err == nil {
		return file.CheckKeys()
	}
	return nil
}

// Open returns a file, parsed if its name says that it is Markdown.
func (s *Snapshot) Open(ctx context.Context, entry tree.Entry) (*Document, error) {
	if source.IsMarkdown(entry.Real) {
		return s.Markdown(ctx, entry)
	}
	return s.Text(ctx, entry)
}

// Text returns a file without parsing it.
func (s *Snapshot) Text(_ context.Context, entry tree.Entry) (*Document, error) {
	file, err := s.files.Read(entry)
	if err != nil {
		return nil, err
	}
	return s.unparsed(file), nil
}

func (s *Snapshot) unparsed(file *tree.File) *Document {
	return &Document{File: file, Flavor: s.config.Flavor, Profile: offSiteProfile(s.config.Flavor), At: file.Path, Top: s.files.Top(path.Dir(file.Path))}
}

// Markdown returns a file parsed as Markdown, whatever its name, and as a page if
// it is one.
func (s *Snapshot) Markdown(ctx context.Context, entry tree.Entry) (*Document, error) {
	return s.markdown(ctx, entry, s.isAgentFile(entry))
}

func (s *Snapshot) markdown(ctx context.Context, entry tree.Entry, imports bool) (*Document, error) {
	imports = imports && offSiteProfile(s.config.Flavor).Imports
	if entry.Path != entry.Real {
		if site := s.siteOf(entry.Path); site != nil {
			return s.document(ctx, entry, documentKey{at: entry.Path, imports: imports}, site)
		}
	}
	return s.document(ctx, entry, documentKey{at: entry.Real, imports: imports}, s.siteOf(entry.Real))
}

// Included returns a file parsed as a part of a page.
func (s *Snapshot) Included(ctx context.Context, entry tree.Entry, page *Document) (*Document, error) {
	switch {
	case page.Site == nil:
		return s.Markdown(ctx, entry)
	case entry.Real == page.Path:
		return page, nil
	}
	return s.document(ctx, entry, documentKey{at: entry.Path, host: page}, page.Site)
}

// offSite returns a page parsed as if it were on no site.
func (s *Snapshot) offSite(ctx context.Context, page *Document) (*Document, error) {
	return s.document(ctx, tree.Entry{Path: page.Path, Real: page.Path}, documentKey{at: page.Path, offSite: true}, nil)
}

func (s *Snapshot) document(ctx context.Context, entry tree.Entry, key documentKey, site *site.Site) (*Document, error) {
	key.real = entry.Real
	return s.documents.Get(key, func() (*Document, error) {
		doc, err := s.Text(ctx, entry)
		if err != nil {
			return nil, err
		}
		if err := s.parseAs(ctx, doc, key, site); err != nil {
			return nil, err
		}
		return doc, nil
	})
}
