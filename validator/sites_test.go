package validator_test

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// verdictsIn returns the code or else the target of each link of a page, and then
// "unchecked" for each link that is.
func verdictsIn(t fixture.T, files fixture.Files, page string, options ...validator.Option) string {
	t.Helper()
	v := newValidator(t, files.FS(), options...)
	report, err := v.Validate(context.Background(), validator.Request{Paths: []string{page}})
	fixture.NoError(t, err)
	verdicts := fixture.Map(report.Links, func(l validator.Link) string {
		return cmp.Or(string(l.Code), l.Target.Path)
	})
	return strings.Join(append(verdicts, slices.Repeat([]string{"unchecked"}, len(report.Unchecked))...), " ")
}

func TestLinksOnSites(t *testing.T) {
	const snippets = "markdown_extensions: [pymdownx.snippets]\n"
	for name, test := range map[string]struct {
		files      fixture.Files
		page, text string
		want       string
	}{
		"a link that works only off the site": {
			fixture.Files{"hugo.toml": "", "content/b.md": ""}, "content/a.md", "[a](b.md) [b](../b/) [c](c.md)",
			"broken-on-site content/b.md file-not-found",
		},
		"a path that climbs out of the docs and back": {
			fixture.Files{"mkdocs.yml": "", "docs/b.md": ""}, "docs/a.md", "[a](../docs/b.md)", "broken-on-site",
		},
		"a file beside the pages": {
			fixture.Files{"mkdocs.yml": "", "docs/b.md": "## é\n"},
			"README.md", "[a](docs/b.md#é) [b](/b/)", "docs/b.md file-not-found",
		},
		"a config beside the pages, with a type argument and an import": {
			fixture.Files{
				"website/.vitepress/config.ts": "import {dir} from './dir'\n" +
					"export default define<Theme>({srcDir: dir})",
				"website/.vitepress/dir.ts": "export const dir = '../docs'", "docs/b.md": "",
			}, "docs/g/a.md", "[a](/b)", "docs/b.md",
		},
		"a config in a package of its own": {
			fixture.Files{
				"packages/website/docusaurus.config.js": "export default {presets: [['classic', {docs: " +
					"{path: '../../docs'}}]]}",
				"docs/b.md": "",
			},
			"docs/a.md", "[b](/docs/b)", "docs/b.md",
		},
		"what a build tells": {
			fixture.Files{
				"mkdocs.yml":  "plugins: [mkdocstrings]",
				".gitignore":  "made.md",
				"docs/api.md": "::: pkg.mod\n",
				"docs/b.md":   "",
			},
			"docs/a.md", "[a](b.md#gone) [b]({{url}}) [c](made.md) [d](api.md#pkg.mod.f) [e](../../other/)",
			"anchor-not-found unchecked unchecked unchecked unchecked",
		},
		"an anchor that a hook makes": {
			fixture.Files{"mkdocs.yml": "hooks: [h.py]"},
			"docs/a.md", "<!-- md:option size -->\n\n[a](#+size) [b](#colour)", "anchor-not-found unchecked",
		},
		"a page with no source": {
			fixture.Files{"hugo.toml": ""}, "content/a.md", "[a](/tags/x/) [b](/tag/x/)", "file-not-found unchecked",
		},
		"a footnote": {fixture.Files{"hugo.toml": ""}, "content/a.md", "[a](#fn:1) x[^1]\n\n[^1]: y", "content/a.md"},
		"a part that a loader renders": {
			fixture.Files{
				".vitepress/config.js": "export default {srcDir: 'src', srcExclude: ['p/*.md']}", "src/b.md": "",
			},
			"src/p/a.md", "[a](/b) [b](/p/a)",
			"src/b.md file-not-found",
		},
		"a bundled picture": {
			fixture.Files{".vitepress/config.js": "", "i.svg": ""},
			"a.md", `<svg><use href="./i.svg#x" /></svg> [a](i.svg)`, "i.svg broken-on-site",
		},
		"parts of a file": {
			fixture.Files{"mkdocs.yml": snippets, "x.py": "# --8<-- [start:a]\n1\n# --8<-- [end:a]\n"}, "docs/a.md",
			"--8<-- \"x.py:a\"\n--8<-- \"x.py:b\"\n--8<-- \"x.py:2:3\"\n" +
				"--8<-- \"x.py:4:5\"\n--8<-- \"y.py\"\n--8<-- \"../x.py\"\n",
			"x.py anchor-not-found x.py anchor-not-found file-not-found outside-root",
		},
		"an include that leaves the root": {
			fixture.Files{"book.toml": "", "src/out.md": "-> ../../x.md"},
			"src/a.md", "{{#include ../../x.md}} {{#include out.md}}", "outside-root outside-root",
		},
		"a cycle of includes": {
			fixture.Files{"book.toml": "", "src/b.md": "## B\n{{#include a.md}}\n{{#include b.md}}"},
			"src/a.md", "{{#include b.md}}\n\n[a](#b) [b](#c)",
			"src/b.md src/b.md anchor-not-found src/a.md src/b.md",
		},
		"links of an included file start at its page": {
			fixture.Files{"mkdocs.yml": snippets, "docs/g/a.md": `--8<-- "parts/p.md"`, "docs/g/b.md": ""},
			"parts/p.md", "[a](b.md)", "docs/g/b.md",
		},
		"redirects in a host's config": {
			fixture.Files{
				"hugo.toml": "",
				"netlify.toml": "[[redirects]]\nfrom = '/a'\nto = '/x'\n[[redirects]]\n" +
					"from = '/b'\nto = '/x'\nstatus = 404",
				"vercel.json":             `{"redirects": [{"source": "/c/:rest*", "destination": "/x"}]}`,
				"layouts/index.redirects": "{{ $x := 1 }}\n/d/* https://x.test/:splat",
			}, "content/p.md", "[a](/a) [b](/b) [c](/c/1/2) [d](/d/1.html)",
			"file-not-found unchecked unchecked unchecked",
		},
		"a redirect with a wildcard hides no other link": {
			fixture.Files{"hugo.toml": "", "static/_redirects": "/old/* /:splat\n/d/:language/api https://x.test"},
			"content/p.md", "[a](/old/gone/) [b](/d/go/gone/) [c](/old/p/) [d](/d/go/api/)",
			"file-not-found file-not-found unchecked unchecked",
		},
		"dashes that Hugo is told to keep": {
			fixture.Files{"hugo.toml": "markup.goldmark.extensions.typographer.enDash = '--'"},
			"content/a.md", "## --name\n[a](#--name)", "content/a.md",
		},
		"a folder mounted for two languages": {
			fixture.Files{
				"hugo.yaml": "{languages: {en: {}, fr: {}}, module: {mounts: [{source: c, target: content, " +
					"sites: {matrix: {languages: [en, fr]}}}]}}",
				"c/b.md": "",
			}, "c/a.md", "[a](/fr/b/) [b](../fr/b/) [c](/fr/c/)", "c/b.md c/b.md file-not-found",
		},
		"a feed with its own name": {
			fixture.Files{"hugo.toml": "outputFormats.RSS.baseName = 'feed'"},
			"content/a.md", "[a](/index.xml) [b](/feed.xml)", "file-not-found unchecked",
		},
		"a ref in a comment, and one by name": {
			fixture.Files{"hugo.toml": "", "content/g/b.md": ""},
			"content/a.md", `<!-- {{< ref "b#gone" >}} {{< ref "c" >}} --> {{< ref "b/" >}}`,
			"content/g/b.md file-not-found content/g/b.md",
		},
		"figures and cards": {
			fixture.Files{"hugo.toml": "", "static/i.png": "", "assets/j.png": "", "content/b.md": ""},
			"content/_index.md",
			`{{< figure alt="x" src="/i.png" >}} {{< figure src="j.png" >}} {{< figure src="/k.png" ` +
				`>}} {{< card link="b" >}} {{< card link="c" >}}` +
				`{{< card link="mailto:a@x.test" >}} <!-- {{< card link="d" >}} -->`,
			"static/i.png assets/j.png file-not-found content/b.md file-not-found",
		},
		"a figure of the site's own": {
			fixture.Files{"hugo.toml": "", "layouts/shortcodes/figure.html": "x"},
			"content/a.md", `{{< figure src="k.png" >}} [a]($repo/x)`, "unchecked unchecked",
		},
		"the include-markdown plugin": {
			fixture.Files{
				"mkdocs.yml": "plugins: [include-markdown]",
				"README.md":  "## R\n[a](docs/b.md)",
				"docs/b.md":  "",
				"docs/c.md":  "",
			},
			"docs/a.md",
			"{% include-markdown '../README.md' %}\n\n{%\n  include \"c.md\"\n%}\n\n" +
				"{% include 'gone.md' %}\n\n[a](#r) [b](#gone)",
			"docs/b.md README.md docs/c.md file-not-found README.md anchor-not-found",
		},
		"tags that may add headings, and those that cannot": {
			fixture.Files{"mkdocs.yml": "plugins: [include-markdown]", "docs/b.md": "{% raw %}\nx\n{% endraw %}"},
			"docs/a.md",
			"{% include-markdown 'b*.md' %}\n\n[a](b.md#gone) [b](#gone)", "anchor-not-found unchecked",
		},
		"files that plugins make and drop": {
			fixture.Files{
				"mkdocs.yml":    "plugins: [coverage, gen-files: {scripts: [g.py]}, exclude: {glob: ['*.tmp.md']}]",
				"g.py":          "open('api.json')",
				"docs/b.tmp.md": "",
			}, "docs/a.md", "[a](coverage.md) [b](api.json) [c](gone.json) [d](b.tmp.md)",
			"file-not-found broken-on-site unchecked unchecked",
		},
		"a snippet base that is a file": {
			fixture.Files{
				"mkdocs.yml": "markdown_extensions: [attr_list, pymdownx.snippets: {base_path: [L.md]}]",
				"L.md":       `*x*{#\_y}`,
			},
			"docs/a.md", "--8<-- \"L.md\"\n\n[a](#_y)", "L.md L.md",
		},
		"Zensical's defaults": {
			fixture.Files{"zensical.toml": "project.docs_dir = 'd'", "d/b.md": ""},
			"d/a.md", "!!! note\n\n    [a](../b/)", "d/b.md",
		},
		"Zensical's extensions": {
			fixture.Files{
				"zensical.toml": "[project.markdown_extensions]\npymdownx.details = {}\n" +
					"toc.slugify = {object = 'pymdownx.slugs.slugify'}",
			},
			"docs/a.md", "## É\n??? note\n\n    [a](#É)", "docs/a.md",
		},
		"a partial from other docs": {
			fixture.Files{"docusaurus.config.js": "", "docs/_p.mdx": "[a](/b.md)", "docs/b.md": ""},
			"blog/a.md", "import P from '/docs/_p.mdx'\n\n<P />", "docs/_p.mdx docs/b.md",
		},
		"docs that are not included": {
			fixture.Files{
				"docusaurus.config.js": "export default {presets: [['classic', {docs: {include: ['{a,b}.md']}}]]}",
				"docs/b.md":            "",
				"docs/c.md":            "",
			},
			"docs/a.md", "[a](b.md) [b](c.md)", "docs/b.md broken-on-site",
		},
		"what a book's preprocessors and renderers make": {
			fixture.Files{
				"book.toml":      "[preprocessor.spec]\n[output.pandoc]\noutput-file = \"b.pdf\"",
				"src/SUMMARY.md": "- [A](a.md)",
			},
			"src/a.md", "r[expr.call]\n\n[a](expr.call) [b](expr.gone) [c](b.pdf) [d](c.pdf) [e](proc_macro::Span)",
			"file-not-found file-not-found unchecked unchecked unchecked",
		},
		"ids of blocks and fences": {
			fixture.Files{"mkdocs.yml": "markdown_extensions: [pymdownx.blocks.tab]"}, "docs/a.md",
			"/// tab | A\n///\n\n/// tab | B\n///\n\n/// note\n    attrs: {id: n}\n///\n\n" +
				"/// caption | #c\n///\n\n``` { .py #f }\n```\n\n" +
				"[a](#__tabbed_1_2) [b](#n) [c](#c) [d](#f) [e](#__tabbed_2_1)",
			"docs/a.md docs/a.md docs/a.md docs/a.md anchor-not-found",
		},
		"a footnote in a heading": {
			fixture.Files{"hugo.toml": ""}, "content/a.md", "## A[^1] b\n[a](#a-b)\n\n[^1]: y", "content/a.md",
		},
		"components that make ids, and one that does not": {
			fixture.Files{
				".vitepress/config.js": "", "list.vue": `<h2 :id="key"/>`, "Logo.vue": "<svg/>", "c.md": "<Logo />",
				"b.md": "<script setup>\nimport List from '/list.vue'\n</script>\n\n<List :level=\"2\" />",
			}, "a.md", "[a](b#x) [b](c#x)", "anchor-not-found unchecked",
		},
		"an include of a static file": {
			fixture.Files{"hugo.toml": "", "static/x.yaml": ""},
			"content/a.md", `{{< include "x.yaml" >}} [a](#gone)`, "static/x.yaml anchor-not-found",
		},
		"a heading that starts the file with a brace": {
			fixture.Files{"mkdocs.yml": "markdown_extensions: [attr_list]"}, "docs/a.md", "{a\n-\n[a](#a)", "docs/a.md",
		},
	} {
		test.files[test.page] = test.text
		fixture.Equal(t, name, verdictsIn(t, test.files, test.page), test.want)
	}
}

