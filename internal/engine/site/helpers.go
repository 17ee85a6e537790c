package site

import (
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/tree"
)

// FirstIn returns the path of the first of the names that a folder has.
func FirstIn(files *tree.Tree, dir string, names ...string) (string, bool) {
	for _, name := range names {
		if files.Has(dir, name) {
			return path.Join(dir, name), true
		}
	}
	return "", false
}

// InContent reports whether a file lies below a folder of pages, and not in a
// subfolder that generators skip, such as node_modules or a dot folder.
func InContent(dir, name string) bool {
	return tree.Holds(dir, name) && !tree.IsPassedOver(tree.Relative(dir, name))
}

// TrimExt returns a path without its extension.
func TrimExt(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// ContainsAny reports whether a text contains any of the words.
func ContainsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
