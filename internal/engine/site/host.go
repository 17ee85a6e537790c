package site

import (
	"path"
	"slices"
)

// hostServesBareHTML reports whether the tree shows that the site is published on Netlify or
// GitHub Pages. Both serve /x from /x.html.
func (s *Site) hostServesBareHTML() bool {
	if slices.ContainsFunc([]string{s.Dir(), "."}, func(dir string) bool { return s.Files.Has(dir, "netlify.toml") }) {
		return true
	}
	const workflows = ".github/workflows"
	for name := range s.Files.Children(workflows) {
		text, _ := ReadText(s.Files, path.Join(workflows, name)) // A file that cannot be read shows nothing.
		if ContainsAny(text, "deploy-pages", "gh-pages", "github-pages") {
			return true
		}
	}
	return false
}
