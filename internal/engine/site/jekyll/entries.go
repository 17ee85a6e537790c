package jekyll

import (
	"context"
	"errors"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// ListEntries lists the pages in the header of the theme Minima. Jekyll has no navigation of its own.
func (r *rules) ListEntries(_ context.Context, entries *site.Entries) error {
	pages := slices.Concat(r.config.Get("header_pages").List(), r.config.Get("minima", "nav_pages").List())
	for _, page := range pages {
		entries.Add(page, nil, flavor.Scope{Dir: r.src})
	}
	return nil
}

func (r *rules) FindEntry(_ context.Context, link flavor.Lookup) (flavor.Landing, error) {
	return r.site.FindFile(link, path.Join(r.src, link.Path))
}

func (r *rules) Redirects(pages []site.MovedPage) ([]site.Redirects, error) {
	if !r.uses("redirect-from") {
		return nil, errors.New("it has no plugin for redirects: add jekyll-redirect-from to the plugins")
	}
	return site.InFrontMatter("redirect_from", pages, func(page site.MovedPage) string { return page.URL }), nil
}
