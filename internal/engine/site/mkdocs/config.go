package mkdocs

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

func read(s *site.Site) site.Rules {
	config, files := readInherited(s)
	if path.Ext(s.Marker) == ".toml" {
		config = fromZensical(cmp.Or(config.Get("project"), config))
	}
	r := &rules{site: s, config: config}
	s.Base = site.BaseOf(r.setting("site_url").String())
	r.readAddOns()
	s.KnowsBase = r.setting("site_url").String() != "" && !r.hasVersions()
	if s.KnowsBase {
		s.Address = r.setting("site_url").String()
	}
	s.Repository = r.setting("repo_url").String()
	r.readLayout(files)
	r.readURLStyle()
	r.readExclusions()
	r.readBlogs()
	r.readSnippets()
	r.addGaps()
	for _, script := range r.scripts() {
		s.DependOn(script)
	}
	s.Profile.Syntax = r.syntax()
	s.Profile.Slugs = r.slugs(s.Profile.Syntax).Rule()
	return r
}

// readInherited returns the config, laid over those that it names with INHERIT, and
// the files of them all.
func readInherited(s *site.Site) (config *data.Value, files []string) {
	const maxConfigs = 8
	for name := s.Marker; name != "" && len(files) < maxConfigs; {
		own := namedConfig{name, s.Config(name)}
		config = config.Over(own.Value)
		files = append(files, name)
		name = own.parent()
	}
	return config, files
}

// zensicalExtensions are those that Zensical turns on if its config names none.
var zensicalExtensions = []string{
	"admonition", "extra", "pymdownx.arithmatex", "pymdownx.details", "pymdownx.emoji", "pymdownx.smartsymbols",
	"pymdownx.tabbed",
}

// fromZensical turns the settings of zensical.toml, which may stand in a "project" table, into
// a config of MkDocs. In TOML, an extension's name such as pymdownx.tabbed is a path of nested keys.
func fromZensical(project *data.Value) *data.Value {
	given := project.Get("markdown_extensions")
	if given.Is(data.List) {
		return project
	}
	extensions := &data.Value{Kind: data.List}
	add := func(prefix string, table *data.Value) {
		for name, options := range table.Fields() {
			extensions.Items = append(extensions.Items, options.Under(prefix+name))
		}
	}
	add("", given)
	add("pymdownx.", given.Get("pymdownx"))
	add("pymdownx.blocks.", given.Get("pymdownx", "blocks"))
	add("zensical.extensions.", given.Get("zensical", "extensions"))
	if given == nil {
		for _, name := range zensicalExtensions {
			extensions.Items = append(extensions.Items, &data.Value{Kind: data.Scalar, Text: name})
		}
	}
	return extensions.Under("markdown_extensions").Over(project)
}

// withoutEnv returns a setting as it is when no environment variable is set: the
// default of "!ENV [NAME, default]", and nil for "!ENV NAME".
func withoutEnv(setting *data.Value) *data.Value {
	switch {
	case setting == nil || setting.Tag != "!ENV":
		return setting
	case len(setting.Items) > 1:
		return setting.Items[len(setting.Items)-1]
	}
	return nil
}

// setting returns the value at some keys of the config, with no environment variable set.
func (r *rules) setting(keys ...string) *data.Value { return withoutEnv(r.config.Get(keys...)) }

// needsEnv reports whether only an environment variable gives a setting its value.
func needsEnv(setting *data.Value) bool { return setting != nil && withoutEnv(setting) == nil }

// readURLStyle finds out whether a/b.md is served at /a/b/ or at /a/b.html.
func (r *rules) readURLStyle() {
	const key = "use_directory_urls"
	offline, ok := r.plugins["offline"]
	isOffline := ok && withoutEnv(offline.Get("enabled")).Bool(true)
	r.directoryURLs = r.setting(key).Bool(true) && !isOffline
	if needsEnv(r.config.Get(key)) {
		r.site.NotUnderstood(key, site.URLs)
	}
}

// readExclusions gathers the patterns of the files that are not published.
func (r *rules) readExclusions() {
	patterns := []string{
		".*", "/templates/", // MkDocs always leaves these out.
		r.setting("exclude_docs").String(),
		r.setting("draft_docs").String(),
	}
	r.excluded = gitignore.New("")
	r.excluded.AddPatterns([]byte(strings.Join(patterns, "\n")), "")

	plugin := r.plugins["exclude"]
	expressions := plugin.Get("regex").Strings()
	// In the plugin's globs a "*" matches a "/" too.
	wildcards := strings.NewReplacer(`\*`, ".*", `\?`, ".", `\[!`, "[^", `\[`, "[", `\]`, "]")
	for _, glob := range plugin.Get("glob").Strings() {
		expressions = append(expressions, wildcards.Replace(regexp.QuoteMeta(glob))+"$")
	}
	for _, expression := range expressions {
		if pattern, err := regexp.Compile("^(?:" + expression + ")"); err == nil {
			r.excludedByPlugin = append(r.excludedByPlugin, pattern)
		} else {
			r.site.NotUnderstood("plugins.exclude") // The files then count as published.
		}
	}
}

// option returns the text of an add-on's option, or else a fallback.
func option(options *data.Value, key, fallback string) string {
	return cmp.Or(withoutEnv(options.Get(key)).String(), fallback)
}