func TestIncludesThatMultiplyEnd(t *testing.T) {
	files := fixture.Files{"book.toml": "", "src/0.md": "[a](#x) {{#include 1.md}}", "src/9.md": ""}
	for n := 1; n < 9; n++ {
		files[fmt.Sprintf("src/%d.md", n)] = strings.Repeat(fmt.Sprintf("{{#include %d.md}}\n", n+1), 20)
	}
	verdicts := strings.Fields(verdictsIn(t, files, "src/0.md"))
	fixture.Equal(t, "the anchor", verdicts[len(verdicts)-1], "unchecked")
}

func TestDeclaredSite(t *testing.T) {
	files := fixture.Files{
		"web/docusaurus.config.js": "export default compute(process.env)",
		"text/a.md":                "[a](/base/docs/b) [b](/docs/c)",
		"text/01-b.md":             "",
	}
	site := validator.WithSites(validator.Site{Flavor: parser.Docusaurus, Dir: "web", Content: "text", Base: "/base/"})
	fixture.Equal(t, "declared", strings.Fields(verdictsIn(t, files, "text/a.md", site))[0], "text/01-b.md")
	fixture.Equal(t, "not declared", verdictsIn(t, files, "text/a.md"), "file-not-found file-not-found")
}

func TestFlavorNeedsItsSite(t *testing.T) {
	_, err := newValidator(t, fixture.Files{
		"mkdocs.yml": "", "a.md": "",
	}.FS(), validator.WithFlavor(parser.Hugo)).Validate(t.Context(), validator.Request{})
	fixture.Equal(t, "error", fmt.Sprint(err),
		"the flavor is hugo, but the root holds no config of such a site, and none is declared")
}

