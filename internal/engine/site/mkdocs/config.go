package mkdocs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/tree"
)

func read(s *site.Site) site.Rules {
	config := readInherited(s)
	if path.Ext(s.Marker) == ".toml" {
		config = fromZensical(config.Get("project"))
	}
	r := &rules{
		site:       s,
		config:     config,
		docs:       s.ContentDir(withoutEnv(config.Get("docs_dir")), "docs"),
		extensions: readAddOns(config.Get("markdown_extensions")),
		plugins:    readAddOns(config.Get("plugins")),
	}
	r.languages = readLanguages(r.plugins["i18n"])
	r.readExclusions()
	r.readSnippets()
	r.addGaps()
	for _, script := range r.scripts() {
		s.DependOn(script)
	}
	s.Base = site.BaseOf(withoutEnv(config.Get("site_url")).String())
	s.Starts = append([]string{r.docs}, r.snippetDirs...)
	s.Profile.Syntax = r.syntax()
	s.Profile.Slugs = r.slugs(s.Profile.Syntax).Rule()
	return r
}

// readInherited returns the config, laid over those that it names with INHERIT.
func readInherited(s *site.Site) (config *data.Value) {
	const maxConfigs = 8
	name := s.Marker
	for range maxConfigs {
		own := s.Config(name)
		config = config.Over(own)
		parent := own.Get("INHERIT").String()
		if parent == "" {
			break
		}
		name = path.Join(path.Dir(name), parent)
	}
	return config
}

// zensicalExtensions are those that Zensical turns on if its config names none.
var zensicalExtensions = []string{
	"admonition", "extra", "pymdownx.arithmatex", "pymdownx.details", "pymdownx.emoji", "pymdownx.smartsymbols",
	"pymdownx.tabbed",
}

// fromZensical turns the "project" table of zensical.toml into a config of MkDocs.
// In TOML, an extension's name such as pymdownx.tabbed is a path of nested keys.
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

// readExclusions gathers the files that are not published, as patterns of .gitignore.
func (r *rules) readExclusions() {
	patterns := []string{
		".*", "/templates/", // MkDocs always leaves these out.
		r.config.Get("exclude_docs").String(),
		r.config.Get("draft_docs").String(),
	}
	for _, glob := range r.plugins["exclude"].Get("glob").Strings() {
		if !strings.HasPrefix(glob, "*") {
			glob = "/" + glob
		}
		patterns = append(patterns, glob)
	}
	r.excluded = gitignore.New("")
	r.excluded.AddPatterns([]byte(strings.Join(patterns, "\n")), "")
}

// readSnippets finds the folders in which the snippets extension looks for a file,
// and the files that it appends to every page.
func (r *rules) readSnippets() {
	s := r.site
	snippets := r.extensions["pymdownx.snippets"]
	for _, setting := range snippets.Get("base_path").List() {
		dir := setting.String()
		if setting.Tag == "!relative" { // With no variable it means each page's own folder, which is not known here.
			variables := strings.NewReplacer("$config_dir", ".", "$docs_dir", tree.Relative(s.Dir(), r.docs))
			dir = variables.Replace(setting.Text)
		}
		r.snippetDirs = append(r.snippetDirs, path.Join(s.Dir(), dir))
	}
	if len(r.snippetDirs) == 0 {
		// The default is the build's working folder, which is the config's or else the root.
		r.snippetDirs = slices.Compact([]string{s.Dir(), "."})
	}
	for _, name := range snippets.Get("auto_append").Strings() {
		include := flavor.Lookup{Kind: scan.IncludeLink, Path: name, From: s.Marker}
		if landing, err := r.findInclude(include); err == nil {
			s.Appended = append(s.Appended, landing.Path)
		}
	}
}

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
	for name := range r.extensions {
		syntax |= extensionSyntax[name]
		if strings.HasPrefix(name, "pymdownx.blocks.") {
			syntax |= scan.Containers
		}
	}
	if r.extensions.has("pymdownx.saneheaders") {
		syntax &^= scan.TightHeadings
	}
	return syntax
}

// slugs returns how the site makes the ids of headings and tabs.
func (r *rules) slugs(syntax scan.Syntax) slug.MkDocs {
	toc := r.extensions["toc"]
	tabs := r.extensions["pymdownx.blocks.tab"].Over(r.extensions["pymdownx.tabbed"])
	rule := slug.MkDocs{
		Separator:         cmp.Or(toc.Get("separator").String(), "-"),
		Attributes:        syntax.Has(scan.Attributes),
		TabsUnderHeadings: tabs.Get("combine_header_slug").Bool(false),
	}
	if setting := toc.Get("slugify"); setting != nil {
		rule.Headings = slugFunction(setting)
	}
	if setting := tabs.Get("slugify"); setting != nil {
		rule.Tabs = new(slugFunction(setting))
	}
	return rule
}

// slugFunction reads a "slugify" setting, which names a function of Python.
func slugFunction(setting *data.Value) slug.Python {
	name := cmp.Or(setting.Tag, setting.Get("object").String(), setting.String())
	lowersByDefault := strings.Contains(name, "uslugify") && !strings.Contains(name, "cased")
	return slug.Python{Name: name, KeepsCase: !lowersByDefault && setting.Get("kwds", "case").String() == ""}
}
