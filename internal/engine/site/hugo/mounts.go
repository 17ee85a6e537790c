package hugo

import (
	"cmp"
	"iter"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// mountKind is what Hugo uses a folder for. Its value is the first name in a mount's
// target, so there are more kinds than those that matter here.
type mountKind string

const (
	content mountKind = "content"
	static  mountKind = "static"
	assets  mountKind = "assets"
	layouts mountKind = "layouts"
)

// mount is a folder that Hugo merges with the others of its kind.
type mount struct {
	kind     mountKind
	dir      string
	target   string // its place in the merged folder; starts and ends with "/"
	language string // empty for any
	files    globs
}

// takes reports whether the mount's filter lets one of its folder's files through.
func (m mount) takes(file string) bool {
	if len(m.files) == 0 {
		return true
	}
	name := tree.Relative(m.dir, file)
	for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if first := m.files.first(dir, "/"+dir); first != nil && first.negated {
			return false
		}
	}
	return m.files.allow(name, "/"+name)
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

// readMounts adds the site's own folders. A kind that the config does not mount has its usual one.
func (r *rules) readMounts() {
	s := r.site
	mounts := r.mountsIn(r.config.Get("module", "mounts"), s.Dir())
	r.layouts = []string{s.Path(r.config.Get("layoutDir"), "layouts")}
	r.addMounts(mounts)
	addUsual := func(kind mountKind, dir, language string) {
		if !slices.ContainsFunc(mounts, func(m mount) bool { return m.kind == kind }) {
			r.mountWhole(kind, path.Join(s.Dir(), dir), language)
		}
	}
	for _, language := range r.languages {
		settings := r.config.Get("languages", language)
		if dir := settings.Get("contentDir").String(); dir != "" {
			addUsual(content, dir, language)
		}
		for _, dir := range staticDirs(settings) {
			addUsual(static, dir, language)
		}
	}
	if s.Declared.Content != "" {
		r.mountWhole(content, s.ContentDir(nil, ""), "")
	} else if r.config.Get("languages", r.languages[0], "contentDir") == nil {
		addUsual(content, cmp.Or(r.config.Get("contentDir").String(), "content"), "")
	}
	if r.config.Get("staticDir") == nil {
		addUsual(static, "static", "")
	}
	for _, dir := range staticDirs(r.config) {
		addUsual(static, dir, "")
	}
	addUsual(assets, cmp.Or(r.config.Get("assetDir").String(), "assets"), "")
	for _, expression := range r.config.Get("ignoreFiles").Strings() {
		if pattern, err := regexp.Compile(expression); err == nil {
			r.ignored = append(r.ignored, pattern)
		}
	}
}

// staticDirs returns the folders in staticDir, and in staticDir0 to staticDir10.
func staticDirs(settings *data.Value) (dirs []string) {
	for key, value := range settings.Fields() {
		if strings.HasPrefix(strings.ToLower(key), "staticdir") {
			dirs = append(dirs, value.Strings()...)
		}
	}
	return dirs
}

// mountsIn reads a list of mounts, whose sources start at a folder.
func (r *rules) mountsIn(list *data.Value, dir string) (mounts []mount) {
	for _, setting := range list.List() {
		kind, target, _ := strings.Cut(setting.Get("target").String(), "/")
		files := slices.Concat(setting.Get("files").Strings(), setting.Get("includeFiles").Strings())
		for _, excluded := range setting.Get("excludeFiles").Strings() {
			files = append(files, negation+excluded)
		}
		m := mount{
			kind:   mountKind(kind),
			dir:    path.Join(dir, setting.Get("source").String()),
			target: site.Folder(target),
			files:  compileGlobs(files),
		}
		for _, language := range r.languagesOf(setting) {
			m.language = language
			mounts = append(mounts, m)
		}
	}
	return mounts
}

func (r *rules) addMounts(mounts []mount) {
	for _, m := range mounts {
		if m.kind != layouts {
			r.mounts = append(r.mounts, m)
		} else if m.target == "/" {
			r.layouts = append(r.layouts, m.dir)
		}
	}
}

// mountWhole mounts a folder at the top of its kind.
func (r *rules) mountWhole(kind mountKind, dir, language string) {
	r.addMounts([]mount{{kind: kind, dir: dir, target: "/", language: language}})
}

// languagesOf returns the languages that a mount or a page's front matter is for. If it
// names none, the result is one empty string.
func (r *rules) languagesOf(setting *data.Value) (languages []string) {
	patterns := setting.Get("sites", "matrix", "languages").Strings()
	if len(patterns) == 0 {
		return []string{strings.ToLower(setting.Get("lang").String())}
	}
	wanted := compileGlobs(patterns)
	for _, language := range r.languages {
		if wanted.allow(language) {
			languages = append(languages, language)
		}
	}
	if len(languages) == 0 {
		return []string{strings.ToLower(patterns[0])}
	}
	return languages
}

// ignores reports whether Hugo passes over a file among the content.
func (r *rules) ignores(m mount, file string) bool {
	if base := path.Base(file); strings.HasPrefix(base, "#") || strings.HasSuffix(base, "~") || !m.takes(file) {
		return true
	}
	for name := file; len(r.ignored) > 0 && name != m.dir && name != path.Dir(name); name = path.Dir(name) {
		// Hugo matches the absolute path, of which only the end is known here.
		matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString("/" + name) }
		if slices.ContainsFunc(r.ignored, matches) {
			return true
		}
	}
	return false
}
