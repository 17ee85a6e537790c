package starlight

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// ListEntries lists the sidebar, and the targets of Astro's redirects.
func (r *rules) ListEntries(_ context.Context, entries *site.Entries) error {
	options := starlightOptions(r.config)
	r.listSidebar(entries, options.Get("sidebar"))
	for _, plugin := range options.Get("plugins").List() {
		if plugin.Call != nil && plugin.Call.Function.Package == "starlight-sidebar-topics" {
			r.listSidebar(entries, plugin.Call.Argument)
		}
	}
	for _, target := range r.redirects.Fields() {
		to := cmp.Or(target.Get("destination"), target)
		if path.IsAbs(to.String()) && !parameter().MatchString(to.Text) {
			entries.Add(to, nil, flavor.Scope{Names: flavor.NamesRedirect})
		}
	}
	return nil
}

func (r *rules) listSidebar(entries *site.Entries, items *data.Value) {
	slugs := flavor.Scope{Names: flavor.NamesID, Dir: r.docs}
	folders := flavor.Scope{Names: flavor.NamesFolder, Dir: path.Join(r.docs, r.locales.fallback)}
	entries.Each(items, slugs, func(item *data.Value) {
		entries.Add(cmp.Or(item.Get("slug"), item), item.Get("label"), slugs)
		entries.Add(item.Get("link"), item.Get("label"), flavor.Scope{Names: flavor.NamesURL})
		entries.Add(item.Get("autogenerate", "directory"), nil, folders)
		r.listSidebar(entries, item.Get("items"))
	})
}

// FindEntry follows the sidebar in the default locale. Starlight adds that and the
// base, while Astro adds neither to a redirect.
func (r *rules) FindEntry(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	address := r.locales.fallback + "/" + strings.TrimPrefix(link.Path, "/")
	switch {
	case link.Scope.Names == flavor.NamesRedirect:
		return r.findFromTop(ctx, link)
	case link.Scope.Names == flavor.NamesURL:
	case strings.HasSuffix(link.Path, "/index") || path.Clean(link.Path) != link.Path:
		return flavor.Landing{}, fs.ErrNotExist // A slug must be exact.
	default:
		address = r.url(address)
	}
	return r.site.Browse(ctx, link, r.site.Base.Prefix(address))
}

func (r *rules) Redirects(pages []site.MovedPage) ([]site.Redirects, error) {
	var urls []string
	for _, page := range pages {
		urls = append(urls, cmp.Or(r.routeKey(page.URL), "/"), site.EncodeEntry(r.site.Base.Prefix(page.NewURL)))
	}
	return site.InConfig(r.config, data.NewMap(urls...), "redirects"), nil
}
