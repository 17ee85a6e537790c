package mkdocs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// languages is the set-up of the i18n plugin, and is empty without it. A French page
// is a.fr.md or fr/a.md. A link on it leads to the French version of its target if
// there is one, and otherwise to the version in the main language.
type languages struct {
	main      string
	others    []string
	inFolders bool // fr/a.md, and not a.fr.md
	// noFallback leaves out of each language the pages that are not translated.
	noFallback bool
}

func readLanguages(plugin *data.Value) languages {
	l := languages{
		inFolders:  plugin.Get("docs_structure").String() == "folder",
		noFallback: !plugin.Get("fallback_to_default").Bool(true),
		main:       plugin.Get("default_language").String(),
	}
	for locale := range plugin.Get("languages").Fields() { // as versions before 1.0 have them
		if locale != l.main && locale != "default" {
			l.others = append(l.others, locale)
		}
	}
	for _, language := range plugin.Get("languages").List() {
		locale := language.Get("locale").String()
		if language.Get("default").Bool(false) {
			l.main = locale
		} else if locale != "" {
			l.others = append(l.others, locale)
		}
	}
	return l
}

// cut takes the language, if there is one, out of a path from the docs folder.
func (l languages) cut(name string) (plain, language string) {
	if l.inFolders {
		language, plain, _ = strings.Cut(name, "/")
	} else {
		stem := site.TrimExt(name)
		language = strings.TrimPrefix(path.Ext(stem), ".")
		plain = site.TrimExt(stem) + path.Ext(name)
	}
	if language == "" || language != l.main && !slices.Contains(l.others, language) {
		return name, ""
	}
	return plain, language
}

// placeIn puts a language into a path from the docs folder.
func (l languages) placeIn(language, name string) string {
	if l.inFolders {
		return path.Join(language, name)
	}
	return site.TrimExt(name) + "." + language + path.Ext(name)
}

// sitePath returns where a file of the docs folder stands on the site: a.fr.md at
// fr/a.md, and a page in the main language at the top.
func (l languages) sitePath(name string) string {
	plain, language := l.cut(name)
	if language == l.main {
		return plain
	}
	return path.Join(language, plain)
}

// candidates returns the places that a page's link to a place may lead to, best first.
func (l languages) candidates(page, place string) []string {
	if l.main == "" {
		return []string{place}
	}
	_, own := l.cut(page)
	wanted := []string{cmp.Or(own, l.main)}
	if !l.noFallback {
		wanted = append(wanted, l.main)
	}
	plain, named := l.cut(place)
	if named != "" && !slices.Contains(wanted, named) {
		return nil // Each language is built without the files of the others.
	}
	var places []string
	for _, language := range wanted {
		if l.inFolders {
			places = append(places, l.placeIn(language, plain))
		} else {
			places = append(places, l.placeIn(language, place))
		}
	}
	switch {
	case !l.inFolders && named != "":
		return append(places, place)
	case slices.Contains(wanted, l.main): // A file that names no language is in the main one.
		return append(places, plain)
	}
	return places
}
