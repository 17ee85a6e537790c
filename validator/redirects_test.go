package validator_test

import (
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

func TestRedirectsInAConfig(t *testing.T) {
	const (
		maps     = "plugins:\n  - redirects:\n      redirect_maps:"
		table    = "[output.html.redirect]"
		mintlify = mintlifySite + "{}"
	)
	astro := strings.TrimSuffix(astroConfig("", "", "base: '/s'"), "}")
	for name, test := range map[string]struct{ site, before, after string }{
		"a block": {
			"mkdocs", maps + "\n        'x.md': 'pots.md' # keep\n  - search\n",
			maps + "\n        'x.md': 'kit/pots.md' # keep\n        'pots.md': 'kit/pots.md'\n  - search\n",
		},
		"no value":       {"mkdocs", maps + " # none\n", maps + " # none\n        pots.md: kit/pots.md\n"},
		"empty brackets": {"mkdocs", maps + " {}", maps + " {pots.md: kit/pots.md}"},
		"lines of a script": {
			"docusaurus", withRedirect + "{redirects: [\r\n  {from: '/x', to: '/'} // keep\r\n]}]]}",
			withRedirect + "{redirects: [\r\n  {from: '/x', to: '/'}, // keep\r\n" +
				"  { from: '/docs/pots', to: '/docs/kit/pots' }\r\n]}]]}",
		},
		"items of several lines": {
			"docusaurus", withRedirect + "{redirects: [\n  {\n    from: '/x',\n  },\n]}]]}",
			withRedirect + "{redirects: [\n  {\n    from: '/x',\n  },\n" +
				"  {\n    from: '/docs/pots',\n    to: '/docs/kit/pots',\n  },\n]}]]}",
		},
		"no list yet": {
			"docusaurus", withRedirect + "{}]]}",
			withRedirect + "{redirects: [{ from: '/docs/pots', to: '/docs/kit/pots' }]}]]}",
		},
		"no table yet": {"mdbook", "[book]\n", "[book]\n\n" + table + "\n\"/pots.html\" = \"kit/pots.html\"\n"},
		"an empty table": {
			"mdbook", table + "\n[book]\n", table + "\n\"/pots.html\" = \"kit/pots.html\"\n[book]\n",
		},
		"a table": {
			"mdbook", table + "\n'/z' = '/a'\n'/b' = '/c' # keep\n[book]",
			table + "\n'/z' = '/a'\n'/b' = '/c' # keep\n'/pots.html' = 'kit/pots.html'\n[book]",
		},
		"dotted keys": {
			"mdbook", "[output.html]\nredirect.'/b' = '/c'\n",
			"[output.html]\nredirect.'/b' = '/c'\nredirect.'/pots.html' = 'kit/pots.html'\n",
		},
		"tabs": {
			"mintlify", mintlify + ",\n\t\"redirects\": [\n\t]}",
			mintlify + ",\n\t\"redirects\": [\n\t\t{ \"source\": \"/pots\", \"destination\": \"/kit/pots\" }\n\t]}",
		},
		"an inline table": {
			"mdbook", "[output.html]\nredirect = {}", "[output.html]\nredirect = {\"/pots.html\" = \"kit/pots.html\"}",
		},
		"Astro's, with the base": {
			"starlight", astro + ",\n}", astro + ",\nredirects: {\n  '/pots': '/s/kit/pots/',\n},\n}",
		},
		"JSON": {
			"mintlify", mintlify + "}",
			mintlify + `, "redirects": [{ "source": "/pots", "destination": "/kit/pots" }]}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			files, pots := navigableSite(test.site, "")
			config := navigations[test.site].config
			files[config] = test.before
			change := moving(pots, strings.Replace(pots, "pots", "kit/pots", 1))
			change.Redirect = true
			plan, err := planOf(t, files, change)
			fixture.NoError(t, err)
			fixture.Equal(t, config, carriedOut(t, files, plan)[config], test.after)
		})
	}
}

func TestRedirectsInFrontMatter(t *testing.T) {
	for before, after := range map[string]string{
		"":                                    "---\naliases:\n  - /a/\n---\n",
		"Text\r\n":                            "---\r\naliases:\r\n  - /a/\r\n---\r\nText\r\n",
		"---\n  b: 1\n---\n":                  "---\n  b: 1\n  aliases:\n    - /a/\n---\n",
		"+++\nb = [\n[1],\n]\n+++\n":          "+++\nb = [\n[1],\n]\naliases = [\"/a/\"]\n+++\n",
		"---\n---\n":                          "---\naliases:\n  - /a/\n---\n",
		"---\ntags: [x]\n---\n":               "---\ntags: [x]\naliases:\n  - /a/\n---\n",
		"---\nAliases:\n- /x/ # k\nb: 1\n---": "---\nAliases:\n- /x/ # k\n- /a/\nb: 1\n---",
		"---\naliases: [\"/x/\"]\n---\n":      "---\naliases: [\"/x/\", \"/a/\"]\n---\n",
		"---\naliases: /x/\n---\n":            "---\naliases: [/x/, /a/]\n---\n",
		"---\naliases: [/a/]\n---\n":          "---\naliases: [/a/]\n---\n",
		"+++\nb = 1\n[params]\n+++\n":         "+++\nb = 1\naliases = [\"/a/\"]\n[params]\n+++\n",
		"+++\naliases = ['/x/']\n+++\n":       "+++\naliases = ['/x/', '/a/']\n+++\n",
		"+++\naliases = []\n+++\n":            "+++\naliases = [\"/a/\"]\n+++\n",
		"{\"b\": 1}\n":                        "{\"b\": 1, \"aliases\": [\"/a/\"]}\n",
	} {
		change := moving("content/a.md", "content/b.md")
		change.Redirect = true
		t.Run(before, wholeChange{
			files: fixture.Files{"hugo.toml": "", "content/a.md": before}, change: change,
			want: fixture.Files{"content/b.md": after},
		}.run)
	}
}

func TestRedirects(t *testing.T) {
	const jekyll = "permalink: pretty\nplugins: [jekyll-redirect-from]\n"
	const redirects = "plugins: [{redirects: {redirect_maps: {b.md: a.md}}}]\n"
	for name, test := range map[string]wholeChange{
		"links do not go through it, and follow the lines that it shifts": {
			files: fixture.Files{
				"docs/_config.yml": jekyll, "docs/a.md": "---\n---\n# A\n", "docs/c.md": "---\n---\n[a](/a/#a)",
				"README.md": "[a](docs/a.md?plain=1#L3)",
			},
			want: fixture.Files{
				"docs/b.md": "---\nredirect_from:\n  - /a/\n---\n# A\n", "docs/c.md": "---\n---\n[a](/b/#a)",
				"README.md": "[a](docs/b.md?plain=1#L5)",
			},
		},
		"a URL that stays needs none": {
			files: fixture.Files{"docusaurus.config.js": classicSite + "}", "docs/a.md": "---\nslug: /own\n---\n"},
		},
		"a redirect that would loop gives way": {
			files: fixture.Files{"mkdocs.yml": redirects, "docs/a.md": ""},
			want:  fixture.Files{"mkdocs.yml": strings.Replace(redirects, "b.md: a.md", "a.md: b.md", 1)},
		},
		"a move onto another page's redirect is named": {
			files: fixture.Files{
				"mkdocs.yml": strings.Replace(redirects, "a.md", "c.md", 1), "docs/a.md": "", "docs/c.md": "",
			},
			want:     fixture.Files{"mkdocs.yml": strings.Replace(redirects, "a.md", "c.md, a.md: b.md", 1)},
			findings: []string{"mkdocs.yml:0 not-mended"},
		},
		"no site":             {files: fixture.Files{"docs/a.md": ""}, refusal: "generator is known"},
		"no plugin of MkDocs": {files: fixture.Files{"mkdocs.yml": "", "docs/a.md": ""}, refusal: "mkdocs-redirects"},
		"no plugin of Jekyll": {
			files:   fixture.Files{"docs/_config.yml": "permalink: pretty", "docs/a.md": ""},
			refusal: "jekyll-redirect-from",
		},
		"no plugin of Docusaurus": {
			files:   fixture.Files{"docusaurus.config.js": classicSite + "}", "docs/a.md": ""},
			refusal: "client-redirects",
		},
		"no aliases": {
			files:   fixture.Files{"hugo.toml": "contentDir = 'docs'\ndisableAliases = true", "docs/a.md": ""},
			refusal: "disableAliases",
		},
		"VitePress": {files: fixture.Files{".vitepress/config.js": "", "docs/a.md": ""}, refusal: "_redirects"},
		"a computed list": {
			files:   fixture.Files{"docusaurus.config.js": withRedirect + "{redirects: all()}]]}", "docs/a.md": ""},
			refusal: "docusaurus.config.js: redirects is computed",
		},
		"a config that does not parse": {
			files: fixture.Files{"mkdocs.yml": "a: [", "docs/a.md": ""}, refusal: "mkdocs.yml",
		},
	} {
		test.change = moving("docs/a.md", "docs/b.md")
		test.change.Redirect = true
		t.Run(name, test.run)
	}
}

func TestRedirectsOfAwkwardPages(t *testing.T) {
	const alias = "---\naliases:\n  - /a/\n---\n"
	for name, test := range map[string]wholeChange{
		"each language has its own": {
			files: fixture.Files{
				"hugo.toml": "[languages.en]\n[languages.fr]", "content/a.md": "", "content/a.fr.md": "",
			},
			change: moving("content/a.md", "content/b.md", "content/a.fr.md", "content/b.fr.md"),
			want:   fixture.Files{"content/b.md": alias, "content/b.fr.md": alias},
		},
		"a space is escaped": {
			files: fixture.Files{
				"book.toml": "output.html.redirect = {}", "src/SUMMARY.md": "[A](a.md)", "src/a.md": "",
			},
			change: moving("src/a.md", "src/b c.md"),
			want: fixture.Files{
				"book.toml": `output.html.redirect = {"/a.html" = "b%20c.html"}`, "src/SUMMARY.md": "[A](b%20c.md)",
			},
		},
	} {
		test.change.Redirect = true
		t.Run(name, test.run)
	}
}

func TestAPlanListsTheURLsThatChange(t *testing.T) {
	files := fixture.Files{
		"mkdocs.yml":  "site_url: https://example.org/s/\nplugins: [{redirects: {redirect_maps: {}}}]",
		"docs/d/a.md": "", "docs/d/p.png": "", "docs/same.md": "",
	}
	change := moving("docs/d", "docs/e", "docs/same.md", "docs/same/index.md")
	change.Redirect = true
	plan, err := planOf(t, files, change)
	fixture.NoError(t, err)
	fixture.Equal(t, "URLs", plan.URLs, []validator.URLChange{
		{Path: "docs/d/a.md", Old: "/s/d/a/", New: "/s/e/a/", Redirected: true},
		{Path: "docs/d/p.png", Old: "/s/d/p.png", New: "/s/e/p.png"},
	})
}

func TestLeftovers(t *testing.T) {
	site := func(lines ...string) fixture.Files {
		return fixture.Files{
			"mkdocs.yml": "site_url: https://example.org/s/\nextra: {from: /s/first/}\n" +
				"plugins: [{redirects: {redirect_maps: {first.md: kit/pots.md}}}]",
			"docs/kit/pots.md": "## Care\n",
			"docs/index.md":    "[p](kit/pots.md#care)", "old/docs/kit/pots.md": "", ".env": "docs/kit/pots.md#care",
			".github/x.yml": strings.Join(lines, "\n"),
		}
	}
	for name, test := range map[string]struct {
		change       validator.PlanRequest
		held, others []string
	}{
		"a file": {
			moving("docs/kit/pots.md", "docs/tubs.md"),
			[]string{
				"wc docs/kit/pots.md", "See ../docs/kit/pots.md.", `^docs\/kit\/pots\.md$`, `docs\kit\pots.md`,
				"$TOP/docs/kit/pots.md", "https://example.org/s/kit/pots/#x", "to = '/s/kit/pots'", "next: kit/pots",
				"https://github.com/a/b/blob/main/docs/kit/pots.md", "https://www.example.org/s/first/",
			},
			[]string{
				"pots", "docs/kit/pots.mdx", "mydocs/kit/pots.md", "old/docs/kit/pots.md", "/s/kit/pots-2/",
				"https://example.org/other/kit/pots/", "https://example.com/s/kit/pots/", "docs/kit",
			},
		},
		"a folder": {
			moving("docs/kit", "docs/tools"),
			[]string{"docs/kit/*.md", "cd docs/kit"}, []string{"a kit", "docs/kitchen"},
		},
		"a heading": {
			validator.PlanRequest{Rename: validator.Rename{Path: "docs/kit/pots.md", Fragment: "care", Text: "Use"}},
			[]string{"docs/kit/pots.md#care", "https://example.org/s/kit/pots/#care"},
			[]string{"docs/kit/pots.md", "docs/kit/pots.md#careful", "docs/index.md#care", "#care"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			lines := append(test.held, test.others...)
			test.change.FindLeftovers = true
			plan, err := planOf(t, site(lines...), test.change)
			fixture.NoError(t, err)
			got := fixture.Map(plan.Findings, func(f validator.Finding) string {
				if f.Path != ".github/x.yml" || f.Code != validator.CodeLeftover {
					return f.String()
				}
				return lines[f.Line-1]
			})
			fixture.Equal(t, "lines", got, test.held)
		})
	}
}

func TestLeftoversOfNamesWithSpaces(t *testing.T) {
	files := fixture.Files{
		"my notes/a.md": "", "my notes 2.md": "", "to do.md": "",
		"run.sh": "cat 'my notes 2.md'\nls 'my notes 3'\ncat '../to do.md'\nmy note\nto do",
	}
	request := validator.PlanRequest{FindLeftovers: true}
	for _, name := range []string{"my notes", "my notes 2.md", "to do.md"} {
		request.Moves = append(request.Moves, validator.Move{From: name, To: "old/" + name})
	}
	plan, err := planOf(t, files, request)
	fixture.NoError(t, err)
	fixture.Equal(t, "findings", fixture.Map(plan.Findings, validator.Finding.String), []string{
		"run.sh:1:6: warning: This may still mean my notes 2.md, and is not edited",
		"run.sh:2:5: warning: This may still mean my notes, and is not edited",
		"run.sh:3:9: warning: This may still mean to do.md, and is not edited",
	})
}
