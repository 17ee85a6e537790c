package starlight

import (
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/tree"
)

func read(s *site.Site) site.Rules {
	config := s.Config(s.Marker)
	src := s.Path(config.Get("srcDir"), "src")
	r := &rules{
		site:      s,
		config:    config,
		docs:      s.ContentDir(nil, tree.Relative(s.Dir(), path.Join(src, "content/docs"))),
		pages:     path.Join(src, "pages"),
		public:    s.Path(s.Setting(config, "publicDir", site.URLs), "public"),
		aliases:   readAliases(s, config),
		redirects: config.Lookup("redirects"),
	}
	s.Setting(config, "srcDir", site.URLs)
	if root := config.Lookup("root"); root.HasCode() || s.Path(root, ".") != s.Dir() {
		s.NotUnderstood("root", site.URLs)
	}
	if r.redirects.HasCode() {
		s.NotUnderstood("redirects", site.URLs)
	}
	s.Base = site.BaseOf(config.Get("base").String())
	s.KnowsBase = !config.Lookup("base").HasCode()
	if s.KnowsBase {
		s.Address = config.Get("site").String()
	}
	if s.Declared.Base == "" {
		s.Setting(config, "base", site.URLs)
	}

	options := starlightOptions(config)
	s.Repository = options.Get("editLink", "baseUrl").String()
	name, _ := site.FirstIn(s.Files, src, scripts("content.config")...)
	collections, _ := s.Text(name)
	r.locales = readLocales(s, config, options)
	r.plugins = readPlugins(s, config, options, collections)
	r.readURLs(config, src, collections)
	r.readIDs(config, options)
	return r
}

// scripts returns the names that a script of Astro's may have.
func scripts(stem string) []string {
	return []string{stem + ".mjs", stem + ".js", stem + ".ts", stem + ".mts"}
}

// starlightOptions returns the argument of starlight(...) among the integrations.
func starlightOptions(config *data.Value) *data.Value {
	for _, integration := range config.Get("integrations").List() {
		if integration.Call != nil && integration.Call.Function.Package == packageName {
			return integration.Call.Argument
		}
	}
	return &data.Value{Kind: data.Computed}
}

// ownLoader matches a collection "docs" whose ids or files are not the usual ones.
var ownLoader = memo.Regexp(`docsLoader\(\s*[^\s)]|\bdocs['"]?\s*[:=]\s*defineCollection\(\{\s*loader:\s*(\w+)`)

// readURLs reads how the URL of a page is made. collections is the text of content.config.ts.
func (r *rules) readURLs(config *data.Value, src, collections string) {
	s := r.site
	format := s.Setting(config, "build.format", site.URLs).String()
	wantsNoSlash := config.Get("trailingSlash").String() == "never"
	hasAdapter := !config.Get("adapter").Is(data.Null)
	switch {
	case format == "file" || format == "preserve":
		r.ending = ".html"
	case wantsNoSlash && hasAdapter:
		r.ending = ""
	default:
		r.ending = "/"
		r.mayStripSlash = wantsNoSlash
	}

	for _, found := range ownLoader().FindAllStringSubmatch(collections, -1) {
		if found[1] != "docsLoader" || strings.Contains(collections, "generateId") {
			s.NotUnderstood("the loader of docs", site.URLs)
		}
	}
	for _, name := range append(scripts("middleware"), scripts("middleware/index")...) {
		if hasAdapter && s.Mentions(path.Join(src, name), "redirect", "rewrite") {
			s.NotUnderstood("middleware", site.URLs)
		}
	}
}
