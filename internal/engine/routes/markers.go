package routes

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/tree"
)

// generator is what is known of a program that builds sites, short of its exact rules.
type generator struct {
	name string
	// markers are the files or folders that show its site. A last ".*" stands for any extension.
	markers []string
	// mention, if set, is a word that the marker must hold, since its name is a common one.
	mention string
	// content has the folders that hold its pages, from the marker's. Nil means that whole folder.
	content []string
	traits  trait
}

// trait is a way in which a site differs from most.
type trait uint16

const (
	// flat means that a page's URL is its name, whichever folder it is in.
	flat trait = 1 << iota
	// filesByName means that a link to a Markdown file also needs only the file's name.
	filesByName
	// fromRoot means that a relative link may start at the site's folder.
	fromRoot
	// readmeIsPage means that a README is its folder's page, even beside the marker.
	readmeIsPage
	// labelled means that a link may name a label anywhere in the site.
	labelled
	// isApp means that most of the folder is a program, so a README in it is for programmers.
	isApp
	// listsPages means that the marker names each page.
	listsPages
	// fromTop means that a relative link may start at the top of the project.
	fromTop
	// isWiki means that a wikilink names a page, with spaces for its hyphens.
	isWiki
)

func (t trait) has(other trait) bool { return t&other != 0 }

// appContent has the folders in which web frameworks keep pages. "docs" is not among them,
// since in an application that is usually read on GitHub.
var appContent = []string{
	"content", "contents", "pages", "app", "posts", "_posts", "blog", "data", "markdown",
	"src/content", "src/contents", "src/pages", "src/app", "src/routes", "src/posts", "src/blog", "src/data",
	"src/docs", "src/markdown",
}

func app(name string, markers ...string) generator {
	return generator{name: name, markers: markers, content: appContent, traits: isApp}
}

// generators is the table that drives this package. If a folder has several markers, the
// first row that has a file as a page wins.
var generators = []generator{
	{name: "Sphinx", markers: []string{"conf.py"}, traits: labelled},
	{name: "MyST", markers: []string{"myst.yml", "_toc.yml"}, traits: labelled},
	{name: "doc-builder", markers: []string{"_toctree.yml"}},
	{name: "Quarto", markers: []string{"_quarto.yml", "_quarto.yaml"}},
	{name: "Documenter", markers: []string{"make.jl"}, mention: "Documenter", content: []string{"src"}},
	{name: "bookdown", markers: []string{"_bookdown.yml"}},
	{name: "Doxygen", markers: []string{"Doxyfile"}, content: []string{"pages"}},
	{name: "Doxygen", markers: []string{"Doxyfile", "Doxyfile.*"}, traits: listsPages | fromTop},
	{name: "Laika", markers: []string{"directory.conf"}, mention: "laika"},
	{name: "pkgdown", markers: []string{"_pkgdown.yml"}, content: []string{"vignettes"}},
	{name: "DocFX", markers: []string{"docfx.json"}},
	{
		name: "ExDoc", markers: []string{"mix.exs"},
		content: []string{"guides", "docs", "documentation", "pages", "extras"}, traits: flat | filesByName,
	},
	{name: "Writerside", markers: []string{"writerside.cfg"}, traits: flat | filesByName},
	{name: "Eleventy", markers: []string{".eleventy.*", "eleventy.config.*"}},
	{name: "VuePress", markers: []string{".vuepress", "vuepress.config.*"}, traits: readmeIsPage},
	{name: "Docsify", markers: []string{"_sidebar.md"}, traits: fromRoot | readmeIsPage},
	{name: "Docsify", markers: []string{"index.html"}, mention: "docsify", traits: fromRoot | readmeIsPage},
	{name: "GitBook", markers: []string{".gitbook.*", ".gitbook", "book.json"}, traits: readmeIsPage},
	{name: "a GitHub wiki", markers: []string{"_Sidebar.md"}, traits: flat | isWiki},
	{name: "Docusaurus 1", markers: []string{"siteConfig.js"}, mention: "headerLinks", traits: flat | filesByName},
	{name: "Retype", markers: []string{"retype.yml", "retype.yaml", "retype.json"}},
	{name: "Fern", markers: []string{"fern.config.json"}},
	{name: "Zola", markers: []string{"config.toml", "zola.toml"}, mention: "base_url", content: []string{"content"}},
	{name: "Hexo", markers: []string{"scaffolds"}, content: []string{"source"}},
	{name: "Hexo", markers: []string{"package.json"}, mention: `"hexo"`, content: []string{"source"}},
	{name: "Pelican", markers: []string{"pelicanconf.py"}, content: []string{"content"}},
	{name: "Middleman", markers: []string{"config.rb"}, mention: "activate", content: []string{"source"}},
	{name: "Nanoc", markers: []string{"nanoc.yaml"}, content: []string{"content"}},
	{name: "Bridgetown", markers: []string{"bridgetown.config.yml"}, content: []string{"src"}},
	{name: "Lume", markers: []string{"_config.ts"}, mention: "lume"},
	{name: "Rspress", markers: []string{"rspress.config.*"}},
	{name: "Vocs", markers: []string{"vocs.config.*"}},
	{name: "dumi", markers: []string{".dumirc.*"}, content: []string{"docs"}},
	{name: "Zudoku", markers: []string{"zudoku.config.*"}},
	app("Next.js", "next.config.*"),
	app("Astro", "astro.config.*"),
	app("Nuxt", "nuxt.config.*"),
	app("SvelteKit", "svelte.config.*"),
	app("Gatsby", "gatsby-config.*"),
	app("Gridsome", "gridsome.config.*"),
	app("React Router", "react-router.config.*", "remix.config.*"),
	app("Fumadocs", "source.config.*"),
	app("Contentlayer", "contentlayer.config.*", "velite.config.*", "content-collections.*"),
}

// rowsByMarker has, for each marker, its rows of the table.
var rowsByMarker = sync.OnceValue(func() map[string][]int {
	rows := map[string][]int{}
	for i := range generators {
		for _, marker := range generators[i].markers {
			rows[marker] = append(rows[marker], i)
		}
	}
	return rows
})

// markedSites returns a site for each generator that has a marker in a folder.
func markedSites(files *tree.Tree, dir string) (sites []*Site) {
	markers := map[int]string{} // by row
	rows := rowsByMarker()
	for name := range files.Children(dir) {
		anyExtension := strings.TrimSuffix(name, path.Ext(name)) + ".*"
		for _, row := range slices.Concat(rows[name], rows[anyExtension]) {
			if marker := path.Join(dir, name); mentions(files, marker, generators[row].mention) {
				markers[row] = marker
			}
		}
	}
	for row := range generators {
		if marker := markers[row]; marker != "" {
			sites = append(sites, newSite(files, dir, marker, generators[row]))
		}
	}
	return sites
}

// mentions reports whether a file holds a word. Anything holds the empty word.
func mentions(files *tree.Tree, name, word string) bool {
	if word == "" {
		return true
	}
	file, _, err := files.BorrowUnguarded(name)
	return err == nil && strings.Contains(file.Text, word)
}
