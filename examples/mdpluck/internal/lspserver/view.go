package lspserver

import (
	"context"
	"errors"
	"path/filepath"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// errNotServed is for a file under no root. A request about one gets an empty answer.
var errNotServed = errors.New("the file lies outside the folders that are served")

// view is one root as one request sees it. It converts the library's paths and spans.
type view struct {
	*folder
	client clientTraits
	// realDir is the client's folder, from the root.
	realDir string
	texts   map[string]*text // of the closed files that were needed
}

func (st *state) viewOf(f *folder) *view {
	return &view{folder: f, client: st.client, realDir: f.workspace.FromRoot(f.dir), texts: map[string]*text{}}
}

// views returns one view of each root.
func (st *state) views() (views []*view) {
	for _, f := range st.folders {
		if f.workspace == nil {
			continue
		}
		if owner, _ := st.ownerOf(f.workspace.Root()); owner == f {
			views = append(views, st.viewOf(f))
		}
	}
	return views
}

// documentOf returns the open document of a file, or nil.
func (v *view) documentOf(name string) *document {
	if doc := v.open[name]; doc != nil {
		return doc
	}
	path := v.onDisk(name)
	for _, doc := range v.open {
		if doc.realPath == path {
			return doc
		}
	}
	return nil
}

func (v *view) onDisk(name string) string {
	return filepath.Join(v.workspace.Root(), filepath.FromSlash(name))
}

// uriOf spells a file as the client does, since an editor may take another spelling for
// another file.
func (v *view) uriOf(name string) uri.URI {
	if doc := v.documentOf(name); doc != nil {
		return doc.uri
	}
	if inside, err := filepath.Rel(v.realDir, name); err == nil && filepath.IsLocal(inside) {
		return uri.File(filepath.Join(v.dir, inside))
	}
	return uri.File(v.onDisk(name))
}

// textOf returns a file's text as the snapshot has it.
func (v *view) textOf(ctx context.Context, name string) (*text, error) {
	if doc := v.documentOf(name); doc != nil {
		return doc.text, nil
	}
	if v.texts[name] == nil {
		found, err := v.snapshot.Find(ctx, name, "")
		if err != nil {
			return nil, err
		}
		v.texts[name] = newText(found.Text, v.client.countsBytes)
	}
	return v.texts[name], nil
}

// rangeIn returns the range of a span. For a file whose text cannot be had, such as a secret,
// it returns the start of a line, which counts from 1.
func (v *view) rangeIn(ctx context.Context, name string, span parser.Span, line int) protocol.Range {
	if span != (parser.Span{}) {
		if t, err := v.textOf(ctx, name); err == nil {
			return t.rangeOf(span)
		}
	}
	start := protocol.Position{Line: uint32(max(0, line-1))}
	return protocol.Range{Start: start, End: start}
}

// file is the file that a request is about.
type file struct {
	*view
	name string
	text *text
}

func (st *state) fileOf(ctx context.Context, id protocol.TextDocumentIdentifier) (*file, error) {
	owner, name := st.ownerOf(pathOf(id.URI))
	if owner == nil {
		return nil, errNotServed
	}
	v := st.viewOf(owner)
	t, err := v.textOf(ctx, name)
	return &file{v, name, t}, err
}

// cursor is the place that a request is about.
type cursor struct {
	*file
	offset int
	// link is the link there, or nil.
	link *validator.Link
}

func (st *state) cursorAt(ctx context.Context, params protocol.TextDocumentPositionParams) (*cursor, error) {
	f, err := st.fileOf(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	c := &cursor{file: f, offset: f.text.offset(params.Position)}
	links, err := f.snapshot.Links(ctx, f.name)
	at := parser.Span{Start: c.offset, End: c.offset}
	for i, link := range links { // The last one wins, so that an image does over the link around it.
		if touches(at, link.Span) || touches(at, link.Destination) {
			c.link = &links[i]
		}
	}
	return c, err
}
