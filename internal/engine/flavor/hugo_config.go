package flavor

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// hugoMount is a folder of content, static files or assets.
type hugoMount struct {
	kind, dir string
	at        string // its place in that kind; starts and ends with "/"
	language  string // empty for any
}

func withFormats(stems ...string) (names []string) {
	for _, stem := range stems {
		names = append(names, stem+".toml", stem+".yaml", stem+".yml", stem+".json")
	}
	return names
}

var hugoNames, oldHugoNames = withFormats("hugo"), withFormats("config")

func hugoMarker(files *tree.Tree, dir string) (string, bool) {
	if name, ok := firstIn(files, dir, hugoNames...); ok {
		return name, path.Base(path.Dir(dir)) != "config"
	}
	if !files.Has(dir, "content") && !files.Has(dir, "layouts") && !files.Has(dir, "archetypes") {
		return "", false
	}
	// Many programs have a config.toml, and Zola has a folder of content too.
	if name, ok := firstIn(files, dir, oldHugoNames...); ok {
		file, err := files.ReadPath(name)
		return name, files.Has(dir, "archetypes") || err == nil && strings.Contains(strings.ToLower(file.Text), "baseurl")
	}
	return firstIn(files, path.Join(dir, "config/_default"), slices.Concat(hugoNames, oldHugoNames)...)
}

func readHugo(s *Site) siteRules {
	h := &hugoSite{plainPages: plainPages{s}, config: readHugoConfig(s)}
	s.base = site.BaseOf(h.config.Get("baseURL").String())
	h.prefixesBase = h.config.Get("canonifyURLs").Bool(false) || h.config.Get("relativeURLs").Bool(false)
	h.readLanguages()
	h.readMounts(s.Dir(), h.config)
	h.readThemes()
	goldmark := h.config.Get("markup", "goldmark")
	h.links, h.images = h.hookFor("link", goldmark), h.hookFor("image", goldmark)

	parser, typographer := goldmark.Get("parser"), goldmark.Get("extensions", "typographer")
	s.Profile.Slugs = slug.Hugo(cmp.Or(parser.Get("autoIDType"), parser.Get("autoHeadingIDType")).String(), parser.Get("autoDefinitionTermID").Bool(false))
	s.Profile.Syntax = hugoSyntax
	for syntax, flipped := range map[scan.Syntax]bool{
		scan.NoRawHTML:   !goldmark.Get("renderer", "unsafe").Bool(h.themeIsAbsent && h.config.Get("markup", "_merge") != nil),
		scan.Attributes:  parser.Get("attribute", "block").Bool(false),
		scan.Math:        goldmark.Get("extensions", "passthrough", "enable").Bool(false),
		scan.SmartDashes: !typographer.Bool(true) || typographer.Get("disable").Bool(false) || typographer.Get("enDash").String() == "--",
	} {
		if flipped {
			s.Profile.Syntax ^= syntax
		}
	}
	for _, m := range h.mounts {
		s.starts = append(s.starts, m.dir)
	}
	return h
}

// readHugoConfig merges the config at the top with those in config/_default and
// config/production, where a file such as markup.toml has one key's settings.
func readHugoConfig(s *Site) (config *data.Value) {
	if path.Dir(s.config) == s.Dir() {
		config = s.readConfig(s.config)
	}
	for _, dir := range []string{"config/_default", "config/production"} {
		dir = path.Join(s.Dir(), dir)
		for name := range s.files.Children(dir) {
			key, language, _ := strings.Cut(withoutExtension(name), ".")
			switch own := path.Join(dir, name); {
			case !slices.Contains(withFormats(withoutExtension(name)), name):
			case language != "" && key == "languages":
				config = s.readConfig(own).Under(language).Under(key).Over(config)
			case language != "":
			case key == "hugo" || key == "config":
				config = s.readConfig(own).Over(config)
			case slices.Contains([]string{"languages", "markup", "module", "outputformats", "permalinks", "taxonomies"}, strings.ToLower(key)):
				value := s.readConfig(own)
				config = cmp.Or(value.Get(key), value).Under(key).Over(config)
			}
		}
	}
	return config
}

