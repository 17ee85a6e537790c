package validator_test

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

const (
	classicSite  = "export default {presets: [['classic', {docs: {sidebarPath: './sidebars.js'}}]], "
	withRedirect = classicSite + "plugins: [['@docusaurus/plugin-client-redirects', "
	mintlifySite = `{"name": "S", "navigation": `
)

// wholeChange is a change, and all that should come of it.
type wholeChange struct {
	files  fixture.Files
	change validator.PlanRequest
	// want has the texts that change, by their new paths.
	want fixture.Files
	// findings has "path:line code" for each. refusal is a part of the error.
	findings []string
	refusal  string
}

func moving(paths ...string) (change validator.PlanRequest) {
	for i := 0; i < len(paths); i += 2 {
		change.Moves = append(change.Moves, validator.Move{From: paths[i], To: paths[i+1]})
	}
	return change
}

func planOf(t fixture.T, files fixture.Files, change validator.PlanRequest) (*validator.Plan, error) {
	return newValidator(t, files.FS()).Snapshot().Plan(context.Background(), change)
}

func placeAndCode(f validator.Finding) string { return fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Code) }

func (w wholeChange) run(t *testing.T) {
	plan, err := planOf(t, w.files, w.change)
	if w.refusal != "" {
		if err == nil || !strings.Contains(err.Error(), w.refusal) {
			t.Fatalf("got %v, want an error with %q", err, w.refusal)
		}
		return
	}
	fixture.NoError(t, err)
	want := carriedOut(t, w.files, &validator.Plan{Moves: plan.Moves})
	maps.Copy(want, w.want)
	fixture.Equal(t, "files", carriedOut(t, w.files, plan), want)
	got := fixture.Map(plan.Findings, placeAndCode)
	fixture.Equal(t, "findings", strings.Join(got, ", "), strings.Join(w.findings, ", "))
}

// navigations has a config for each generator. In it, PAGE stands for the path of a page
// from the folder of the pages, with no extension.
var navigations = map[string]struct {
	config, text, pages string
	others              fixture.Files
}{
	"mkdocs": {"mkdocs.yml", `site_url: https://example.org/shed/
nav:
  - PAGE.md # first
  - Kit: [{Pots: "PAGE.md"}, 'PAGE.md', https://example.org/pots.md, "!include other.yml"]
  - By URL: /shed/PAGE/
plugins:
  - redirects: {redirect_maps: {old.md: PAGE.md#sizes}}
`, "docs", nil},
	"zensical": {"zensical.toml", "[project]\nnav = ['PAGE.md', {Pots = \"PAGE.md\"}]\n", "docs", nil},
	"docusaurus": {"docusaurus.config.js", withRedirect + `{redirects: [{from: '/old', to: '/docs/PAGE'}]}]],
  baseUrl: '/shed/',
  themeConfig: {navbar: {items: [{type: 'doc', docId: 'PAGE'}, {to: 'docs/PAGE'}]},
    footer: {links: [{items: [{to: '/docs/PAGE#sizes'}]}]}}}`, "docs", nil},
	"sidebars": {"sidebars.js", `const more = ["PAGE"]
module.exports = {one: [...more, {type: 'doc', id: 'PAGE', label: 'pots', customProps: {tags: ['pots']}},
  {type: 'category', link: {type: 'doc', id: 'PAGE'}, items: [{type: 'link', href: '/docs/PAGE'}]}],
  two: {Short: ['PAGE']}}`, "docs", fixture.Files{"docusaurus.config.js": classicSite + "}"}},
	"vitepress": {".vitepress/config.ts", `export default defineConfig({base: '/shed/', themeConfig: {nav: nav(),
  sidebar: {'/': [{items: [{link: '/PAGE.html'}, ...part('x')]}], '/b/': {base: '/', items: [{link: 'PAGE#sizes'}]}}},
  locales: {root: {themeConfig: {sidebar: [{link: "/PAGE.md"}]}}}})
function nav(): Item[] { return [{text: 'pots', link: '/PAGE'}] }
function part(name) { return [{text: name, link: '/PAGE'}] }`, ".", nil},
	"hugo": {"hugo.toml", `baseURL = 'https://example.org/shed/'
[[menus.main]]
pageRef = '/PAGE'
[[menus.main]]
pageRef = "/PAGE.md"
[[languages.en.menu.foot]]
url = '/PAGE/'
`, "content", nil},
	"menus": {"config/_default/menus.en.yaml", "main:\n- url: PAGE/\n", "content", fixture.Files{"hugo.toml": ""}},
	"mdbook": {"book.toml", `[output.html.redirect]
"/old.html" = "PAGE.html"
"/a/old.html" = '../PAGE.html#sizes'
"/b.html" = "/PAGE.html"
`, "src", fixture.Files{"src/SUMMARY.md": "- [P](pots.md)"}},
	"starlight": {"astro.config.mjs", astroConfig("",
		"sidebar: ['PAGE', {label: 'pots', items: [{slug: 'PAGE'}, {link: '/PAGE/#sizes'}]}]",
		"base: '/shed', redirects: {'/old': '/shed/PAGE/', '/older': {destination: '/shed/PAGE'}}",
	), starlightDocs, nil},
	"mintlify": {"docs.json", mintlifySite + `{"tabs": [{"href": "/PAGE"},
  {"groups": [{"root": "PAGE", "pages": ["GET /pots", {"pages": ["PAGE"]}]}]}]},
  "redirects": [{"source": "/old", "destination": "/PAGE#sizes"}]}`, ".", nil},
	"jekyll": {"docs/_config.yml", "permalink: pretty\nheader_pages:\n  - PAGE.md\n", "docs", nil},
}

