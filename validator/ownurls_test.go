package validator_test

import (
	"context"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

const (
	shedRepo = "https://github.com/acme/shed"
	shedBlob = shedRepo + "/blob/main/"
	shedRaw  = "https://raw.githubusercontent.com/acme/shed/"
	shedSite = "https://docs.example.org/shed/"
	shedCopy = "https://git.example.org/shed/-/"
)

// shedWith returns a repository with a site, whose README is the given text.
func shedWith(readme string) fixture.Files {
	return fixture.Files{
		"mkdocs.yml":    "site_url: " + shedSite + "\nrepo_url: " + shedRepo + "\nmarkdown_extensions: [attr_list]",
		"docs/index.md": "",
		"docs/b.md":     "# Q & A\n\n" + sowing + "\n# Care {#own}\n\n" + picking,
		"src/m.go":      "package m\n",
		"README.md":     readme,
	}
}

func withOwnURLs(on bool) []validator.Option {
	return []validator.Option{validator.WithOwnURLs(on), validator.WithRemap(map[string]string{shedCopy: "docs"})}
}

func TestOwnAddressesAreJudgedByTheirHost(t *testing.T) {
	const b, noFile, noAnchor, external = "docs/b.md", "file-not-found", "anchor-not-found", ""
	for address, want := range map[string]string{
		shedBlob + "docs/b.md#q--a":                           b,
		shedBlob + "docs/b.md#q-a":                            noAnchor,
		shedBlob + "docs/b.md#care-own":                       b,
		shedBlob + "docs/b.md#own":                            noAnchor,
		shedBlob + "docs/b.md?plain=1#L2-L3":                  b,
		shedBlob + "src/m.go#L9":                              noAnchor,
		shedBlob + "docs/B.md":                                noFile,
		shedBlob + "b.md":                                     noFile,
		shedBlob + "/docs/%62.md":                             b,
		shedBlob + "../../issues":                             external,
		shedBlob + "{{ page.path }}":                          external,
		shedRepo + "/tree/master/src":                         "src",
		shedRepo + "/tree/HEAD":                               "README.md",
		shedRepo + "/raw/main/src":                            noFile,
		shedRepo + "/blob/v1/docs/b.md":                       external,
		shedRepo + "/blob/mainly/docs/b.md":                   external,
		shedRepo + "s/blob/main/docs/b.md":                    external,
		shedRaw + "refs/heads/main/docs/b.md":                 b,
		"http://www.GitHub.com/Acme/SHED/blob/main/docs/b.md": b,

		shedSite + "b/#q-a":                 b,
		shedSite + "b#own":                  b,
		shedSite + "b/#q--a":                noAnchor,
		shedSite + "b.md":                   noFile,
		shedSite:                            "docs/index.md",
		"https://docs.example.org/sheds/b/": external,

		shedCopy + "b.md#own":  b,
		shedCopy + "docs/b.md": noFile,
	} {
		for _, page := range []string{"README.md", "docs/index.md"} {
			files := shedWith("")
			files[page] = `<a href="` + address + `">a</a>`
			fixture.Equal(t, address+" in "+page, verdictsIn(t, files, page, withOwnURLs(true)...), want)
			fixture.Equal(t, "unless asked for", verdictsIn(t, files, page, withOwnURLs(false)...), external)
		}
	}
}

func TestAFaultInASitesAddressIsAWarning(t *testing.T) {
	files := shedWith(shedSite + "zz/ " + shedBlob + "src/n.go\n\n[a](" + shedBlob + "zz) <!-- mdpluck-ignore -->")
	files["src/n.go"] = ""
	files["README.md"] += "\n\n" + shedBlob + "n.go"
	fixture.Equal(t, "findings", judged(t, files, withOwnURLs(true)...), []string{
		"warning file-not-found", "error file-not-found " + shedBlob + "src/n.go", "unchecked " + shedBlob + "zz",
	})
}

func TestPagesThatAScriptMayCopyInAreUnchecked(t *testing.T) {
	files := shedWith(shedSite + " " + shedSite + "zz/")
	delete(files, "docs/index.md")
	fixture.Equal(t, "no home", verdictsIn(t, files, "README.md", withOwnURLs(true)...), "file-not-found unchecked")
	delete(files, "docs/b.md")
	fixture.Equal(t, "no pages", verdictsIn(t, files, "README.md", withOwnURLs(true)...), "unchecked unchecked")
}

func TestAnAddressIsReportedOnItsOwnLine(t *testing.T) {
	files := shedWith("[two\nlines](" + shedBlob + "zz)\n\n<img\n  src='" + shedRaw + "main/zz.png'>")
	report, err := newValidator(t, files.FS(), withOwnURLs(true)...).Validate(t.Context(), validator.Request{})
	fixture.NoError(t, err)
	lines := fixture.Map(report.Findings, func(f validator.Finding) int { return f.Line })
	fixture.Equal(t, "lines", lines, []int{2, 5})
}

func TestEachGeneratorTellsItsAddress(t *testing.T) {
	for page, files := range map[string]fixture.Files{
		"content/b.md": {"hugo.toml": "baseURL = 'https://h.org/x/'"},
		"docs/b.md": {"docusaurus.config.js": "export default {url: 'https://h.org', baseUrl: '/x/', " +
			"presets: [['classic', {docs: {routeBasePath: '/'}}]]}"},
		"d/b.md": {
			"d/.vitepress/config.js": "export default {base: '/x/', sitemap: {hostname: 'https://h.org'}}",
		},
		"src/content/docs/b.md": {"astro.config.mjs": astroConfig("", "", "site: 'https://h.org', base: '/x'")},
		"b.md": {
			"_config.yml": "url: https://h.org\nbaseurl: /x\npermalink: pretty", "Gemfile": "gem 'jekyll'",
		},
		"src/b.md": {
			"book.toml": "[output.html]\nsite-url = '/x/'\ncname = 'h.org'", "src/SUMMARY.md": "- [B](b.md)",
		},
	} {
		files[page] = "---\ntitle: B\n---\n"
		files["CLAUDE.md"] = "https://h.org/x/b https://h.org/y/b"
		if page == "src/b.md" || page == "d/b.md" {
			files["CLAUDE.md"] = "https://h.org/x/b.html"
		}
		fixture.Equal(t, "target", verdictsIn(t, files, "CLAUDE.md", validator.WithOwnURLs(true)), page)
	}
}

func TestASiteAboutAnotherRepositoryDoesNotNameThisOne(t *testing.T) {
	for name, want := range map[string]string{"acme/shed-docs": "", "me/shed": "src/m.go"} {
		known := validator.WithRepositories(func(string) []validator.Repository {
			return []validator.Repository{{Name: name}}
		})
		got := verdictsIn(t, shedWith(shedBlob+"src/m.go"), "README.md", validator.WithOwnURLs(true), known)
		fixture.Equal(t, name, got, want)
	}
}

func TestPlansKeepTheFormOfOwnAddresses(t *testing.T) {
	const forms = "[a](%[1]s) <%[1]s> %[1]s. <a href='%[1]s'>a</a> [two\nlines](%[1]s) [b][c]\n\n" +
		"[c]: %[1]s\n[unused]: %[1]s\n"
	for _, test := range []struct{ from, to, before, after string }{
		{"docs/b.md", "docs/c d.md", shedBlob + "docs/b.md?plain=1#L1", shedBlob + "docs/c%20d.md?plain=1#L1"},
		{"docs/b.md", "docs/d/c.md", shedSite + "b/#own", shedSite + "d/c/#own"},
		{"docs/b.md", "docs/d/c.md", shedSite + "b", shedSite + "d/c"},
		{"docs/b.md", "docs/d/c.md", shedCopy + "b.md", shedCopy + "d/c.md"},
		{"src", "lib", "http://GitHub.com/ACME/shed/tree/HEAD/src/", "http://GitHub.com/ACME/shed/tree/HEAD/lib/"},
		{"src", "lib", shedRaw + "master/src/m.go", shedRaw + "master/lib/m.go"},
		{"src", "lib", shedBlob + "src/gone.go", shedBlob + "src/gone.go"},
		{"docs/b.md#q-a", "Ask & tell", shedBlob + "docs/b.md#q--a", shedBlob + "docs/b.md#ask--tell"},
		{"docs/b.md#q-a", "Ask & tell", shedSite + "b/#q-a", shedSite + "b/#ask-tell"},
		{"docs/b.md#own", "Water", shedBlob + "docs/b.md#care-own", shedBlob + "docs/b.md#water-own"},
	} {
		for _, page := range []string{"README.md", "docs/index.md"} {
			files := shedWith("")
			files[page] = fmt.Sprintf(forms, test.before)
			plan, err := planned(t, files, test.from, test.to, withOwnURLs(true)...)
			fixture.NoError(t, err)
			fixture.Equal(t, page, carriedOut(t, files, plan)[page], fmt.Sprintf(forms, test.after))
		}
	}
}

func TestABareAddressKeepsItsLastCharacter(t *testing.T) {
	files := shedWith("See " + shedBlob + "src, too.")
	plan, err := planned(t, files, "src", "lib_", withOwnURLs(true)...)
	fixture.NoError(t, err)
	fixture.Equal(t, "text", carriedOut(t, files, plan)["README.md"], "See "+shedBlob+"lib%5F, too.")
}

func TestAMoveNamesTheAddressesThatItBreaks(t *testing.T) {
	files := shedWith(strings.Join([]string{shedBlob + "docs/b.md", shedSite + "b/", shedBlob + "src"}, "\n"))
	describe := func(f validator.Finding) string { return fmt.Sprint(f.Line, " ", f.Code, " ", f.Suggestion) }

	plan, err := planned(t, files, "docs/b.md", "docs/c.md", withOwnURLs(false)...)
	fixture.NoError(t, err)
	fixture.Equal(t, "edited files", len(plan.Fixes), 0)
	fixture.Equal(t, "findings", fixture.Map(plan.Findings, describe), []string{
		"1 not-mended " + shedBlob + "docs/c.md", "2 not-mended " + shedSite + "c/",
	})

	plan, err = planned(t, files, "docs/b.md", "b.md", withOwnURLs(true)...)
	fixture.NoError(t, err)
	fixture.Equal(t, "for a page that leaves its site", fixture.Map(plan.Findings, describe), []string{"2 not-mended "})
}

func TestHistoryMendsOwnAddresses(t *testing.T) {
	const text = "[a](" + shedBlob + "docs/%[1]s.md#q--a)\n\n[b](" + shedSite + "%[1]s/)\n\n" +
		shedBlob + "src/m.go#L%d\n"
	then := shedWith(fmt.Sprintf(text, "b", 1))
	now := maps.Clone(then)
	now["docs/c.md"] = now["docs/b.md"]
	delete(now, "docs/b.md")
	now["src/m.go"] = "// Package m.\n" + now["src/m.go"]
	past := &validator.Past{
		Files: then.FS(), Renames: func(context.Context) ([]validator.Move, error) { return nil, nil },
	}
	report, err := newValidator(t, now.FS(), withOwnURLs(true)...).Validate(t.Context(), validator.Request{
		Past: past, WarnStale: true, Fix: true,
	})
	fixture.NoError(t, err)
	fixture.Equal(t, "codes", fixture.Map(report.Findings, func(f validator.Finding) validator.Code { return f.Code }),
		[]validator.Code{validator.CodeFileNotFound, validator.CodeFileNotFound, validator.CodeTargetMoved})
	fixed := carriedOut(t, now, &validator.Plan{Fixes: report.Fixes})
	fixture.Equal(t, "text", fixed["README.md"], fmt.Sprintf(text, "c", 2))
}

func TestOwnAddressesAreNotListedAsExternal(t *testing.T) {
	files := shedWith(shedBlob + "src " + shedRepo + "/issues\n\n[unused]: " + shedSite)
	for on, want := range map[bool][]string{
		true:  {shedRepo + "/issues"},
		false: {shedBlob + "src", shedRepo + "/issues", shedSite},
	} {
		found, err := newValidator(t, files.FS(), withOwnURLs(on)...).Snapshot().ExternalLinks(t.Context())
		fixture.NoError(t, err)
		fixture.Equal(t, "list", fixture.Map(found.Links, func(a validator.ExternalLink) string { return a.URL }), want)
	}
}
