package mkdocs

import (
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
)

var (
	// directive matches "::: package.module", "{! file !}", "{% include ... %}" and the like.
	directive = site.NewSearch(`(?m)^[ \t]*(::: ?[\w.-]+[ \t]*\r?$|\{!|\{%[-+\s]*(?:include|for|call|block)`+
		`|!!swagger|\[OAD\(|<swagger-ui|-+8<-+[ \t]+["']https?:|<!-- material/tags|\[TAGS\])`,
		":::", "{!", "{%", "swagger", "[OAD(", "8<", "material/tags", "[TAGS]")
	// macro matches a line such as "{{ table() }}".
	macro = site.NewSearch(`(?m)^\{\{.*\}\}[ \t]*\r?$`, "{{")
)

// addGaps notes what plugins and hooks may do that the files do not show.
func (r *rules) addGaps() {
	s := r.site
	r.addAnchorGaps()
	if r.plugins.has("autorefs", "mkdocstrings") || r.extensions.has("zensical.extensions.autorefs") {
		s.MayDefineLabels()
	}
	if r.takesWikilinks() {
		s.Gaps = append(s.Gaps, &site.Gap{Of: site.Wikilinks, Reason: "A plugin makes links of wikilinks"})
	}
	absolute := site.Gap{Of: site.URLs, ForName: func(_ *scan.Index, name string) bool { return path.IsAbs(name) }}
	if (needsEnv(r.config.Get("site_url")) || r.hasVersions()) && s.Declared.Base == "" {
		s.PartlyUnderstood("site_url", absolute)
	}
	if r.isSubSite {
		absolute.Reason = string(errLeavesSubSite)
		s.Gaps = append(s.Gaps, &absolute)
	}
	if needsEnv(r.config.Get("docs_dir")) && s.Declared.Content == "" {
		s.NotUnderstood("docs_dir", site.URLs)
	}
	for _, name := range []string{"simple", "projects", "multirepo"} { // They gather pages from elsewhere.
		if r.plugins.has(name) {
			s.NotUnderstood("plugins."+name, site.URLs)
		}
	}
	if r.extensions.has("pymdownx.pathconverter") {
		s.NotUnderstood("markdown_extensions.pymdownx.pathconverter", site.URLs)
	}
	if opener := r.plugins["macros"].Get("j2_variable_start_string").String(); opener != "" {
		hasOpener := func(_ *scan.Index, name string) bool { return strings.Contains(name, opener) }
		s.PartlyUnderstood("plugins.macros.j2_variable_start_string", site.Gap{Of: site.URLs, ForName: hasOpener})
	}
}

// hasVersions reports whether mike or Read the Docs puts a version between the site_url and each page.
func (r *rules) hasVersions() bool {
	lacksVersion := r.site.Base == "/" && strings.Contains(r.setting("site_url").String(), ".readthedocs.")
	return lacksVersion || r.plugins.has("mike") || r.setting("extra", "version", "provider").String() == "mike"
}

func (r *rules) addAnchorGaps() {
	s := r.site
	hasHooks := r.config.Get("hooks") != nil
	runsMacros := hasHooks || r.extensions.has("zensical.extensions.macros") ||
		r.plugins.has("macros", "markdownextradata", "mkdocs-simple-hooks", "table-reader")
	runsFences := r.plugins.has("markdown-exec")
	s.MayAddAnchors(func(page *scan.Index) bool {
		return len(directive.OutsideCode(page)) > 0 ||
			runsMacros && len(macro.OutsideCode(page)) > 0 ||
			runsFences && strings.Contains(page.Text, ` exec="`)
	})
	if hasHooks {
		s.Gaps = append(s.Gaps, &site.Gap{Of: site.Anchors, Reason: site.AddsAnchors, ForName: endsComment})
	}
	if index := r.plugins["tags"].Get("tags_file").String(); index != "" {
		isIndex := func(page, _ string) bool { return page == path.Join(r.docs, index) }
		s.Gaps = append(s.Gaps, &site.Gap{Of: site.Anchors, Reason: site.AddsAnchors, ForFile: isIndex})
	}
	prefixes := r.generatedIDs()
	s.Gaps = append(s.Gaps, &site.Gap{Of: site.Anchors, Reason: site.AddsAnchors,
		ForName: func(_ *scan.Index, anchor string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(anchor, prefix) })
		}})
}

// generatedIDs returns how the ids start that the theme and the extensions make by
// counting, or that stand around every page.
func (r *rules) generatedIDs() (prefixes []string) {
	highlight := r.extensions["pymdownx.highlight"]
	for _, key := range []string{"line_spans", "line_anchors"} {
		if prefix := highlight.Get(key).String(); prefix != "" {
			prefixes = append(prefixes, prefix+"-")
		}
	}
	if highlight.Get("anchor_linenums").Bool(false) {
		prefixes = append(prefixes, "__codelineno-")
	}
	if r.extensions.has("pymdownx.blocks.caption") {
		prefixes = append(prefixes, "__figure-caption_", "__table-caption_")
	}
	if r.extensions["footnotes"].Get("UNIQUE_IDS").Bool(false) {
		prefixes = append(prefixes, "fn:", "fnref")
	}
	if option(r.config.Get("theme"), "name", r.config.Get("theme").String()) == "material" {
		prefixes = append(prefixes, "__consent", "__comments", "__search", "__drawer", "__toc")
	}
	return prefixes
}

// endsComment reports whether an HTML comment of a page ends with an anchor's name.
// A hook may turn <!-- md:setting name --> into the anchor "name" or "+name".
func endsComment(page *scan.Index, anchor string) bool {
	return strings.Contains(page.Text, " "+strings.TrimLeft(anchor, "+")+" -->")
}