func TestConfigThatDoesNotParse(t *testing.T) {
	for name, text := range map[string]string{
		"mkdocs.yml": "site_name: S\nnav: a: b\n", "hugo.toml": "a = 1\nb = = 2\n", "book.toml": "[book]\n[output\n",
		"docusaurus.config.js": "// site\nexport default {a: [1]\n",
		".vitepress/config.ts": "\nexport default {a: 1}}\n",
	} {
		report := validate(t, fixture.Files{name: text, "README.md": "[a](gone.md)"}, parser.Mixed)
		got := fixture.Map(report.Findings, func(f validator.Finding) string {
			return fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Code)
		})
		fixture.Equal(t, name, slices.Sorted(slices.Values(got)),
			slices.Sorted(slices.Values([]string{name + ":2 site-config", "README.md:1 file-not-found"})))
	}
}

func TestFixKeepsTheSitesStyle(t *testing.T) {
	for _, test := range []struct {
		files              fixture.Files
		page, before, want string
	}{
		{
			fixture.Files{
				"website/docusaurus.config.js": "export default {presets: [['classic', {}]]}",
				"website/static/img/x.png":     "",
				"website/docs/b.md":            "## Go",
			},
			"website/docs/a.md", "![i](/img/x.png) ![i](/x.png) [b](/docs/b#Go)",
			"![i](/img/x.png) ![i](/img/x.png) [b](/docs/b#go)",
		},
		{
			fixture.Files{"hugo.toml": "", "content/new/b.md": "## Go"},
			"content/a.md", `[b]({{< relref "new/b.md#Go" >}}) [b](new/b.md)`,
			`[b]({{< relref "new/b.md#go" >}}) [b](new/b.md)`, // The site's spelling would be broken on GitHub.
		},
		{
			fixture.Files{"src/SUMMARY.md": "- [a](a.md)\n- [d](d/README.md)", "src/d/README.md": ""},
			"src/a.md", "[d](d/README.md)", "[d](d/)",
		},
		{fixture.Files{"mkdocs.yml": "", "docs/new/b.md": ""}, "docs/a.md", "[b](old/b.md)", "[b](new/b.md)"},
	} {
		test.files[test.page] = test.before
		fixture.Equal(t, test.before, fixed(t, test.files, parser.Mixed)[test.page], test.want)
	}
}

