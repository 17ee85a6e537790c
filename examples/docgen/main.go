// Command docgen is a small documentation generator. It expands the embeds of
// the pages in an embed.FS, and writes each page as HTML. A broken link fails
// the build.
//
//	go run ./examples/docgen OUTPUT-FOLDER
package main

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"html"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkparser "github.com/yuin/goldmark/parser"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
)

//go:embed site
var embedded embed.FS

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: docgen OUTPUT-FOLDER")
	}
	site, err := fs.Sub(embedded, "site")
	if err == nil {
		err = build(context.Background(), site, os.Args[1])
	}
	if err != nil {
		log.Fatal(err)
	}
}

// build writes the pages at the top of site. Its folders hold parts to embed.
func build(ctx context.Context, site fs.FS, dir string) error {
	embeds := strategy.Func(func(_ context.Context, in strategy.Input) (strategy.Decision, error) {
		if in.Link.Embed {
			return strategy.Extract("Embedded"), nil
		}
		return strategy.Skip("It stays a link"), nil
	})
	ex, err := extractor.New(site, extractor.WithStrategies(embeds))
	if err != nil {
		return err
	}
	pages, err := fs.Glob(site, "*.md")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, page := range pages {
		text, err := buildPage(ctx, ex, page)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, strings.TrimSuffix(page, ".md")+".html"), text, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func buildPage(ctx context.Context, ex extractor.Extractor, page string) ([]byte, error) {
	result, err := ex.Extract(ctx, extractor.Request{Path: page})
	if err != nil {
		return nil, err
	}
	expanded, err := render.Render(ctx, result, render.Request{Format: render.Inline, StripComments: true})
	if err != nil {
		return nil, err
	}
	if len(expanded.Findings) > 0 {
		return nil, fmt.Errorf("%v", expanded.Findings[0])
	}
	markdown, err := linkToHTML(expanded.Text)
	if err != nil {
		return nil, err
	}
	out := bytes.NewBufferString("<!doctype html>\n<meta charset=\"utf-8\">\n<title>" + html.EscapeString(strings.TrimSuffix(page, ".md")) + "</title>\n")
	err = goldmark.New(
		goldmark.WithExtensions(extension.GFM, extension.Footnote),
		goldmark.WithParserOptions(goldmarkparser.WithAutoHeadingID()),
	).Convert([]byte(markdown), out)
	return out.Bytes(), err
}

// linkToHTML points the links between pages at the generated files.
func linkToHTML(markdown string) (string, error) {
	doc, err := parser.ParseString(markdown, parser.GitHub)
	if err != nil {
		return "", err
	}
	var spans []parser.Span
	for _, link := range doc.Links() {
		if strings.HasSuffix(link.Path, ".md") {
			spans = append(spans, link.Destination)
		}
	}
	slices.SortFunc(spans, func(a, b parser.Span) int { return b.Start - a.Start })
	for _, span := range slices.Compact(spans) {
		markdown = markdown[:span.Start] + strings.Replace(markdown[span.Start:span.End], ".md", ".html", 1) + markdown[span.End:]
	}
	return markdown, nil
}
