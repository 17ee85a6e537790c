package mkdocs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// languages is the set-up of the i18n plugin, and is empty without it. A French page
// is a.fr.md or fr/a.md. A link on it leads to the French version of its target if
// there is one, and otherwise to the version in the main language.
type languages struct {
	main      string
	others    []string
	inFolders bool // fr/a.md, and not a.fr.md
}

func readLanguages(plugin *data.Value) languages {
	l := languages{inFolders: plugin.Get("docs_structure").String() == "folder"}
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

// mainFolder returns the folder of the main language's files, from the docs folder.
func (l languages) mainFolder() string {
	if l.inFolders {
		return l.main
	}
	return ""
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

// sitePath returns where a file of the docs folder stands on the site: a.fr.md at
// fr/a.md, and a page in the main language at the top.
func (l languages) sitePath(name string) string {
	plain, language := l.cut(name)
	if language == l.main {
		return plain
	}
	return path.Join(language, plain)
}

// candidates returns the files that a page's link to a name may lead to, best first.
func (l languages) candidates(docs, page, name string) (names []string) {
	if l.main == "" || !tree.Holds(docs, name) {
		return []string{name}
	}
	_, pageLanguage := l.cut(tree.Relative(docs, page))
	plain, _ := l.cut(tree.Relative(docs, name))
	for _, language := range []string{cmp.Or(pageLanguage, l.main), l.main} {
		if l.inFolders {
			names = append(names, name, path.Join(docs, language, plain))
		} else {
			names = append(names, site.TrimExt(name)+"."+language+path.Ext(name))
		}
	}
	return append(names, name)
}
