package mdbook

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// ListEntries lists the targets of the redirects. A relative one starts at the old URL.
func (r *rules) ListEntries(_ context.Context, entries *site.Entries) error {
	for from, to := range r.html.Get("redirect").Fields() {
		url, _, _ := strings.Cut(path.Join("/", from), "#")
		entries.Add(to, nil, flavor.Scope{Names: flavor.NamesRedirect, Within: url})
	}
	return nil
}

func (r *rules) FindEntry(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	url, inside := r.site.Base.Follow(link.Scope.Within, link.Path)
	if !inside {
		return flavor.Landing{}, site.ErrLeavesSite
	}
	landing, err := r.site.Browse(ctx, link, r.site.Base.Prefix(url))
	if errors.Is(err, fs.ErrNotExist) && path.IsAbs(link.Path) && !r.site.KnowsBase {
		err = site.ErrLeavesSite
	}
	return landing, err
}

// Redirects writes relative targets, which hold wherever the book is hosted.
func (r *rules) Redirects(pages []site.MovedPage) ([]site.Redirects, error) {
	if r.config == nil {
		return nil, errors.New("it has no config: add a book.toml")
	}
	var urls []string
	for _, page := range pages {
		urls = append(urls, page.URL, site.EncodeEntry(site.RelativeURL(page.URL, page.NewURL)))
	}
	return site.InConfig(r.config, data.NewMap(urls...), "output", "html", "redirect"), nil
}
