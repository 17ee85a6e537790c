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
}

// plugin is an entry of the config's presets or plugins.
type plugin struct {
	name    string // empty if the entry is code
	options *data.Value
}

// readPlugins reads a list whose entries are "name" or ["name", options].
func readPlugins(list *data.Value) (plugins []plugin) {
	for _, item := range list.List() {
		if item.Is(data.Null) || item.String() == "false" {
			continue
		}
		parts := append(slices.Clone(item.List()), nil, nil)
		plugins = append(plugins, plugin{name: parts[0].String(), options: parts[1]})
	}
	return plugins
}

func read(s *site.Site) site.Rules {
	config := s.Config(s.Marker)
	r := &rules{site: s, config: config}
	presets := readPlugins(config.Get("presets"))
	if len(presets) == 0 && !config.Get("plugins").Is(data.List) {
		presets = []plugin{{name: "classic"}} // The config tells nothing, so assume the usual.
	}
	for _, preset := range presets {
		for _, kind := range contentKinds {
			options := preset.options.Get(string(kind))
			if options.Bool(true) && (options != nil || strings.Contains(preset.name, "classic")) {
				r.addContent(kind, options)
			}
		}
	}
	for _, p := range readPlugins(config.Get("plugins")) {
		if _, kind, _ := strings.Cut(p.name, "content-"); slices.Contains(contentKinds, contentKind(kind)) {
			r.addContent(contentKind(kind), p.options)
		} else {
			r.plugins = append(r.plugins, p)
		}
	}
	static := config.Get("staticDirectories").Strings()
	if len(static) == 0 {
		static = []string{"static"}
	}
	for _, dir := range static {
		r.static = append(r.static, path.Join(s.Dir(), dir))
	}
	for _, c := range r.contents {
		s.Starts = append(s.Starts, c.dir)
	}
	s.Starts = slices.Concat(s.Starts, r.static, []string{s.Dir()})
	s.Base = site.BaseOf(config.Get("baseUrl").String())
	if s.Mentions(s.Marker, "remark-math") {
		s.Profile.Syntax |= scan.Math
	}
	s.MayAddAnchors(importsAPITable)
	return r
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
	if kind == docs {
		r.addVersions(c, idPrefix)
	} else {
		r.contents = append(r.contents, &c)
	}
}

// addVersions adds the current docs and each released version. The URLs of the
// latest release have no version in them, and those of the current docs have "next".
func (r *rules) addVersions(current content, idPrefix string) {
	names := append(r.releasedVersions(current, idPrefix), "current")
	latest := cmp.Or(current.options.Get("lastVersion").String(), names[0])
	for _, name := range names {
		version := current
		folder, segment := "current", "next"
		if name != "current" {
			folder, segment = "version-"+name, name
			version.dir = path.Join(r.site.Dir(), idPrefix+"versioned_docs", folder)
		}
		if setting := current.options.Get("versions", name, "path"); setting.Is(data.Scalar) {
			segment = setting.Text
		} else if name == latest {
			segment = ""
		}
		version.inLocale = path.Join(current.inLocale, folder)
		version.url = site.Folder(current.url, segment)
		r.contents = append(r.contents, &version)
	}
}

// releasedVersions returns the names in versions.json, newest first.
func (r *rules) releasedVersions(current content, idPrefix string) []string {
	name, ok := site.FirstIn(r.site.Files, r.site.Dir(), idPrefix+"versions.json")
	if !ok || current.options.Get("disableVersioning").Bool(false) {
		return nil
	}
	versions, err := r.site.Decode(name)
	if err != nil {
		r.site.SetFault(name, err)
	}
	return versions.Strings()
}
