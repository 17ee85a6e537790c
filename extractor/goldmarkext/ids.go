package goldmarkext

import (
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// idSetter gives a page's tree the ids that links expect.
type idSetter struct{}

func (idSetter) Transform(root *ast.Document, _ text.Reader, pc parser.Context) {
	c := contextIn(pc)
	if c == nil {
		return
	}
	needed := map[string]bool{} // true until a node has the id
	for _, id := range c.Page.Anchors {
		needed[id] = true
	}
	headings := headingIDs(c.Page)
	lines := source.NewLines(c.Page.Text)
	var tags []*ast.RawHTML
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.RawHTML:
			tags = append(tags, node)
		case *ast.Heading:
			if node.Lines().Len() == 0 {
				break
			}
			id := headings[lines.Number(node.Lines().At(0).Start)]
			if _, hasID := node.AttributeString("id"); id != "" && (hasID || needed[id]) {
				node.SetAttributeString("id", []byte(id))
				needed[id] = false
			}
		}
		return ast.WalkContinue, nil
	})
	for _, tag := range tags {
		id, closer := emptyAnchor(tag, c.text)
		if _, isOurs := slices.BinarySearch(c.Page.Anchors, id); closer == nil || !isOurs {
			continue
		}
		parent := tag.Parent()
		if needed[id] {
			parent.InsertBefore(parent, tag, &anchor{id: id})
			needed[id] = false
		}
		parent.RemoveChild(parent, tag)
		parent.RemoveChild(parent, closer)
	}
}

// headingIDs returns the ids of a page's headings, by the line that each starts on. Their order
// alone would mislead, since other extensions can make goldmark see more headings, or fewer.
func headingIDs(page render.Page) map[int]string {
	var x scan.Index
	if len(page.Headings) == 0 || x.Scan(page.Text, scan.Dialect{Syntax: scan.Metadata | scan.HTMLHeadings}) != nil {
		return nil
	}
	ids := map[int]string{}
	rest := page.Headings
	for _, a := range slices.Backward(x.Anchors) { // From the end, since only the start can pass for front matter.
		if a.Kind == scan.HeadingAnchor && len(rest) > 0 {
			ids[x.Lines.Number(a.At)] = rest[len(rest)-1].ID
			rest = rest[:len(rest)-1]
		}
	}
	return ids
}

// emptyAnchor returns the id and the closing tag of <a id="..."></a>, or nil if a tag starts no such pair.
func emptyAnchor(tag *ast.RawHTML, page []byte) (id string, closer *ast.RawHTML) {
	id, opens := strings.CutPrefix(string(tag.Segments.Value(page)), `<a id="`)
	id, ends := strings.CutSuffix(id, `">`)
	closer, ok := tag.NextSibling().(*ast.RawHTML)
	if !opens || !ends || !ok || string(closer.Segments.Value(page)) != "</a>" {
		return "", nil
	}
	return html.UnescapeString(id), closer
}

// anchor is the place of a block's id. Unlike raw HTML, it is rendered under every setting.
type anchor struct {
	ast.BaseInline
	id string
}

var kindAnchor = ast.NewNodeKind("MdpluckAnchor")

func (*anchor) Kind() ast.NodeKind { return kindAnchor }

func (a *anchor) Dump(page []byte, level int) {
	ast.DumpHelper(a, page, level, map[string]string{"ID": a.id}, nil)
}

type anchorRenderer struct{}

func (anchorRenderer) RegisterFuncs(registerer renderer.NodeRendererFuncRegisterer) {
	registerer.Register(kindAnchor, renderAnchor)
}

func renderAnchor(w util.BufWriter, _ []byte, node ast.Node, entering bool) (_ ast.WalkStatus, err error) {
	if a, ok := node.(*anchor); ok && entering {
		_, err = w.WriteString(`<a id="` + html.EscapeString(a.id) + `"></a>`)
	}
	return ast.WalkContinue, err
}
