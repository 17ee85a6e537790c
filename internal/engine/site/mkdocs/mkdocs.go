// Package mkdocs reads the sites of MkDocs, and of its successor Zensical.
//
// Every Markdown file in the docs folder is a page: a/b.md is served at /a/b/, or
// at /a/b.html if "use_directory_urls" is off, and a/index.md or a/README.md at /a/.
// Other files are copied. MkDocs rewrites a relative Markdown link that names a
// file of the site, and leaves any other link to the browser. Extensions decide the
// syntax, and plugins may add pages, anchors and kinds of link.
//
// A build may gather several folders into the docs folder. A file's place is its path
// from the docs folder once that is done.
package mkdocs

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Generator is MkDocs. A lone text is read with the extensions that most sites turn on.
var Generator = &site.Generator{
	Profile: site.NewProfile(scan.MkDocsSyntax, slug.MkDocs{Separator: "-", Attributes: true}.Rule()),
	Marker:  marker,
	Others:  others,
	Read:    read,

	IsIncidental: isLeftOver,
}

type rules struct {
	site                *site.Site
	config              *data.Value
	extensions, plugins addOns

	dir       string // at which the config's paths start
	docs      string // the site's own folder of pages
	layout    layout
	languages languages
	// isSubSite is set if the config seems made for the monorepo plugin of a site that was not found.
	isSubSite bool
	// lacksSubSites is set if the monorepo plugin mounts a site that is not in the tree.
	lacksSubSites bool

	directoryURLs    bool
	excluded         *gitignore.Matcher
	excludedByPlugin []*regexp.Regexp
	blogOptions      []*data.Value
	blogs            []blog

	snippetDirs []string
	includeTags string // see scan.Dialect.Including
}

func (r *rules) Holds(name string) bool {
	layer, ok := r.layout.layerOf(name)
	return ok && !layer.isBorrowed && site.InContent(layer.dir, name)
}

// serves reports whether a file is built or copied.
func (r *rules) serves(name string) bool {
	place, ok := r.layout.placeOf(name)
	excludes := func(pattern *regexp.Regexp) bool { return pattern.MatchString(place) }
	if !ok || r.excluded.MatchPath(place, false) || slices.ContainsFunc(r.excludedByPlugin, excludes) {
		return false
	}
	if blog := r.blogOf(place); blog != nil && source.MayBePage(name) && blog.hides(r.site, name) {
		return false
	}
	isReadme := source.MayBePage(name) && site.TrimExt(path.Base(name)) == "README"
	return !isReadme || !r.site.Files.Has(path.Dir(name), "index.md") // Both would have the same URL.
}

// url returns the URL of the page at a place.
func (r *rules) url(place string) string {
	stem := "/" + site.TrimExt(r.languages.sitePath(place))
	switch base := path.Base(stem); {
	case base == "index" || base == "README":
		return site.Folder(path.Dir(stem))
	case r.directoryURLs:
		return stem + "/"
	}
	return stem + ".html"
}

func (r *rules) Publish(ctx context.Context, table *site.Table) error {
	for _, layer := range r.layout {
		files, err := r.site.Files.Below(ctx, layer.dir)
		if err != nil {
			return err
		}
		for _, name := range files {
			if source.MayBePage(name) || r.rendersNotebook(name) {
				r.addPage(table, name)
			}
		}
		r.addCopies(table, layer)
	}
	r.addStandIns(table)
	for from, to := range r.plugins["redirects"].Get("redirect_maps").Fields() {
		address, _, _ := strings.Cut(to.String(), "#")
		if !scan.IsExternal(address) {
			address = r.site.Base.Prefix(r.url(address))
		}
		table.Add(r.url(from), r.site.Redirect("/", address))
	}
	for _, blog := range r.blogs {
		r.addViews(table, blog)
	}
	var translations []string
	if !r.languages.noFallback {
		translations = r.languages.others
	}
	if isLanguage(path.Base(r.dir)) {
		translations = append(languagesBeside(r.site.Files, r.dir), translations...)
	}
	for _, language := range translations {
		table.AddGeneratedBelow("a page that stands in for a translation", site.Folder(language))
	}
	r.addOutputs(table)
	if theme := r.setting("theme", "custom_dir").String(); theme != "" {
		table.AddStatic(site.Mount{URL: "/", Dir: path.Join(r.dir, theme)})
	}
	table.AddHostRedirects(path.Join(r.docs, "_redirects"))
	return nil
}

// addPage gives a page its URL, unless it is a post whose URL the files do not tell.
func (r *rules) addPage(table *site.Table, name string) {
	place, ok := r.layout.placeOf(name)
	if blog := r.blogOf(place); blog != nil {
		if place, ok = blog.placeOf(r.site, name); !ok {
			table.AddGeneratedBelow("a post of the blog", site.Folder(blog.dir))
		}
	}
	if ok {
		table.AddPage(r.url(place), name, r.serves(name))
	}
}

// addStandIns serves each page in the main language in place of its missing translations.
func (r *rules) addStandIns(table *site.Table) {
	if r.languages.others == nil || r.languages.noFallback {
		return
	}
	for _, name := range table.Pages() {
		place, _ := r.layout.placeOf(name)
		if _, language := r.languages.cut(place); language != "" && language != r.languages.main {
			continue
		}
		url, _ := table.URL(name)
		for _, other := range r.languages.others {
			table.Add("/"+other+url, site.Route{File: name})
		}
	}
}

func (r *rules) copies(name string) bool { return !source.MayBePage(name) && r.serves(name) }

// addCopies serves the files of a layer that are no pages.
func (r *rules) addCopies(table *site.Table, layer layer) {
	url := site.Folder(layer.place)
	table.AddStatic(site.Mount{URL: url, Dir: layer.dir, Serves: r.copies})
	table.AddSources(url, layer.dir)
	switch {
	case layer.isBorrowed:
		table.AddStatic(site.Mount{URL: site.Folder(r.layout[0].place), Dir: layer.dir, Serves: r.copies})
	case r.languages.inFolders && layer.place == ".":
		table.AddStatic(site.Mount{URL: url, Dir: path.Join(layer.dir, r.languages.main), Serves: r.copies})
	}
}
