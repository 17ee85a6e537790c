package mkdocs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// includeMarkdown is the plugin that reads {% include-markdown "a.md" %}.
const includeMarkdown = "include-markdown"

// addOns has the enabled extensions or plugins of a site, each with its options.
type addOns map[string]*data.Value

// readAddOns reads a list of names and one-key maps, or else one map.
func readAddOns(setting *data.Value) addOns {
	enabled := addOns{}
	add := func(name string, options *data.Value) {
		if options.Get("enabled").Bool(true) {
			enabled[strings.TrimPrefix(strings.TrimPrefix(name, "markdown.extensions."), "material/")] = options
		}
	}
	for _, item := range setting.List() {
		add(item.String(), nil)
		for name, options := range item.Fields() {
			add(name, options)
		}
	}
	return enabled
}

// has reports whether any of the names is enabled.
func (a addOns) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, ok := a[name]
		return ok
	})
}

// takesWikilinks reports whether an add-on makes links of [[wikilinks]].
func (r *rules) takesWikilinks() bool {
	return r.plugins.has("roamlinks", "ezlinks", "obsidian-bridge", "obsidian", "pub-obsidian", "wikilinks") ||
		r.extensions.has("wikilinks")
}

// findsByName reports whether an add-on finds a page by its file's name alone.
func (r *rules) findsByName() bool { return r.takesWikilinks() || r.plugins.has("autolinks") }

// generatesFolders reports whether a plugin adds whole folders of pages.
func (r *rules) generatesFolders() bool {
	return r.plugins.has(
		"gen-files", "api-autonav", "autoapi", "mkapi", "monorepo", "multirepo", "gallery", "mkdoxy", "typedoc")
}

// scripts returns the files of the site's own code that runs in a build.
func (r *rules) scripts() (names []string) {
	for _, name := range append(r.plugins["gen-files"].Get("scripts").Strings(), r.config.Get("hooks").Strings()...) {
		names = append(names, path.Join(r.site.Dir(), name))
	}
	return names
}

// generates reports whether a file is the report of the coverage plugin, or one
// that a script of the build names in quotes.
func (r *rules) generates(name string) bool {
	inDocs := tree.Relative(r.docs, name)
	coverage, ok := r.plugins["coverage"]
	if ok && site.TrimExt(inDocs) == cmp.Or(coverage.Get("page_path").String(), "coverage") {
		return true
	}
	return slices.ContainsFunc(r.scripts(), func(script string) bool {
		return r.site.Mentions(script, `"`+inDocs+`"`, "'"+inDocs+"'")
	})
}

var (
	// directive matches "::: package.module", "{! file !}", "{% include ... %}" and the like.
	directive = site.Pattern(`(?m)^[ \t]*(::: ?[\w.-]+[ \t]*\r?$|\{!|\{%[-+\s]*(?:include|for|call|block)` +
		`|!!swagger|\[OAD\(|<swagger-ui)`)
	// macro matches a line such as "{{ table() }}".
	macro = site.Pattern(`(?m)^\{\{.*\}\}[ \t]*\r?$`)
)

// addGaps notes what plugins and hooks may do that the files do not show.
func (r *rules) addGaps() {
	s := r.site
	hasHooks := r.config.Get("hooks") != nil
	runsMacros := hasHooks || r.plugins.has("macros", "markdownextradata", "mkdocs-simple-hooks")
	s.MayAddAnchors(func(page *scan.Index) bool {
		return len(site.FindOutsideCode(page, directive())) > 0 ||
			runsMacros && len(site.FindOutsideCode(page, macro())) > 0
	})
	if hasHooks {
		s.Gaps = append(s.Gaps, &site.Gap{Of: site.Anchors, Reason: site.AddsAnchors, ForName: endsComment})
	}
	if r.plugins.has("autorefs", "mkdocstrings") {
		s.MayDefineLabels()
	}
	if r.takesWikilinks() {
		s.Gaps = append(s.Gaps, &site.Gap{Of: site.Wikilinks, Reason: "A plugin makes links of wikilinks"})
	}
}

// endsComment reports whether an HTML comment of a page ends with an anchor's name.
// A hook may turn <!-- md:setting name --> into the anchor "name" or "+name".
func endsComment(page *scan.Index, anchor string) bool {
	return strings.Contains(page.Text, " "+strings.TrimLeft(anchor, "+")+" -->")
}
