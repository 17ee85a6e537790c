package hugo

import (
	"cmp"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// readThemes adds the folders and settings of each theme or module that is in the tree.
func (r *rules) readThemes() {
	for _, name := range r.config.Get("theme").Strings() {
		r.readTheme(name, nil)
	}
	for _, module := range r.config.Get("module", "imports").List() {
		if !module.Get("disable").Bool(false) && !module.Get("noMounts").Bool(false) {
			r.readTheme(module.Get("path").String(), module.Get("mounts"))
		}
	}
	if r.themeIsAbsent && (r.merges("permalinks") || r.config.Get("taxonomies", "_merge") != nil) {
		r.site.NotUnderstood("_merge", site.URLs)
	}
}

// readTheme adds one theme or module. If the site lists its mounts, they replace its own.
func (r *rules) readTheme(name string, mounts *data.Value) {
	dir, ok := r.themeDir(name)
	if !ok {
		r.themeIsAbsent = true
		r.absent = append(r.absent, r.mountsIn(mounts, ".")...)
		return
	}
	if mounts != nil {
		r.addMounts(r.mountsIn(mounts, dir))
		return
	}
	var config *data.Value
	if name, ok := site.FirstIn(r.site.Files, dir, slices.Concat(configNames, oldConfigNames)...); ok {
		config, _ = r.site.Decode(name) // A theme whose config does not parse adds no settings.
	}
	for key, value := range config.Fields() {
		if r.merges(key) {
			r.config = r.config.Over(value.Under(key))
		}
	}
	if own := config.Get("module", "mounts"); own != nil {
		r.addMounts(r.mountsIn(own, dir))
		return
	}
	for _, kind := range []mountKind{content, static, assets, layouts} {
		r.mountWhole(kind, path.Join(dir, string(kind)), "")
	}
}

// themeDir returns the folder of a theme or module, if it is in the tree.
func (r *rules) themeDir(name string) (string, bool) {
	s := r.site
	themes := s.Path(r.config.Get("themesDir"), "themes")
	dirs := []string{path.Join(themes, name), path.Join(themes, path.Base(name)), path.Join(s.Dir(), "_vendor", name)}
	if parent := path.Dir(s.Dir()); s.Files.Has(parent, "theme.toml") { // The site is the theme's own example.
		dirs = append(dirs, parent)
	}
	for _, dir := range dirs {
		if _, ok := site.FirstIn(s.Files, dir, "layouts", "content"); ok {
			return dir, true
		}
	}
	return "", false
}

// merges reports whether the site takes a theme's settings under a key.
func (r *rules) merges(key string) bool {
	strategy := cmp.Or(r.config.Get(key, "_merge"), r.config.Get("_merge"))
	if strategy == nil {
		return hasFolded([]string{"outputFormats", "mediaTypes"}, key)
	}
	isSitesOwn := hasFolded([]string{"module", "languages"}, key)
	return strategy.String() != "none" && hasFolded(keysWithFiles, key) && !isSitesOwn
}
