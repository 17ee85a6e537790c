package starlight

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
)

// effects is what the plugins of a site do to its links.
type effects struct {
	// routes are those that plugins add, as Astro writes a route.
	routes []string
	// linksFiles is set if a link may name the file of a page.
	linksFiles bool
	// addsBase is set if the base is put before a link that starts with "/".
	addsBase bool
	// readsIDs is set if {#id} gives a heading its id.
	readsIDs bool
}

// pluginReader reads Astro's integrations, and the plugins of Starlight and of Markdown.
type pluginReader struct {
	effects
	site *site.Site
	// collections is the text of content.config.ts.
	collections string
}

var (
	importedPlugin = memo.Regexp(`(?m)^[^/\n]*\bfrom\s*['"](starlight-[\w-]+)['"]`)
	collectionBase = memo.Regexp(`\bbase:\s*(?:['"]([^'"]*)['"])?`)
)

func readPlugins(s *site.Site, config, options *data.Value, collections string) effects {
	p := &pluginReader{site: s, collections: collections}
	integrations := config.Get("integrations").List()
	listed := map[string]bool{}
	for _, plugin := range slices.Concat(integrations, options.Get("plugins").List()) {
		switch name := packageOf(plugin); {
		case name == "":
			p.readOwnExtension(moduleOf(plugin))
		case plugin.Call != nil:
			listed[name] = true
			p.readExtension(name, plugin.Call.Argument)
		}
	}
	// Code may add a plugin to those lists, with options that are not known.
	text, _ := s.Text(s.Marker)
	for _, found := range importedPlugin().FindAllStringSubmatch(text, -1) {
		if !listed[found[1]] {
			p.readExtension(found[1], &data.Value{Kind: data.Computed})
		}
	}
	markdown := config.Get("markdown")
	// Of the integrations, MDX's takes such plugins too.
	for _, holder := range append([]*data.Value{markdown, markdown.Get("processor")}, integrations...) {
		for _, key := range []string{"remarkPlugins", "rehypePlugins", "mdastPlugins", "hastPlugins"} {
			for _, item := range holder.Get(key).List() {
				if withOptions := item.List(); len(withOptions) > 0 {
					p.readTransform(withOptions[0])
				}
			}
		}
	}
	return p.effects
}

// packageOf returns the package that a plugin, or the function that makes it, is from.
func packageOf(plugin *data.Value) string {
	if plugin.Call != nil {
		return plugin.Call.Function.Package
	}
	return plugin.Package
}

// moduleOf returns the file with the code of a plugin of the site's own, or "". The plugin
// is a function, what a function returns, or an object with methods or hooks.
func moduleOf(plugin *data.Value) string {
	parts := []*data.Value{plugin}
	if plugin.Call != nil {
		parts = append(parts, plugin.Call.Function)
	}
	parts = append(parts, plugin.Items...)
	for _, hook := range plugin.Get("hooks").Fields() {
		parts = append(parts, hook)
	}
	if i := slices.IndexFunc(parts, (*data.Value).IsFunction); i >= 0 {
		return parts[i].Module
	}
	return ""
}

// blogRoutes are those of a blog's lists. Its posts are ordinary pages.
var blogRoutes = []string{"/", "/[#]", "/rss.xml", "/tags/[...tag]", "/authors/[...name]"}

// relativeLinks turns links to files into URLs, as an integration or as a plugin of rehype.
const relativeLinks = "astro-rehype-relative-markdown-links"

// routesOfPlugins has the routes of the plugins whose options do not move them.
var routesOfPlugins = map[string][]string{
	"starlight-llms-txt":            {"/llms[...size].txt", "/_llms-txt/[name]"},
	"starlight-page-actions":        {"/llms.txt", "/[...page].md"},
	"starlight-page-context-action": {"/llms[...size].txt", "/[...page].md"},
	"starlight-contextual-menu":     {"/[...page].md"},
	"starlight-copy-button":         {"/[...page].md"},
	"starlight-dot-md":              {"/[...page].md"},
	"starlight-md-txt":              {"/[...page].md", "/[...page].md.txt"},
	"starlight-markdown":            {"/[...page].md"},
	"starlight-site-graph":          {"/sitegraph/[...file]"},
	"starlight-view-modes":          {"/[...locale]/zen-mode/[...page]"},
	"astro-robots-txt":              {"/robots.txt"},
}

var injectedRoute = memo.Regexp(`injectRoute\(\s*\{[^}]*?\bpattern\b(?::\s*['"]([^'"]*)['"]\s*[,}])?`)

// readExtension reads an integration, or a plugin of Starlight.
func (p *pluginReader) readExtension(name string, options *data.Value) {
	switch name {
	case "starlight-blog":
		p.addRoutes(name, options.Lookup("prefix"), "blog", blogRoutes...)
	case "starlight-tags":
		p.addRoutes(name, options.Lookup("tagsPagesPrefix"), "tags", "/[...tag]")
		p.addRoutes(name, options.Lookup("tagsIndexSlug"), "tags", "")
	case "starlight-typedoc":
		p.addRoutes(name, options.Lookup("output"), "api", "/[...page]")
	case "starlight-obsidian":
		p.addRoutes(name, options.Lookup("output"), "notes", "/[...page]")
	case "starlight-openapi":
		for _, schema := range options.List() {
			p.addRoutes(name, schema.Lookup("base"), "", "/[...page]")
		}
	case "starlight-changelogs":
		for _, found := range collectionBase().FindAllStringSubmatch(p.collections, -1) {
			p.addRoutes(name, nil, found[1], "/[...page]")
		}
	case "starlight-pydocs", "starlight-recipes", "starlight-videos":
		p.site.NotUnderstood(name, site.URLs)
	case "starlight-base-path":
		p.addsBase = true
	case "starlight-heading-badges":
		hasBadge := func(page *scan.Index) bool { return strings.Contains(page.Text, ":badge[") }
		p.site.PartlyUnderstood(name, site.Gap{Of: site.Anchors, OnPage: hasBadge})
	case relativeLinks:
		p.linksFiles = true
	default:
		p.routes = append(p.routes, routesOfPlugins[name]...)
	}
}

// addRoutes adds some routes, in every locale, below the folder that a plugin's option names.
func (p *pluginReader) addRoutes(plugin string, option *data.Value, fallback string, routes ...string) {
	if option.HasCode() {
		p.site.NotUnderstood(plugin, site.URLs)
		return
	}
	dir := path.Join("/", cmp.Or(option.String(), fallback))
	for _, route := range routes {
		p.routes = append(p.routes, path.Join(dir, route), path.Join("/[locale]", dir, route))
	}
}

var ownImport = memo.Regexp(`\bfrom\s+['"](\.\.?/[^'"\n]+\.m?[jt]s)['"]`)

// readOwnExtension looks through the code of an integration or a plugin of the site's own.
func (p *pluginReader) readOwnExtension(name string) {
	text, _ := p.site.Text(name)
	for _, found := range injectedRoute().FindAllStringSubmatch(text, -1) {
		if found[1] == "" {
			p.site.NotUnderstood("injectRoute in "+name, site.URLs)
		} else {
			p.routes = append(p.routes, path.Join("/", found[1]))
		}
	}
	if name != p.site.Marker && site.ContainsAny(text, "remarkPlugins", "rehypePlugins") {
		p.readOwnTransform(name)
		for _, found := range ownImport().FindAllStringSubmatch(text, -1) { // The plugin may be in another file.
			p.readOwnTransform(path.Join(path.Dir(name), found[1]))
		}
	}
}
