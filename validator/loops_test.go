package validator_test

import (
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestAMoveBackRemovesTheRedirect(t *testing.T) {
	const (
		maps  = "plugins:\n  - redirects:\n      redirect_maps:"
		table = "[output.html.redirect]\r\n"
		json  = mintlifySite + `{}, "redirects": [`
		loop  = `{"source": "/tubs", "destination": "/pots"}`
		other = `{"source": "/x", "destination": "/"}`
	)
	astro := strings.TrimSuffix(astroConfig("", "", "redirects: {"), "}")
	for name, test := range map[string]struct{ site, before, after string }{
		"the only one": {"mkdocs", maps + "\n        tubs.md: pots.md\n", maps + "\n"},
		"among others": {
			"mkdocs", maps + "\n        # keep\n        tubs.md: pots.md # why\n        x.md: pots.md\n",
			maps + "\n        # keep\n        x.md: tubs.md\n",
		},
		"in brackets":   {"mkdocs", maps + " {tubs.md: pots.md, x.md: pots.md}", maps + " {x.md: tubs.md}"},
		"TOML":          {"mdbook", table + "'/tubs.html' = 'pots.html'\r\n[book]", table + "[book]"},
		"first in JSON": {"mintlify", json + "\n" + loop + ",\n" + other + "\n]}", json + "\n" + other + "\n]}"},
		"last in JSON":  {"mintlify", json + "\n" + other + ",\n" + loop + "\n]}", json + "\n" + other + "\n]}"},
		"several lines": {
			"docusaurus",
			withRedirect + "{redirects: [\n  {\n    to: '/docs/pots',\n    from: '/docs/tubs',\n  },\n]}]]}",
			withRedirect + "{redirects: [\n]}]]}",
		},
		"one of several sources": {
			"docusaurus", withRedirect + "{redirects: [{from: ['/x', '/docs/tubs'], to: '/docs/pots'}]}]]}",
			withRedirect + "{redirects: [{from: ['/x'], to: '/docs/tubs'}]}]]}",
		},
		"one that hides the page": {"starlight", astro + "'/tubs/': '/pots/'}}", astro + "}}"},
	} {
		t.Run(name, func(t *testing.T) {
			files, pots := navigableSite(test.site, "")
			config := navigations[test.site].config
			files[config] = test.before
			plan, err := planOf(t, files, moving(pots, strings.Replace(pots, "pots", "tubs", 1)))
			fixture.NoError(t, err)
			fixture.Equal(t, config, carriedOut(t, files, plan)[config], test.after)
			fixture.Equal(t, "findings", len(plan.Findings), 0)
		})
	}
}

func TestAMoveBackRemovesTheAlias(t *testing.T) {
	const link = "[t](content/"
	wholeChange{
		files: fixture.Files{
			"hugo.toml": "", "content/a.md": "---\naliases:\n- /b/\n- /x/\n---\nText\n", "README.md": link + "a.md#L6)",
		},
		change: moving("content/a.md", "content/b.md"),
		want:   fixture.Files{"content/b.md": "---\naliases:\n- /x/\n---\nText\n", "README.md": link + "b.md#L5)"},
	}.run(t)
}

func TestAMoveBackRemovesALoneRedirect(t *testing.T) {
	wholeChange{
		files: fixture.Files{
			"_config.yml": "plugins: [jekyll-redirect-from]",
			"a.md":        "---\nredirect_from: /b.html\ntitle: A\n---\n",
		},
		change: moving("a.md", "b.md"),
		want:   fixture.Files{"b.md": "---\ntitle: A\n---\n"},
	}.run(t)
}
