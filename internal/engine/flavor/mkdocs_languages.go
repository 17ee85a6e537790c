package flavor

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// mkDocsLanguages is what the i18n plugin does: a page is a.fr.md or fr/a.md, and
// a link leads to the translation of its target, or else to the original.
type mkDocsLanguages struct {
	first     string
	others    []string
	inFolders bool
}

func newMkDocsLanguages(plugin *data.Value) mkDocsLanguages {
	l := mkDocsLanguages{inFolders: plugin.Get("docs_structure").String() == "folder"}
	for _, language := range plugin.Get("languages").List() {
		if locale := language.Get("locale").String(); language.Get("default").Bool(false) {
			l.first = locale
		} else if locale != "" {
			l.others = append(l.others, locale)
		}
	}
	return l
}

// folder returns the one that holds the originals, from the docs folder.
func (l mkDocsLanguages) folder() string {
	if l.inFolders {
		return l.first
	}
	return ""
}

// cut takes the language out of a path from the docs folder.
func (l mkDocsLanguages) cut(name string) (plain, language string) {
	stem := withoutExtension(name)
	plain, language = withoutExtension(stem)+path.Ext(name), strings.TrimPrefix(path.Ext(stem), ".")
	if l.inFolders {
		language, plain, _ = strings.Cut(name, "/")
	}
	if language == "" || language != l.first && !slices.Contains(l.others, language) {
		return name, ""
	}
	return plain, language
}

// place returns where a page stands on the site.
func (l mkDocsLanguages) place(name string) string {
	plain, language := l.cut(name)
	if language == l.first {
		return plain
	}
	return path.Join(language, plain)
}

// standIns returns the files that a page's link to a name may lead to, best first.
func (l mkDocsLanguages) standIns(docs, page, name string) (names []string) {
	if l.first == "" || !tree.Holds(docs, name) {
		return []string{name}
	}
	_, own := l.cut(tree.Relative(docs, page))
	plain, _ := l.cut(tree.Relative(docs, name))
	for _, language := range []string{cmp.Or(own, l.first), l.first} {
		if l.inFolders {
			names = append(names, name, path.Join(docs, language, plain))
		} else {
			names = append(names, withoutExtension(name)+"."+language+path.Ext(name))
		}
	}
	return append(names, name)
}
