package vitepress

import (
	"context"
	"errors"
	"io/fs"
	"path"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// ListEntries lists the nav and the sidebar of the default theme, in each locale.
func (r *rules) ListEntries(_ context.Context, entries *site.Entries) error {
	themes := []*data.Value{r.config.Get("themeConfig")}
	for _, locale := range r.config.Get("locales").Fields() {
		themes = append(themes, locale.Get("themeConfig"))
	}
	for _, theme := range themes {
		listItems(entries, theme.Get("nav"), "")
		sidebar := theme.Get("sidebar")
		if !sidebar.Is(data.Map) {
			listItems(entries, sidebar, "")
		}
		for _, items := range sidebar.Fields() { // Each part of the site has its own.
			listItems(entries, items, "")
		}
	}
	return nil
}

// listItems lists some items and those below them. The nearest "base" stands before each link.
func listItems(entries *site.Entries, items *data.Value, base string) {
	entries.Each(items, flavor.Scope{Within: base}, func(item *data.Value) {
		own := item.Get("base")
		if own.HasCode() {
			return
		}
		scope := flavor.Scope{Names: flavor.NamesURL, Within: base}
		if own.String() != "" {
			scope.Within = own.Text
		}
		entries.Add(item.Get("link"), item.Get("text"), scope)
		listItems(entries, item.Get("items"), scope.Within)
	})
}

func (r *rules) FindEntry(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	address := link.Scope.Within + link.Path
	if path.IsAbs(address) {
		return r.findPage(ctx, link, address)
	}
	landing, err := r.findPage(ctx, link, "/"+address)
	if errors.Is(err, fs.ErrNotExist) {
		err = site.ErrRelativeEntry
	}
	return landing, err
}
