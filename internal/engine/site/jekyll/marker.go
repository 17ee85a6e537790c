package jekyll

import (
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// otherPrograms has the files that show a _config.yml beside them to be another
// program's, or left over from before the site changed its generator.
var otherPrograms = []string{
	"_toc.yml", "scaffolds", "mkdocs.yml", "docs.json", "mint.json", "astro.config.mjs", "astro.config.ts",
	".eleventy.js", "eleventy.config.js", "eleventy.config.mjs", "docusaurus.config.js", "docusaurus.config.ts",
}

var (
	// otherKey matches a key that only Hexo or Jupyter Book has.
	otherKey = memo.Regexp(`(?m)^(?:source_dir|public_dir|new_post_name|skip_render|execute|parse|sphinx) *:`)
	// urlKey matches a key that only those set who write their links for the site.
	urlKey = memo.Regexp(`(?m)^\[*(?:permalink|collections|defaults|source|baseurl)\b`)
)

func marker(files *tree.Tree, dir string) (string, bool) {
	name, ok := site.FirstIn(files, dir, "_config.yml", "_config.yaml", "_config.toml")
	if !ok {
		return "", false
	}
	_, isOthers := site.FirstIn(files, dir, otherPrograms...)
	text, _ := site.ReadText(files, name) // Read reports a config that cannot be read.
	return name, !isOthers && !otherKey().MatchString(text)
}

// onlyNamesATheme reports whether nothing in a config or beside it shows that the files are
// written for Jekyll. GitHub adds such a config to any repository whose owner picks a theme.
func onlyNamesATheme(files *tree.Tree, config string) bool {
	dir := path.Dir(config)
	text := func(name string) string {
		text, _ := site.ReadText(files, path.Join(dir, name))
		return text
	}
	if site.ContainsAny(text("Gemfile"), "jekyll", "github-pages", "just-the-docs") {
		return false
	}
	if files.Has(dir, ".nojekyll") {
		return true
	}
	_, hasOwnFolder := site.FirstIn(files, dir, "_layouts", "_includes", "_posts", "_data", "_pages")
	hasHomePage := slices.ContainsFunc(indexPages, func(name string) bool { return opensFrontMatter(text(name)) })
	settings := text(path.Base(config))
	caresForURLs := urlKey().MatchString(settings) || site.ContainsAny(settings, "jekyll-redirect-from")
	return !hasOwnFolder && !hasHomePage && !caresForURLs
}
