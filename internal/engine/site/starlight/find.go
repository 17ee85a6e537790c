package starlight

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

func (r *rules) Find(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	if isBundled(link) {
		return r.findBundled(link)
	}
	if r.plugins.linksFiles && link.Kind == scan.MarkdownLink && source.MayBePage(link.Path) {
		if landing, err := r.findPage(ctx, link); !errors.Is(err, fs.ErrNotExist) {
			return landing, err
		}
	}
	if path.IsAbs(link.Path) {
		return r.findFromTop(ctx, link)
	}
	landing, err := r.site.Browse(ctx, link, link.Path)
	if r.mayStripSlash {
		other, otherErr := r.site.Browse(ctx, link, "../"+link.Path)
		if (err == nil || otherErr == nil) && other.Path != landing.Path {
			return flavor.Landing{}, flavor.Unknowable(`It depends on whether the host strips a URL's last "/"`)
		}
	}
	return landing, err
}

// isBundled reports whether the bundler finds a link's file: an import's, or that of a
// Markdown image whose path does not start with "/".
func isBundled(link flavor.Lookup) bool {
	return link.Kind.IsDirective() || link.Kind == scan.MarkdownLink && link.Embed && !path.IsAbs(link.Path)
}

// findPage follows a link to the file of a page, as a plugin does.
func (r *rules) findPage(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	name := link.FromFolder()
	if path.IsAbs(link.Path) {
		name = path.Join(r.docs, link.Path)
	}
	table, err := r.site.Table(ctx)
	switch stem := site.TrimExt(name); {
	case err != nil:
		return flavor.Landing{}, err
	case table.Publishes(name):
		return r.site.FindFile(link, name)
	case table.Publishes(stem+".md") || table.Publishes(stem+".mdx"):
		return flavor.Landing{}, flavor.Unknowable("Its page has another extension, which a plugin may not mind")
	}
	return flavor.Landing{}, cmp.Or(r.site.MayBeBuilt(link, name), fs.ErrNotExist)
}

// findFromTop follows an address that starts with "/". One outside the base may mean a
// neighbouring site, unless it would work with the base, which its author then forgot.
func (r *rules) findFromTop(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	landing, err := r.site.Browse(ctx, link, link.Path)
	if !errors.Is(err, site.ErrLeavesSite) {
		return landing, err
	}
	switch within, withinErr := r.site.Browse(ctx, link, r.site.WithBase(link.Path)); {
	case withinErr == nil && r.plugins.addsBase:
		return within, nil
	case withinErr == nil && link.Path != "/":
		err = flavor.NotServed("it lacks the base " + string(r.site.Base) + ", which Astro does not add")
	}
	return landing, err
}
