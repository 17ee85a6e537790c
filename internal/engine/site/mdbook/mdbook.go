// Package mdbook reads the sites of mdBook.
//
// A book's sources lie in one folder, usually src. Only the chapters that
// src/SUMMARY.md lists are published: a/b.md at /a/b.html, and a/README.md at
// /a/index.html. The first chapter is also the home page, and files that are not
// Markdown are copied. mdBook changes ".md" to ".html" at the end of a link, and
// leaves the rest to the browser.
package mdbook

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Generator is mdBook. A book is marked by book.toml, or else by src/SUMMARY.md.
var Generator = &site.Generator{Profile: site.NewProfile(scan.MdBookSyntax, slug.MdBook), Marker: marker, Read: read}

func marker(files *tree.Tree, dir string) (string, bool) {
	if name, ok := site.FirstIn(files, dir, "book.toml"); ok || !files.Has(dir, "src") {
		return name, ok
	}
	return site.FirstIn(files, path.Join(dir, "src"), "SUMMARY.md")
}

type rules struct {
	site         *site.Site
	src, summary string
	config       *data.Value
	html         *data.Value // the renderer's settings
	chapters     func() []string
	// hasPreprocessors is set if the book has any but those that are built in.
	hasPreprocessors bool
	renamesReadme    bool
	// generatesSummary is set if a preprocessor lists the chapters, so any file may be one.
	generatesSummary bool
	// ruleIDs has the ids in lines such as r[expr.call], which a preprocessor of
	// Rust's reference lets a link use as its destination.
	ruleIDs func() map[string]bool
}

func read(s *site.Site) site.Rules {
	var config *data.Value
	if path.Ext(s.Marker) == ".toml" {
		config = s.Config(s.Marker)
	}
	html := config.Get("output", "html")
	r := &rules{
		site:   s,
		src:    s.ContentDir(config.Get("book", "src"), "src"),
		config: config,
		html:   html,
	}
	r.summary = path.Join(r.src, "SUMMARY.md")
	if config != nil { // With no config it may be a GitBook's, which allows fragments.
		s.Contents = r.summary
	}
	r.chapters = sync.OnceValue(r.readChapters)
	r.ruleIDs = sync.OnceValue(r.readRuleIDs)
	s.DependOn(r.summary)
	s.Base = site.BaseOf(html.Get("site-url").String())
	s.KnowsBase = html.Get("site-url") != nil
	s.Address = html.Get("site-url").String()
	if domain := html.Get("cname").String(); domain != "" {
		s.Address = "https://" + domain
	}
	s.Repository = html.Get("git-repository-url").String()
	s.Starts = []string{r.src}
	// These are on by default since version 0.5.
	isNew := !isForVersion4(config)
	if !cmp.Or(html.Get("smart-punctuation"), html.Get("curly-quotes")).Bool(isNew) {
		s.Profile.Syntax &^= scan.SmartDashes
	}
	if !html.Get("definition-lists").Bool(isNew) {
		s.Profile.Syntax &^= scan.DefinitionLists
	}
	r.readPreprocessors(config)
	r.readFragmentRedirects()
	return r
}

// isForVersion4 reports whether a config has a key that mdBook 0.5 refuses.
func isForVersion4(config *data.Value) bool {
	html := config.Get("output", "html")
	return cmp.Or(config.Get("book", "multilingual"),
		html.Get("curly-quotes"), html.Get("copy-fonts"), html.Get("google-analytics")) != nil
}

// readFragmentRedirects notes the fragments that a script in the built page sends elsewhere.
func (r *rules) readFragmentRedirects() {
	redirects := r.html.Get("redirect")
	moved := map[string]string{} // to the URL of a page that has moved as a whole
	for from, to := range redirects.Fields() {
		url := path.Join("/", from)
		moved[url] = r.site.Redirect(url, to.String()).Redirect
	}
	redirected := map[string]bool{} // by the URL of the page that a link reaches, with its fragment
	for from := range moved {
		if url, fragment, ok := strings.Cut(from, "#"); ok {
			redirected[cmp.Or(moved[url], url)+"#"+fragment] = true
		}
	}
	r.site.Gaps = append(r.site.Gaps, &site.Gap{
		Of:      site.Anchors,
		Reason:  "The book redirects its fragment",
		ForFile: func(page, fragment string) bool { return redirected[r.url(page)+"#"+fragment] },
	})
}

