// Package load reads, decodes and parses the files of one call, each once.
package load

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"sync"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

var errNoDocument = errors.New("the cache returned no document, or one for another text")

// File is a text file. It is immutable.
type File struct {
	Path     string // from the root, with symlinks followed
	Text     string
	Encoding source.Encoding
	Lines    func() source.Lines

	// These are nil unless the file was parsed as Markdown.
	Doc   parser.ParsedDocument
	Index *scan.Index
}

// Whole returns the span of all the text.
func (f *File) Whole() source.Span { return source.Span{End: len(f.Text)} }

// Loader serves one call. Goroutines may share it.
type Loader struct {
	*tree.Tree
	flavor parser.Flavor
	cache  cache.Cache

	texts, documents memo.Map[string, *File]
	// buffer is an unsaved source, which stands in for the file at its path.
	buffer tree.Entry
}

// New returns a loader that has read nothing.
func New(fsys fs.FS, flavor parser.Flavor, documents cache.Cache) *Loader {
	return &Loader{Tree: tree.New(fsys), flavor: flavor, cache: documents}
}

// Stat is like Tree.Stat, and knows an unsaved source.
func (l *Loader) Stat(name string) (tree.Entry, error) {
	if name == l.buffer.Path {
		return l.buffer, nil
	}
	return l.Tree.Stat(name)
}

// Source finds the document that a call starts from. If content is not nil, it
// is that document's bytes, and Source must be the loader's first use.
func (l *Loader) Source(name string, content []byte) (tree.Entry, error) {
	if name == "" {
		return tree.Entry{}, errors.New("no path is given")
	}
	name = path.Clean(name)
	entry, err := l.Stat(name)
	if content == nil || errors.Is(err, tree.ErrOutside) {
		return entry, err
	}
	if err != nil || !entry.Type.IsRegular() {
		entry = tree.Entry{Path: name, Real: name}
	}
	l.buffer = entry
	// Text returns any error again.
	_, _ = l.texts.Get(entry.Real, func() (*File, error) {
		if len(content) > source.MaxSize {
			return nil, source.ErrTooLarge
		}
		return decode(entry, string(content))
	})
	return entry, nil
}

// Open returns a file, parsed if its name says that it is Markdown.
func (l *Loader) Open(ctx context.Context, entry tree.Entry) (*File, error) {
	if tree.IsMarkdown(entry.Real) {
		return l.Document(ctx, entry)
	}
	return l.Text(entry)
}

// Text returns a file without parsing it.
func (l *Loader) Text(entry tree.Entry) (*File, error) {
	return l.texts.Get(entry.Real, func() (*File, error) {
		raw, err := l.Read(entry)
		if err != nil {
			return nil, err
		}
		return decode(entry, raw)
	})
}

func decode(entry tree.Entry, raw string) (*File, error) {
	text, encoding, err := source.Decode(raw)
	if err != nil {
		return nil, err
	}
	lines := sync.OnceValue(func() source.Lines { return source.NewLines(text) })
	return &File{Path: entry.Real, Text: text, Encoding: encoding, Lines: lines}, nil
}

// Document returns a file parsed as Markdown, whatever its name.
func (l *Loader) Document(ctx context.Context, entry tree.Entry) (*File, error) {
	return l.documents.Get(entry.Real, func() (*File, error) {
		file, err := l.Text(entry)
		if err != nil {
			return nil, err
		}
		doc, err := l.cache.Load(ctx, cache.NewKey(file.Text, l.flavor), func() (parser.ParsedDocument, error) {
			return parser.ParseString(file.Text, l.flavor)
		})
		if err != nil {
			return nil, err
		}
		if doc == nil || doc.Content() != file.Text {
			return nil, errNoDocument
		}
		index := scan.Of(doc)
		return &File{
			Path: file.Path, Text: index.Text, Encoding: file.Encoding,
			Lines: func() source.Lines { return index.Lines }, Doc: doc, Index: index,
		}, nil
	})
}
