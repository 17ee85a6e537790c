package flavor

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// settings has the extensions or the plugins of a site, each with its options.
type settings map[string]*data.Value

// newSettings reads a list of names and one-key maps, or one map.
func newSettings(value *data.Value) settings {
	s := settings{}
	add := func(name string, options *data.Value) {
		if options.Get("enabled").Bool(true) {
			s[strings.TrimPrefix(strings.TrimPrefix(name, "markdown.extensions."), "material/")] = options
		}
	}
	for _, item := range value.List() {
		add(item.String(), nil)
		for name, options := range item.Fields() {
			add(name, options)
		}
	}
	return s
}

func (s settings) any(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, ok := s[name]
		return ok
	})
}

func readMkDocs(s *Site) siteRules {
	config := readInherited(s)
	if path.Ext(s.config) == ".toml" {
		config = fromZensical(config.Get("project"))
	}
	m := &mkDocsSite{
		plainPages: plainPages{s}, config: config, docs: s.content(withDefault(config.Get("docs_dir")), "docs"),
		extensions: newSettings(config.Get("markdown_extensions")), plugins: newSettings(config.Get("plugins")),
		excluded: gitignore.New(""),
	}
	m.excluded.AddPatterns([]byte(".*\n/templates/\n"+config.Get("exclude_docs").String()+"\n"+config.Get("draft_docs").String()), "")
	for _, glob := range m.plugins["exclude"].Get("glob").Strings() {
		if !strings.HasPrefix(glob, "*") {
			glob = "/" + glob
		}
		m.excluded.AddPatterns([]byte(glob), "")
	}
	m.languages = newMkDocsLanguages(m.plugins["i18n"])
	s.TakesWikilinks = m.plugins.any("roamlinks", "ezlinks", "obsidian-bridge", "obsidian", "pub-obsidian", "wikilinks") || m.extensions.any("wikilinks")
	m.byName = s.TakesWikilinks || m.plugins.any("autolinks")
	s.LinksByLabel = m.plugins.any("autorefs", "mkdocstrings")
	s.HasHooks = config.Get("hooks") != nil
	s.base = site.BaseOf(withDefault(config.Get("site_url")).String())
	m.readSnippets()
	s.starts = append([]string{m.docs}, m.snippetDirs...)
	s.Profile.Syntax = m.syntax()
	s.Profile.Slugs = m.slugs(s.Profile.Syntax).Rule()
	return m
}

// readInherited lays the config over those that it names with INHERIT.
func readInherited(s *Site) (config *data.Value) {
	const maxParents = 8
	name := s.config
	for range maxParents {
		own := s.readConfig(name)
		config = config.Over(own)
		parent := own.Get("INHERIT").String()
		if parent == "" {
			break
		}
		name = path.Join(path.Dir(name), parent)
	}
	return config
}

// fromZensical respells the config of MkDocs's successor, which turns the common
// extensions on if it names none, and in whose TOML "pymdownx.x" is two keys.
func fromZensical(project *data.Value) *data.Value {
	given, extensions := project.Get("markdown_extensions"), &data.Value{Kind: data.List}
	for name, options := range given.Fields() {
		extensions.Items = append(extensions.Items, options.Under(name))
	}
	for name, options := range given.Get("pymdownx").Fields() {
		extensions.Items = append(extensions.Items, options.Under("pymdownx."+name))
	}
	for name, options := range given.Get("pymdownx", "blocks").Fields() {
		extensions.Items = append(extensions.Items, options.Under("pymdownx.blocks."+name))
	}
	if given == nil {
		for name := range strings.FieldsSeq("admonition extra pymdownx.arithmatex pymdownx.details pymdownx.emoji pymdownx.smartsymbols pymdownx.tabbed") {
			extensions.Items = append(extensions.Items, &data.Value{Kind: data.Scalar, Text: name})
		}
	} else if given.Is(data.List) {
		extensions = given
	}
	return extensions.Under("markdown_extensions").Over(project)
}

// withDefault returns what !ENV [NAME, default] stands for where NAME is not set.
func withDefault(value *data.Value) *data.Value {
	switch {
	case value == nil || value.Tag != "!ENV":
		return value
	case len(value.Items) > 1:
		return value.Items[len(value.Items)-1]
	}
	return nil
}

func (m *mkDocsSite) readSnippets() {
	snippets := m.extensions["pymdownx.snippets"]
	for _, dir := range snippets.Get("base_path").List() {
		if dir.Tag == "!relative" { // The page's own folder is not known here.
			dir = &data.Value{Kind: data.Scalar, Text: strings.NewReplacer("$config_dir", ".", "$docs_dir", tree.Relative(m.site.Dir(), m.docs)).Replace(dir.Text)}
		}
		m.snippetDirs = append(m.snippetDirs, m.site.in(dir, "."))
	}
	if len(m.snippetDirs) == 0 {
		// They start at the working folder: the config's own, or else the root.
		m.snippetDirs = slices.Compact([]string{m.site.Dir(), "."})
	}
	for _, name := range snippets.Get("auto_append").Strings() {
		if landing, err := m.find(context.Background(), Lookup{Kind: scan.IncludeLink, Path: name, From: m.site.config}); err == nil {
			m.site.Appended = append(m.site.Appended, landing.Path)
		}
	}
}

func (m *mkDocsSite) syntax() scan.Syntax {
	const extra = scan.Attributes | scan.DefinitionLists | scan.MarkdownInHTML
	switches := map[string]scan.Syntax{
		"admonition": scan.Admonitions, "attr_list": scan.Attributes, "def_list": scan.DefinitionLists, "md_in_html": scan.MarkdownInHTML,
		"extra": extra, "smarty": scan.SmartDashes, "mdx_math": scan.Math,
		"pymdownx.arithmatex": scan.Math, "pymdownx.details": scan.Details, "pymdownx.emoji": scan.EmojiCodes, "pymdownx.extra": extra,
		"pymdownx.smartsymbols": scan.SmartSymbols, "pymdownx.snippets": scan.Snippets, "pymdownx.tabbed": scan.Tabs,
	}
	syntax := mkDocsSyntax
	for name := range m.extensions {
		syntax |= switches[name]
		if strings.HasPrefix(name, "pymdownx.blocks.") {
			syntax |= scan.Containers
		}
	}
	if m.extensions.any("pymdownx.saneheaders") {
		syntax &^= scan.TightHeadings
	}
	return syntax
}

func (m *mkDocsSite) slugs(syntax scan.Syntax) slug.MkDocs {
	function := func(value *data.Value) slug.Python {
		name := cmp.Or(value.Tag, value.Get("object").String(), value.String())
		lowers := value.Get("kwds", "case").String() != "" || strings.Contains(name, "uslugify") && !strings.Contains(name, "cased")
		return slug.Python{Name: name, KeepsCase: !lowers}
	}
	toc, tabbed := m.extensions["toc"], m.extensions["pymdownx.blocks.tab"].Over(m.extensions["pymdownx.tabbed"])
	rule := slug.MkDocs{
		Separator: cmp.Or(toc.Get("separator").String(), "-"), Attributes: syntax.Has(scan.Attributes),
		TabsUnderHeadings: tabbed.Get("combine_header_slug").Bool(false),
	}
	if given := toc.Get("slugify"); given != nil {
		rule.Headings = function(given)
	}
	if given := tabbed.Get("slugify"); given != nil {
		rule.Tabs = new(function(given))
	}
	return rule
}
