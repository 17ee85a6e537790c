// Package vitepress reads the sites of VitePress.
//
// Every Markdown file below the source folder is a page: a/b.md is served at
// /a/b.html, and also at /a/b. The config's "rewrites" may move pages, and its
// "srcExclude" leaves some out. The files in the folder "public" are served from
// the top. VitePress adds the base to a link that starts with "/" and drops its
// ".md", and then the browser follows it. Images are found as files, by the bundler.
package vitepress

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mdpluck/mdpluck/internal/data"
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
	config      *data.Value
	src, public string
	excluded    []string // globs, from src
	rewrites    rewrites
	// cleanURLs is also set if the setting is computed, since then more links work.
	cleanURLs bool
	// extraExtensions is set if the environment may add to fileExtensions.
	extraExtensions bool
	// foreign has the links that the config says are no pages of the site.
	foreign []string
	// rebases is set if the links of an included file start at that file.
	rebases bool
	version version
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
	for _, name := range files {
		if !r.Holds(name) {
			continue
		}
		url := "/" + site.TrimExt(r.rewrites.apply(tree.Relative(r.src, name))) + ".html"
		table.AddPage(url, name, !r.excludes(name))
		if prefix, _, isDynamic := strings.Cut(url, "["); isDynamic {
			table.AddGeneratedBelow("a dynamic route", prefix)
		}
	}
	for _, link := range r.foreign {
		table.AddGenerated("a page that ignoreDeadLinks names", link, link+".html")
	}
	table.BareHTML = true
	table.AddGenerated("a file that a build makes", "/404.html", "/sitemap.xml", "/llms.txt", "/llms-full.txt")
	table.AddStatic(site.Mount{URL: "/", Dir: r.public})
	table.AddSources("/", r.src)
	table.AddHostRedirects(path.Join(r.public, "_redirects"))
	return err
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
	componentTag    = site.NewSearch(`(?m)^<[A-Z]\w* */>|^<!-- *@content`, "/>", "@content")
	componentImport = site.NewSearch(`(?:from |import\()['"][^'"\n]*\.vue['"]`, ".vue")
)

// hasComponentWithIDs reports whether a page imports, or has at the start of a line,
// a Vue component that may give ids to elements.
func (r *rules) hasComponentWithIDs(page *scan.Index) bool {
	var components []string
	for _, clause := range componentImport.OutsideCode(page) {
		quoted := clause[strings.IndexAny(clause, `'"`):]
		components = append(components, path.Base(strings.Trim(quoted, `'"`)))
	}
	for _, tag := range componentTag.OutsideCode(page) {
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
