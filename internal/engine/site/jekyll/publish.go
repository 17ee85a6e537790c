package jekyll

import (
	"cmp"
	"context"
	"path"
	"strings"
	"time"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

func (r *rules) Publish(ctx context.Context, table *site.Table) error {
	table.BareHTML = true
	names, err := r.site.Files.Below(ctx, r.src)
	for _, included := range r.include.prefixes {
		if dir := path.Join(r.src, included); tree.IsPassedOver(included+"/") && err == nil {
			var more []string
			more, err = r.site.Files.Below(ctx, dir)
			names = append(names, more...)
		}
	}
	r.posts = map[string]string{}
	var published []siteFile
	for _, name := range names {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if f := r.load(name); r.add(table, f) {
			published = append(published, f)
		}
	}
	for _, f := range published {
		r.addRedirects(table, f)
	}
	r.addGenerated(table)
	table.AddStatic(site.Mount{URL: "/", Dir: r.src, Serves: r.isCopied})
	table.AddSources("/", r.src)
	table.AddHostRedirects(path.Join(r.src, "_redirects"))
	return err
}

// add adds the URL of a page or of a collection's file. It reports whether that is a published page.
func (r *rules) add(table *site.Table, f siteFile) bool {
	switch {
	case f.role == loose && r.isRendered(f):
		published := f.front.Get("published").Bool(true) || r.config.Get("unpublished").Bool(false)
		addOutput(table, r.pageURL(f), f.name, published)
		return published
	case f.role == document && r.isRendered(f):
		return r.addDocument(table, f)
	case f.role == document && r.isOutput(f.collection):
		addOutput(table, r.copyURL(f), f.name, true)
	}
	return false
}

// addOutput is like [site.Table.AddPage] for a URL that may be a style sheet's or a picture's.
func addOutput(table *site.Table, url, name string, published bool) {
	if at := placeholder().FindStringIndex(url); at != nil && published {
		table.AddGeneratedBelow("a page whose permalink a plugin fills in", url[:at[0]])
	}
	isPage := strings.HasSuffix(url, "/") || strings.HasSuffix(url, ".html")
	table.AddPage(url, name, published && isPage)
	if published && !isPage {
		table.Add(url, site.Route{File: name})
	}
}

func (r *rules) isOutput(collection string) bool {
	return r.config.Get("collections", collection, "output").Bool(collection == "posts")
}

func (r *rules) addDocument(table *site.Table, f siteFile) bool {
	named, _ := cutDate(f)
	if !r.isOutput(f.collection) || f.collection == "posts" && named == "" {
		return false // Its text may be shown on another page, where its links then start.
	}
	dates := r.datesOf(f)
	isDue := !dates[0].After(time.Now()) || r.config.Get("future").Bool(false)
	published := isDue && (r.setting(f, "published").Bool(true) || r.config.Get("unpublished").Bool(false))
	addOutput(table, r.documentURL(f, dates[0]), f.name, published)
	if !published {
		return false
	}
	for _, date := range dates[1:] {
		table.AddGenerated("a post's address in another time zone", r.documentURL(f, date))
	}
	if f.collection == "posts" {
		for _, name := range append(postNames(f), dates[0].Format(time.DateOnly)+"-"+r.slugOf(f)) {
			r.posts[name] = cmp.Or(r.posts[name], f.name)
		}
	}
	return true
}

// postNames returns the names by which post_url may know a post.
func postNames(f siteFile) []string {
	name := site.TrimExt(f.below)
	return []string{path.Base(name), name, path.Join(f.above, name)}
}

// addRedirects adds the old addresses of a published page.
func (r *rules) addRedirects(table *site.Table, f siteFile) {
	if !r.uses("redirect-from") && !r.hasTheme { // A theme may load that plugin.
		return
	}
	url, _ := table.URL(f.name)
	for _, from := range f.front.Get("redirect_from").Strings() {
		from = scan.PercentDecode(from)
		table.Add(expand(from, nil, cmp.Or(path.Ext(from), ".html")), site.Route{Redirect: url})
	}
}

// isCopied reports whether a file is served as it is, at its own path.
func (r *rules) isCopied(name string) bool {
	f := r.load(name)
	if f.role != loose || f.front != nil {
		return false
	}
	plugin := "optional-front-matter"
	if r.isFolderPage(f) {
		plugin = "readme-index"
	}
	return !r.isRendered(f) || !r.option(plugin, "remove_originals").Bool(false)
}
