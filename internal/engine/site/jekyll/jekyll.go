// Package jekyll reads the sites of Jekyll and of GitHub Pages.
//
// A file with front matter is a page: a/b.md is served at /a/b.html, unless a permalink
// says otherwise. Posts and the other documents of collections lie in folders whose names
// start with "_". All else is copied. A link is a URL, which Liquid may complete.
//
// GitHub Pages is Jekyll 3 with plugins that are always on. They render Markdown that has
// no front matter, make a README its folder's page, and turn a link to a file into its URL.
package jekyll

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Generator is Jekyll. A site is marked by _config.yml.
var Generator = &site.Generator{
	Profile:      site.NewProfile(scan.JekyllSyntax, slug.Kramdown{}.Rule()),
	Marker:       marker,
	IsIncidental: onlyNamesATheme,
	Read:         read,
}

type rules struct {
	site   *site.Site
	config *data.Value
	gems
	// src holds the whole site, and the other three are folders in it. All start at the root.
	src, collections, includes, layouts string

	include, exclude patterns
	defaults         []defaultSet
	// markdown lists the extensions that are rendered as Markdown, without their dots.
	markdown []string
	// remote is the list for [scan.Dialect.Remote].
	remote string
	// zone returns the site's time zone, or nil if that is not known.
	zone          func() *time.Location
	relativeLinks relativeLinks

	frontMatters memo.Map[string, *data.Value] // by file
	// posts has the published posts by each name that post_url takes. Publish fills it.
	posts map[string]string
}

func read(s *site.Site) site.Rules {
	config := s.Config(s.Marker)
	r := &rules{site: s, config: config, gems: readGems(s, config)}
	r.src = s.ContentDir(config.Get("source"), ".")
	r.collections = r.folder("collections_dir", ".")
	r.includes = r.folder("includes_dir", "_includes")
	r.layouts = r.folder("layouts_dir", "_layouts")
	s.Starts = []string{r.src, r.collections, r.includes}
	r.zone = sync.OnceValue(func() *time.Location { return loadZone(config.Get("timezone").String()) })
	r.remote = r.remoteVariables()
	r.readBase()
	r.readFilters()
	r.readDefaults()
	r.readMarkdown()
	r.readRelativeLinks()
	r.readPlugins()
	r.readAnchorGaps()
	return r
}

// folder returns the path from the root of a folder that a setting names from the source.
func (r *rules) folder(setting, fallback string) string {
	return path.Join(r.src, cmp.Or(r.config.Get(setting).String(), fallback))
}

// readBase takes the base from the config. A site with its own domain needs none. Any other
// may be given one when it is deployed.
func (r *rules) readBase() {
	base := r.config.Get("baseurl")
	r.site.Base = site.BaseOf(base.String())
	r.site.KnowsBase = base.String() != "" || r.site.Files.Has(r.src, "CNAME")
	// On github.io, a project's site is given its base when it is deployed.
	if url := r.config.Get("url").String(); r.site.KnowsBase || !strings.Contains(url, ".github.io") {
		r.site.Address = url
	}
	if domain, err := r.site.Text(path.Join(r.src, "CNAME")); err == nil && r.site.Address == "" {
		r.site.Address = "https://" + strings.TrimSpace(domain)
	}
	r.site.Repository = "https://github.com/" + r.config.Get("repository").String()
}

// readMarkdown sets the syntax and the slugs of the parser that the config names.
func (r *rules) readMarkdown() {
	extensions := cmp.Or(r.config.Get("markdown_ext").String(), "markdown,mkdown,mkdn,mkd,md")
	r.markdown = strings.Split(strings.ToLower(strings.ReplaceAll(extensions, " ", "")), ",")

	profile := &r.site.Profile
	parser := strings.ToLower(cmp.Or(r.config.Get("markdown").String(), "kramdown"))
	isGitHubs := parser == "gfm" || parser == "commonmarkghpages"
	if isGitHubs || parser != "kramdown" && !r.onPages { // Pages uses kramdown in place of any other.
		profile.Syntax &^= scan.KramdownSyntax
		profile.Slugs = slug.GitHub
		if !isGitHubs {
			r.site.NotUnderstood("markdown", site.Anchors)
		}
		return
	}
	options := r.config.Get("kramdown")
	profile.Slugs = slug.Kramdown{
		Native:         strings.EqualFold(options.Get("input").String(), "kramdown"),
		OnlyExplicit:   !options.Get("auto_ids").Bool(true),
		Prefix:         options.Get("auto_id_prefix").String(),
		FootnotePrefix: options.Get("footnote_prefix").String(),
	}.Rule()
	if slices.Contains(options.Get("gfm_quirks").Strings(), "no_auto_typographic") {
		profile.Syntax &^= scan.SmartDashes
	}
	if options.Get("transliterated_header_ids").Bool(false) {
		r.site.NotUnderstood("kramdown.transliterated_header_ids", site.Anchors)
	}
}

func (r *rules) Dialect(file *tree.File) scan.Dialect {
	dialect := scan.Dialect{Syntax: r.site.Profile.Syntax, Remote: r.remote}
	f := r.classify(file.Path)
	f.front = r.site.FrontMatterOf(file, pageKeys)
	if r.isVersion4 && !r.setting(f, "render_with_liquid").Bool(true) {
		dialect.Syntax &^= scan.Liquid
	}
	if r.parsesBlockHTML(file.Text) {
		dialect.Syntax |= scan.LinksInRawHTML
	}
	return dialect
}

// parsesBlockHTML reports whether kramdown reads the Markdown in every HTML element of a text.
func (r *rules) parsesBlockHTML(text string) bool {
	return r.config.Get("kramdown", "parse_block_html").Bool(false) || strings.Contains(text, `parse_block_html="true"`)
}
