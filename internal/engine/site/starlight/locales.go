package starlight

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
)

// locales are the languages of a site. Each is a folder of the pages and a prefix of URLs.
type locales struct {
	// others are those in which a missing page falls back on the default locale's.
	others []string
	// fallback is the default locale's prefix: "/en", or "" for the root locale.
	fallback string
	// computed is set if the list may lack some.
	computed bool
}

// readLocales reads Starlight's own setting, or else Astro's.
func readLocales(s *site.Site, config, options *data.Value) (l locales) {
	var names []string
	setting := options.Lookup("locales")
	for name := range setting.Fields() {
		names = append(names, name)
	}
	defaultLocale := options.Get("defaultLocale").String()
	hasPrefix := setting.Get("root") == nil && defaultLocale != "root"
	if i18n := config.Get("i18n"); i18n != nil {
		setting = i18n.Lookup("locales")
		for _, locale := range setting.List() {
			names = append(names, cmp.Or(locale.Get("path"), locale).String())
		}
		defaultLocale = i18n.Get("defaultLocale").String()
		hasPrefix = i18n.Get("routing", "prefixDefaultLocale").Bool(false)
	}
	if hasPrefix && defaultLocale != "" {
		l.fallback = "/" + defaultLocale
	}
	l.others = slices.DeleteFunc(names, func(name string) bool { return name == "root" || name == defaultLocale })
	if l.computed = setting.HasCode(); l.computed {
		s.NotUnderstood("locales")
	}
	return l
}

var languageTag = memo.Regexp(`^[a-z]{2,3}(?:-\w+)?$`)

// cut splits a URL into the prefix of a locale that falls back, and the rest.
func (l locales) cut(url string) (prefix, rest string, ok bool) {
	name, _, _ := strings.Cut(strings.TrimPrefix(url, "/"), "/")
	name = strings.TrimSuffix(name, ".html")
	ok = slices.Contains(l.others, name) || l.computed && languageTag().MatchString(name)
	return "/" + name, strings.TrimPrefix(url, "/"+name), ok
}
