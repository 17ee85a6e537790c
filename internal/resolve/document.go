package resolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/flavor"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

var (
	errNoPath     = errors.New("no path is given")
	errNoDocument = errors.New("the cache returned no document, or one for another text or flavor")
)

// Document is a text file with the rules by which it is read. It is immutable.
type Document struct {
	*tree.File
	Flavor  parser.Flavor
	Profile *flavor.Profile
	// Top is the nested repository that holds the file, or ".".
	Top string

	// Index is nil unless the file was parsed as Markdown.
	Index *scan.Index
	// Parsed is what the cache gave for Index. It may be a caller's wrapper, so it
	// is only ever handed back to the caller.
	Parsed parser.ParsedDocument
}

type linesFact struct{}

// Lines returns where the document's lines start.
func (d *Document) Lines() source.Lines {
	if d.Index != nil {
		return d.Index.Lines
	}
	lines, _ := memo.Fact(&d.Facts, linesFact{}, func() (source.Lines, error) { return source.NewLines(d.Text), nil })
	return lines
}

// Anchors returns the anchors of a Markdown document.
func (d *Document) Anchors() *anchor.Table { return anchor.Of(d.Index, d.Profile.Slugs) }

// Named finds a path that a caller gave.
func (s *Snapshot) Named(name string, allowSecrets bool) (tree.Entry, error) {
	if name == "" {
		return tree.Entry{}, errNoPath
	}
	entry, err := s.files.Stat(path.Clean(name))
	if err != nil || allowSecrets {
		return entry, err
	}
	if err := s.files.CheckNamedSecret(entry); err != nil {
		return entry, fmt.Errorf("it may be a secret: %w", err)
	}
	return entry, nil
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
	return &Document{File: file, Flavor: s.config.Flavor, Profile: flavor.Profiles[s.config.Flavor], Top: s.files.Top(path.Dir(file.Path))}, nil
}

// Markdown returns a file parsed as Markdown, whatever its name.
func (s *Snapshot) Markdown(ctx context.Context, entry tree.Entry) (*Document, error) {
	return s.documents.Get(entry.Real, func() (*Document, error) {
		doc, err := s.Text(ctx, entry)
		if err == nil {
			doc.Parsed, err = s.parse(ctx, doc.File, doc.Flavor, doc.Profile.Syntax)
		}
		if err != nil {
			return nil, err
		}
		doc.Index = scan.Of(doc.Parsed)
		return doc, nil
	})
}

func (s *Snapshot) parse(ctx context.Context, file *tree.File, f parser.Flavor, syntax scan.Syntax) (parser.ParsedDocument, error) {
	return memo.Fact(&file.Facts, syntax, func() (parser.ParsedDocument, error) {
		doc, err := s.config.Cache.Load(ctx, cache.NewKey(file.Text, f), func() (parser.ParsedDocument, error) {
			return parser.ParseString(file.Text, f)
		})
		if err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		if index := scan.Of(doc); index == nil || index.Syntax != syntax || index.Text != file.Text {
			return nil, errNoDocument
		}
		return doc, nil
	})
}
