package flavor

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
)

// content is a folder of pages: one version of some docs, a blog, or the plain pages.
type content struct {
	kind    string // "docs", "blog" or "pages"
	dir     string
	url     string // ends with "/"
	options *data.Value
	// translated is its counterpart in the folder of a locale.
	translated string
}

// plugin is an entry of the config's presets or plugins.
type plugin struct {
	name    string // empty if it is code
	options *data.Value
}

func pluginsIn(list *data.Value) (plugins []plugin) {
	for _, item := range list.List() {
		parts := append(slices.Clone(item.List()), nil, nil)
		if item.Is(data.Null) || item.String() == "false" {
			continue
		}
		plugins = append(plugins, plugin{parts[0].String(), parts[1]})
	}
	return plugins
}

func readDocusaurus(s *Site) siteRules {
	config := s.readConfig(s.config)
	d := &docusaurusSite{plainPages: plainPages{s}, config: config}
	presets := pluginsIn(config.Get("presets"))
	if len(presets) == 0 && !config.Get("plugins").Is(data.List) {
		presets = []plugin{{name: "classic"}}
	}
	for _, preset := range presets {
		for _, kind := range []string{"docs", "blog", "pages"} {
			if options := preset.options.Get(kind); options.Bool(true) && (strings.Contains(preset.name, "classic") || options != nil) {
				d.addContent(kind, options)
			}
		}
	}
	for _, p := range pluginsIn(config.Get("plugins")) {
		if _, kind, _ := strings.Cut(p.name, "content-"); kind == "docs" || kind == "blog" || kind == "pages" {
			d.addContent(kind, p.options)
		} else {
			d.plugins = append(d.plugins, p)
		}
	}
	static := config.Get("staticDirectories").Strings()
	if len(static) == 0 {
		static = []string{"static"}
	}
	for _, dir := range static {
		d.static = append(d.static, path.Join(s.Dir(), dir))
	}
	s.base = site.BaseOf(config.Get("baseUrl").String())
	s.starts = append(append(s.starts, d.static...), s.Dir())
	s.Profile.Syntax, s.Profile.Slugs = docusaurusSyntax, slug.Docusaurus
	if s.mentions(s.config, "remark-math") {
		s.Profile.Syntax |= scan.Math
	}
	return d
}

func (d *docusaurusSite) addContent(kind string, options *data.Value) {
	c := content{kind: kind, options: options, translated: "docusaurus-plugin-content-" + kind}
	id := options.Get("id").String()
	if id != "" && id != "default" {
		c.translated, id = c.translated+"-"+id, id+"_"
	} else {
		id = ""
	}
	dir, route := kind, kind
	if kind == "pages" {
		dir, route = "src/pages", ""
	}
	if given := options.Get("routeBasePath"); given.Is(data.Scalar) {
		route = given.Text
	}
	c.dir, c.url = d.site.in(options.Get("path"), dir), site.Folder(route)
	if kind != "docs" {
		d.add(c)
		return
	}
	if id == "" {
		c.dir = d.site.content(options.Get("path"), dir)
	}
	d.addVersions(c, id)
}

// addVersions adds the docs as they are now, and those that were set aside. The
// last of those has the plain URL.
func (d *docusaurusSite) addVersions(docs content, prefix string) {
	var names []string
	if list, ok := firstIn(d.site.files, d.site.Dir(), prefix+"versions.json"); ok && !docs.options.Get("disableVersioning").Bool(false) {
		value, err := d.site.readData(list)
		if err != nil {
			d.site.Fault = cmp.Or(d.site.Fault, &fs.PathError{Op: "read", Path: list, Err: err})
		}
		names = value.Strings()
	}
	names = append(names, "current")
	last := cmp.Or(docs.options.Get("lastVersion").String(), names[0])
	for _, name := range names {
		version, step := docs, name
		version.translated = path.Join(docs.translated, name)
		if name == "current" {
			step = "next"
		} else {
			version.dir = path.Join(d.site.Dir(), prefix+"versioned_docs", "version-"+name)
			version.translated = path.Join(docs.translated, "version-"+name)
		}
		if given := docs.options.Get("versions", name, "path"); given.Is(data.Scalar) {
			step = given.Text
		} else if name == last {
			step = ""
		}
		version.url = site.Folder(docs.url, step)
		d.add(version)
	}
}

func (d *docusaurusSite) add(c content) {
	d.contents, d.site.starts = append(d.contents, &c), append(d.site.starts, c.dir)
}
