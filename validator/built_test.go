package validator_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// readBuilt reads answers that were taken from what the generators really built.
func readBuilt[Row any](t *testing.T, name string) (rows []Row) {
	t.Helper()
	text, err := os.ReadFile("testdata/built/" + name)
	fixture.NoError(t, err)
	fixture.NoError(t, json.Unmarshal(text, &rows))
	return rows
}

type probe struct {
	file                string
	line                int
	raw, status, target string
}

func (p *probe) UnmarshalJSON(text []byte) error {
	return json.Unmarshal(text, &[]any{&p.file, &p.line, &p.raw, &p.status, &p.target})
}

func TestVerdictsAreThoseOfBuiltSites(t *testing.T) {
	type builtSite struct {
		Flavor parser.Flavor
		Name   string
		Files  fixture.Files
		Links  []probe
	}
	for _, site := range readBuilt[builtSite](t, "probes.json") {
		report := validate(t, site.Files, site.Flavor)
		for _, p := range site.Links {
			what := fmt.Sprintf("%s %s, %s:%d, %s", site.Flavor, site.Name, p.file, p.line, p.raw)
			links := slices.DeleteFunc(slices.Clone(report.Links), func(l validator.Link) bool {
				return l.SourceFile != p.file || l.Line != p.line
			})
			statuses := slices.Compact(fixture.Map(links, func(l validator.Link) string { return string(l.Status) }))
			switch p.status {
			case "generated":
				fixture.Equal(t, what, slices.Contains(statuses, "error"), false)
			case "no link":
				fixture.Equal(t, what, statuses, nil)
			default:
				fixture.Equal(t, what, statuses, []string{p.status})
			}
			reaches := func(l validator.Link) bool { return l.Target.Path == p.target }
			if p.target != "" && !slices.ContainsFunc(links, reaches) {
				t.Errorf("%s: does not lead to %s", what, p.target)
			}
		}
	}
}

func TestHeadingIDsAreThoseOfBuiltSites(t *testing.T) {
	const attributes = "markdown_extensions:\n- attr_list\n"
	const slugify = attributes + "- toc:\n    slugify: "
	sites := map[string]struct{ marker, config, page string }{
		"mkdocs":           {"mkdocs.yml", "site_name: S", "docs/p.md"},
		"mkdocs+attr_list": {"mkdocs.yml", attributes, "docs/p.md"},
		"mkdocs+attr_list+slugify_unicode": {
			"mkdocs.yml", slugify + "!!python/name:markdown.extensions.toc.slugify_unicode", "docs/p.md",
		},
		"mkdocs+attr_list+pymdownx_lower": {
			"mkdocs.yml", slugify + "!!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}", "docs/p.md",
		},
		"mkdocs+attr_list+emoji+smartsymbols+tilde": {
			"mkdocs.yml", attributes + "- pymdownx.emoji\n- pymdownx.smartsymbols\n- pymdownx.tilde", "docs/p.md",
		},
		"hugo":              {"hugo.toml", "", "content/p.md"},
		"hugo+github-ascii": {"hugo.toml", "markup.goldmark.parser.autoIDType = 'github-ascii'", "content/p.md"},
		"hugo+blackfriday":  {"hugo.toml", "markup.goldmark.parser.autoIDType = 'blackfriday'", "content/p.md"},
		"mdbook":            {"src/SUMMARY.md", "- [P](p.md)", "src/p.md"},
		"docusaurus":        {"docusaurus.config.js", "export default {presets: [['classic', {}]]}", "docs/p.md"},
		"vitepress":         {".vitepress/config.mjs", "export default {}", "p.md"},
		"starlight":         {"astro.config.mjs", starlightStart + "{}" + starlightEnd, "src/content/docs/p.md"},
		"mintlify":          {"docs.json", mintlifyStart + "}", "p.md"},
		"jekyll":            {"_config.yml", "title: S", "p.md"},
	}
	for _, row := range readBuilt[map[string]string](t, "slugs.json") {
		for name, site := range sites {
			if row[name] == "" || row[name] == "BUILD ERROR" {
				continue
			}
			var flavor parser.Flavor
			fixture.NoError(t, flavor.UnmarshalText([]byte(strings.Split(name, "+")[0])))
			files := fixture.Files{
				site.marker: site.config,
				site.page:   fmt.Sprintf("## %s\n\n[a](#%s)\n", row["text"], url.PathEscape(row[name])),
			}
			fails := func(l validator.Link) bool { return l.Text == "a" && l.Status != validator.StatusValid }
			if slices.ContainsFunc(validate(t, files, flavor).Links, fails) {
				t.Errorf("%s: %q has not the id %q", name, row["text"], row[name])
			}
		}
	}
}
