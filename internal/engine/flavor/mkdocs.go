package flavor

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/git-pkgs/gitignore"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

var (
	// A lone text is parsed with the extensions that most sites turn on.
	mkDocs = siteProfile("mkdocs", mkDocsSyntax|scan.Admonitions|scan.Details|scan.Tabs|scan.Attributes|scan.MarkdownInHTML|scan.Snippets,
		slug.MkDocs{Separator: "-", Attributes: true}.Rule(), mkDocsSites)
	mkDocsSites = &Generator{Marker: mkDocsMarker, read: readMkDocs}
)

const mkDocsSyntax = scan.Metadata | scan.HTMLHeadings | scan.PythonBlocks | scan.TightHeadings

func mkDocsMarker(files *tree.Tree, dir string) (string, bool) {
	return firstIn(files, dir, "mkdocs.yml", "mkdocs.yaml", "zensical.toml", "zensical.yml")
}

type mkDocsSite struct {
	plainPages
	config              *data.Value
	extensions, plugins settings
	docs                string
	excluded            *gitignore.Matcher
	snippetDirs         []string
	languages           mkDocsLanguages
	byName              bool // a plugin finds a page by its file's name
}

func (m *mkDocsSite) Holds(name string) bool { return holdsPage(m.docs, name) }

// serves reports whether a file is built or copied.
func (m *mkDocsSite) serves(name string) bool {
	if !tree.Holds(m.docs, name) || m.excluded.MatchPath(tree.Relative(m.docs, name), false) {
		return false
	}
	return withoutExtension(path.Base(name)) != "README" || !source.IsMarkdown(name) || !m.site.files.Has(path.Dir(name), "index.md")
}

// url takes the path of a page from the docs folder.
func (m *mkDocsSite) url(name string) string {
	stem := "/" + withoutExtension(m.languages.place(name))
	switch base := path.Base(stem); {
	case base == "index" || base == "README":
		return site.Folder(path.Dir(stem))
	case m.config.Get("use_directory_urls").Bool(true):
		return stem + "/"
	}
	return stem + ".html"
}

func (m *mkDocsSite) publish(ctx context.Context, table *site.Table) error {
	files, err := m.site.files.Below(ctx, m.docs)
	blog, hasBlog := m.plugins["blog"]
	blogDir := cmp.Or(blog.Get("blog_dir").String(), "blog")
	for _, name := range files {
		// A post's URL is made from its date and title.
		isPost := hasBlog && tree.Holds(path.Join(m.docs, blogDir, "posts"), name)
		if source.IsMarkdown(name) && !isPost {
			table.AddPage(m.url(tree.Relative(m.docs, name)), name, m.serves(name))
		}
	}
	if hasBlog {
		table.Open(site.Folder(blogDir), "a page of the blog")
	}
	for from, to := range m.plugins["redirects"].Get("redirect_maps").Fields() {
		address, _, _ := strings.Cut(to.String(), "#")
		if !scan.IsExternal(address) {
			address = m.site.base.Prefix(m.url(address))
		}
		table.Add(m.url(from), m.site.redirect("/", address))
	}
	for _, language := range m.languages.others {
		table.Open(site.Folder(language), "a page that stands in for a translation")
	}
	table.AddMade("a file that a build makes", "/404.html", "/sitemap.xml", "/objects.inv", "/llms.txt", "/llms-full.txt")
	table.AddMade("a file of the theme's", "/img/favicon.ico", "/assets/images/favicon.png")
	isCopied := func(name string) bool { return !source.IsMarkdown(name) && m.serves(name) }
	for _, dir := range []string{m.docs, path.Join(m.docs, m.languages.folder())} {
		table.AddStatic(site.Mount{URL: "/", Dir: dir, Serves: isCopied})
	}
	if theme := m.config.Get("theme", "custom_dir"); theme != nil {
		table.AddStatic(site.Mount{URL: "/", Dir: m.site.in(theme, ".")})
	}
	table.AddSources("/", m.docs)
	table.AddHostRedirects(path.Join(m.docs, "_redirects"))
	return err
}

