package docusaurus

import (
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
)

const usualFootnotePrefix = "user-content-"

// readMarkdown reads the settings under "markdown", and notes which ids the files do not show.
func (r *rules) readMarkdown() {
	s := r.site
	markdown := r.config.Get("markdown").Under("markdown") // Code that hides other keys seldom sets this one.
	ids := slug.Docusaurus{
		KeepsCase:      s.Setting(markdown, "markdown.anchors.maintainCase", site.Anchors).Bool(false),
		FootnotePrefix: usualFootnotePrefix,
	}
	if prefix := r.config.Get("markdown", "remarkRehypeOptions", "clobberPrefix"); prefix.Is(data.Scalar) {
		ids.FootnotePrefix = prefix.Text
	}
	s.Profile.Slugs = ids.Rule()
	if s.Mentions(s.Marker, "remark-math") {
		s.Profile.Syntax |= scan.Math
	}
	if r.config.Get("markdown", "parseFrontMatter") != nil {
		s.NotUnderstood("markdown.parseFrontMatter", site.URLs)
	}
	if r.config.Get("markdown", "preprocessor") != nil {
		s.NotUnderstood("markdown.preprocessor", site.URLs, site.Anchors)
	}
	s.MayAddAnchors(importsAPITable)
	s.Gaps = append(s.Gaps, &site.Gap{Of: site.Anchors, Reason: site.AddsAnchors, ForName: isInComment})
}

var apiImport = site.NewSearch(`(?m)^import .*(APITable|ApiTable|@theme/Api|Redoc)`, "import ")

// importsAPITable reports whether a page uses a component that gives ids to the rows of a reference.
func importsAPITable(page *scan.Index) bool { return len(apiImport.In(page)) > 0 }

// isInComment reports whether a page has <!-- #id -->, which in plain Markdown can be a heading's id.
func isInComment(page *scan.Index, id string) bool {
	return !page.Has(scan.MDX) && slices.ContainsFunc(page.Comments, func(comment scan.Span) bool {
		return strings.Trim(comment.Of(page.Text), "<!-> ") == "#"+id
	})
}

// noteOptions names the options of a content plugin that only running the config would tell.
func (r *rules) noteOptions(kind contentKind, options *data.Value) {
	s := r.site
	named := options.Under(string(kind))
	keys := []string{"routeBasePath", "id", "numberPrefixParser", "lastVersion", "disableVersioning"}
	if s.Declared.Content == "" || kind != docs {
		keys = append(keys, "path")
	}
	for _, key := range keys {
		s.Setting(named, string(kind)+"."+key, site.URLs)
	}
	versions := options.Get("versions")
	hasComputedPath := func(version *data.Value) bool { return version.Lookup("path").HasCode() }
	if options.Get("numberPrefixParser").IsFunction() {
		s.NotUnderstood("docs.numberPrefixParser", site.URLs)
	}
	if versions.Is(data.Computed) || versions != nil && slices.ContainsFunc(versions.Items, hasComputedPath) {
		s.NotUnderstood("docs.versions", site.URLs)
	}
	for _, key := range []string{
		"remarkPlugins", "rehypePlugins", "beforeDefaultRemarkPlugins", "beforeDefaultRehypePlugins",
	} {
		for _, p := range readPlugins(options.Get(key)) {
			if s.CodeMentions(p.entry, ".url =", ".href =") {
				s.NotUnderstood(string(kind)+"."+key+" (links)", site.URLs)
			}
			if s.CodeMentions(p.entry, ".id =", "'heading'", `"heading"`) {
				s.NotUnderstood(string(kind)+"."+key+" (ids)", site.Anchors)
			}
		}
	}
}

// notePlugin names the ways in which a plugin may make routes that cannot be listed.
func (r *rules) notePlugin(p plugin) {
	s := r.site
	if s.CodeMentions(p.entry, "addRoute") {
		s.NotUnderstood("plugins", site.URLs)
	}
	if !p.makesRedirects() {
		return
	}
	if p.options.Lookup("createRedirects") != nil {
		s.NotUnderstood("createRedirects", site.URLs)
	}
	hasComputedStart := func(redirect *data.Value) bool { return redirect.Lookup("from").HasCode() }
	if slices.ContainsFunc(p.options.Get("redirects").List(), hasComputedStart) {
		s.NotUnderstood("redirects", site.URLs)
	}
	isFollowed := func(extension string) bool { return extension == "html" }
	extensions := slices.DeleteFunc(p.options.Get("fromExtensions").Strings(), isFollowed)
	if len(extensions) > 0 {
		hasOne := func(_ *scan.Index, link string) bool {
			return slices.Contains(extensions, strings.TrimPrefix(path.Ext(link), "."))
		}
		s.PartlyUnderstood("fromExtensions", site.Gap{Of: site.URLs, ForName: hasOne})
	}
}
