package main

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

// docgen runs the command in a new folder that has the given files, and returns its stderr.
func docgen(t *testing.T, files fixture.Files, wantStatus int, args ...string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	files.Write(t, ".")
	var stderr strings.Builder
	status := run(args, &stderr)
	fixture.Equal(t, "exit status, after "+stderr.String(), status, wantStatus)
	return stderr.String()
}

// expectParts checks for each part whether the text has it.
func expectParts(t *testing.T, text string, parts map[string]bool) {
	t.Helper()
	for part, want := range parts {
		fixture.Equal(t, part+" in "+text, strings.Contains(text, part), want)
	}
}

func TestSampleHasItsEmbedsExpanded(t *testing.T) {
	fixture.Equal(t, "stderr", docgen(t, nil, 0, "out"), "")
	expectParts(t, fixture.Read(t, "out")["index.html"], map[string]bool{
		`<a href="beans.html">the beans</a>`: true,
		`href="beans.html#harvest"`:          true,
		"<blockquote>\n<h3 id=\"sowing\">":   true,
		"About 12 °C.":                       true,
		"![[":                                false,
		"audience":                           false,
	})
}

func TestAnyTreeBecomesASite(t *testing.T) {
	stderr := docgen(t, fixture.Files{
		"src/d/a.md":     "![[b#Use]]\n\n## Use\n\nMine. ^x\n\n![[p.png|200]] [[gone]] [k](../.env)",
		"src/b.md":       "## Use\n",
		"src/<i>&.md":    "[[a#Use]] [[a#^x|it]]\n\n![[m.py#f]]",
		"src/m.py":       "def f(): pass\n",
		"src/p.png":      "png",
		"src/unused.png": "",
		"src/.env":       "K=1",
	}, 1, "out", "src")
	fixture.Equal(t, "stderr", stderr, "d/a.md:7:16: error: Target file does not exist: gone\n"+
		"d/a.md:7:25: warning: Target is not published: .env (it may be a secret: its name starts with .env)\n")

	site := fixture.Read(t, "out")
	fixture.Equal(t, "files", slices.Sorted(maps.Keys(site)), []string{"<i>&.html", "b.html", "d/a.html", "p.png"})
	expectParts(t, site["d/a.html"], map[string]bool{
		`<h2 id="use-1">`:             true,
		`Mine.<a id="^x"></a>`:        true,
		`<img src="../p.png" alt="">`: true,
		"[[gone]]":                    true,
		`<a href="../%3Ci%3E%26.html">&lt;i&gt;&amp;</a>`: true,
		"<i>": false,
	})
	expectParts(t, site["<i>&.html"], map[string]bool{
		`<a href="d/a.html#use-1">a &gt; Use</a>`: true,
		`href="d/a.html#%5Ex"`:                    true,
		"def f(): pass":                           true,
		"<i>":                                     false,
	})
}

func TestSourcesConfigApplies(t *testing.T) {
	stderr := docgen(t, fixture.Files{
		"src/.mdpluck.yaml": "ignore: [draft.md]\nseverity: {file-not-found: warning}",
		"src/a.md":          "[b](gone.md)\n\n![[draft]]",
		"src/draft.md":      "Not yet.",
	}, 0, "out", "src")
	fixture.Equal(t, "stderr", stderr, "a.md:1:1: warning: Target file does not exist: gone.md\n"+
		"a.md:3:1: warning: Target is not published: draft.md (it is not among the pages)\n")
	site := fixture.Read(t, "out")
	fixture.Equal(t, "files", slices.Sorted(maps.Keys(site)), []string{"a.html"})
	expectParts(t, site["a.html"], map[string]bool{"<p>draft</p>": true, "Not yet": false})
}

func TestFailureNamesItsCause(t *testing.T) {
	files := fixture.Files{
		"src/a.md":          "![p](img/p.png)",
		"src/img/p.png":     "png",
		"bad/.mdpluck.yaml": "flavour: github",
		"a-file":            "",
		"blocked/img":       "A file stands where the attachment's folder should.",
	}
	for args, want := range map[string]string{
		"":            "usage: docgen",
		"out src src": "usage: docgen",
		"out missing": "cannot open the root",
		"out bad":     `unknown key "flavour"`,
		"a-file src":  "a-file",
		"blocked src": "img",
	} {
		expectParts(t, docgen(t, files, 1, strings.Fields(args)...), map[string]bool{want: true})
	}
}
