package mintlify

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// ListEntries lists the navigation, the navbar and the targets of the redirects.
func (r *rules) ListEntries(_ context.Context, entries *site.Entries) error {
	r.listNavigation(entries, r.config.Get("navigation"))
	r.listNavigation(entries, r.config.Get("navbar"))
	for _, redirect := range r.config.Get("redirects").List() {
		if to := redirect.Get("destination"); !parameter().MatchString(to.String()) {
			entries.Add(to, nil, flavor.Scope{Names: flavor.NamesRedirect})
		}
	}
	return nil
}

// listNavigation looks at every depth, since tabs, versions, groups and the like nest in any order.
func (r *rules) listNavigation(entries *site.Entries, items *data.Value) {
	pages := flavor.Scope{Names: flavor.NamesID, Dir: r.root}
	entries.Each(items, pages, func(item *data.Value) {
		for _, page := range item.Get("pages").List() {
			if !operation().MatchString(page.String()) {
				entries.Add(page, nil, pages)
			}
		}
		entries.Add(item.Get("root"), nil, pages)
		if href := item.Get("href"); path.IsAbs(href.String()) {
			entries.Add(href, item.Get("label"), flavor.Scope{Names: flavor.NamesURL})
		}
		for _, part := range item.Items {
			r.listNavigation(entries, part)
		}
	})
}

// FindEntry takes a page of the navigation for its file. If there is none, its URL may still work.
func (r *rules) FindEntry(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	served, browseErr := r.site.Browse(ctx, link, r.site.Base.Prefix(link.Path))
	if link.Scope.Names.IsURL() {
		return served, browseErr
	}
	stem := path.Join(r.root, link.Path)
	landing, err := r.site.FindFile(link, stem+".mdx", stem+".md")
	if errors.Is(err, fs.ErrNotExist) {
		err = cmp.Or(browseErr, error(flavor.Unknowable("No file has that name, though a page has that URL")))
	}
	return landing, err
}

func (r *rules) Redirects(pages []site.MovedPage) ([]site.Redirects, error) {
	list := data.NewList()
	for _, page := range pages {
		from, to := site.EncodeEntry(path.Clean(page.URL)), site.EncodeEntry(path.Clean(page.NewURL))
		list.Items = append(list.Items, data.NewMap("source", from, "destination", to))
	}
	return site.InConfig(r.config, list, "redirects"), nil
}
