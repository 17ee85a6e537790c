package hugo

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/tree"
)

func (r *rules) Publish(ctx context.Context, table *site.Table) error {
	pages, resources, err := r.readContent(ctx)
	if err != nil {
		return err
	}
	r.index(pages)
	lists := r.addLists(pages)
	for _, p := range append(pages, lists...) {
		r.inherit(p)
	}
	// The default language goes first, since another's alias may also be tried without its prefix.
	for _, isDefault := range []bool{true, false} {
		for _, p := range pages {
			if (p.language == r.languages[0]) == isDefault {
				r.publishPage(table, p)
			}
		}
	}
	for _, resource := range resources {
		r.publishResource(table, resource)
	}
	r.publishLists(table, lists)
	// These are the usual names of a template from which Hugo makes "_redirects".
	for _, name := range []string{"index.redirects", "home.redirects", "index.redir", "home.redir"} {
		table.AddHostRedirects(path.Join(r.layouts[0], name))
	}
	r.publishMounts(table)
	return nil
}

// index fills the maps by which pages are found.
func (r *rules) index(pages []*page) {
	r.byFile = map[string]*page{}
	r.byKey = map[pageKey]*page{}
	r.byName = map[pageKey]*page{}
	for _, p := range pages {
		if first := r.byFile[p.file]; first == nil || first.ignored && !p.ignored {
			r.byFile[p.file] = p
		}
		if first := r.byKey[p.pageKey]; !p.ignored && (first == nil || p.isBundle() && !first.isBundle()) {
			r.byKey[p.pageKey] = p
		}
	}
}

func (r *rules) publishMounts(table *site.Table) {
	for m := range r.mountsOf(static) {
		table.AddStatic(site.Mount{URL: m.target, Dir: m.dir, Serves: m.takes})
		table.AddHostRedirects(path.Join(m.dir, "_redirects"))
		for _, language := range r.languages[1:] {
			if r.isMultihost { // Each host has a copy.
				table.AddStatic(site.Mount{URL: site.Folder(r.home(language), m.target), Dir: m.dir, Serves: m.takes})
			}
		}
	}
	for m := range r.mountsOf(content) {
		table.AddSources(r.urlOfMount(m), m.dir)
	}
	for _, m := range r.absent {
		if m.kind == content || m.kind == static {
			table.AddGeneratedBelow("part of a module that is not here", r.urlOfMount(m))
		}
	}
}

// urlOfMount returns the URL at which a mount's folder or single file stands, with a last "/".
func (r *rules) urlOfMount(m mount) string {
	if m.kind != content {
		return m.target
	}
	_, name, _ := r.parsePath(path.Clean(m.target), "")
	return site.Folder(r.home(cmp.Or(m.language, r.languages[0])), r.urlize(name))
}

func (r *rules) publishPage(table *site.Table, p *page) {
	isFirstMount := r.byFile[p.file] == p // A file may be mounted again, as for another language.
	for bundle := range r.bundlesAround(p) {
		if bundle.kind == leafBundle && bundle != p && bundle.path != "/" {
			table.AddPage(r.url(bundle), p.file, false) // It is only a resource of that page.
			return
		}
	}
	p.published = r.isPublished(p)
	url := r.url(p)
	if isFirstMount {
		table.AddPage(url, p.file, p.published)
	}
	if !p.published {
		return
	}
	if !isFirstMount || !strings.HasSuffix(url, "/") {
		table.Add(url, site.Route{File: p.file})
	}
	name := pageKey{p.language, path.Base(p.path)}
	if _, taken := r.byName[name]; taken {
		r.byName[name] = nil
	} else {
		r.byName[name] = p
	}
	r.publishOutputs(table, p, url)
	for _, alias := range r.aliasURLs(p, url) {
		if !r.config.Get("disableAliases").Bool(false) {
			table.Add(alias, site.Route{File: p.file})
		} else if r.writesRedirects() {
			table.AddGenerated("a redirect that a template makes of an alias", alias)
		}
	}
}

// isPublished reports whether a build made today would render a page.
func (r *rules) isPublished(p *page) bool {
	render := cmp.Or(p.frontMatter.Get("build", "render"), p.frontMatter.Get("_build", "render"))
	isRendered := render.String() != "never" && render.String() != "link" && render.Bool(true)
	if p.ignored || !isRendered || p.frontMatter.Get("headless").Bool(false) {
		return false
	}
	isHeldBack := p.frontMatter.Get("draft").Bool(false) && !r.config.Get("buildDrafts").Bool(false)
	return !isHeldBack && r.isCurrent(p) && r.renders(p.language, r.kindOf(p))
}

// publishResource serves a file that is no page: at its own path, and below the URL of its bundle.
func (r *rules) publishResource(table *site.Table, resource *page) {
	home := r.home(resource.language)
	if strings.HasPrefix(path.Base(resource.casedPath), "_content.") {
		table.AddGeneratedBelow("a page that a content adapter makes", site.Folder(home, r.urlize(resource.folder)))
		return
	}
	url := path.Join(home, resource.casedPath)
	table.Add(url, site.Route{File: resource.file})
	for bundle := range r.bundlesAround(resource) {
		dir := r.url(bundle)
		if bundle.kind == leafBundle {
			dir = strings.TrimSuffix(dir, ".html")
		}
		url = path.Join(dir, tree.Relative(bundle.folder, resource.casedPath))
		table.Add(url, site.Route{File: resource.file})
		break // Only the innermost bundle has it.
	}
	table.AddPage(url, resource.file, false)
}