func TestOutlineGivesTheSitesIDs(t *testing.T) {
	outline, err := newValidator(t, fixture.Files{
		"mkdocs.yml": "", "docs/a.md": "# Crème - 1\n# Crème - 1\n",
	}.FS()).Outline(t.Context(), "docs/a.md")
	fixture.NoError(t, err)
	fixture.Equal(t, "anchors", fixture.Map(outline.Headings, func(h validator.Heading) string { return h.Anchor }),
		[]string{"creme-1", "creme-1_1"})
}

// markers has the least that makes a site of the folder "docs".
var markers = map[string]string{
	"mkdocs.yml":           "markdown_extensions: [admonition, attr_list, pymdownx.snippets]",
	"hugo.toml":            "contentDir = 'docs'",
	"book.toml":            "book.src = 'docs'",
	"_config.yml":          "source: docs\npermalink: pretty",
	"docusaurus.config.js": "export default {presets: [['classic', {}]]}",
	".vitepress/config.js": "export default {srcDir: 'docs'}",
}

func TestFixOnASiteBreaksNoLink(t *testing.T) {
	soup := fixture.Soup(slices.Concat(fixture.CommonMark, fixture.Extensions, fixture.Sites)...)
	fixture.Check(t, func(t *rapid.T) {
		marker := rapid.SampledFrom(slices.Sorted(maps.Keys(markers))).Draw(t, "marker")
		files := fixture.Files{
			marker:            markers[marker],
			"docs/src.md":     soup.Draw(t, "text"),
			"docs/new/a.md":   soup.Draw(t, "other"),
			"docs/D.md":       "## x!",
			"docs/SUMMARY.md": "- [a](src.md)\n- [b](new/a.md)\n- [c](D.md)",
		}
		before, after := validate(t, files, parser.Mixed), validate(t, fixed(t, files, parser.Mixed), parser.Mixed)
		if after.Summary.Valid < before.Summary.Valid || after.Summary.Errors > before.Summary.Errors {
			t.Errorf("%+v became %+v", before.Summary, after.Summary)
		}
	})
}

