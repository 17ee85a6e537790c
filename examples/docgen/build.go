package main

import (
	"context"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/validator"
)

// writeFunc stores one file of the site.
type writeFunc func(name string, data []byte) error

// build writes a page for each Markdown file, and copies the attachments that the pages
// use. It returns the findings about their links.
func build(ctx context.Context, files fs.FS, v *validator.Validator, write writeFunc) ([]validator.Finding, error) {
	site, err := render.Pages(ctx, v.Snapshot(), render.PagesRequest{Name: pageName})
	if err != nil {
		return nil, err
	}
	for _, page := range site.Pages {
		html, err := toHTML(page)
		if err == nil {
			err = write(page.Name, html)
		}
		if err != nil {
			return site.Findings, err
		}
	}
	for _, name := range site.Attachments {
		data, err := fs.ReadFile(files, name)
		if err == nil {
			err = write(name, data)
		}
		if err != nil {
			return site.Findings, err
		}
	}
	return site.Findings, nil
}

func pageName(source string) string { return strings.TrimSuffix(source, path.Ext(source)) + ".html" }
