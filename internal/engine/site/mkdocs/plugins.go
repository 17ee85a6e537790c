package mkdocs

import (
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// addOns has the enabled extensions or plugins of a site, each with its options.
type addOns map[string]*data.Value

// eachAddOn visits the enabled items of a list of names and one-key maps, or else of
// one map. One that an environment variable may turn on counts as enabled.
func eachAddOn(setting *data.Value, visit func(name string, options *data.Value)) {
	add := func(name string, options *data.Value) {
		if name != "" && options.Get("enabled").Bool(true) {
			visit(strings.TrimPrefix(strings.TrimPrefix(name, "markdown.extensions."), "material/"), options)
		}
	}
	for _, item := range setting.List() {
		add(withoutEnv(item).String(), nil)
		for name, options := range item.Fields() {
			add(name, options)
		}
	}
}

// add keeps the options of an add-on that is named again without any.
func (a addOns) add(name string, options *data.Value) {
	if !options.Is(data.Map) {
		options = a[name]
	}
	a[name] = options
}

// techDocsExtensions are those that Backstage's plugin turns on, of the ones that bear on links.
var techDocsExtensions = []string{
	"admonition", "pymdownx.details", "pymdownx.emoji", "pymdownx.extra", "pymdownx.smartsymbols", snippets,
	"pymdownx.tabbed",
}

func (r *rules) readAddOns() {
	r.extensions = addOns{}
	r.plugins = addOns{}
	eachAddOn(r.config.Get("markdown_extensions"), r.extensions.add)
	addPlugin := func(name string, options *data.Value) {
		r.plugins.add(name, options)
		if name == "blog" { // It may be named more than once.
			r.blogOptions = append(r.blogOptions, options)
		}
	}
	eachAddOn(r.config.Get("plugins"), func(name string, options *data.Value) {
		addPlugin(name, options)
		if enabled := options.Get("enabled"); name == "group" && enabled != nil {
			eachAddOn(options.Get("plugins"), func(name string, own *data.Value) {
				addPlugin(name, enabled.Under("enabled").Over(own))
			})
		}
	})
	if r.plugins.has("techdocs-core") {
		r.plugins.add("monorepo", nil)
		for _, name := range techDocsExtensions {
			r.extensions.add(name, nil)
		}
	}
	r.readIncludeTags()
}

// has reports whether any of the names is enabled.
func (a addOns) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, ok := a[name]
		return ok
	})
}

// takesWikilinks reports whether an add-on makes links of [[wikilinks]].
func (r *rules) takesWikilinks() bool {
	return r.plugins.has("roamlinks", "ezlinks", "obsidian-bridge", "obsidian", "pub-obsidian", "wikilinks") ||
		r.extensions.has("wikilinks")
}

// findsByName reports whether an add-on finds a page by its file's name alone.
func (r *rules) findsByName() bool { return r.takesWikilinks() || r.plugins.has("autolinks") }

// generatesFolders reports whether a plugin adds whole folders of pages.
func (r *rules) generatesFolders() bool {
	return r.lacksSubSites || r.plugins.has(
		"gen-files", "api-autonav", "autoapi", "mkapi", "multirepo", "gallery", "mkdoxy", "typedoc")
}

// rendersNotebook reports whether a plugin may make a page of a file that is not Markdown.
func (r *rules) rendersNotebook(name string) bool {
	return path.Ext(name) == ".ipynb" && r.plugins.has("mkdocs-jupyter", "mknotebooks") ||
		path.Ext(name) == ".py" && r.plugins.has("mkdocs-jupyter")
}

// scripts returns the files of the site's own code that runs in a build.
func (r *rules) scripts() (names []string) {
	for _, name := range append(r.plugins["gen-files"].Get("scripts").Strings(), r.config.Get("hooks").Strings()...) {
		names = append(names, path.Join(r.dir, name))
	}
	return names
}

// generates reports whether a place is that of the coverage plugin's report, or one
// that a script of the build names in quotes.
func (r *rules) generates(place string) bool {
	coverage, ok := r.plugins["coverage"]
	if ok && site.TrimExt(place) == option(coverage, "page_path", "coverage") {
		return true
	}
	return slices.ContainsFunc(r.scripts(), func(script string) bool {
		return r.site.Mentions(script, `"`+place+`"`, "'"+place+"'")
	})
}

// addOutputs adds the URLs of what MkDocs, its theme and its plugins make from no source file.
func (r *rules) addOutputs(table *site.Table) {
	const what = "a file that a build makes"
	table.AddGenerated(what, "/404.html", "/sitemap.xml", "/sitemap.xml.gz", "/search/search_index.json",
		"/objects.inv", "/llms.txt", "/llms-full.txt")
	table.AddGenerated("a file of the theme's", "/img/favicon.ico", "/assets/images/favicon.png")
	outputs := r.config.Get("theme", "static_templates").Strings()
	for name, options := range r.plugins {
		switch name {
		case "rss":
			outputs = append(outputs,
				"feed_rss_created.xml", "feed_rss_updated.xml", "feed_json_created.json", "feed_json_updated.json")
			for _, file := range options.Get("feeds_filenames").Fields() {
				outputs = append(outputs, file.String())
			}
		case "with-pdf", "to-pdf":
			outputs = append(outputs, option(options, "output_path", "pdf/document.pdf"))
		case "print-site":
			name := option(options, "print_page_basename", "print_page")
			outputs = append(outputs, name+".html", name+"/index.html")
		case "social":
			table.AddGeneratedBelow(what, site.Folder(option(options, "cards_dir", "assets/images/social")))
		case "coverage":
			table.AddGeneratedBelow(what, site.Folder(option(options, "page_path", "coverage")))
		}
	}
	for _, name := range outputs {
		table.AddGenerated(what, path.Join("/", name))
	}
}
