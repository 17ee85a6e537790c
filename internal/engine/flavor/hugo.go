package flavor

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

const hugoSyntax = scan.Metadata | scan.HTMLHeadings | scan.DefinitionLists | scan.Shortcodes | scan.AltInHeadings | scan.SmartDashes

var (
	hugo      = siteProfile("hugo", hugoSyntax, slug.Hugo("", false), hugoSites)
	hugoSites = &Generator{Marker: hugoMarker, read: readHugo}
)

// hook is what becomes of a Markdown link or image before a browser sees it.
type hook uint8

const (
	noHook       hook = iota
	embeddedHook      // It is looked up as a page or a file.
	ownHook           // So too, as far as can be told; the template may do more.
	unseenHook        // A theme that is not here may have one.
)

type hugoSite struct {
	plainPages
	config         *data.Value
	languages      []string // the default one first
	mounts         []hugoMount
	layouts        []string // the site's own folder first
	themeIsAbsent  bool
	links, images  hook
	prefixesBase   bool
	templates      memo.Map[string, shortcodeKind]
	pages          map[string]*hugoPage // by file; filled with the table, as are the next
	byPath, byName map[pageKey]*hugoPage
}

func (h *hugoSite) Holds(name string) bool {
	return slices.ContainsFunc(h.mounts, func(m hugoMount) bool { return m.kind == "content" && holdsPage(m.dir, name) })
}

func (h *hugoSite) find(ctx context.Context, link Lookup) (Landing, error) {
	if _, err := h.site.Table(ctx); err != nil {
		return Landing{}, err
	}
	link.Page = link.From // A page that another includes keeps its own place.
	from := h.pageAt(link.From)
	switch link.Kind {
	case scan.RefLink:
		return h.findRef(link, from)
	case scan.IncludeLink:
		if page := h.lookUp(from, from.language, link.Path, false); page != nil && page.file != "" {
			return h.site.file(link, page.file)
		}
		names := []string{path.Join(link.Dir, link.Path), path.Join(h.site.Dir(), link.Path)}
		for _, m := range h.mounts {
			if m.kind == "static" || m.kind == "assets" {
				names = append(names, path.Join(m.dir, link.Path))
			}
		}
		if landing, err := h.site.file(link, names...); err == nil {
			return landing, nil
		}
		return Landing{}, Unknowable("Only the shortcode's template can tell what it includes")
	}
	hook := h.links
	switch {
	case link.Kind == scan.HTMLLink:
		hook = noHook
	case link.Kind == scan.RouteLink: // The shortcode's template is its hook.
		hook = ownHook
	case link.Embed:
		hook = h.images
	}
	hooked, found := h.findByHook(link, from)
	if found != nil && !errors.Is(found, fs.ErrNotExist) && hook != noHook || found == nil && (hook == embeddedHook || hook == ownHook) {
		return hooked, found
	}
	address := link.Path
	if h.prefixesBase {
		address = h.site.withBase(address)
	}
	landing, err := h.site.browse(ctx, link, address)
	switch {
	case err == nil:
	case hook == unseenHook && found == nil:
		err = Unknowable("It works only if the theme, which is not here, has a hook for links")
	case link.Kind == scan.RouteLink && link.Embed && h.shortcode("figure") != "":
		err = Unknowable("Only the shortcode's template can tell where it looks")
	case hook == ownHook && link.Kind != scan.RouteLink && !strings.ContainsAny(link.Path, "/."):
		err = Unknowable("Only the site's own hook for links can tell what it means")
	case hook == ownHook && path.IsAbs(address) && h.site.base != "/":
		if prefixed, failure := h.site.browse(ctx, link, h.site.withBase(address)); failure == nil {
			return prefixed, nil
		}
	}
	return landing, err
}

// pageAt returns the page that a file is, or would be.
func (h *hugoSite) pageAt(file string) *hugoPage {
	if page := h.pages[file]; page != nil {
		return page
	}
	i := slices.IndexFunc(h.mounts, func(m hugoMount) bool { return m.kind == "content" && tree.Holds(m.dir, file) })
	if i < 0 {
		return &hugoPage{pageKey: pageKey{h.languages[0], "/"}}
	}
	return h.newPage(h.mounts[i], file)
}

func (h *hugoSite) findRef(link Lookup, from *hugoPage) (Landing, error) {
	language := strings.ToLower(cmp.Or(strings.TrimPrefix(link.Query, "?lang="), from.language))
	page := h.lookUp(from, language, link.Path, true)
	if page != nil {
		return h.landOn(link, page)
	}
	var likely []string
	for _, m := range h.mounts {
		if m.kind == "content" {
			likely = append(likely, path.Join(m.dir, strings.TrimSuffix(link.Path, ".md"))+".md")
		}
	}
	return Landing{}, cmp.Or(h.madeByBuild(link.Path), h.site.excuse(link, likely...), fs.ErrNotExist)
}

func (h *hugoSite) landOn(link Lookup, page *hugoPage) (Landing, error) {
	switch {
	case page.file == "":
		return Landing{}, Unknowable("It has no source file, and is " + listPage)
	case !page.published:
		return Landing{}, NotServed(page.file + " is not published")
	}
	return h.site.file(link, page.file)
}

// findByHook looks for a page, a file of the page's bundle, and a file in assets.
func (h *hugoSite) findByHook(link Lookup, from *hugoPage) (Landing, error) {
	if page := h.lookUp(from, from.language, link.Path, false); page != nil && !link.Embed && (page.published || page.file == "") {
		return h.landOn(link, page)
	}
	var names []string
	if (from.isBundle || !link.Embed) && !tree.Escapes(path.Clean(link.Path)) && !source.IsMarkdown(link.Path) {
		names = append(names, path.Join(link.Dir, link.Path))
		// Translations share the files of a bundle.
		if original := h.byPath[pageKey{h.languages[0], from.path}]; original != nil && original.isBundle {
			names = append(names, path.Join(path.Dir(original.file), link.Path))
		}
	}
	for _, m := range h.mounts {
		if rest, ok := strings.CutPrefix(path.Join("/", link.Path), m.at); ok && m.kind == "assets" {
			names = append(names, path.Join(m.dir, rest))
		}
	}
	if landing, err := h.site.file(link, names...); err == nil {
		return landing, nil
	}
	return Landing{}, fs.ErrNotExist
}

// lookUp finds a page by the path of its file: from the linking page, from the top
// of the content, and for a ref by a name that only one page has.
func (h *hugoSite) lookUp(from *hugoPage, language, ref string, byName bool) *hugoPage {
	starts := []string{"/"}
	if !path.IsAbs(ref) {
		starts = []string{from.folder}
		if from.isLeaf {
			starts = append(starts, path.Dir(from.folder))
		}
		if !tree.IsRelative(ref) {
			starts = append(starts, "/")
		}
	}
	for _, start := range starts {
		key, _, _ := h.keyOf(path.Join("/", start, ref), language)
		if page := h.byPath[pageKey{language, key.path}]; page != nil {
			return page
		}
	}
	if key, _, _ := h.keyOf("/"+ref, language); byName && !strings.Contains(strings.TrimSuffix(ref, "/"), "/") {
		return h.byName[pageKey{language, path.Base(key.path)}]
	}
	return nil
}