func (h *hugoSite) readLanguages() {
	h.languages = []string{strings.ToLower(cmp.Or(h.config.Get("defaultContentLanguage").String(), "en"))}
	for name := range h.config.Get("languages").Fields() {
		if name = strings.ToLower(name); !slices.Contains(h.languages, name) {
			h.languages = append(h.languages, name)
		}
	}
}

// readMounts adds the folders of the site, or of a theme. A kind of which the
// config mounts none has its usual folder.
func (h *hugoSite) readMounts(dir string, config *data.Value) {
	mounted := map[string]bool{}
	for _, mount := range config.Get("module", "mounts").List() {
		kind, at, _ := strings.Cut(mount.Get("target").String(), "/")
		mounted[kind] = true
		for _, language := range h.languagesOf(mount) {
			h.mounts = append(h.mounts, hugoMount{kind, path.Join(dir, mount.Get("source").String()), site.Folder(at), language})
		}
	}
	add := func(kind, name, language string) {
		if !mounted[kind] {
			h.mounts = append(h.mounts, hugoMount{kind, path.Join(dir, name), "/", strings.ToLower(language)})
		}
	}
	for language, own := range config.Get("languages").Fields() {
		if name := own.Get("contentDir").String(); name != "" {
			add("content", name, language)
		}
	}
	if dir == h.site.Dir() && h.site.declared.Content != "" {
		h.mounts = append(h.mounts, hugoMount{"content", h.site.content(nil, ""), "/", ""})
	} else if config.Get("languages", h.languages[0], "contentDir") == nil {
		add("content", cmp.Or(config.Get("contentDir").String(), "content"), "")
	}
	for _, name := range append(config.Get("staticDir").Strings(), "static") {
		add("static", name, "")
	}
	add("assets", cmp.Or(config.Get("assetDir").String(), "assets"), "")
	h.layouts = append(h.layouts, path.Join(dir, cmp.Or(config.Get("layoutDir").String(), "layouts")))
}

// languagesOf returns those that a mount is for, or else one that may be empty.
func (h *hugoSite) languagesOf(mount *data.Value) []string {
	globs := mount.Get("sites", "matrix", "languages").Strings()
	languages := slices.DeleteFunc(slices.Clone(h.languages), func(language string) bool {
		return !slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(strings.ToLower(glob), language) })
	})
	if len(languages) == 0 {
		return []string{strings.ToLower(cmp.Or(append(globs, mount.Get("lang").String())...))}
	}
	return languages
}

func (h *hugoSite) readThemes() {
	names := h.config.Get("theme").Strings()
	for _, module := range h.config.Get("module", "imports").List() {
		names = append(names, module.Get("path").String())
	}
	themes, above := h.site.in(h.config.Get("themesDir"), "themes"), path.Dir(h.site.Dir())
	for _, name := range names {
		places := []string{path.Join(themes, name), path.Join(themes, path.Base(name)), path.Join(h.site.Dir(), "_vendor", name)}
		if h.site.files.Has(above, "theme.toml") { // It is the theme's own example.
			places = append(places, above)
		}
		i := slices.IndexFunc(places, func(dir string) bool { return h.site.files.Has(dir, "layouts") })
		if i < 0 {
			h.themeIsAbsent = true
			continue
		}
		before := len(h.mounts)
		h.readMounts(places[i], nil)
		h.mounts = append(h.mounts[:before], slices.DeleteFunc(h.mounts[before:], func(m hugoMount) bool { return m.kind == "content" })...)
	}
}

// hookFor returns the hook that a link or an image goes through.
func (h *hugoSite) hookFor(kind string, goldmark *data.Value) hook {
	options := goldmark.Get("renderHooks", kind)
	use := options.Get("useEmbedded").String()
	if use == "always" {
		return embeddedHook
	}
	name := "render-" + kind + ".html"
	if text, ok := h.template("_markup/"+name, "_default/_markup/"+name); ok {
		// One that calls nothing only dresses the link up.
		if text != "" && !containsAny(text, "GetPage", "Resources", "resources.", "partial", "ref ", "Ref ", ".md", "URL") {
			return noHook
		}
		return ownHook
	}
	switch {
	case use == "fallback" || options.Get("enableDefault").Bool(use != "never" && len(h.languages) > 1):
		return embeddedHook
	case h.themeIsAbsent:
		return unseenHook
	}
	return noHook
}
