package hugo

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

func read(s *site.Site) site.Rules {
	r := &rules{site: s, config: readConfigs(s)}
	r.languages = readLanguages(r.config)
	r.addsBase = r.config.Get("canonifyURLs").Bool(false) || r.config.Get("relativeURLs").Bool(false)
	r.readMounts()
	r.readThemes()
	for _, m := range r.mounts {
		s.Starts = append(s.Starts, m.dir)
	}
	for _, dir := range r.layouts {
		s.DependOn(dir) // A shortcode's template may be Markdown.
	}
	r.readDates()
	r.permalinks = map[string][]permalink{}
	r.cascades = map[string][]cascade{}
	for _, language := range r.languages {
		r.permalinks[language] = readPermalinks(r.setting(language, "permalinks"))
		r.cascades[language] = readCascades(r.setting(language, "cascade"))
		r.isMultihost = r.isMultihost || len(r.languages) > 1 && r.config.Get("languages", language, "baseURL") != nil
	}
	r.readMarkup()
	address := r.setting(r.languages[0], "baseURL").String()
	s.Base = site.BaseOf(address)
	s.KnowsBase = strings.Contains(address, "//")
	if !r.isMultihost {
		s.Address = address
	}
	s.Repository = r.config.Get("params", "github_repo").String()
	r.noteUnread()
	return r
}

// setting returns a setting that a language may have its own value for.
func (r *rules) setting(language, key string) *data.Value {
	return r.config.Get("languages", language, key).Over(r.config.Get(key))
}

// noteUnread names the settings that change URLs or ids in ways that these rules do not follow.
func (r *rules) noteUnread() {
	for _, key := range []string{
		"versions", "roles", "contentTypes", "outputFormats.html.baseName", "outputFormats.html.path",
		"outputFormats.html.ugly", "outputFormats.html.noUgly",
	} {
		if r.config.Get(strings.Split(key, ".")...) != nil {
			r.site.NotUnderstood(key, site.URLs)
		}
	}
	if format := r.config.Get("defaultOutputFormat"); format != nil && !strings.EqualFold(format.String(), "html") {
		r.site.NotUnderstood("defaultOutputFormat", site.URLs)
	}
	for language, settings := range r.config.Get("languages").Fields() {
		for _, key := range []string{"disablePathToLower", "removePathAccents", "frontmatter"} {
			if settings.Get(key) != nil {
				r.site.NotUnderstood("languages."+language+"."+key, site.URLs)
			}
		}
		if settings.Get("markup", "goldmark") != nil {
			r.site.NotUnderstood("languages."+language+".markup", site.Anchors)
		}
	}
}

// keysWithFiles are the settings that matter here and may have a file of their own.
var keysWithFiles = []string{
	"cascade", "contenttypes", "frontmatter", "languages", "markup", "mediatypes", "module", "outputformats",
	"outputs", "pagination", "permalinks", "roles", "sitemap", "taxonomies", "uglyurls", "versions",
}

// readConfigs merges the config in the site's folder with those in config/_default and
// config/production. There, a file such as markup.toml has the settings of one key, and
// languages.fr.toml or permalinks.fr.toml those of one language.
func readConfigs(s *site.Site) (config *data.Value) {
	if path.Dir(s.Marker) == s.Dir() {
		config = s.Config(s.Marker)
	}
	for _, file := range configFiles(s) {
		isWhole := file.key == "hugo" || file.key == "config" || file.key == "languages" && file.language != ""
		if !isWhole && !slices.Contains(keysWithFiles, file.key) {
			continue
		}
		value := s.Config(file.name)
		if !isWhole {
			value = cmp.Or(value.Get(file.key), value).Under(file.key) // The file may repeat its key.
		}
		if file.language != "" {
			value = value.Under(file.language).Under("languages")
		}
		config = value.Over(config)
	}
	return config
}

// configFile is a file below the folder "config", such as menus.fr.toml. Its key and
// its language, which may be empty, are in lower case.
type configFile struct {
	name, key, language string
}

// configFiles returns those of the environments that count. Later ones win.
func configFiles(s *site.Site) (files []configFile) {
	for _, environment := range []string{"_default", production} {
		dir := path.Join(s.Dir(), "config", environment)
		for base := range s.Files.Children(dir) {
			if stem := site.TrimExt(base); slices.Contains(inEachFormat(stem), base) {
				key, language, _ := strings.Cut(strings.ToLower(stem), ".")
				files = append(files, configFile{path.Join(dir, base), key, language})
			}
		}
	}
	return files
}

// production is the environment whose build is judged.
const production = "production"

// readLanguages returns the languages, the default one first. If the config names no
// default, that is English if the site has it, and else the one of least weight.
func readLanguages(config *data.Value) (languages []string) {
	for name, settings := range config.Get("languages").Fields() {
		if name = strings.ToLower(name); !settings.Is(data.Scalar) && !slices.Contains(languages, name) {
			languages = append(languages, name)
		}
	}
	weight := func(language string) int {
		n, _ := strconv.Atoi(config.Get("languages", language, "weight").String())
		return cmp.Or(n, 1<<30)
	}
	first := strings.ToLower(config.Get("defaultContentLanguage").String())
	if first == "" && len(languages) > 0 && !slices.Contains(languages, "en") {
		slices.Sort(languages)
		first = slices.MinFunc(languages, func(a, b string) int { return weight(a) - weight(b) })
	}
	first = cmp.Or(first, "en")
	return append([]string{first}, slices.DeleteFunc(languages, func(name string) bool { return name == first })...)
}

// builds reports whether a language is not disabled.
func (r *rules) builds(language string) bool {
	return !hasFolded(r.config.Get("disableLanguages").Strings(), language) &&
		!r.config.Get("languages", language, "disabled").Bool(false)
}

// renders reports whether a kind of page or file, as disableKinds names it, is built.
func (r *rules) renders(language, kind string) bool {
	return r.builds(language) && !hasFolded(r.setting(language, "disableKinds").Strings(), kind)
}

func hasFolded(words []string, word string) bool {
	return slices.ContainsFunc(words, func(other string) bool { return strings.EqualFold(other, word) })
}
