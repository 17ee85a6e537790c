// Package vitepress reads the sites of VitePress.
//
// Every Markdown file below the source folder is a page: a/b.md is served at
// /a/b.html, and also at /a/b. The config's "rewrites" may move pages, and its
// "srcExclude" leaves some out. The files in the folder "public" are served from
// the top. VitePress adds the base to a link that starts with "/" and drops its
// ".md", and then the browser follows it. Images are found as files, by the bundler.
package vitepress

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Generator is VitePress. A site is marked by a config or a theme in .vitepress.
var Generator = &site.Generator{
	Profile: site.NewProfile(scan.VitePressSyntax, slug.VitePress),
	Marker:  marker,
	Read:    read,
}

func marker(files *tree.Tree, dir string) (string, bool) {
	folder, ok := site.FirstIn(files, dir, ".vitepress")
	if !ok {
		return "", false
	}
	if name, ok := site.FirstIn(files, folder, "config.js", "config.ts", "config.mjs", "config.mts"); ok {
		return name, true
	}
	name, ok := site.FirstIn(files, path.Join(folder, "config"), "index.js", "index.ts", "index.mjs", "index.mts")
	return name, ok || files.Has(folder, "theme") // A folder that holds only a cache is no site.
}

type rules struct {
	site        *site.Site
	src, public string
	excluded    []string // globs, from src
	rewrites    *data.Value
	cleanURLs   bool
}

func read(s *site.Site) site.Rules {
	config := s.Config(s.Marker)
	r := &rules{
		site:      s,
		src:       s.ContentDir(config.Get("srcDir"), "."),
		excluded:  config.Get("srcExclude").Strings(),
		rewrites:  config.Get("rewrites"),
		cleanURLs: config.Get("cleanUrls").Bool(false),
	}
	r.public = path.Join(r.src, cmp.Or(config.Get("vite", "publicDir").String(), "public"))
	s.Base = site.BaseOf(config.Get("base").String())
	s.Starts = []string{r.src, r.public}
	if math := config.Get("markdown", "math"); math.Bool(math != nil) || s.Mentions(s.Marker, "katex", "mathjax") {
		s.Profile.Syntax |= scan.Math
	}
	if s.Mentions(s.Marker, "footnote") {
		withFootnotes := *slug.VitePress
		withFootnotes.Footnotes = []string{"fn", "fnref"}
		s.Profile.Slugs = &withFootnotes
	}
	if config.Get("markdown", "anchor", "slugify") != nil {
		s.MayAddAnchors(nil) // The config's own code makes the ids of all headings.
	} else {
		s.MayAddAnchors(r.hasComponentWithIDs)
	}
	return r
}

// Holds also takes an excluded file if the source folder is there for pages alone,
// since such a file is usually a partial that pages include. A README is not.
func (r *rules) Holds(name string) bool {
	if path.Ext(name) != ".md" || !site.InContent(r.src, name) {
		return false
	}
	mayBePartial := r.src != r.site.Dir() && !source.IsFolderPage(name)
	return mayBePartial || !r.excludes(name)
}

func (r *rules) excludes(name string) bool {
	name = tree.Relative(r.src, name)
	return slices.ContainsFunc(r.excluded, func(glob string) bool {
		glob = strings.TrimPrefix(glob, "./")
		return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(path.Join(glob, "**"), name)
	})
}

func (r *rules) Publish(ctx context.Context, table *site.Table) error {
	files, err := r.site.Files.Below(ctx, r.src)
	rewrites, complete := readRewrites(r.rewrites)
	for _, name := range files {
		if !r.Holds(name) {
			continue
		}
		url := "/" + site.TrimExt(rewrites.apply(tree.Relative(r.src, name))) + ".html"
		table.AddPage(url, name, !r.excludes(name))
		if prefix, _, isDynamic := strings.Cut(url, "["); isDynamic {
			table.AddGeneratedBelow("a dynamic route", prefix)
		}
	}
	if !complete {
		table.AddGeneratedBelow("a page that the config's rewrites compute", "/")
	}
	table.BareHTML = true
	table.AddGenerated("a file that a build makes", "/404.html", "/sitemap.xml", "/llms.txt", "/llms-full.txt")
	table.AddStatic(site.Mount{URL: "/", Dir: r.public})
	table.AddSources("/", r.src)
	table.AddHostRedirects(path.Join(r.public, "_redirects"))
	return err
}

