package hugo

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
)

// mountKind is what Hugo uses a folder for. Its value is the first name in a mount's
// target, so there are more kinds than the three that matter here.
type mountKind string

const (
	content mountKind = "content"
	static  mountKind = "static"
	assets  mountKind = "assets"
)

// mount is a folder that Hugo merges with the others of its kind.
type mount struct {
	kind     mountKind
	dir      string
	target   string // its place in the merged folder; starts and ends with "/"
	language string // empty for any
}

func (r *rules) mountsOf(kinds ...mountKind) iter.Seq[mount] {
	return func(yield func(mount) bool) {
		for _, m := range r.mounts {
			if slices.Contains(kinds, m.kind) && !yield(m) {
				return
			}
		}
	}
}

func read(s *site.Site) site.Rules {
	config := readConfigs(s)
	r := &rules{
		site:      s,
		config:    config,
		languages: readLanguages(config),
		addsBase:  config.Get("canonifyURLs").Bool(false) || config.Get("relativeURLs").Bool(false),
	}
	r.readMounts()
	r.readThemes()
	for _, m := range r.mounts {
		s.Starts = append(s.Starts, m.dir)
	}
	for _, dir := range r.layouts {
		s.DependOn(dir) // A shortcode's template may be Markdown.
	}
	goldmark := config.Get("markup", "goldmark")
	r.linkHook = r.readHook("render-link.html", goldmark.Get("renderHooks", "link"))
	r.imageHook = r.readHook("render-image.html", goldmark.Get("renderHooks", "image"))

	parser := goldmark.Get("parser")
	idType := cmp.Or(parser.Get("autoIDType"), parser.Get("autoHeadingIDType")).String()
	s.Profile.Slugs = slug.Hugo(idType, parser.Get("autoDefinitionTermID").Bool(false))
	s.Profile.Syntax = r.syntax(goldmark)
	s.Base = site.BaseOf(config.Get("baseURL").String())
	s.MayAddAnchors(r.hasShortcodeWithIDs)
	return r
}

func (r *rules) syntax(goldmark *data.Value) scan.Syntax {
	syntax := scan.HugoSyntax
	themeMayAllowHTML := r.themeIsAbsent && r.config.Get("markup", "_merge") != nil
	if !goldmark.Get("renderer", "unsafe").Bool(themeMayAllowHTML) {
		syntax |= scan.NoRawHTML
	}
	if goldmark.Get("parser", "attribute", "block").Bool(false) {
		syntax |= scan.Attributes
	}
	if goldmark.Get("extensions", "passthrough", "enable").Bool(false) {
		syntax |= scan.Math
	}
	typographer := goldmark.Get("extensions", "typographer")
	if !typographer.Bool(true) || typographer.Get("disable").Bool(false) || typographer.Get("enDash").String() == "--" {
		syntax &^= scan.SmartDashes
	}
	return syntax
}

// keysWithFiles are the settings that matter here and may have a file of their own.
var keysWithFiles = []string{"languages", "markup", "module", "outputformats", "permalinks", "taxonomies"}

// readConfigs merges the config in the site's folder with those in config/_default and
// config/production. There, a file such as markup.toml has the settings of one key, and
// languages.fr.toml those of one language.
func readConfigs(s *site.Site) (config *data.Value) {
	if path.Dir(s.Marker) == s.Dir() {
		config = s.Config(s.Marker)
	}
	for _, environment := range []string{"_default", "production"} {
		dir := path.Join(s.Dir(), "config", environment)
		for base := range s.Files.Children(dir) {
			stem := site.TrimExt(base)
			if !slices.Contains(inEachFormat(stem), base) {
				continue
			}
			name := path.Join(dir, base)
			key, language, _ := strings.Cut(stem, ".")
			switch {
			case language != "" && key == "languages":
				config = s.Config(name).Under(language).Under(key).Over(config)
			case language == "" && (key == "hugo" || key == "config"):
				config = s.Config(name).Over(config)
			case language == "" && slices.Contains(keysWithFiles, strings.ToLower(key)):
				value := s.Config(name)
				config = cmp.Or(value.Get(key), value).Under(key).Over(config) // The file may repeat its key.
			}
		}
	}
	return config
}

