package main

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

func built(t *testing.T, files fs.FS) (site fixture.Files, findings []string) {
	t.Helper()
	v, err := validator.New(files)
	fixture.NoError(t, err)
	site = fixture.Files{}
	found, err := build(t.Context(), files, v.Snapshot(), func(name string, data []byte) error {
		site[name] = string(data)
		return nil
	})
	fixture.NoError(t, err)
	return site, fixture.Map(found, validator.Finding.String)
}

func holds(t *testing.T, page string, parts map[string]bool) {
	t.Helper()
	for text, want := range parts {
		fixture.Equal(t, text+" in "+page, strings.Contains(page, text), want)
	}
}

func TestBuildExpandsEmbeds(t *testing.T) {
	files, _, err := open(nil)
	fixture.NoError(t, err)
	site, findings := built(t, files)
	fixture.Equal(t, "findings", findings, nil)
	holds(t, site["index.html"], map[string]bool{
		`<a href="beans.html">the beans</a>`: true, `href="beans.html#harvest"`: true,
		"<blockquote>\n<h3 id=\"sowing\">": true, "About 12 °C.": true,
		"![[": false, "audience": false,
	})
}

func TestAnyTreeBecomesASite(t *testing.T) {
	site, findings := built(t, fixture.Files{
		"d/a.md": "![[b#Use]]\n\n## Use\n\nMine. ^x\n\n![[p.png|200]] [[gone]] [k](../.env)", "b.md": "## Use\n", "p.png": "png", "unused.png": "", ".env": "K=1",
		"<i>&.md": "[[a#Use]] [[a#^x|it]]\n\n![[m.py#f]]", "m.py": "def f(): pass\n",
	}.FS())
	fixture.Equal(t, "files", slices.Sorted(maps.Keys(site)), []string{"<i>&.html", "b.html", "d/a.html", "p.png"})
	fixture.Equal(t, "findings", findings, []string{"d/a.md:7:16: error: Target file does not exist: gone"})
	holds(t, site["d/a.html"], map[string]bool{
		`<h2 id="use-1">`: true, `Mine.<a id="^x"></a>`: true, `<img src="../p.png" alt="">`: true, "[[gone]]": true,
		`<a href="../%3Ci%3E%26.html">&lt;i&gt;&amp;</a>`: true, "<i>": false,
	})
	holds(t, site["<i>&.html"], map[string]bool{`<a href="d/a.html#use-1">a &gt; Use</a>`: true, `href="d/a.html#%5Ex"`: true, "def f(): pass": true,
		"<i>": false})
}
