package main

import (
	"bytes"
	"html/template"
	"path"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"

	"github.com/mdpluck/mdpluck/extractor/render"
)

var markdown = goldmark.New(
	goldmark.WithExtensions(extension.GFM, extension.Footnote),
	goldmark.WithRendererOptions(html.WithUnsafe()),
)

func title(source string) string { return strings.TrimSuffix(path.Base(source), path.Ext(source)) }

var layout = template.Must(template.New("").Funcs(template.FuncMap{"title": title}).Parse(`<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{{title .Path}}</title>
<style>
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif }
img { max-width: 100% } img[src*=".svg"] { max-height: 20rem }
pre { overflow: auto; padding: .5rem; background: #f4f4f4 }
table { border-collapse: collapse } td, th { border: 1px solid #ccc; padding: .2rem .5rem }
blockquote { margin: 1rem 0; padding-left: 1rem; border-left: 3px solid #ccc } header, nav { color: #666 }
</style>
<header>{{title .Path}}</header>
<main>
{{.Body}}</main>
{{with .Backlinks}}<nav><hr>Pages that link here
<ul>{{range .}}<li><a href="{{.URL}}">{{title .Path}}</a>{{end}}</ul>
</nav>{{end}}
`))

// toHTML renders a page. Its headings get the ids that the links of the site expect.
func toHTML(page render.Page) ([]byte, error) {
	source := []byte(page.Text)
	headings := page.Headings
	root := markdown.Parser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && node.Kind() == ast.KindHeading && len(headings) > 0 {
			node.SetAttributeString("id", headings[0].ID)
			headings = headings[1:]
		}
		return ast.WalkContinue, nil
	})
	var body, out bytes.Buffer
	if err := markdown.Renderer().Render(&body, source, root); err != nil {
		return nil, err
	}
	err := layout.Execute(&out, struct {
		render.Page
		Body template.HTML
	}{page, template.HTML(body.String())})
	return out.Bytes(), err
}
