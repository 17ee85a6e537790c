package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"html/template"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/mdpluck/mdpluck/extractor/goldmarkext"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/validator"
)

//go:embed page.html
var pageHTML string

var layout = template.Must(template.New("").Funcs(template.FuncMap{"title": title}).Parse(pageHTML))

func title(source string) string { return strings.TrimSuffix(path.Base(source), path.Ext(source)) }

// view is what the layout shows.
type view struct {
	render.Page
	Body template.HTML
}

// build writes a page for each note that is no draft, and copies the attachments that the pages use.
func build(ctx context.Context, files fs.FS, v *validator.Validator, out string) ([]validator.Finding, error) {
	name := func(source string) string { return strings.TrimSuffix(source, path.Ext(source)) + ".html" }
	publisher, err := render.NewPublisher(ctx, v.Snapshot(), render.PagesRequest{SkipDrafts: true, Name: name})
	if err != nil {
		return nil, err
	}
	markdown := goldmark.New(
		goldmark.WithExtensions(extension.GFM, extension.Footnote, goldmarkext.New(publisher)),
		goldmark.WithParserOptions(parser.WithAutoHeadingID()),
		goldmark.WithRendererOptions(html.WithUnsafe()),
	)
	findings := publisher.Findings()
	for _, source := range publisher.Paths() {
		var body, page bytes.Buffer
		pc := goldmarkext.NewContext(ctx, source)
		if err := markdown.Convert(nil, &body, parser.WithContext(pc)); err != nil {
			return findings, err
		}
		findings = append(findings, pc.Page.Findings...)
		err := layout.Execute(&page, view{pc.Page, template.HTML(body.String())})
		err = errors.Join(err, write(out, pc.Page.Name, page.Bytes()))
		for _, attachment := range pc.Page.Attachments {
			data, readErr := fs.ReadFile(files, attachment)
			err = errors.Join(err, readErr, write(out, attachment, data))
		}
		if err != nil {
			return findings, err
		}
	}
	return findings, nil
}

func write(out, name string, data []byte) error {
	name = filepath.Join(out, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o666)
}