// navigableSite returns one of the navigations, whose entries name a page, and the path of the page pots.md.
func navigableSite(name, page string) (files fixture.Files, pots string) {
	n := navigations[name]
	pots = strings.TrimPrefix(strings.TrimSuffix(n.pages, "/")+"/pots.md", "./")
	files = fixture.Files{n.config: strings.ReplaceAll(n.text, "PAGE", page), pots: "---\nx: 1\n---\n## Sizes\n"}
	maps.Copy(files, n.others)
	return files, pots
}

func TestEntriesAreCheckedAndFollowAMove(t *testing.T) {
	for name, n := range navigations {
		t.Run(name, func(t *testing.T) {
			files, pots := navigableSite(name, "pots")
			statuses := func(files fixture.Files) map[validator.Status]int {
				counts := map[validator.Status]int{}
				report := validate(t, files, parser.Mixed)
				for _, link := range report.Links {
					if link.SourceFile == n.config {
						counts[link.Status]++
					}
				}
				return counts
			}
			entries := strings.Count(n.text, "PAGE")
			fixture.Equal(t, "sound", statuses(files), map[validator.Status]int{validator.StatusValid: entries})

			broken, _ := navigableSite(name, "gone")
			if got := statuses(broken); len(got) > 1 || got[validator.StatusWarning] < entries-1 {
				t.Errorf("of %d broken entries, got %v", entries, got)
			}

			plan, err := planOf(t, files, moving(pots, strings.Replace(pots, "pots", "kit/tubs", 1)))
			fixture.NoError(t, err)
			fixture.Equal(t, "findings", len(plan.Findings), 0)
			want := strings.ReplaceAll(n.text, "PAGE", "kit/tubs")
			fixture.Equal(t, "config", carriedOut(t, files, plan)[n.config], want)
		})
	}
}

