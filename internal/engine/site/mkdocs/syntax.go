package mkdocs

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

const extraSyntax = scan.Attributes | scan.DefinitionLists | scan.MarkdownInHTML

// extensionSyntax has the syntax that each extension turns on.
var extensionSyntax = map[string]scan.Syntax{
	"admonition":            scan.Admonitions,
	"attr_list":             scan.Attributes,
	"def_list":              scan.DefinitionLists,
	"extra":                 extraSyntax,
	"md_in_html":            scan.MarkdownInHTML,
	"mdx_math":              scan.Math,
	"smarty":                scan.SmartDashes,
	"pymdownx.arithmatex":   scan.Math,
	"pymdownx.details":      scan.Details,
	"pymdownx.emoji":        scan.EmojiCodes,
	"pymdownx.extra":        extraSyntax,
	"pymdownx.smartsymbols": scan.SmartSymbols,
	"pymdownx.snippets":     scan.Snippets,
	"pymdownx.tabbed":       scan.Tabs,
}

func (r *rules) syntax() scan.Syntax {
	syntax := scan.BareMkDocsSyntax
	if r.isSubSite && len(r.extensions) == 0 {
		syntax = scan.MkDocsSyntax // The extensions are those of a site that was not found.
	}
	for name := range r.extensions {
		syntax |= extensionSyntax[name]
		if strings.HasPrefix(name, "pymdownx.blocks.") {
			syntax |= scan.Containers
		}
	}
	if r.extensions.has("pymdownx.saneheaders") {
		syntax &^= scan.TightHeadings
	}
	if r.includeTags != "" {
		syntax |= scan.TagIncludes
	}
	return syntax
}

func (r *rules) Dialect(file *tree.File) scan.Dialect {
	dialect := scan.Dialect{Syntax: r.site.Profile.Syntax, Including: r.includeTags}
	if r.dedentsSnippets() && !source.MayBePage(file.Path) {
		dialect.Syntax |= scan.Dedented
	}
	return dialect
}

// slugs returns how the site makes the ids of headings, tabs and footnotes.
func (r *rules) slugs(syntax scan.Syntax) slug.MkDocs {
	toc := r.extensions["toc"]
	tabs := r.extensions["pymdownx.blocks.tab"].Over(r.extensions["pymdownx.tabbed"])
	rule := slug.MkDocs{
		Separator:         separator(toc.Get("separator")),
		Attributes:        syntax.Has(scan.Attributes),
		TabsUnderHeadings: tabs.Get("combine_header_slug").Bool(false),
		TabSeparator:      separator(tabs.Get("separator")),
		FootnoteSeparator: r.extensions["footnotes"].Get("SEPARATOR").String(),
	}
	var known bool
	if setting := toc.Get("slugify"); setting != nil {
		if rule.Headings, known = slugFunction(setting); !known {
			r.site.NotUnderstood("markdown_extensions.toc.slugify", site.Anchors)
		}
	}
	if setting := tabs.Get("slugify"); !setting.Is(data.Null) {
		rule.Tabs = new(slug.Python)
		if *rule.Tabs, known = slugFunction(setting); !known {
			r.site.PartlyUnderstood("markdown_extensions.pymdownx.tabbed.slugify",
				site.Gap{Of: site.Anchors, OnPage: hasTabs})
		}
	}
	return rule
}

func hasTabs(page *scan.Index) bool {
	return slices.ContainsFunc(page.Extras, func(a scan.Anchor) bool { return a.Kind == scan.TabAnchor })
}

// separator reads the text between the words of a slug, which may be empty.
func separator(setting *data.Value) string {
	if setting = withoutEnv(setting); setting.Is(data.Scalar) {
		return setting.Text
	}
	return "-"
}

// slugFunctions has the functions that are known, less "_encoded": a browser finds a
// percent-encoded id by the same fragments as a plain one.
var slugFunctions = map[string]slug.Python{
	"markdown.extensions.toc.slugify":         {},
	"markdown.extensions.toc.slugify_unicode": {Unicode: true},
	"pymdownx.slugs.slugify":                  {Pymdownx: true},
	"pymdownx.slugs.uslugify":                 {Pymdownx: true, Case: "lower"},
	"pymdownx.slugs.uslugify_cased":           {Pymdownx: true},
	"pymdownx.slugs.gfm":                      {Pymdownx: true, Case: "lower-ascii"},
}

var normalForms = map[string]norm.Form{"NFD": norm.NFD, "NFKC": norm.NFKC, "NFKD": norm.NFKD}

// slugFunction reads a "slugify" setting, which names a function of Python.
func slugFunction(setting *data.Value) (function slug.Python, known bool) {
	name := cmp.Or(setting.Tag, setting.Get("object").String(), setting.String())
	name = name[strings.LastIndexByte(name, ':')+1:]
	function, known = slugFunctions[strings.TrimSuffix(name, "_encoded")]
	options := setting.Get("kwds")
	function.Case = option(options, "case", function.Case)
	function.Form = normalForms[options.Get("normalize").String()]
	return function, known
}
