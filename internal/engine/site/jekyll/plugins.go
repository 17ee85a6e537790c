package jekyll

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// gems is what the Gemfile and the config say about the programs that build a site.
type gems struct {
	onPages, isVersion4 bool
	// plugins has their names, less "jekyll-".
	plugins  []string
	hasTheme bool
	// locked is the Gemfile and its lock file, which have the versions.
	locked string
}

// pagesPlugins are those that GitHub Pages always loads, as far as they bear on links.
var pagesPlugins = []string{"relative-links", "optional-front-matter", "readme-index", "default-layout", "paginate"}

var (
	rubyComment  = memo.Regexp(`(?m)(?:^|\s)#.*`)
	pagesGem     = memo.Regexp(`gem\W+github-pages["']`)
	olderJekyll  = memo.Regexp(`(?m)^    jekyll \([123]\.|gem\W+jekyll["'], *["'][~>= ]*?(?:~>|=|) *[123]\.`)
	pluginsGroup = memo.Regexp(`(?ms)^\s*group\b[^\n]*jekyll_plugins.*?^\s*end\b|^[^\n]*jekyll_plugins[^\n]*`)
	gemName      = memo.Regexp(`gem\W+([\w-]+)`)
)

func readGems(s *site.Site, config *data.Value) gems {
	gemfile, lock := findGemfile(s)
	g := gems{onPages: gemfile == "" || pagesGem().MatchString(gemfile), locked: gemfile + lock}
	g.isVersion4 = !g.onPages && !olderJekyll().MatchString(cmp.Or(lock, gemfile))
	g.hasTheme = cmp.Or(config.Get("theme").String(), config.Get("remote_theme").String()) != ""
	names := slices.Concat(config.Get("plugins").Strings(), config.Get("gems").Strings())
	for _, group := range pluginsGroup().FindAllString(gemfile, -1) {
		for _, match := range gemName().FindAllStringSubmatch(group, -1) {
			names = append(names, match[1])
		}
	}
	if g.onPages {
		names = append(names, pagesPlugins...)
	}
	for _, name := range names {
		g.plugins = append(g.plugins, strings.TrimPrefix(strings.ReplaceAll(name, "_", "-"), "jekyll-"))
	}
	return g
}

// findGemfile returns the text of the site's Gemfile, less comments, and of its lock file.
// One in a folder above the site counts only if it names Jekyll.
func findGemfile(s *site.Site) (gemfile, lock string) {
	for dir := s.Dir(); ; dir = path.Dir(dir) {
		gemfile, _ = s.Text(path.Join(dir, "Gemfile"))
		gemfile = rubyComment().ReplaceAllString(gemfile, "")
		isThemes := dir == s.Dir() && site.ContainsAny(gemfile, "gemspec", "just-the-docs")
		if isThemes || site.ContainsAny(gemfile, "jekyll", "github-pages") {
			lock, _ = s.Text(path.Join(dir, "Gemfile.lock"))
			return gemfile, lock
		}
		if dir == path.Dir(dir) {
			return "", ""
		}
	}
}

// uses reports whether a plugin is loaded, and not turned off by its own setting.
func (r *rules) uses(plugin string) bool {
	return slices.Contains(r.plugins, plugin) && r.option(plugin, "enabled").Bool(true)
}

// option returns a setting of a plugin whose settings stand under its own name.
func (r *rules) option(plugin, key string) *data.Value {
	return r.config.Get(strings.ReplaceAll(plugin, "-", "_"), key)
}

// pluginAspects has words in the names of plugins whose effect cannot be told, by what it bears on.
var pluginAspects = []struct {
	words  []string
	aspect site.Aspect
}{
	{[]string{
		"datapage", "pagemaster", "page-gen", "category", "categories", "tagging", "tags", "postfiles", "permalink",
		"asciidoc", "textile", "jupyter", "-rst", "languages", "language-plugin", "i18n", "localization",
	}, site.URLs},
	{[]string{"pandoc", "spaceship", "heading-id", "anchor"}, site.Anchors},
	{[]string{"wikilinks", "wikirefs", "obsidian"}, site.Wikilinks},
}

var (
	// addsPages matches Ruby that gives a site more pages or files, or changes their URLs.
	addsPages = memo.Regexp(`(?:pages|docs|static_files) *(?:<<|\.push|\.concat|\+=)|` +
		`permalink["']\] *(?:\|\|)?=[^=]|def (?:url|permalink)\b`)
	// rewritesText matches Ruby that converts pages, or changes their text.
	rewritesText = memo.Regexp(`< *(?:Jekyll::)?Converter|Converters::Markdown::|Kramdown::|` +
		`:(?:pre_render|post_convert|post_render)|\.(?:content|output)(?: *=[^=]|\.g?sub!)`)
	mentionsIDs   = memo.Regexp(`(?i)\bid\b|anchor|heading|header|\{: *#|kramdown|pandoc|redcarpet`)
	mentionsLinks = memo.Regexp(`\bhref\b|\]\\?\(`)
)