func TestEntriesInAMove(t *testing.T) {
	const vitepress = ".vitepress/config.js"
	const languageNavs = "nav: [a.md]\nplugins: [{i18n: {languages: [{locale: en, default: true}, {locale: fr, nav: "
	for name, test := range map[string]wholeChange{
		"a name stays text in YAML": {
			files:  fixture.Files{"mkdocs.yml": "nav: [a.md, 'a.md']\n", "docs/a.md": ""},
			change: moving("docs/a.md", "docs/it's: [c#], \"x\".md"),
			want:   fixture.Files{"mkdocs.yml": `nav: ["it's: [c#], \"x\".md", 'it''s: [c#], "x".md']` + "\n"},
		},
		"a name stays text in a script": {
			files: fixture.Files{
				"docusaurus.config.js": classicSite + "}", "sidebars.js": "export default {s: ['a', `a`]}",
				"docs/a.md": "",
			},
			change: moving("docs/a.md", "docs/it's ${x}.md"),
			want:   fixture.Files{"sidebars.js": `export default {s: ['it\'s ${x}', "it's ${x}"]}`},
		},
		"a byte order mark and CRLF stay": {
			files:  fixture.Files{"mkdocs.yml": "\uFEFFnav:\r\n  - É: a.md\r\n", "docs/a.md": ""},
			change: moving("docs/a.md", "docs/b.md"),
			want:   fixture.Files{"mkdocs.yml": "\uFEFFnav:\r\n  - É: b.md\r\n"},
		},
		"a config that is not UTF-8 is named": {
			files:    fixture.Files{"mkdocs.yml": "nav:\n  - \xC9: a.md\n", "docs/a.md": ""},
			change:   moving("docs/a.md", "docs/b.md"),
			findings: []string{"mkdocs.yml:2 not-mended"},
		},
		"a computed value is named": {
			files: fixture.Files{
				vitepress: "const top = '/'\nexport default {themeConfig: {nav: [\n" +
					"{link: top + 'a'},\n{link: `${top}a`}]}}",
				"a.md": "",
			},
			change:   moving("a.md", "b.md"),
			findings: []string{vitepress + ":3 not-mended", vitepress + ":4 not-mended"},
		},
		"a value that two entries need differently is named": {
			files: fixture.Files{
				vitepress: "const items = [{link: 'p'}]\n" +
					"export default {themeConfig: {sidebar: [{base: '/a/', items}, {base: '/b/', items}]}}",
				"a/p.md": "", "b/p.md": "",
			},
			change:   moving("a/p.md", "a/q.md"),
			findings: []string{vitepress + ":1 not-mended"},
		},
		"an id keeps its front matter's name": {
			files: fixture.Files{
				"docusaurus.config.js": classicSite + "}", "docs/01-a/P.md": "---\nid: own\n---\n",
				"docs/01-a/q.md":            "",
				"sidebars.js":               "export default {s: ['a/own', {type: 'autogenerated', dirName: '01-a'}]}",
				"docs/01-a/_category_.json": `{"link": {"type": "doc", "id": "q"}}`,
			},
			change: moving("docs/01-a", "docs/02-b"),
			want: fixture.Files{
				"sidebars.js": "export default {s: ['b/own', {type: 'autogenerated', dirName: '02-b'}]}",
			},
		},
		"an inherited nav is edited where it stands": {
			files:  fixture.Files{"mkdocs.yml": "INHERIT: base.yml\n", "base.yml": "nav: [a.md]\n", "docs/a.md": ""},
			change: moving("docs/a.md", "docs/b.md"),
			want:   fixture.Files{"base.yml": "nav: [b.md]\n"},
		},
		"a translation's move leaves the original's nav": {
			files:  fixture.Files{"en/mkdocs.yml": "nav: [a.md]\n", "en/docs/a.md": "", "fr/docs/a.md": ""},
			change: moving("fr/docs/a.md", "fr/docs/b.md"),
		},
		"a language's nav follows its own page": {
			files: fixture.Files{
				"mkdocs.yml": languageNavs + "[a.md]}]}}]", "docs/a.md": "", "docs/a.fr.md": "",
			},
			change: moving("docs/a.fr.md", "docs/b.fr.md"),
			want:   fixture.Files{"mkdocs.yml": languageNavs + "[b.md]}]}}]"},
		},
		"a whole site moves with no edit": {
			files:  fixture.Files{"site/mkdocs.yml": "nav: [a.md]\n", "site/docs/a.md": ""},
			change: moving("site", "web"),
		},
		"a page that leaves the site is named": {
			files:    fixture.Files{"mkdocs.yml": "nav: [a.md]\n", "docs/a.md": ""},
			change:   moving("docs/a.md", "a.md"),
			findings: []string{"mkdocs.yml:1 not-mended"},
		},
		"each move has its own destination": {
			files:  fixture.Files{"a.md": "[b](b.md)", "b.md": "[a](a.md)"},
			change: moving("a.md", "x/a.md", "b.md", "y/c.md"),
			want:   fixture.Files{"x/a.md": "[b](../y/c.md)", "y/c.md": "[a](../x/a.md)"},
		},
		"no move ends in what another moves": {
			files:  fixture.Files{"a.md": "", "d/b.md": ""},
			change: moving("d", "e", "a.md", "d/a.md"), refusal: "collides",
		},
		"no move ends in what another makes": {
			files:  fixture.Files{"a.md": "", "d/b.md": ""},
			change: moving("a.md", "e/a.md", "d", "e"), refusal: "collides",
		},
	} {
		t.Run(name, test.run)
	}
}

