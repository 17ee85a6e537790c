package validator_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// settingCase is a page of a site, and what verdictsIn must give for it.
type settingCase struct {
	files      fixture.Files
	page, text string
	want       string
}

func runSettingCases(t *testing.T, flavor parser.Flavor, cases map[string]settingCase) {
	t.Helper()
	for name, test := range cases {
		t.Run(name, func(t *testing.T) {
			test.files[test.page] = test.text
			got := verdictsIn(t, test.files, test.page, validator.WithFlavor(flavor))
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestMkDocsIDs(t *testing.T) {
	extension := func(setting string) fixture.Files {
		return fixture.Files{"mkdocs.yml": "markdown_extensions:\n- " + setting}
	}
	const slugify = "toc:\n    slugify: !!python/object/apply:pymdownx.slugs.slugify "
	const found = "docs/a.md anchor-not-found"
	runSettingCases(t, parser.MkDocs, map[string]settingCase{
		"no separator": {extension(`toc: {separator: ""}`), "docs/a.md", "# A b-c\n[a](#ab-c) [b](#a-b-c)", found},
		"folded case": {
			extension(slugify + "{kwds: {case: fold}}"), "docs/a.md", "# Maß\n[a](#mass) [b](#maß)", found,
		},
		"lower ASCII": {
			extension(slugify + "{kwds: {case: lower-ascii}}"), "docs/a.md", "# ÉA\n[a](#Éa) [b](#éa)", found,
		},
		"a normal form": {
			extension(slugify + "{kwds: {normalize: NFD}}"), "docs/a.md", "# Été\n[a](#Ete) [b](#Été)", found,
		},
		"the separator of tabs": {
			extension("pymdownx.tabbed:\n    separator: _\n    slugify: !!python/name:pymdownx.slugs.uslugify"),
			"docs/a.md", "=== \"A b\"\n\n    [a](#a_b) [b](#a-b)", found,
		},
		"the separator of footnotes": {
			extension("footnotes: {SEPARATOR: '-'}"), "docs/a.md", "x[^n] [a](#fnref-n) [b](#fn:n)\n\n[^n]: y", found,
		},
		"lines of code": {
			extension("pymdownx.highlight: {anchor_linenums: true}"),
			"docs/a.md", "[a](#__codelineno-0-1) [b](#__span-0-1)", "anchor-not-found unchecked",
		},
		"an extension that is named twice": {
			extension("toc: {separator: _}\n- toc"), "docs/a.md", "# A b\n[a](#a_b) [b](#a-b)", found,
		},
		"the extensions of TechDocs": {
			fixture.Files{"mkdocs.yml": "plugins: [techdocs-core]"},
			"docs/a.md", "!!! note\n\n    # A {#x}\n\n    [a](#x) [b](#a)", found,
		},
	})
}

func TestMkDocsURLs(t *testing.T) {
	const i18n = "plugins:\n- i18n:\n    docs_structure: folder\n" +
		"    languages: [{locale: en, default: true}, {locale: fi}]\n"
	runSettingCases(t, parser.MkDocs, map[string]settingCase{
		"an offline build that is off by default": {
			fixture.Files{"mkdocs.yml": "plugins:\n- offline: {enabled: !ENV [OFF, false]}", "docs/b.md": ""},
			"docs/a.md", "[a](../b/) [b](b.html)", "docs/b.md file-not-found",
		},
		"a group of plugins": {
			fixture.Files{"mkdocs.yml": "plugins:\n- group: {enabled: true, plugins: [offline]}", "docs/b.md": ""},
			"docs/a.md", "[a](b.html) [b](b/)", "docs/b.md file-not-found",
		},
		"an address from the environment": {
			fixture.Files{"mkdocs.yml": "site_url: !ENV URL"},
			"docs/a.md", "[a](/en/latest/a/) [b](../b/)", "file-not-found unchecked",
		},
		"a path that climbs above the host's root": {
			fixture.Files{"mkdocs.yml": "site_url: https://x.test/"},
			"docs/a.md", `<a href="../../a/">a</a> <a href="../../b/">b</a>`, "docs/a.md file-not-found",
		},
		"a version in each address": {
			fixture.Files{"mkdocs.yml": "site_url: https://x.test/\nextra: {version: {provider: mike}}"},
			"docs/a.md", "[a](../../1.0/) [b](/latest/a/) [c](../b/)", "file-not-found unchecked unchecked",
		},
		"a folder that is no language": {
			fixture.Files{"py/mkdocs.yml": "site_name: x", "py/docs/b.md": ""},
			"js/docs/a.md", "[a](b.md)", "file-not-found",
		},
		"the exclude plugin": {
			fixture.Files{
				"mkdocs.yml":    "plugins:\n- exclude: {glob: ['x/*.md'], regex: ['.*_old']}",
				"docs/x/y/b.md": "", "docs/c_old.md": "", "docs/y/x/d.md": "",
			},
			"docs/a.md", "[a](x/y/b.md) [b](c_old.md) [c](y/x/d.md)", "file-not-found file-not-found docs/y/x/d.md",
		},
		"a notebook": {
			fixture.Files{"mkdocs.yml": "plugins: [mkdocs-jupyter]", "docs/n.ipynb": "{}"},
			"docs/a.md", "[a](n.ipynb) [b](../n/)", "docs/n.ipynb docs/n.ipynb",
		},
		"the posts of two blogs": {
			fixture.Files{
				"mkdocs.yml": "plugins:\n- blog\n" +
					"- blog: {blog_dir: news, post_url_format: '{categories}/{file}'}",
				"docs/news/posts/b.md": "---\ncategories: [Wet Soil, Dry]\n---\n", "docs/i.png": "",
			},
			"docs/blog/posts/a.md", "---\ndate: {created: 2024-03-01}\n---\n\n# Hello, you\n\n" +
				`<img src="../../../../../i.png"> [a](/blog/2024/03/01/hello-you/) [b](/news/wet-soil/b/)`,
			"docs/i.png docs/blog/posts/a.md docs/news/posts/b.md",
		},
		"what a blog does not have": {
			fixture.Files{
				"mkdocs.yml":           "plugins: [blog]",
				"docs/blog/posts/b.md": "---\ndate: 2024-03-01\ndraft: true\n---\n",
			},
			"docs/a.md", "[a](blog/posts/b.md) [b](/blog/gone/) [c](/blog/archive/2024/)",
			"file-not-found file-not-found unchecked",
		},
		"a post with no date": {
			fixture.Files{"mkdocs.yml": "plugins: [blog]", "docs/blog/posts/b.md": ""},
			"docs/a.md", "[a](blog/posts/b.md) [b](/blog/2024/01/01/b/)", "docs/blog/posts/b.md unchecked",
		},
		"paths that name a language": {
			fixture.Files{"mkdocs.yml": i18n, "docs/en/b.md": "", "docs/fi/b.md": ""},
			"docs/fi/a.md", "[a](../en/b.md)", "docs/fi/b.md",
		},
		"a page of another language": {
			fixture.Files{"mkdocs.yml": i18n, "docs/fi/b.md": ""},
			"docs/en/a.md", "[a](../fi/b.md) [b](../fi/b/)", "file-not-found docs/fi/b.md",
		},
		"a page that stands in for its translation": {
			fixture.Files{"mkdocs.yml": i18n, "docs/en/b.md": "# B"},
			"docs/fi/a.md", "[a](b.md#b) [b](../b/#b) [c](../b/#c)", "docs/en/b.md docs/en/b.md anchor-not-found",
		},
		"no fallback to the default language": {
			fixture.Files{"mkdocs.yml": i18n + "    fallback_to_default: false", "docs/en/b.md": ""},
			"docs/fi/a.md", "[a](b.md)", "file-not-found",
		},
		"sub-sites": {
			fixture.Files{
				"mkdocs.yml":     "plugins: [monorepo]\nnav:\n- All: '*include p/*/mkdocs.yml'",
				"p/a/mkdocs.yml": "site_name: First one", "p/b/mkdocs.yml": "site_name: x/b\ndocs_dir: text",
				"p/b/text/b.md": "", "docs/top.md": "",
			},
			"p/a/docs/a.md", "[a](../x/b/b.md) [b](../top.md) [c](/first-one/a/) [d](../gone/c.md)",
			"p/b/text/b.md docs/top.md p/a/docs/a.md file-not-found",
		},
		"a sub-site whose parent is not found": {
			fixture.Files{"mkdocs.yml": "site_name: docs/latest"},
			"docs/a.md", "[a](../../spec.md) [b](gone.md) [c](/spec)", "file-not-found unchecked unchecked",
		},
		"a translation with no config": {
			fixture.Files{"en/mkdocs.yml": "site_name: x", "en/docs/b.md": "", "en/docs/c.md": "", "fi/docs/c.md": ""},
			"fi/docs/a.md", "[a](b.md) [b](c.md) [c](/c/) [d](/fi/c/) [e](d.md)",
			"en/docs/b.md fi/docs/c.md en/docs/c.md fi/docs/c.md file-not-found",
		},
		"the published one of several configs": {
			fixture.Files{
				"mkdocs-common.yml":  "site_name: x",
				"mkdocs-offline.yml": "INHERIT: mkdocs-common.yml\nplugins: [offline]",
				"mkdocs-web.yml":     "INHERIT: mkdocs-common.yml\nsite_url: https://x.test/y/",
			},
			"docs/a.md", "[a](/y/a/)", "docs/a.md",
		},
		"a config for each folder": {
			fixture.Files{"mkdocs.yml": "site_name: x", "mkdocs.api.yml": "site_name: y\ndocs_dir: api"},
			"api/a.md", "[a](/a/)", "api/a.md",
		},
	})
}

func TestMkDocsIncludes(t *testing.T) {
	const notes = "# Top\n<!--a-->\n# In\n<!--z-->\n# Out\n"
	plugin := func(options string) fixture.Files {
		return fixture.Files{"mkdocs.yml": "plugins:\n- include-markdown: {" + options + "}", "n.md": notes}
	}
	snippets := func(options string) fixture.Files {
		config := "markdown_extensions:\n- pymdownx.snippets: {" + options + "}"
		return fixture.Files{"mkdocs.yml": config, "n.md": notes}
	}
	const links = "\n\n[a](#in) [b](#out)"
	runSettingCases(t, parser.MkDocs, map[string]settingCase{
		"delimiters": {
			plugin(""), "docs/a.md", `{% include-markdown "../n.md" start="<!--a-->\n" end='<!--z-->' %}` + links,
			"n.md n.md anchor-not-found",
		},
		"delimiters in the config": {
			plugin("end: '<!--z-->'"), "docs/a.md", `{% include-markdown "../n.md" %}` + links,
			"n.md n.md anchor-not-found",
		},
		"a start that is missing": {
			plugin(""), "docs/a.md", `{% include-markdown "../n.md" start="<!--b-->" %}`, "anchor-not-found",
		},
		"a tag of another name": {
			plugin("directives: {include-markdown: md}"), "docs/a.md", `{% md "../n.md" %}` + links, "n.md n.md n.md",
		},
		"other brackets": {
			plugin("opening_tag: '<%'"), "docs/a.md", `x <% include-markdown "../n.md" %}` + links,
			"unchecked unchecked",
		},
		"the lines between two ranges": {
			snippets(""), "docs/a.md", `--8<-- "n.md:1:1,5:5"` + links, "n.md anchor-not-found n.md",
		},
		"a base that does not restrict": {
			snippets("base_path: docs, restrict_base_path: false"), "docs/a.md", `--8<-- "../n.md"`, "n.md",
		},
		"a base from the environment": {snippets("base_path: !ENV BASE"), "docs/a.md", `--8<-- "x.md"`, "unchecked"},
	})
}

func TestMdBookSettings(t *testing.T) {
	book := func(config string) fixture.Files {
		return fixture.Files{
			"book.toml": config, "src/SUMMARY.md": "[A](a.md)\n[R](d/README.md)",
			"src/d/README.md": "", "src/b.md": "", "src/t.txt": "1\n2\n3\n",
		}
	}
	runSettingCases(t, parser.MdBook, map[string]settingCase{
		"lines past the end": {
			book(""), "src/a.md", "{{#include t.txt:2:9}} {{#include t.txt:2:x}} {{#include t.txt:4:9}}",
			"src/t.txt src/t.txt anchor-not-found",
		},
		"only one of the default preprocessors": {
			book("build.use-default-preprocessors = false\n[preprocessor.index]"),
			"src/a.md", "{{#include gone.txt}} [a](d/index.md) [b](d/README.md)", "src/d/README.md file-not-found",
		},
		"dashes in version 0.4": {
			book("book.multilingual = false"), "src/a.md", "# a -- b\n[a](#a----b) [b](#a--b)",
			"src/a.md anchor-not-found",
		},
		"references to a footnote": {
			book(""), "src/a.md", "x[^n] y[^n] [a](#fr-n-2) [b](#fr-n-3)\n\n[^n]: z", "src/a.md anchor-not-found",
		},
		"a redirected fragment of a page that moved": {
			book("[output.html.redirect]\n'/old.html' = 'a.html'\n'/old.html#x' = 'd/index.html'"),
			"src/a.md", "[a](old.md#x) [b](old.md#y) [c](d/index.md#x)", "anchor-not-found anchor-not-found unchecked",
		},
		"pages that mdBook makes": {
			book("[output.html]\ninput-404 = 'lost.md'\nprint.enable = false"),
			"src/a.md", "[a](lost.html) [b](print.html)", "file-not-found unchecked",
		},
		"a summary that a preprocessor writes": {
			book("[preprocessor.autosummary]"), "src/a.md", "[a](b.md)", "src/b.md",
		},
	})
}
