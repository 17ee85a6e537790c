package mkdocs

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// ListEntries lists the nav, and the targets of the redirects plugin. A translation has
// none, since its config is the original's.
func (r *rules) ListEntries(_ context.Context, entries *site.Entries) error {
	if r.isTranslation() {
		return nil
	}
	r.listNav(entries, r.config.Get("nav"), nil, "")
	for _, language := range r.plugins["i18n"].Get("languages").List() {
		r.listNav(entries, language.Get("nav"), nil, language.Get("locale").String())
	}
	for _, to := range r.plugins["redirects"].Get("redirect_maps").Fields() {
		entries.Add(to, nil, flavor.Scope{Dir: r.docs})
	}
	return nil
}

func (r *rules) isTranslation() bool {
	return slices.ContainsFunc(r.layout, func(l layer) bool { return l.isBorrowed })
}

// listNav lists a page, a list of entries, or a map from a title to either. The language may be "".
func (r *rules) listNav(entries *site.Entries, nav, title *data.Value, language string) {
	files := flavor.Scope{Dir: r.docs, Within: language}
	entries.Each(nav, files, func(item *data.Value) {
		for i, key := range item.Keys {
			r.listNav(entries, item.Items[i], key, language)
		}
		label := title
		if item != nav { // The title is that of the section.
			label = nil
		}
		switch text := item.String(); {
		case strings.HasPrefix(text, "!"), strings.HasPrefix(text, "..."), strings.Contains(text, "*"):
			// A plugin replaces it with other entries.
		case path.IsAbs(text) && !r.rewritesAbsoluteLinks():
			entries.Add(item, label, flavor.Scope{Names: flavor.NamesURL})
		case strings.HasSuffix(text, "/") && r.plugins.has("literate-nav"):
			entries.Add(item, nil, flavor.Scope{Names: flavor.NamesFolder, Dir: r.docs})
		case strings.HasSuffix(text, "/") || path.Ext(text) == "" || path.Ext(text) == ".html":
			entries.Add(item, label, flavor.Scope{Names: flavor.NamesURL})
		default:
			entries.Add(item, label, files)
		}
	})
}

func (r *rules) FindEntry(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	if link.Scope.Names.IsURL() && path.IsAbs(link.Path) {
		return r.site.Browse(ctx, link, link.Path)
	}
	if link.Scope.Names.IsURL() {
		return r.site.BrowseFromTop(ctx, link, link.Path)
	}
	place := tree.Join(".", link.Path)
	home := r.languages.placeIn(link.Scope.Within, "index.md")
	landing, err := r.site.FindFile(link, r.layout.filesAt(r.languages.candidates(home, place)...)...)
	isBlogsIndex := func(b blog) bool { return place == path.Join(b.dir, "index.md") }
	mayBeMade := errors.Is(err, fs.ErrNotExist) &&
		(r.generates(place) || r.generatesFolders() || slices.ContainsFunc(r.blogs, isBlogsIndex))
	if mayBeMade {
		err = flavor.Unknowable("Its file is missing, and a plugin or a hook may make it")
	}
	return landing, err
}

// IDOf returns a file's place.
func (r *rules) IDOf(file string) string {
	if place, ok := r.layout.placeOf(file); ok {
		return place
	}
	return ""
}

func (r *rules) Redirects(pages []site.MovedPage) ([]site.Redirects, error) {
	options := r.plugins["redirects"]
	if options == nil {
		return nil, errors.New(`it has no redirect_maps: install mkdocs-redirects, ` +
			`and add "- redirects: {redirect_maps: {}}" to the plugins`)
	}
	var places []string
	for _, page := range pages {
		places = append(places, r.IDOf(page.File), r.IDOf(page.NewFile))
	}
	return site.InConfig(options, data.NewMap(places...), "redirect_maps"), nil
}