func (r *rules) Find(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	afterAlias, hasAlias := strings.CutPrefix(link.Path, "@")
	isBundled := link.Embed && (link.Kind != scan.HTMLLink || source.IsMedia(link.Path))
	switch {
	case link.Kind == scan.IncludeLink && hasAlias:
		return r.site.FindFile(link, path.Join(r.src, afterAlias))
	case link.Kind == scan.IncludeLink:
		return r.site.FindFile(link, path.Join(link.Dir, link.Path))
	case link.Embed && (hasAlias || strings.HasPrefix(link.Path, "~")):
		return flavor.Landing{}, flavor.Unknowable("It starts with an alias of the bundler's")
	case isBundled && path.IsAbs(link.Path):
		return r.site.FindFile(link, path.Join(r.public, link.Path), path.Join(r.src, link.Path))
	case isBundled:
		return r.site.FindFile(link, path.Join(path.Dir(link.Page), link.Path))
	case link.Kind == scan.HTMLLink:
		return r.site.Browse(ctx, link, link.Path)
	}
	address := r.site.WithBase(link.Path)
	landing, err := r.site.Browse(ctx, link, r.pageAddress(address))
	if errors.Is(err, fs.ErrNotExist) && path.Ext(address) != "" && path.Ext(address) != ".md" {
		return r.site.Browse(ctx, link, address) // It may be a file in the public folder.
	}
	return landing, err
}

// pageAddress returns the address that VitePress writes for a link to a page.
func (r *rules) pageAddress(address string) string {
	address = strings.TrimSuffix(address, ".md")
	isFolder := strings.HasSuffix(address, "/") || path.Base(address) == "." || path.Base(address) == ".."
	if r.cleanURLs || isFolder || path.Ext(address) == ".html" {
		return address
	}
	return address + ".html"
}

// Part reads the name of a region or a heading, or "{2,4}" with either end optional.
// Lines after a name count within that region, and the whole region is taken for them.
func (r *rules) Part(file *tree.File, selector string) (site.Part, bool) {
	name, lines, _ := strings.Cut(selector, "{")
	if name == "" {
		first, last, isRange := strings.Cut(strings.TrimSuffix(lines, "}"), ",")
		part, ok := site.LineRange(file, first, last)
		return part, ok && isRange
	}
	part, ok := site.Region(file, region.EditorFold, name)
	if !ok {
		part.Heading = name
	}
	return part, ok
}

var (
	componentTag    = site.Pattern(`(?m)^<[A-Z]\w* */>|^<!-- *@content`)
	componentImport = site.Pattern(`(?:from |import\()['"][^'"\n]*\.vue['"]`)
)

// hasComponentWithIDs reports whether a page imports, or has at the start of a line,
// a Vue component that may give ids to elements.
func (r *rules) hasComponentWithIDs(page *scan.Index) bool {
	var components []string
	for _, clause := range site.FindOutsideCode(page, componentImport()) {
		quoted := clause[strings.IndexAny(clause, `'"`):]
		components = append(components, path.Base(strings.Trim(quoted, `'"`)))
	}
	for _, tag := range site.FindOutsideCode(page, componentTag()) {
		components = append(components, strings.Trim(tag, "</> ")+".vue")
	}
	return slices.ContainsFunc(components, r.mayMakeIDs)
}

// mayMakeIDs is false only if a single file has the component's name, and nothing
// in its text could make an id.
func (r *rules) mayMakeIDs(component string) bool {
	entry, err := r.site.Files.Only(context.Background(), component)
	return err != nil || r.site.Mentions(entry.Path, "id=", "v-html", "hash", ".vue", ".md")
}
