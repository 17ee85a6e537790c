// Package goldmarkext lets a program's own goldmark render the pages of a tree: wikilinks,
// embeds, block ids and a site's includes, and links that lead to the program's URLs with the
// right heading ids.
//
// The extension has no rules of its own. It gives goldmark the text that a [render.Publisher]
// makes of the source, so embedded text goes through the program's other extensions, and
// raw HTML stays under its own setting.
package goldmarkext

import (
	"context"
	"io"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/mdpluck/mdpluck/extractor/render"
)

// Context is goldmark's context for one conversion of one page. Pass it with parser.WithContext.
// A conversion without one is left as it would be without the extension.
type Context struct {
	parser.Context
	// Page is set by parsing. It has the findings, attachments and backlinks. The positions
	// in goldmark's tree are in Page.Text, and not in the source.
	Page render.Page

	ctx  context.Context // goldmark has no other way to pass it
	path string
	text []byte // what was parsed
	err  error
}

// contextKey finds a Context again, even behind another extension's wrapper.
var contextKey = parser.NewContextKey()

// NewContext returns the context for the note at path, which is from the snapshot's root.
// The conversion fails once ctx ends.
func NewContext(ctx context.Context, path string, options ...parser.ContextOption) *Context {
	c := &Context{Context: parser.NewContext(options...), ctx: ctx, path: path}
	c.Set(contextKey, c)
	return c
}

// New returns the extension for a publisher's pages. Goroutines may share a goldmark.Markdown
// that has it. List it after any extension that replaces the parser or the renderer.
//
// The source of a conversion stands in for the note's file, and nil for the file as it is saved.
// If the page cannot be made, as for a note that is withheld, rendering fails and writes nothing.
//
// A heading that a link leads to always gets its id. The others get theirs if the parser gives
// ids to headings, as with parser.WithAutoHeadingID.
func New(publisher *render.Publisher) goldmark.Extender { return extender{publisher} }

type extender struct{ publisher *render.Publisher }

func (e extender) Extend(md goldmark.Markdown) {
	const first = -1000 // Other transformers, such as one for a table of contents, must see the ids.
	md.Parser().AddOptions(parser.WithASTTransformers(util.Prioritized(idSetter{}, first)))
	md.Renderer().AddOptions(renderer.WithNodeRenderers(util.Prioritized(anchorRenderer{}, 0)))
	md.SetParser(pageParser{md.Parser(), e.publisher})
	md.SetRenderer(pageRenderer{md.Renderer()})
}

// contextAttribute is the attribute by which a document's node brings its Context to the renderer.
const contextAttribute = "mdpluck"

// pageParser parses a page's text in place of its source.
type pageParser struct {
	parser.Parser
	publisher *render.Publisher
}

func (p pageParser) Parse(reader text.Reader, options ...parser.ParseOption) ast.Node {
	var config parser.ParseConfig
	for _, option := range options {
		option(&config)
	}
	c := contextIn(config.Context)
	if c == nil {
		return p.Parser.Parse(reader, options...)
	}
	c.Page, c.err = p.publisher.Page(c.ctx, c.path, reader.Source())
	c.text = []byte(c.Page.Text)
	root := p.Parser.Parse(text.NewReader(c.text), options...)
	root.SetAttributeString(contextAttribute, c)
	return root
}

// contextIn returns our context, or nil if goldmark was given another or none.
func contextIn(pc parser.Context) *Context {
	if pc == nil {
		return nil
	}
	c, _ := pc.Get(contextKey).(*Context)
	return c
}

// pageRenderer renders a node from the text that pageParser parsed.
type pageRenderer struct{ renderer.Renderer }

func (r pageRenderer) Render(w io.Writer, source []byte, node ast.Node) error {
	root := node
	for root.Parent() != nil {
		root = root.Parent()
	}
	value, _ := root.AttributeString(contextAttribute)
	c, ok := value.(*Context)
	if !ok {
		return r.Renderer.Render(w, source, node)
	}
	if c.err != nil {
		return c.err
	}
	return r.Renderer.Render(w, c.text, node)
}