// readPlugins notes what the site's plugins may do that only a build could tell.
func (r *rules) readPlugins() {
	for _, plugin := range r.plugins {
		for _, row := range pluginAspects {
			if site.ContainsAny(plugin, row.words...) {
				r.site.NotUnderstood("plugins: "+plugin, row.aspect)
			}
		}
	}
	if r.onPages && r.locked == "" {
		return // GitHub runs none of the site's own. With a Gemfile, the site may be built elsewhere.
	}
	dir := r.folder("plugins_dir", "_plugins")
	names, _ := r.site.Files.Below(context.Background(), dir)
	for _, name := range names {
		if path.Ext(name) == ".rb" {
			r.readOwnPlugin(name)
		}
	}
}

// readOwnPlugin guesses from a plugin's code what it bears on.
func (r *rules) readOwnPlugin(name string) {
	code, _ := r.site.Text(name)
	setting := tree.Relative(r.src, name)
	var aspects []site.Aspect
	rewrites := rewritesText().MatchString(code)
	if addsPages().MatchString(code) || rewrites && mentionsLinks().MatchString(code) {
		aspects = append(aspects, site.URLs)
	}
	if rewrites && mentionsIDs().MatchString(code) {
		aspects = append(aspects, site.Anchors)
	}
	if aspects != nil {
		r.site.NotUnderstood(setting, aspects...)
	}
	if site.ContainsAny(code, "File.write", "FileUtils.cp") {
		r.site.PartlyUnderstood(setting, site.Gap{Of: site.URLs, ForName: isNoPage})
	}
}

func isNoPage(_ *scan.Index, name string) bool {
	return path.Ext(name) != "" && path.Ext(name) != ".html"
}

// addGenerated adds the URLs that common plugins make.
func (r *rules) addGenerated(table *site.Table) {
	// below takes a permalink, and adds all that starts as it does.
	below := func(what, permalink string) {
		prefix, _, _ := strings.Cut(permalink, ":")
		table.AddGeneratedBelow(what, "/"+strings.TrimPrefix(prefix, "/"))
	}
	if r.uses("feed") || r.hasTheme { // Most themes load the plugins for a feed and a sitemap.
		table.AddGenerated("a feed", path.Join("/", cmp.Or(r.option("feed", "path").String(), "feed.xml")))
		if r.config.Get("feed") != nil {
			below("a feed", "/feed/")
		}
	}
	if r.uses("sitemap") || r.hasTheme {
		table.AddGenerated("a file of the sitemap", "/sitemap.xml", "/robots.txt")
	}
	if r.uses("redirect-from") {
		table.AddGenerated("the list of redirects", "/redirects.json")
	}
	if r.config.Get("paginate") != nil {
		below("a page of the list of posts", cmp.Or(r.config.Get("paginate_path").String(), "/page"))
	}
	if archives := r.config.Get("jekyll-archives"); archives != nil {
		for _, kind := range []string{"tag", "category"} {
			below("an archive", cmp.Or(archives.Get("permalinks", kind).String(), "/"+kind+"/"))
		}
	}
	for _, kind := range []string{"tag", "category", "collection"} {
		if autopages := r.config.Get("autopages"); autopages.Get("enabled").Bool(false) {
			plural := strings.Replace(kind, "y", "ie", 1) + "s"
			below("an automatic page", cmp.Or(autopages.Get(plural, "permalink").String(), "/"+kind+"/"))
		}
	}
	for _, language := range r.config.Get("languages").Strings() {
		if r.uses("polyglot") && language != r.config.Get("default_lang").String() {
			below("a translation", site.Folder(language))
		}
	}
	for _, kept := range r.config.Get("keep_files").Strings() {
		below("put there before the build", kept)
	}
}

// listPage matches the end of the URL of a further page of a list, or of an archive by date.
var listPage = memo.Regexp(`(?:^|/)(?:page/?\d+|\d{4}(?:/\d\d){0,2})(?:/|/index\.html)?$`)

// mayBeMade returns a [flavor.Unknowable] if a theme or a plugin may put something at an address
// for which there is no source. Otherwise it returns nil.
func (r *rules) mayBeMade(address string) error {
	makesLists := r.uses("paginate-v2") || r.config.Get("jekyll-archives") != nil
	isAsset := slices.Contains([]string{".css", ".js"}, path.Ext(address)) && strings.Contains(address, "assets/")
	switch {
	case makesLists && listPage().MatchString(address):
		return site.Route{NoSource: "a page of a list of posts"}.Unknowable()
	case isAsset && (r.hasTheme || r.onPages || r.uses("assets")):
		return site.Route{NoSource: "a file of the theme"}.Unknowable()
	}
	return nil
}
