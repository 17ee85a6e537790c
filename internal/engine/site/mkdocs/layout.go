package mkdocs

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// layer is a folder whose files a build copies to a place in the docs folder.
type layer struct {
	dir   string
	place string // from the docs folder
	// isBorrowed is set if the files are the pages of another site.
	isBorrowed bool
}

// layout has the folders that make up a site. Where two have a file for the same place,
// the earlier one wins. Most sites have only their docs folder.
type layout []layer

// layerOf returns the innermost layer that holds a file.
func (l layout) layerOf(name string) (innermost layer, ok bool) {
	for _, layer := range l {
		if tree.Holds(layer.dir, name) && (!ok || tree.Holds(innermost.dir, layer.dir)) {
			innermost, ok = layer, true
		}
	}
	return innermost, ok
}

// placeOf returns the path from the docs folder that a file has in a build.
func (l layout) placeOf(name string) (place string, ok bool) {
	layer, ok := l.layerOf(name)
	return tree.Rebase(name, layer.dir, layer.place), ok
}

// filesAt returns the files that would be at some places, best first.
func (l layout) filesAt(places ...string) (names []string) {
	for _, place := range places {
		for _, layer := range l {
			if tree.Holds(layer.place, place) {
				names = append(names, tree.Rebase(place, layer.place, layer.dir))
			}
		}
	}
	return slices.Compact(names)
}

// PathsTo returns the paths from a page to a file and to its URL. They hold in the page's
// own language, and then in that of the file.
func (r *rules) PathsTo(link flavor.Lookup, file string) (paths []string) {
	page, _ := r.layout.placeOf(link.Page)
	place, ok := r.layout.placeOf(file)
	if !ok || len(r.layout) == 1 && r.languages.main == "" {
		return nil
	}
	plainPage, _ := r.languages.cut(page)
	plain, _ := r.languages.cut(place)
	paths = []string{tree.Relative(path.Dir(plainPage), plain), tree.Relative(path.Dir(page), place)}
	url := "/" + plain
	if source.MayBePage(file) {
		url = r.url(plain)
	}
	address := site.RelativeURL(r.url(plainPage), url)
	return append(paths, address, strings.TrimSuffix(address, "/"))
}

// readLayout finds the site's folders, given the files of its config.
func (r *rules) readLayout(configs []string) {
	s := r.site
	r.dir = s.Dir()
	if s.Declared.Config != "" {
		r.dir = path.Dir(s.Marker)
	}
	docs := namedConfig{Value: r.config}.docsDir()
	r.docs = s.ContentDir(nil, path.Join(tree.Relative(s.Dir(), r.dir), docs))
	r.layout = layout{{dir: r.docs, place: "."}}
	r.languages = readLanguages(r.plugins["i18n"])
	if r.plugins.has("monorepo") {
		r.addSubSites(r.config.Get("nav"), map[*data.Value]bool{})
	}
	for _, config := range configs {
		if dir := path.Dir(config); r.translates(dir) && !tree.Escapes(docs) {
			r.layOver(dir, docs)
			break
		}
	}
	name := r.setting("site_name").String()
	r.isSubSite = strings.Contains(name, "/") && isPlace(name) && r.config.Get("site_url") == nil &&
		r.config.Get("theme") == nil
	s.Starts = []string{r.docs}
}

// translates reports whether the site's folder and another are those of two languages.
func (r *rules) translates(dir string) bool {
	return dir != r.dir && path.Dir(dir) == path.Dir(r.dir) && isLanguage(path.Base(dir)) &&
		isLanguage(path.Base(r.dir)) && r.languages.main == ""
}

// layOver makes the site a translation, which a script copies over the original in a
// folder before the build. It is served below its language, unless it has a site_url.
func (r *rules) layOver(original, docs string) {
	s := r.site
	language := path.Base(r.dir)
	r.layout = append(r.layout, layer{dir: path.Join(original, docs), place: ".", isBorrowed: true})
	base, isBelow := strings.CutSuffix(string(s.Base), "/"+language+"/")
	if isBelow {
		s.Base = site.BaseOf(base)
	}
	if isBelow || path.Dir(s.Marker) == original || s.Config(s.Marker).Get("site_url") == nil {
		r.layout[0].place = language
		r.languages = languages{main: path.Base(original), others: []string{language}, inFolders: true}
	}
}

// addSubSites adds the sites that the monorepo plugin mounts for the entries of a
// navigation. YAML may repeat an entry without end, so each is seen once.
func (r *rules) addSubSites(entry *data.Value, seen map[*data.Value]bool) {
	if entry == nil || seen[entry] {
		return
	}
	seen[entry] = true
	for _, item := range entry.Items {
		r.addSubSites(item, seen)
	}
	if name, ok := strings.CutPrefix(entry.String(), "!include "); ok {
		r.addSubSite(path.Join(r.dir, name))
	}
	if pattern, ok := strings.CutPrefix(entry.String(), "*include "); ok {
		r.lacksSubSites = r.lacksSubSites || strings.Contains(pattern, "**")
		for _, name := range glob(r.site.Files, path.Join(r.dir, pattern)) {
			r.addSubSite(name)
		}
	}
}

// addSubSite mounts the docs folder of a config at its site_name.
func (r *rules) addSubSite(name string) {
	config := peek(r.site.Files, name)
	place := config.Get("site_name").String()
	if !isPlace(place) {
		words := strings.FieldsFunc(place, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
		place = slug.Python{}.Slugify(strings.Join(words, " "), "-")
	}
	if place = path.Clean(strings.TrimLeft(place, "/")); place == "." || tree.Escapes(place) {
		r.lacksSubSites = true
		return
	}
	dir := path.Join(path.Dir(name), config.docsDir())
	r.layout = slices.Insert(r.layout, 0, layer{dir: dir, place: place})
	r.site.SubSites = append(r.site.SubSites, name)
}

// isPlace reports whether the monorepo plugin takes a site_name for a path, and not for a title.
func isPlace(name string) bool { return placePattern().MatchString(name) }

var placePattern = memo.Regexp(`^[\w./-]+$`)

// glob returns the paths that match a clean pattern, step by step. A wildcard follows
// no symlink to a folder, since those may form a loop.
func glob(files *tree.Tree, pattern string) (names []string) {
	if !strings.ContainsAny(pattern, "*?[") {
		return []string{pattern}
	}
	for _, dir := range glob(files, path.Dir(pattern)) {
		for name, isFolder := range files.Children(dir) {
			matches, _ := path.Match(path.Base(pattern), name)
			if name = path.Join(dir, name); matches && isFolder == files.IsFolder(name) {
				names = append(names, name)
			}
		}
	}
	return names
}