// readChapters returns the files that SUMMARY.md lists.
func (r *rules) readChapters() (files []string) {
	text, err := r.site.Text(r.summary)
	index := new(scan.Index)
	if err != nil || index.Scan(text, scan.Dialect{}) != nil {
		return nil // The fault is reported when that file is validated.
	}
	for i := range index.Links {
		if name, _, _ := index.Address(&index.Links[i]); name != "" {
			files = append(files, path.Join(r.src, name))
		}
	}
	return files
}

// Holds leaves out SUMMARY.md, whose links are paths of files.
func (r *rules) Holds(name string) bool { return site.InContent(r.src, name) && name != r.summary }

func (r *rules) url(file string) string {
	url := "/" + site.TrimExt(tree.Relative(r.src, file))
	if r.renamesReadme && strings.EqualFold(path.Base(url), "readme") {
		url = path.Join(path.Dir(url), "index")
	}
	return url + ".html"
}

func (r *rules) Publish(ctx context.Context, table *site.Table) error {
	files, err := r.site.Files.Below(ctx, r.src)
	for _, name := range files {
		if source.MayBePage(name) {
			table.AddPage(r.url(name), name, r.generatesSummary && name != r.summary)
		}
	}
	chapters := r.chapters()
	for _, name := range chapters {
		table.AddPage(r.url(name), name, true)
	}
	if len(chapters) > 0 {
		table.Add("/", site.Route{File: chapters[0]})
	}
	for from, to := range r.html.Get("redirect").Fields() {
		if url := path.Join("/", from); !strings.Contains(url, "#") {
			table.Add(url, r.site.Redirect(url, to.String()))
		}
	}
	const made = "a page that mdBook makes"
	notFound := site.TrimExt(cmp.Or(r.html.Get("input-404").String(), "404.md")) + ".html"
	table.AddGenerated(made, path.Join("/", notFound), "/toc.html", "/favicon.png", "/favicon.svg")
	if r.html.Get("print", "enable").Bool(true) {
		table.AddGenerated(made, "/print.html")
	}
	table.AddStatic(site.Mount{URL: "/", Dir: r.src, Serves: func(name string) bool { return path.Ext(name) != ".md" }})
	table.AddSources("/", r.src)
	return err
}

func (r *rules) Find(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	if link.Kind == scan.IncludeLink {
		return r.site.FindFile(link, path.Join(link.Dir, link.Path))
	}
	address := link.Path
	if stem, ok := strings.CutSuffix(address, ".md"); ok {
		address = stem + ".html"
	}
	landing, err := r.site.Browse(ctx, link, address)
	_, statErr := r.site.Files.Stat(link.FromFolder())
	fileExists := statErr == nil
	switch {
	case errors.Is(err, site.ErrLeavesSite) && fileExists && !path.IsAbs(address):
		return flavor.Landing{}, fs.ErrNotExist // The author meant that file, and not a neighbouring site.
	case !errors.Is(err, fs.ErrNotExist):
		return landing, err
	case path.IsAbs(address) && !r.site.KnowsBase:
		return flavor.Landing{}, site.ErrLeavesSite
	case !fileExists && r.isName(link.Path):
		return flavor.Landing{}, flavor.Unknowable("It is a name, of which a preprocessor may make an address")
	case !fileExists && r.isOutput(path.Base(address)):
		return flavor.Landing{}, flavor.Unknowable("Its file is missing, and another of the book's outputs names it")
	}
	return landing, err
}

// isOutput reports whether the config has another renderer, such as one for PDF,
// write a file of that name, or a folder that is then packed into one.
func (r *rules) isOutput(name string) bool {
	if path.Ext(name) == "" || path.Ext(name) == ".html" {
		return false
	}
	return r.site.Mentions(r.site.Marker, `output-file = "`+name+`"`, `output-directory = "`+site.TrimExt(name)+`"`)
}

// Part reads a region's name, "2" for one line, or "2:4" with either end optional.
func (r *rules) Part(file *tree.File, selector string) (site.Part, bool) {
	first, last, isRange := strings.Cut(selector, ":")
	isNumber := func(text string) bool { return strings.Trim(text, "0123456789") == "" }
	switch {
	case !isNumber(first):
		return site.Region(file, region.Anchor, first)
	case !isRange:
		last = first
	case !isNumber(last):
		last = ""
	}
	return site.LineRange(file, first, last)
}
