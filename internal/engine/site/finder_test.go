package site_test

import (
	"io/fs"
	"path"
	"testing"
	"testing/fstest"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/engine/site/docusaurus"
	"github.com/mdpluck/mdpluck/internal/engine/site/hugo"
	"github.com/mdpluck/mdpluck/internal/engine/site/mdbook"
	"github.com/mdpluck/mdpluck/internal/engine/site/mkdocs"
	"github.com/mdpluck/mdpluck/internal/engine/site/vitepress"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

const frontMatter = "---\nslug: a\n---\n"

// newFinder returns a finder over one small site of each kind.
func newFinder() (*site.Finder, *tree.Tree) {
	fsys := fstest.MapFS{"linked/src/SUMMARY.md": {Mode: fs.ModeSymlink, Data: []byte("../contents.md")}}
	for name, text := range map[string]string{
		"notes/a.md":                   frontMatter,
		"h/hugo.toml":                  "theme = 't'",
		"h/content/a.md":               frontMatter + "Body",
		"h/layouts/shortcodes/x.md":    "",
		"h/themes/t/layouts/deep/y.md": "",
		"plain/book.toml":              "",
		"plain/src/SUMMARY.md":         "- [A](a.md)",
		"plain/src/a.md":               "",
		"rules/book.toml":              "[preprocessor.spec]",
		"rules/src/SUMMARY.md":         "- [A](a.md)",
		"rules/src/a.md":               "",
		"rules/src/unlisted.md":        "",
		"linked/book.toml":             "",
		"linked/contents.md":           "",
		"m/mkdocs.yml":                 "site_name: m",
		"m/docs/a.md":                  "",
		"d/docusaurus.config.js":       "export default {}",
		"d/docs/a.md":                  "",
		"v/.vitepress/config.js":       "import base from '../base.md'\nexport default {base}",
		"v/base.md":                    "",
		"v/a.md":                       "# Title\n<!-- #region r -->\nText\n<!-- #endregion r -->\n",
	} {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	files := tree.New(fsys)
	generators := []*site.Generator{
		mkdocs.Generator, docusaurus.Generator, hugo.Generator, mdbook.Generator, vitepress.Generator,
	}
	return site.NewFinder(files, generators, nil), files
}

func edit(t testing.TB, files *tree.Tree, name, text string) *tree.Tree {
	t.Helper()
	next, _, err := files.WithBuffer(name, []byte(text))
	fixture.NoError(t, err)
	return next
}

func TestHoldsAfter(t *testing.T) {
	for _, c := range []struct {
		why, name, text string
		want            bool
	}{
		{"a page's body", "h/content/a.md", frontMatter + "New", true},
		{"a body in MkDocs", "m/docs/a.md", "New", true},
		{"a body in Docusaurus", "d/docs/a.md", "New", true},
		{"a body in VitePress", "v/a.md", "New", true},
		{"a chapter", "plain/src/a.md", "New", true},
		{"a file that is no chapter", "rules/src/unlisted.md", "r[new]", true},
		{"front matter far from any site", "notes/a.md", "New", true},

		{"changed front matter", "h/content/a.md", "---\nslug: b\n---\nBody", false},
		{"new front matter", "d/docs/a.md", frontMatter, false},
		{"a page that is no longer text", "m/docs/a.md", "\x00\x01\x02", false},
		{"a config", "m/mkdocs.yml", "site_name: n", false},
		{"a shortcode's template", "h/layouts/shortcodes/x.md", "New", false},
		{"a theme's template", "h/themes/t/layouts/deep/y.md", "New", false},
		{"the table of contents", "plain/src/SUMMARY.md", "New", false},
		{"the table of contents behind a symlink", "linked/contents.md", "New", false},
		{"a chapter that may have rule ids", "rules/src/a.md", "r[new]", false},
		{"a file that the config imports", "v/base.md", "New", false},
	} {
		// The answer must not depend on how much of the site has been read.
		for _, hasTable := range []bool{false, true} {
			finder, files := newFinder()
			if hasTable {
				for _, s := range finder.Near(path.Dir(c.name)) {
					_, err := s.Table(t.Context())
					fixture.NoError(t, err)
				}
			}
			fixture.Equal(t, c.why, finder.HoldsAfter(edit(t, files, c.name, c.text), []string{c.name}), c.want)
		}
	}
}

func TestDialectReadsTheGivenFile(t *testing.T) {
	const name = "d/docs/a.md"
	finder, files := newFinder()
	for text, want := range map[string]bool{"Text": true, "---\nmdx: {format: md}\n---\n": false} {
		file, err := edit(t, files, name, text).ReadUnguarded(name)
		fixture.NoError(t, err)
		fixture.Equal(t, text, finder.Of(name).Dialect(file).Has(scan.MDX), want)
	}
}

func TestPart(t *testing.T) {
	type answer struct {
		Text, Heading string
		Lines, OK     bool
	}
	finder, files := newFinder()
	file, err := files.ReadUnguarded("v/a.md")
	fixture.NoError(t, err)
	for selector, want := range map[string]answer{
		"r":     {Text: "Text", OK: true},
		"{1,1}": {Text: "# Title", Lines: true, OK: true},
		"{8,9}": {Lines: true},
		"title": {Heading: "title"},
	} {
		part, ok := finder.Of(file.Path).Part(file, selector)
		got := answer{Text: part.Span.Of(file.Text), Heading: part.Heading, Lines: part.Lines, OK: ok}
		fixture.Equal(t, selector, got, want)
	}
}

func BenchmarkHoldsAfter(b *testing.B) {
	edited := []string{"h/content/a.md"}
	finder, files := newFinder()
	next := edit(b, files, edited[0], frontMatter+"New")
	for b.Loop() {
		if !finder.HoldsAfter(next, edited) {
			b.Fatal("an edit of a body outdates the finder")
		}
	}
}
