package hugo

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

func (r *rules) Find(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	table, err := r.site.Table(ctx) // This also fills the maps of pages.
	if err != nil {
		return flavor.Landing{}, err
	}
	link.Page = link.From // A page that another includes is rendered in its own place.
	from := r.pageOf(link.From)
	switch link.Kind {
	case scan.RefLink:
		return r.findRef(table, link, from)
	case scan.IncludeLink:
		return r.findInclude(link, from)
	}
	return r.findLink(ctx, link, from)
}

// pageOf returns the page that a file is, or would be if it existed.
func (r *rules) pageOf(file string) *page {
	if p := r.byFile[file]; p != nil {
		return p
	}
	for m := range r.mountsOf(content) {
		if tree.Holds(m.dir, file) {
			return r.newPage(m, file)
		}
	}
	return &page{pageKey: pageKey{r.languages[0], "/"}}
}

// findRef follows a ref or relref shortcode.
func (r *rules) findRef(table *site.Table, link flavor.Lookup, from *page) (flavor.Landing, error) {
	language := strings.ToLower(cmp.Or(strings.TrimPrefix(link.Query, "?lang="), from.language))
	if p := cmp.Or(r.pageByPath(from, language, link.Path), r.pageByName(language, link.Path)); p != nil {
		return r.landOn(link, p)
	}
	// It may name a taxonomy's term, or a page of a content adapter.
	route, _ := table.Serve(path.Join(r.home(r.languages[0]), r.urlize(link.Path)))
	if route.NoSource != "" && !site.ContainsAny(route.NoSource, "redirect", "output") {
		return flavor.Landing{}, route.Unknowable()
	}
	var likely []string
	for m := range r.mountsOf(content) {
		likely = append(likely, path.Join(m.dir, strings.TrimSuffix(link.Path, ".md"))+".md")
	}
	return flavor.Landing{}, cmp.Or(r.site.MayBeBuilt(link, likely...), fs.ErrNotExist)
}

// findInclude tries the places where shortcodes usually look for a page or a file.
func (r *rules) findInclude(link flavor.Lookup, from *page) (flavor.Landing, error) {
	if p := r.pageByPath(from, from.language, link.Path); p != nil && p.file != "" {
		return r.site.FindFile(link, p.file)
	}
	names := []string{path.Join(link.Dir, link.Path), path.Join(r.site.Dir(), link.Path)}
	for m := range r.mountsOf(static, assets) {
		names = append(names, path.Join(m.dir, link.Path))
	}
	if landing, err := r.site.FindFile(link, names...); err == nil {
		return landing, nil
	}
	return flavor.Landing{}, flavor.Unknowable("Only the shortcode's template can tell what it includes")
}

// findLink follows a link through its render hook, if it has one, and then as a browser does.
func (r *rules) findLink(ctx context.Context, link flavor.Lookup, from *page) (flavor.Landing, error) {
	hook := r.hookOf(link)
	hooked, hookErr := r.findAsHook(link, from)
	if hookErr == nil && (hook == embeddedHook || hook == customHook) {
		return hooked, nil
	}
	if hookErr != nil && !errors.Is(hookErr, fs.ErrNotExist) && hook != noHook {
		return hooked, hookErr
	}
	address := r.addressOf(link.Path, from.language)
	landing, err := r.site.Browse(ctx, link, address)
	if err == nil {
		return landing, nil
	}
	inShortcode := link.Kind == scan.RouteLink
	if inShortcode && !link.Embed && !tree.IsRelative(link.Path) { // Most templates pass it to relURL or the like.
		if fromTop, err := r.site.Browse(ctx, link, r.site.Base.Prefix(link.Path)); !errors.Is(err, fs.ErrNotExist) {
			return fromTop, err
		}
	}
	switch {
	case r.isPager(ctx, link, address, from.language):
		err = flavor.Unknowable("It has no source file, and may be a further page of a list")
	case hook == unknownHook && hookErr == nil:
		err = flavor.Unknowable("It works only if the theme, which is not here, has a hook for links")
	case inShortcode && link.Embed && r.shortcodeTemplate("figure") != "":
		err = flavor.Unknowable("Only the shortcode's template can tell where it looks")
	case hook == customHook && !inShortcode && !strings.ContainsAny(link.Path, "/."):
		err = flavor.Unknowable("Only the site's own hook for links can tell what it means")
	case hook == customHook && path.IsAbs(address) && r.site.Base != "/": // Such a hook often adds the base.
		if withBase, err := r.site.Browse(ctx, link, r.site.WithBase(address)); err == nil {
			return withBase, nil
		}
	}
	return landing, err
}