func readLanguages(config *data.Value) []string {
	languages := []string{strings.ToLower(cmp.Or(config.Get("defaultContentLanguage").String(), "en"))}
	for name := range config.Get("languages").Fields() {
		if name = strings.ToLower(name); !slices.Contains(languages, name) {
			languages = append(languages, name)
		}
	}
	return languages
}

// readMounts adds the site's own folders. A kind that the config does not mount has its usual one.
func (r *rules) readMounts() {
	s := r.site
	mounted := map[mountKind]bool{}
	for _, setting := range r.config.Get("module", "mounts").List() {
		kind, target, _ := strings.Cut(setting.Get("target").String(), "/")
		mounted[mountKind(kind)] = true
		m := mount{kind: mountKind(kind), dir: s.Path(setting.Get("source"), "."), target: site.Folder(target)}
		for _, language := range r.languagesOf(setting) {
			m.language = language
			r.mounts = append(r.mounts, m)
		}
	}
	addUsual := func(kind mountKind, dir, language string) {
		if !mounted[kind] {
			r.mountWhole(kind, path.Join(s.Dir(), dir), language)
		}
	}
	for language, settings := range r.config.Get("languages").Fields() {
		if dir := settings.Get("contentDir").String(); dir != "" {
			addUsual(content, dir, strings.ToLower(language))
		}
	}
	if s.Declared.Content != "" {
		r.mountWhole(content, s.ContentDir(nil, ""), "")
	} else if r.config.Get("languages", r.languages[0], "contentDir") == nil {
		addUsual(content, cmp.Or(r.config.Get("contentDir").String(), "content"), "")
	}
	for _, dir := range append(r.config.Get("staticDir").Strings(), "static") {
		addUsual(static, dir, "")
	}
	addUsual(assets, cmp.Or(r.config.Get("assetDir").String(), "assets"), "")
	r.layouts = []string{s.Path(r.config.Get("layoutDir"), "layouts")}
}

// mountWhole mounts a folder at the top of its kind.
func (r *rules) mountWhole(kind mountKind, dir, language string) {
	r.mounts = append(r.mounts, mount{kind: kind, dir: dir, target: "/", language: language})
}

// languagesOf returns the languages that a mount's setting is for. If it names none,
// the result is one empty string.
func (r *rules) languagesOf(setting *data.Value) (languages []string) {
	globs := setting.Get("sites", "matrix", "languages").Strings()
	for _, language := range r.languages {
		matches := func(glob string) bool { return doublestar.MatchUnvalidated(strings.ToLower(glob), language) }
		if slices.ContainsFunc(globs, matches) {
			languages = append(languages, language)
		}
	}
	if len(languages) == 0 {
		return []string{strings.ToLower(cmp.Or(append(globs, setting.Get("lang").String())...))}
	}
	return languages
}

// readThemes adds the static files, assets and layouts of each theme or module that is in the tree.
func (r *rules) readThemes() {
	s := r.site
	names := r.config.Get("theme").Strings()
	for _, module := range r.config.Get("module", "imports").List() {
		names = append(names, module.Get("path").String())
	}
	themes := s.Path(r.config.Get("themesDir"), "themes")
	for _, name := range names {
		dirs := []string{
			path.Join(themes, name),
			path.Join(themes, path.Base(name)),
			path.Join(s.Dir(), "_vendor", name),
		}
		if parent := path.Dir(s.Dir()); s.Files.Has(parent, "theme.toml") { // The site is the theme's own example.
			dirs = append(dirs, parent)
		}
		i := slices.IndexFunc(dirs, func(dir string) bool { return s.Files.Has(dir, "layouts") })
		if i < 0 {
			r.themeIsAbsent = true
			continue
		}
		r.mountWhole(static, path.Join(dirs[i], "static"), "")
		r.mountWhole(assets, path.Join(dirs[i], "assets"), "")
		r.layouts = append(r.layouts, path.Join(dirs[i], "layouts"))
	}
}