func FuzzSiteConfig(f *testing.F) {
	names := slices.Sorted(maps.Keys(markers))
	for i, name := range names {
		f.Add(markers[name], uint8(i))
	}
	names = append(names, "zensical.toml")
	f.Add("[project.markdown_extensions]\npymdownx.blocks.tab = {}", uint8(len(names)-1))
	f.Add("import a, {b as c} from './config'\nconst d = {...a, e() {}, f: g ?? 'h'}\n"+
		"module.exports = async (): T => { return w<T>({d, c}) }", uint8(0))
	f.Add("collections: {c: {output: true}}\nexclude: ['[a', '*.x']\ninclude: [.a]\npaginate: 1\ntimezone: UTC\n"+
		"defaults: [{scope: {path: 'd*'}, values: {permalink: /:path/}}]", uint8(slices.Index(names, "_config.yml")))
	f.Fuzz(func(t *testing.T, config string, n uint8) {
		files := fixture.Files{
			names[int(n)%len(names)]: config, "docs/a.md": "[a](b.md) [b](/b/#c) ![c](/d.png)", "docs/b.md": "# C",
		}
		if strings.HasPrefix(config, "-> ") {
			t.Skip("a symlink")
		}
		if summary := validate(t, files, parser.Mixed).Summary; summary.Total+summary.Unchecked != 3 {
			t.Errorf("links were lost: %+v", summary)
		}
	})
}

