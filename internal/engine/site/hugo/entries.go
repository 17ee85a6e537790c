package hugo

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// ListEntries lists the menus of the config, for all languages and for each.
func (r *rules) ListEntries(_ context.Context, entries *site.Entries) error {
	listMenus(entries, menusIn(r.config), r.languages[0])
	for _, language := range r.languages {
		listMenus(entries, menusIn(r.config.Get("languages", language)), language)
	}
	for _, file := range configFiles(r.site) {
		if file.key == "menu" || file.key == "menus" {
			menus, _ := r.site.Decode(file.name) // One that cannot be read has no entries.
			listMenus(entries, cmp.Or(menusIn(menus), menus), cmp.Or(file.language, r.languages[0]))
		}
	}
	return nil
}

func menusIn(config *data.Value) *data.Value { return cmp.Or(config.Get("menus"), config.Get("menu")) }

func listMenus(entries *site.Entries, menus *data.Value, language string) {
	refs := flavor.Scope{Names: flavor.NamesID, Within: language}
	for _, menu := range menus.Fields() {
		entries.Each(menu, refs, func(item *data.Value) {
			if ref := item.Get("pageRef"); ref.String() != "" {
				entries.Add(ref, item.Get("name"), refs)
			} else {
				entries.Add(item.Get("url"), item.Get("name"), flavor.Scope{Names: flavor.NamesURL, Within: language})
			}
		})
	}
}

func (r *rules) FindEntry(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	table, err := r.site.Table(ctx)
	if err != nil {
		return flavor.Landing{}, err
	}
	language := link.Scope.Within
	if !link.Scope.Names.IsURL() {
		return r.findRef(table, link, &page{pageKey: pageKey{language, "/"}})
	}
	// A theme may put the language before the URL, or leave it as it is.
	landing, err := r.site.Browse(ctx, link, r.site.Base.Prefix(r.home(language)+strings.TrimPrefix(link.Path, "/")))
	if !errors.Is(err, fs.ErrNotExist) {
		return landing, err
	}
	return r.site.BrowseFromTop(ctx, link, link.Path)
}

// Redirects writes an alias from the top of the page's language.
func (r *rules) Redirects(pages []site.MovedPage) ([]site.Redirects, error) {
	if r.config.Get("disableAliases").Bool(false) && !r.writesRedirects() {
		return nil, errors.New("it makes no pages of aliases: take disableAliases out of its config")
	}
	return site.InFrontMatter("aliases", pages, func(moved site.MovedPage) string {
		return "/" + strings.TrimPrefix(moved.URL[1:], r.home(r.pageOf(moved.NewFile).language)[1:])
	}), nil
}
