// Package routes guesses where links lead on a site whose generator has no package of
// its own. A guess can make a link valid, and can never make a path an error.
//
// A [Finder] tells which files are pages of such a site. It goes by a marker, such as
// next.config.js, or else by the evidence of a folder's links. [Site.Find] then matches a
// link's path with the likely routes of the site's files, and [Site.Spell] writes a path
// in the same style for another file.
//
// A route here is a list of steps: the folders and the name of a file, less what sites
// usually leave out of a URL.
package routes

import (
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Site is a site whose rules are guessed. Goroutines may share it.
type Site struct {
	// Dir is the site's folder.
	Dir string
	// Marker is the file that shows the site, or "" if only its links do.
	Marker string

	generator generator
	// skipsFrontMatter leaves out the routes that only reading every page would tell.
	skipsFrontMatter bool
	*contents
}

// contents is what a site's folder holds. Each index is built on first use.
type contents struct {
	files *tree.Tree

	names    memo.Cell[[]string]
	groups   memo.Cell[*tree.Groups]  // by groupOf
	byPath   memo.Map[string, *index] // by group: routes that follow from the files' paths
	declared memo.Cell[*index]        // routes that front matter gives
	labels   memo.Cell[map[string][]string]
	project  memo.Cell[string]
	newest   memo.Cell[string] // version

	frontMatters memo.Map[string, frontMatter] // by file
}

func newSite(files *tree.Tree, dir, marker string, g generator) *Site {
	return &Site{Dir: dir, Marker: marker, generator: g, contents: &contents{files: files}}
}

// Generator returns the name of the program that the marker belongs to, or "".
func (s *Site) Generator() string { return s.generator.name }

// holds reports whether a Markdown file is one of the site's pages.
func (s *Site) holds(name string) bool {
	if !tree.Holds(s.Dir, name) {
		return false
	}
	inside := tree.Relative(s.Dir, name)
	traits := s.generator.traits
	switch {
	case tree.IsPassedOver(inside):
		return false
	case traits.has(listsPages):
		original, _ := cutLanguage(strings.TrimSuffix(inside, path.Ext(inside))) // A translation has a list like it.
		return !isProjectFile(name) && mentions(s.files, s.Marker, original+path.Ext(inside))
	case isReadme(name) && traits.has(readmeIsPage):
		return true
	case isProjectFile(name) && (tree.Dir(name) == s.Dir || traits.has(isApp) && isReadme(name)):
		// In a folder of documentation, "contributing.md" is a page like any other.
		return s.Dir != "." && s.generator.content == nil && path.Base(name) == strings.ToLower(path.Base(name))
	}
	return s.isContent(inside) || traits.has(isApp) && path.Ext(name) == ".mdx"
}

// isContent reports whether a path from the site's folder lies where the pages are.
func (s *Site) isContent(inside string) bool {
	holdsIt := func(dir string) bool { return tree.Holds(dir, inside) }
	return s.generator.content == nil || slices.ContainsFunc(s.generator.content, holdsIt)
}

// projectFiles are the files that GitHub, or an agent, shows to a project's contributors.
var projectFiles = []string{
	"readme", "contributing", "changelog", "license", "code_of_conduct", "security", "support", "governance",
	"maintainers", "agents", "claude", "gemini",
}

func isProjectFile(name string) bool { return slices.Contains(projectFiles, firstWord(name)) }

func isReadme(name string) bool { return firstWord(name) == "readme" }

// firstWord returns a file's name up to its first dot or hyphen, in lower case.
func firstWord(name string) string {
	base := strings.ToLower(path.Base(name))
	if end := strings.IndexAny(base, ".-"); end >= 0 {
		return base[:end]
	}
	return base
}