// FuzzSitePage reaches the syntax that only a site's config turns on.
func FuzzSitePage(f *testing.F) {
	f.Add("/// tab | A\n    attrs: {id: n}\n\n``` {#f}\n```\n///\n=== \"B\"\n    {% include 'b.md' %}\n[a](#n)")
	f.Add(`<!-- {{< ref "b#c" >}} --> {{< figure src="i.png" >}} {{% card link=b %}}`)
	f.Add("{% raw %}```{% endraw %}\n```\n{: #i}\n# A\n" +
		"[a]({{ 'b#c' | relative_url }}) {%- link a.md -%} {% include i %}")
	f.Fuzz(func(t *testing.T, text string) {
		files := fixture.Files{
			"site/_config.yml": "baseurl: /b", "site/a.md": text, "site/_includes/i": text,
			"mkdocs.yml": "{plugins: [include-markdown], markdown_extensions: [extra, " +
				"pymdownx.tabbed, pymdownx.blocks.tab]}",
			"hugo.toml": "",
			"docs/a.md": text, "docs/b.md": "# C", "content/a.md": text,
		}
		if strings.HasPrefix(text, "-> ") {
			t.Skip("a symlink")
		}
		report := fmt.Sprint(validate(t, files, parser.Mixed))
		if strings.Contains(report, "runtime error") && !strings.Contains(text, "runtime error") {
			t.Error(report)
		}
	})
}

// BenchmarkSite checks the same files as each generator's site, and as no site.
func BenchmarkSite(b *testing.B) {
	files, summary := fixture.Files{}, ""
	for name, text := range fixture.Manual(200) {
		files["docs/"+name], summary = text, summary+"- [P]("+name+")\n"
	}
	maps.Copy(files, markers)
	files["docs/SUMMARY.md"] = summary
	files["hugo.toml"] += "\nmarkup.goldmark.renderHooks.link.useEmbedded = 'always'"
	fsys := files.OnDisk(b)
	for _, flavor := range []parser.Flavor{
		parser.GitHub, parser.MkDocs, parser.Docusaurus, parser.Hugo, parser.MdBook, parser.VitePress,
	} {
		b.Run(flavor.String(), func(b *testing.B) {
			for b.Loop() {
				v := newValidator(b, fsys, validator.WithFlavor(flavor))
				report, err := v.Validate(b.Context(), validator.Request{})
				fixture.NoError(b, err)
				b.ReportMetric(float64(report.Summary.Errors), "errors")
			}
		})
	}
}