func (m *mkDocsSite) find(ctx context.Context, link Lookup) (Landing, error) {
	if link.Kind == scan.IncludeLink {
		return m.site.file(link, m.includable(link)...)
	}
	if link.From != link.Page && m.includesMarkdown() { // That plugin keeps a link's target.
		if landing, err := m.site.file(link, link.FromFolder()); err == nil && m.serves(landing.Path) {
			return landing, nil
		}
	}
	name := path.Join(path.Dir(link.Page), link.Path)
	if path.IsAbs(link.Path) {
		name = path.Join(m.docs, link.Path)
	}
	if link.Kind == scan.HTMLLink || path.IsAbs(link.Path) && !m.rewritesAbsolute() {
		return m.site.browse(ctx, link, link.Path)
	}
	landing, missing := m.site.file(link, m.languages.standIns(m.docs, link.Page, name)...)
	climbs := !path.IsAbs(link.Path) && tree.Escapes(path.Join(tree.Relative(m.docs, path.Dir(link.Page)), link.Path)) && tree.Holds(m.docs, name)
	if missing == nil && m.serves(landing.Path) && !climbs {
		return landing, nil
	}
	landing, err := m.site.browse(ctx, link, link.Path)
	switch _, excused := errors.AsType[Unknowable](missing); {
	case err == nil:
		return landing, nil
	case excused:
		return Landing{}, missing
	case climbs && missing == nil:
		return Landing{}, NotServed("the path climbs out of " + m.docs)
	case m.byName:
		if named, err := (noteNames{}).Find(ctx, m.site.files, link); err == nil && m.serves(named.Path) {
			return Landing{Entry: named.Entry}, nil
		}
	case missing == nil && source.IsMarkdown(name), missing == nil && !tree.Holds(m.docs, name):
		return Landing{}, NotServed(name + " is not published")
	case m.isMade(name):
		return Landing{}, Unknowable("Its file is missing, and a plugin or a hook names it")
	case m.makesPages() && !m.site.files.IsFolder(path.Dir(name)):
		return Landing{}, Unknowable("Its folder is missing, and a plugin may make it")
	case source.IsMarkdown(name):
		return Landing{}, fs.ErrNotExist // No plugin serves Markdown.
	}
	return Landing{}, err
}

// includable returns the files that an include may mean, best first.
func (m *mkDocsSite) includable(link Lookup) (names []string) {
	for _, base := range m.snippetDirs {
		if path.Base(base) == link.Path && !m.site.files.IsFolder(base) { // A base may be one file.
			names = append(names, base)
		} else {
			names = append(names, path.Join(base, link.Path))
		}
	}
	switch {
	case !m.includesMarkdown():
		return names
	case tree.IsRelative(link.Path):
		return append([]string{link.FromFolder()}, names...)
	}
	return append(names, path.Join(m.docs, link.Path), link.FromFolder()) // The last is an older rule.
}

func (m *mkDocsSite) includesMarkdown() bool { return m.plugins.any("include-markdown") }

// Dialect names the tags of the include-markdown plugin.
func (m *mkDocsSite) Dialect(file *tree.File) scan.Dialect {
	dialect := m.plainPages.Dialect(file)
	if m.includesMarkdown() && m.plugins["include-markdown"].Get("opening_tag") == nil {
		dialect.Including = "include-markdown "
		if !m.plugins.any("macros") { // Jinja has that tag too.
			dialect.Including += "include "
		}
	}
	return dialect
}

// isMade reports whether the report of the coverage plugin goes to a file, or a
// script of the build names it in quotes.
func (m *mkDocsSite) isMade(name string) bool {
	own := tree.Relative(m.docs, name)
	if coverage, ok := m.plugins["coverage"]; ok && withoutExtension(own) == cmp.Or(coverage.Get("page_path").String(), "coverage") {
		return true
	}
	return slices.ContainsFunc(append(m.plugins["gen-files"].Get("scripts").Strings(), m.config.Get("hooks").Strings()...), func(script string) bool {
		return m.site.mentions(path.Join(m.site.Dir(), script), `"`+own+`"`, "'"+own+"'")
	})
}

func (m *mkDocsSite) rewritesAbsolute() bool {
	validation := m.config.Get("validation")
	return cmp.Or(validation.Get("links", "absolute_links"), validation.Get("absolute_links")).String() == "relative_to_docs"
}

func (m *mkDocsSite) makesPages() bool {
	return m.plugins.any("gen-files", "api-autonav", "autoapi", "mkapi", "monorepo", "multirepo", "gallery", "mkdoxy", "typedoc")
}

// Part reads ":name", and ":2:4" with either end optional. Of several ranges, it
// takes all from the first to the last.
func (m *mkDocsSite) Part(file *tree.File, selector string) (span source.Span, ok bool) {
	if !IsLineRange(selector) {
		return namedRegion(file, region.Scissors, selector)
	}
	span.Start = len(file.Text)
	for lines := range strings.SplitSeq(selector, ",") {
		first, last, _ := strings.Cut(lines, ":")
		part, ok := lineRange(file, first, last)
		if !ok {
			return part, false
		}
		span = source.Span{Start: min(span.Start, part.Start), End: max(span.End, part.End)}
	}
	return span, true
}

var (
	// ::: package.module, {! file !}, {% include ... %} and the like
	mkDocsDirective = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^[ \t]*(::: ?[\w.-]+[ \t]*\r?$|\{!|\{%[-+\s]*(?:include|for|call|block)|!!swagger|\[OAD\(|<swagger-ui)`)
	})
	mkDocsMacro = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\{\{.*\}\}[ \t]*\r?$`) })
)

func (m *mkDocsSite) Fills(page *scan.Index) bool {
	return len(outsideCode(page, mkDocsDirective())) > 0 ||
		(m.site.HasHooks || m.plugins.any("macros", "markdownextradata", "mkdocs-simple-hooks")) && len(outsideCode(page, mkDocsMacro())) > 0
}
