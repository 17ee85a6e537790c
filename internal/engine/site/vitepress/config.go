package vitepress

import (
	"cmp"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
)

func read(s *site.Site) site.Rules {
	config := s.Config(s.Marker)
	if extended := config.Get("extends"); extended.Is(data.Map) {
		config = config.Over(extended)
	}
	cleanURLs := config.Lookup("cleanUrls")
	r := &rules{
		site:      s,
		config:    config,
		src:       s.ContentDir(config.Get("srcDir"), "."),
		excluded:  config.Get("srcExclude").Strings(),
		cleanURLs: cleanURLs.Bool(cleanURLs.HasCode()),
		foreign:   slices.DeleteFunc(config.Get("ignoreDeadLinks").Strings(), isRelative),
		version:   readVersion(s),
	}
	if s.Declared.Content == "" {
		s.Setting(config, "srcDir", site.URLs, site.Includes)
	}
	r.public = path.Join(r.src, cmp.Or(config.Get("vite", "publicDir").String(), "public"))
	if config.Get("vite", "publicDir").HasCode() {
		s.PartlyUnderstood("vite.publicDir", site.Gap{Of: site.URLs, ForName: namesFile})
	}
	if config.Get("buildEnd") != nil { // It usually writes a feed.
		s.PartlyUnderstood("buildEnd", site.Gap{Of: site.URLs, ForName: namesFeed})
	}
	s.Starts = []string{r.src, r.public}
	s.Base = site.BaseOf(config.Get("base").String())
	s.KnowsBase = !config.Lookup("base").HasCode()
	if s.KnowsBase {
		s.Address = config.Get("sitemap", "hostname").String()
	}
	s.Repository = config.Get("themeConfig", "editLink", "pattern").String()
	var complete bool
	if r.rewrites, complete = readRewrites(config.Lookup("rewrites")); !complete {
		s.NotUnderstood("rewrites", site.URLs)
	}
	r.extraExtensions = slices.ContainsFunc(
		[]string{s.Marker, path.Join(s.Dir(), "package.json"), "package.json"},
		func(name string) bool { return s.Mentions(name, "VITE_EXTRA_EXTENSIONS") })
	r.readSyntax(config)
	r.readIDs(config)
	return r
}

func isRelative(link string) bool { return !path.IsAbs(link) }

func namesFile(_ *scan.Index, link string) bool {
	return !slices.Contains([]string{"", ".md", ".html"}, path.Ext(link))
}

func namesFeed(_ *scan.Index, link string) bool {
	return slices.Contains([]string{".atom", ".json", ".rss", ".txt", ".xml"}, path.Ext(link))
}

// readSyntax reads the options of Markdown that bear on links and includes.
func (r *rules) readSyntax(config *data.Value) {
	s := r.site
	markdown := config.Get("markdown")
	if math := markdown.Get("math"); math.Bool(math != nil) || s.Mentions(s.Marker, "katex", "mathjax") {
		s.Profile.Syntax |= scan.Math
	}
	if !markdown.Get("html").Bool(true) {
		s.Profile.Syntax |= scan.NoRawHTML
	}
	if !markdown.Get("emoji").Bool(true) {
		s.Profile.Syntax &^= scan.EmojiCodes
	}
	for _, key := range []string{"include", "snippet"} {
		if !markdown.Get(key).Bool(true) {
			s.NotUnderstood("markdown."+key, site.Includes)
		}
	}
	r.rebases = r.version >= rebasesIncludes && markdown.Get("include", "rebaseRelativeUrls").Bool(true)
	for _, hook := range []string{"config", "preConfig"} {
		if s.CodeMentions(markdown.Get(hook), "link_open", "normalizeLink") {
			s.NotUnderstood("markdown."+hook+" (links)", site.URLs)
		}
		if s.CodeMentions(markdown.Get(hook), "heading_open", "markdown-it-anchor") {
			s.NotUnderstood("markdown."+hook+" (headings)", site.Anchors)
		}
	}
}

// idSettings are the options of Markdown that change the ids of headings in unknown ways.
var idSettings = [][2]string{
	{"anchor", "slugify"}, {"anchor", "slugifyWithState"}, {"anchor", "getTokensText"}, {"anchor", "level"},
	{"anchor", "uniqueSlugStartIndex"}, {"attrs", "disable"}, {"attrs", "leftDelimiter"}, {"attrs", "rightDelimiter"},
}

// readIDs reads which ids a page has, and how a fragment finds them.
func (r *rules) readIDs(config *data.Value) {
	s := r.site
	markdown := config.Get("markdown")
	for _, keys := range idSettings {
		if markdown.Lookup(keys[:]...) != nil || !markdown.Get(keys[0]).Bool(true) {
			s.NotUnderstood("markdown."+keys[0], site.Anchors)
		}
	}
	if markdown.Get("typographer").Bool(false) {
		s.NotUnderstood("markdown.typographer", site.Anchors)
	}
	s.MayAddAnchors(r.hasComponentWithIDs)

	rule := *slug.VitePress
	rule.NumbersFootnotes = true
	hasOwnFootnotes := r.version >= rebasesIncludes && markdown.Get("footnote").Bool(true)
	if hasOwnFootnotes || s.Mentions(s.Marker, "plugin-footnote") {
		rule.Footnotes = []string{"footnote", "footnote-ref"}
	} else if s.Mentions(s.Marker, "it-footnote") {
		rule.Footnotes = []string{"fn", "fnref"}
	}
	s.Profile.Slugs = &rule

	switch {
	case r.version == unknownVersion:
		isNoSlug := func(_ *scan.Index, fragment string) bool { return slug.OfVitePress(fragment) != fragment }
		s.PartlyUnderstood("vitepress in package.json", site.Gap{Of: site.Anchors, ForName: isNoSlug})
	case r.version >= slugsFragments && markdown.Lookup("anchor", "slugify") == nil:
		s.Profile.Anchors.Find = findBySlug
		s.Profile.Anchors.Mistaken = nil
	}
}

// findBySlug finds the id that is the slug of a Markdown link's fragment.
func findBySlug(table *anchor.Table, fragment string, kind scan.LinkKind) (int, bool) {
	if kind != scan.HTMLLink && kind != scan.IncludeLink {
		fragment = slug.OfVitePress(fragment)
	}
	return table.First(fragment, anchor.ByID)
}
