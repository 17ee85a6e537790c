package flavor

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

const mdBookSyntax = scan.HTMLHeadings | scan.DefinitionLists | scan.BookIncludes | scan.SmartDashes

var (
	mdBook      = siteProfile("mdbook", mdBookSyntax, slug.MdBook, mdBookSites)
	mdBookSites = &Generator{Marker: mdBookMarker, read: readMdBook}
)

func mdBookMarker(files *tree.Tree, dir string) (string, bool) {
	if name, ok := firstIn(files, dir, "book.toml"); ok || !files.Has(dir, "src") {
		return name, ok
	}
	return firstIn(files, path.Join(dir, "src"), "SUMMARY.md")
}

type mdBookSite struct {
	plainPages
	src       string
	redirects *data.Value
	rules     map[string]bool // filled with the table
	// hasBase is set if the book says where it stands on its host.
	hasBase, hasPreprocessors bool
}

func readMdBook(s *Site) siteRules {
	var config *data.Value
	if path.Ext(s.config) == ".toml" {
		config = s.readConfig(s.config)
	}
	html := config.Get("output", "html")
	b := &mdBookSite{
		plainPages: plainPages{s}, src: s.content(config.Get("book", "src"), "src"), redirects: html.Get("redirect"),
		hasBase: html.Get("site-url") != nil || s.declared.Base != "", hasPreprocessors: config.Get("preprocessor") != nil,
	}
	s.base, s.starts = site.BaseOf(html.Get("site-url").String()), []string{b.src}
	s.Profile.Syntax, s.Profile.Slugs = mdBookSyntax, slug.MdBook
	if !html.Get("smart-punctuation").Bool(true) {
		s.Profile.Syntax &^= scan.SmartDashes
	}
	if !html.Get("definition-lists").Bool(true) {
		s.Profile.Syntax &^= scan.DefinitionLists
	}
	if config.Get("preprocessor", "katex") != nil {
		s.Profile.Syntax |= scan.Math
	}
	s.LinksByLabel = b.hasPreprocessors
	return b
}

// Holds leaves out the table of contents, whose links are paths.
func (b *mdBookSite) Holds(name string) bool {
	return holdsPage(b.src, name) && name != path.Join(b.src, "SUMMARY.md")
}

func (b *mdBookSite) url(file string) string {
	url := "/" + withoutExtension(tree.Relative(b.src, file))
	if strings.EqualFold(path.Base(url), "readme") {
		url = path.Join(path.Dir(url), "index")
	}
	return url + ".html"
}

func (b *mdBookSite) publish(ctx context.Context, table *site.Table) error {
	files, err := b.site.files.Below(ctx, b.src)
	for _, name := range files {
		if source.IsMarkdown(name) {
			table.AddPage(b.url(name), name, false)
		}
	}
	chapters := b.chapters()
	for _, name := range chapters {
		table.AddPage(b.url(name), name, true)
	}
	if b.hasPreprocessors {
		b.readRules(chapters)
	}
	if len(chapters) > 0 {
		table.Add("/", site.Route{File: chapters[0]})
	}
	for from, to := range b.redirects.Fields() {
		from, _, _ = strings.Cut(path.Join("/", from), "#")
		table.Add(from, b.site.redirect(from, to.String()))
	}
	table.AddMade("a page that mdBook makes", "/print.html", "/toc.html", "/404.html", "/favicon.png", "/favicon.svg")
	table.AddStatic(site.Mount{URL: "/", Dir: b.src, Serves: func(name string) bool { return path.Ext(name) != ".md" }})
	table.AddSources("/", b.src)
	return err
}

// chapters returns the files that SUMMARY.md lists.
func (b *mdBookSite) chapters() (files []string) {
	summary, err := b.site.files.ReadPath(path.Join(b.src, "SUMMARY.md"))
	index := new(scan.Index)
	if err != nil || index.Scan(summary.Text, scan.Dialect{}) != nil {
		return nil // Validating that file says why.
	}
	for i := range index.Links {
		if name, _, _ := index.Address(&index.Links[i]); name != "" {
			files = append(files, path.Join(b.src, name))
		}
	}
	return files
}

func (b *mdBookSite) find(ctx context.Context, link Lookup) (Landing, error) {
	if link.Kind == scan.IncludeLink {
		return b.site.file(link, path.Join(link.Dir, link.Path))
	}
	address := link.Path
	if stem, ok := strings.CutSuffix(address, ".md"); ok {
		address = stem + ".html"
	}
	landing, err := b.site.browse(ctx, link, address)
	switch _, missing := b.site.files.Stat(link.FromFolder()); {
	case errors.Is(err, leavesSite) && missing == nil && !path.IsAbs(address):
		return Landing{}, fs.ErrNotExist // Its author meant that file, and no neighbour.
	case errors.Is(err, fs.ErrNotExist) && path.IsAbs(address) && !b.hasBase:
		return Landing{}, leavesSite
	case !errors.Is(err, fs.ErrNotExist) || missing == nil:
	case b.isName(link.Path):
		return Landing{}, Unknowable("It is a name, of which a preprocessor may make an address")
	case b.isOutput(path.Base(address)):
		return Landing{}, Unknowable("Its file is missing, and another of the book's outputs names it")
	}
	return landing, err
}

// isName reports whether a destination is a rule, a path of Rust such as std::vec,
// or any bare word in a book that has rules.
func (b *mdBookSite) isName(given string) bool {
	isWord := !strings.ContainsAny(given, "/.")
	return b.rules[given] || isWord && (len(b.rules) > 0 || b.hasPreprocessors && containsAny(given, "::", "@"))
}

// isOutput reports whether a renderer other than the one for HTML is set to write
// a file, or a folder that is then packed, of that name.
func (b *mdBookSite) isOutput(name string) bool {
	return path.Ext(name) != "" && path.Ext(name) != ".html" && b.site.mentions(b.site.config, `output-file = "`+name+`"`, `output-directory = "`+withoutExtension(name)+`"`)
}

var bookRule = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\nr\[([\w.-]+)\]`) })

// readRules notes the lines such as r[expr.call], to which a link may lead by that name.
func (b *mdBookSite) readRules(chapters []string) {
	b.rules = map[string]bool{}
	for _, name := range chapters {
		if file, err := b.site.files.ReadPath(name); err == nil {
			for _, found := range bookRule().FindAllStringSubmatch("\n"+file.Text, -1) {
				b.rules[found[1]] = true
			}
		}
	}
}

// Part reads ":name", ":2" for one line, and ":2:4" with either end optional.
func (b *mdBookSite) Part(file *tree.File, selector string) (source.Span, bool) {
	if !IsLineRange(selector) {
		return namedRegion(file, region.Anchor, selector)
	}
	first, last, isRange := strings.Cut(selector, ":")
	if !isRange {
		last = first
	}
	return lineRange(file, first, last)
}

var bookDirective = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(\{\{ *#?[\w-]+|r\[|<!-- *cmdrun)`) })

// Fills looks for a line that only a preprocessor could be meant to read.
func (b *mdBookSite) Fills(page *scan.Index) bool {
	return b.hasPreprocessors && slices.ContainsFunc(bookDirective().FindAllString(page.Text, -1), func(start string) bool {
		return !containsAny(start, "include", "playground", "title")
	})
}
