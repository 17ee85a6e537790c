package resolve

import (
	"context"
	"errors"
	"path"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

var errNoPath = errors.New("no path is given")

// documentKey tells apart the documents of one file.
type documentKey struct {
	real, at string
	site     *site.Site
	host     *Document
	imports  bool // @path is read as an import
	isConfig bool
}

// Stat finds a path that a caller gave. It reads no file.
func (s *Snapshot) Stat(ctx context.Context, name string) (tree.Entry, error) {
	if name == "" {
		return tree.Entry{}, errNoPath
	}
	entry, err := s.files.Stat(path.Clean(name))
	if err != nil {
		return entry, err
	}
	return entry, s.needSite(ctx, tree.Swept{Entry: entry})
}

// Open returns a file, parsed if its name says that it is Markdown.
func (s *Snapshot) Open(ctx context.Context, entry tree.Entry, access tree.Access) (*Document, error) {
	if source.IsMarkdown(entry.Real) {
		return s.Markdown(ctx, entry, access)
	}
	return s.Text(entry, access)
}

// Text returns a file without parsing it.
func (s *Snapshot) Text(entry tree.Entry, access tree.Access) (*Document, error) {
	file, err := s.read(entry, access)
	if err != nil {
		return nil, err
	}
	return s.unparsed(file), nil
}

// Markdown returns a file parsed as Markdown, whatever its name, and as a page if
// it is one.
func (s *Snapshot) Markdown(ctx context.Context, entry tree.Entry, access tree.Access) (*Document, error) {
	return s.document(ctx, entry, access, s.keyOf(entry, s.isAgentFile(entry)))
}

// Detached returns a text that is in no file of the tree, and on no site. It is parsed if
// its name says that it is Markdown.
func (s *Snapshot) Detached(ctx context.Context, name, text string) (*Document, error) {
	file := &tree.File{Path: name, Text: text, Encoding: source.UTF8}
	switch {
	case len(text) > source.MaxSize:
		return nil, source.ErrTooLarge
	case source.IsMarkdown(name):
		return s.parse(ctx, file, documentKey{real: name, at: name})
	}
	return s.unparsed(file), nil
}

// Included returns a file parsed as a part of a page.
func (s *Snapshot) Included(
	ctx context.Context, entry tree.Entry, access tree.Access, page *Document,
) (*Document, error) {
	switch {
	case page.Site == nil:
		return s.Markdown(ctx, entry, access)
	case entry.Real == page.Path:
		return page, nil
	}
	return s.document(ctx, entry, access, documentKey{real: entry.Real, at: entry.Path, site: page.Site, host: page})
}

// Counterpart returns what a document of another snapshot is in this one, which
// differs from that by some moves and edits. The caller has the document, so the
// secret guard has had its say.
func (s *Snapshot) Counterpart(ctx context.Context, doc *Document, moves *tree.Moves) (*Document, error) {
	realPath := moves.After(doc.Path)
	entry, err := s.files.Stat(moves.After(doc.At))
	if err != nil || entry.Real != realPath { // The move has broken the symlink.
		entry = tree.Entry{Path: realPath, Real: realPath}
	}
	if doc.IsConfig {
		return s.configOf(s.SiteCounterpart(doc.Site, moves), entry, tree.Unguarded)
	}
	if doc.Host == nil {
		return s.document(ctx, entry, tree.Unguarded, s.keyOf(entry, doc.Index.Has(scan.Imports)))
	}
	host, err := s.Counterpart(ctx, doc.Host, moves)
	if err != nil {
		return nil, err
	}
	return s.Included(ctx, entry, tree.Unguarded, host)
}

// parsedOffSite returns a page parsed as if it were on no site.
func (s *Snapshot) parsedOffSite(ctx context.Context, page *Document) (*Document, error) {
	key := documentKey{real: page.Path, at: page.Path}
	if !page.isBorrowed() {
		return s.document(ctx, tree.Entry{Path: page.Path, Real: page.Path}, tree.Unguarded, key)
	}
	return page.page.offSite.Get(func() (*Document, error) { // It is freed with the page.
		doc, dialect := s.place(page.File, key)
		doc.Index = new(scan.Index)
		return doc, doc.Index.Scan(page.Text, dialect)
	})
}

// keyOf returns how a file is read by itself. A symlink on a site is a page where it
// stands. Any other symlink is read where it points.
func (s *Snapshot) keyOf(entry tree.Entry, imports bool) documentKey {
	key := documentKey{real: entry.Real, at: entry.Path, site: s.sites.Of(entry.Path)}
	if key.site == nil && entry.Path != entry.Real {
		key.at = entry.Real
		key.site = s.sites.Of(entry.Real)
	}
	key.imports = imports && flavors[s.config.Flavor].offSite.Imports
	return key
}

func (s *Snapshot) document(
	ctx context.Context, entry tree.Entry, access tree.Access, key documentKey,
) (*Document, error) {
	file, err := s.read(entry, access)
	if err != nil {
		return nil, err
	}
	return s.documents.Get(key, func() (*Document, error) { return s.parse(ctx, file, key) })
}

// read is the one way to a document's text, and so applies the secret guard.
func (s *Snapshot) read(entry tree.Entry, access tree.Access) (*tree.File, error) {
	return s.files.Read(entry, s.configured(access))
}

// configured returns an access as Config.GuardNamed has it.
func (s *Snapshot) configured(access tree.Access) tree.Access {
	if access == tree.Named && s.config.GuardNamed {
		return tree.Guarded
	}
	return access
}

func (s *Snapshot) unparsed(file *tree.File) *Document {
	return &Document{
		File:    file,
		Flavor:  s.config.Flavor,
		Profile: flavors[s.config.Flavor].offSite,
		At:      file.Path,
		Top:     s.files.Top(tree.Dir(file.Path)),
	}
}