// addressOf returns the address to look up for a link on a page of a language.
func (r *rules) addressOf(written, language string) string {
	if r.isMultihost && path.IsAbs(written) {
		base := site.BaseOf(r.setting(language, "baseURL").String())
		if r.addsBase {
			written = base.Prefix(written)
		}
		if url, inside := base.Follow("/", written); inside {
			return r.site.Base.Prefix(r.home(language) + url[1:])
		}
	} else if r.addsBase {
		return r.site.WithBase(written)
	}
	return written
}

// isPager reports whether an address is that of a list, followed by the number of one of its pages.
func (r *rules) isPager(ctx context.Context, link flavor.Lookup, address, language string) bool {
	address, ok := r.withoutPager(language, address)
	if !ok {
		return false
	}
	landing, err := r.site.Browse(ctx, link, address)
	if list := r.byFile[landing.Path]; err == nil && list != nil {
		return list.kind == branchBundle
	}
	return err != nil && !errors.Is(err, fs.ErrNotExist)
}

func (r *rules) hookOf(link flavor.Lookup) hook {
	switch {
	case link.Kind == scan.HTMLLink:
		return noHook
	case link.Kind == scan.RouteLink: // It is a shortcode's argument, and the template acts as its hook.
		return customHook
	case link.Embed:
		return r.imageHook
	}
	return r.linkHook
}

// findAsHook looks where Hugo's embedded hooks do: for a page, for a resource of the
// linking page's bundle, and for a file among the assets.
func (r *rules) findAsHook(link flavor.Lookup, from *page) (flavor.Landing, error) {
	if p := r.pageByPath(from, from.language, link.Path); p != nil && !link.Embed && p.published {
		return r.landOn(link, p)
	}
	var names []string
	mayBeResource := !tree.Escapes(path.Clean(link.Path)) && !source.MayBePage(link.Path)
	if mayBeResource && (from.isBundle() || !link.Embed) {
		names = append(names, path.Join(link.Dir, link.Path))
		// Translations share the resources of a bundle.
		if original := r.byKey[pageKey{r.languages[0], from.path}]; original != nil && original.isBundle() {
			names = append(names, path.Join(path.Dir(original.file), link.Path))
		}
	}
	for m := range r.mountsOf(assets) {
		rest, ok := strings.CutPrefix(path.Join("/", link.Path), m.target)
		if ok && m.takes(path.Join(m.dir, rest)) {
			names = append(names, path.Join(m.dir, rest))
		}
	}
	if landing, err := r.site.FindFile(link, names...); err == nil {
		return landing, nil
	}
	return flavor.Landing{}, fs.ErrNotExist
}

func (r *rules) landOn(link flavor.Lookup, p *page) (flavor.Landing, error) {
	switch {
	case p.file == "" && p.published:
		return flavor.Landing{}, flavor.Unknowable("It has no source file, and is " + listPage)
	case !p.published:
		return flavor.Landing{}, flavor.NotServed(cmp.Or(p.file, p.casedPath) + " is not published")
	}
	return r.site.FindFile(link, p.file)
}

// pageByPath finds a page by the path of its file, from the linking page or else
// from the top of the content. It returns nil if there is none.
func (r *rules) pageByPath(from *page, language, ref string) *page {
	var starts []string
	if !path.IsAbs(ref) {
		starts = append(starts, from.folder)
		if from.kind == leafBundle {
			starts = append(starts, path.Dir(from.folder))
		}
	}
	if path.IsAbs(ref) || !tree.IsRelative(ref) {
		starts = append(starts, "/")
	}
	for _, start := range starts {
		key, _, _ := r.parsePath(path.Join("/", start, ref), language)
		if p := r.byKey[pageKey{language, key.path}]; p != nil {
			return p
		}
	}
	return nil
}

// pageByName returns the only page with a name, or nil if ref is more than a name.
func (r *rules) pageByName(language, ref string) *page {
	if strings.Contains(strings.TrimSuffix(ref, "/"), "/") {
		return nil
	}
	key, _, _ := r.parsePath("/"+ref, language)
	return r.byName[pageKey{language, path.Base(key.path)}]
}
