package docusaurus

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
)

// contentKind is a plugin that makes pages of a folder. Its value is the name in the config.
type contentKind string

const (
	docs  contentKind = "docs"
	blog  contentKind = "blog"
	pages contentKind = "pages"
)

var contentKinds = []contentKind{docs, blog, pages}

// content is a folder of pages: one version of a set of docs, a blog, or the plain pages.
type content struct {
	kind    contentKind
	dir     string
	url     string // ends with "/"
	options *data.Value
	// inLocale is where its translations lie, from the folder of a locale.
	inLocale string
	// sidebars is the file of a released version's sidebars.
	sidebars string
	// leftOut is set for a version that is not built. Its links among themselves are still checked.
	leftOut bool
	// byID has the file of each doc. Publish fills it.
	byID map[string]string
}

// plugin is an entry of the config's presets or plugins.
type plugin struct {
	name    string      // empty if the entry is code
	entry   *data.Value // the name, or the code
	options *data.Value
}

func (p plugin) makesRedirects() bool { return strings.Contains(p.name, "client-redirects") }

// readPlugins reads a list whose entries are "name" or ["name", options].
func readPlugins(list *data.Value) (plugins []plugin) {
	for _, item := range list.List() {
		if item.Is(data.Null) || item.String() == "false" {
			continue
		}
		parts := append(slices.Clone(item.List()), nil, nil)
		plugins = append(plugins, plugin{name: parts[0].String(), entry: parts[0], options: parts[1]})
	}
	return plugins
}

func read(s *site.Site) site.Rules {
	config := s.Config(s.Marker)
	r := &rules{site: s, config: config, byDir: map[string]*content{}, inLocale: map[string]*content{}}
	r.i18n = s.Path(config.Get("i18n", "path"), "i18n")
	r.readContents()
	static := s.Setting(config, "staticDirectories", site.URLs)
	if !static.Is(data.List) {
		r.static = []string{path.Join(s.Dir(), "static")}
	}
	for _, dir := range static.Strings() {
		r.static = append(r.static, path.Join(s.Dir(), dir))
	}
	for _, c := range r.contents {
		s.Starts = append(s.Starts, c.dir)
		r.byDir[c.dir] = cmp.Or(r.byDir[c.dir], c)
		r.inLocale[c.inLocale] = cmp.Or(r.inLocale[c.inLocale], c)
	}
	s.Starts = slices.Concat(s.Starts, r.static, []string{s.Dir()})
	s.Base = site.BaseOf(config.Get("baseUrl").String())
	s.KnowsBase = !config.Lookup("baseUrl").HasCode()
	r.readAddresses()
	if config.Get("trailingSlash").HasCode() {
		isRelative := func(_ *scan.Index, link string) bool { return !path.IsAbs(link) && path.Ext(link) == "" }
		s.PartlyUnderstood("trailingSlash", site.Gap{Of: site.URLs, ForName: isRelative})
	}
	r.readMarkdown()
	for _, p := range r.plugins {
		r.notePlugin(p)
	}
	return r
}

// readAddresses finds the site's host and its repository.
func (r *rules) readAddresses() {
	if r.site.KnowsBase {
		r.site.Address = r.config.Get("url").String()
	}
	const inTemplate = "facebook/docusaurus" // A new site's config has it, and many keep it.
	name := r.config.Get("organizationName").String() + "/" + r.config.Get("projectName").String()
	if name != inTemplate {
		r.site.Repository = "https://github.com/" + name
	}
}

// readContents adds the folders of pages that the presets and plugins name.
func (r *rules) readContents() {
	presets := readPlugins(r.site.Setting(r.config, "presets", site.URLs))
	plugins := r.config.Get("plugins")
	if len(presets) == 0 && !plugins.Is(data.List) || r.config.Lookup("presets").Is(data.Computed) {
		presets = []plugin{{name: "classic"}} // The config tells nothing, so assume the usual.
	}
	for _, preset := range presets {
		for _, kind := range contentKinds {
			options := preset.options.Lookup(string(kind))
			hasKind := preset.options.Get(string(kind)) != nil || strings.Contains(preset.name, "classic")
			if hasKind && options.Bool(true) {
				r.addContent(kind, options)
			}
		}
	}
	if plugins.Is(data.Computed) {
		r.site.NotUnderstood("plugins", site.URLs)
	}
	for _, p := range readPlugins(plugins) {
		if _, kind, _ := strings.Cut(p.name, "content-"); slices.Contains(contentKinds, contentKind(kind)) {
			r.addContent(contentKind(kind), p.options)
		} else {
			r.plugins = append(r.plugins, p)
		}
	}
}

// addContent adds the folders of one instance of a content plugin.
func (r *rules) addContent(kind contentKind, options *data.Value) {
	dir, route := string(kind), string(kind)
	if kind == pages {
		dir, route = "src/pages", ""
	}
	if setting := options.Get("routeBasePath"); setting.Is(data.Scalar) {
		route = setting.Text
	}
	c := content{
		kind:     kind,
		dir:      r.site.Path(options.Get("path"), dir),
		url:      site.Folder(route),
		options:  options,
		inLocale: "docusaurus-plugin-content-" + string(kind),
	}
	idPrefix := "" // A second instance has an id, which is part of the names of its files.
	if id := options.Get("id").String(); id != "" && id != "default" {
		idPrefix = id + "_"
		c.inLocale += "-" + id
	} else if kind == docs {
		c.dir = r.site.ContentDir(options.Get("path"), dir)
	}
	r.noteOptions(kind, options)
	if kind == docs {
		r.addVersions(c, idPrefix)
	} else {
		r.contents = append(r.contents, &c)
	}
}