func TestRelabel(t *testing.T) {
	renaming := func(fragment, text string) validator.PlanRequest {
		rename := validator.Rename{Path: "docs/a.md", Fragment: fragment, Text: text, Relabel: true}
		return validator.PlanRequest{Rename: rename}
	}
	for name, test := range map[string]wholeChange{
		"each kind of link": {
			files: fixture.Files{
				"docs/a.md": "## Pots\n\n## Other\n",
				"b.md": "[Pots](docs/a.md#pots) [pots](docs/a.md#pots) [Pots](docs/a.md#other) [Pots](docs/a.md)\n" +
					"[Pots] [Pots][] [[a#Pots|Pots]] [[a#Pots]]\n\n[Pots]: docs/a.md#pots\n",
			},
			change: renaming("pots", "Tubs"),
			want: fixture.Files{
				"docs/a.md": "## Tubs\n\n## Other\n",
				"b.md": "[Tubs](docs/a.md#tubs) [pots](docs/a.md#tubs) [Pots](docs/a.md#other) [Pots](docs/a.md)\n" +
					"[Tubs][Pots] [Tubs][Pots] [[a#Tubs|Tubs]] [[a#Tubs]]\n\n[Pots]: docs/a.md#tubs\n",
			},
		},
		"a page's title stays text in the nav and in a table": {
			files: fixture.Files{
				"mkdocs.yml": "nav:\n  - Pots: a.md\n  - Pots: [a.md]\n",
				"docs/a.md":  "# Pots\n", "docs/b.md": "| x |\n|---|\n| [Pots](a.md) |\n",
			},
			change: renaming("pots", "Tubs: *a* | b"),
			want: fixture.Files{
				"mkdocs.yml": "nav:\n  - \"Tubs: a | b\": a.md\n  - Pots: [a.md]\n",
				"docs/a.md":  "# Tubs: *a* | b\n", "docs/b.md": "| x |\n|---|\n| [Tubs: *a* \\| b](a.md) |\n",
			},
		},
		"a title that would end the link": {
			files:    fixture.Files{"docs/a.md": "## Pots\n\n[Pots](#pots)\n"},
			change:   renaming("pots", "a] b"),
			want:     fixture.Files{"docs/a.md": "## a] b\n\n[Pots](#a-b)\n"},
			findings: []string{"docs/a.md:3 not-mended"},
		},
	} {
		t.Run(name, test.run)
	}
}

// Whatever a config holds, a move that is planned leaves it readable, and adds no fault to it.
func FuzzEntries(f *testing.F) {
	for name := range navigations {
		files, _ := navigableSite(name, "pots")
		f.Add(name, files[navigations[name].config], "kit/it's #1", false)
		f.Add(name, files[navigations[name].config], "tubs", true)
	}
	f.Fuzz(func(t *testing.T, name, config, page string, redirect bool) {
		n, ok := navigations[name]
		if !ok || !utf8.ValidString(config) { // No edit is made to a file in another encoding.
			return
		}
		files, pots := navigableSite(name, "")
		files[n.config] = config
		change := moving(pots, strings.Replace(pots, "pots", page, 1))
		change.Redirect, change.FindLeftovers = redirect, true
		plan, err := planOf(t, files, change)
		if err != nil || len(plan.Findings) > 0 {
			return
		}
		faults := func(files fixture.Files) (count int) {
			for _, finding := range validate(t, files, parser.Mixed).Findings {
				if finding.Path == n.config {
					count++
				}
			}
			return count
		}
		if after := carriedOut(t, files, plan); faults(after) > faults(files) {
			t.Errorf("the move adds a fault:\n%s", after[n.config])
		}
	})
}
