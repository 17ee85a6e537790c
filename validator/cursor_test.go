package validator_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

// completionsOf returns what is offered at the "‸" in a page's text.
func completionsOf(t *testing.T, files fixture.Files, page, text string, options ...validator.Option) []string {
	t.Helper()
	before, after, _ := strings.Cut(text, "‸")
	s := withBuffer(t, newValidator(t, files.FS(), options...).Snapshot(), page, before+after)
	found, err := s.Complete(t.Context(), page, len(before))
	fixture.NoError(t, err)
	return fixture.Map(found, func(c validator.Completion) string { return c.Text })
}

func TestCompletionOffASite(t *testing.T) {
	files := fixture.Files{
		"guide/beans.md": "# Beans\n\n## Sowing out\n\nDeep. ^depth\n\n## Sowing out\n",
		"guide/a b.md":   "", "guide/pod.png": "", "old/pod.png": "", "notes/here.md": "",
		"dig.go":       "package dig\n\nfunc Dig() {}\n\ntype Spade struct{}\n\nfunc (Spade) Lift() {}\n",
		".github/c.md": "", ".gitignore": "built/\n", "built/beanpole.md": "", ".env": "# region key\nx\n# endregion\n",
	}
	for text, want := range map[string]string{
		"[a](../guide/‸":                "../guide/a%20b.md ../guide/beans.md ../guide/pod.png",
		"[a](<../guide/a ‸>)":           "../guide/a b.md ../guide/beans.md",
		"[a](bea‸) and [b](c.md)":       "../guide/beans.md",
		"[a](/gui‸ and more":            "/guide/a%20b.md /guide/beans.md /guide/pod.png",
		"[a](../.github/‸)":             "../.github/c.md",
		"![a](../guide/‸)":              "../guide/pod.png ../guide/a%20b.md ../guide/beans.md",
		`<img src="../old/‸`:            "../old/pod.png",
		"[r]: ../guide/b‸":              "../guide/beans.md ../guide/a%20b.md",
		"[[bea‸":                        "beans",
		"![[pod‸]]":                     "guide/pod.png old/pod.png",
		"[a](../guide/beans.md#‸)":      "beans sowing-out ^depth sowing-out-1",
		"[a](../guide/beans.md#SOW‸":    "sowing-out sowing-out-1",
		"[[beans#sow‸|text]]":           "Sowing out sowing-out-1",
		"[[beans#^‸]]":                  "^depth",
		"# Top\n\n[a](#‸":               "top",
		"[a](../dig.go#‸)":              "Dig Spade Spade.Lift",
		"<!-- sync: ../dig.go#Li‸":      "Spade.Lift",
		"[a](../.env#‸)":                "",
		"[a](gone.md#‸)":                "",
		"[a](https://example.org/bea‸)": "",
		"(bea‸":                         "",
		"[bea‸](../guide/beans.md)":     "",
		"`[a](bea‸)`":                   "",
		"```\n[a](bea‸)\n```":           "",
	} {
		fixture.Equal(t, text, strings.Join(completionsOf(t, files, "notes/here.md", text), " "), want)
	}
	cited := completionsOf(t, files, "notes/here.md", "See `guide/be‸", validator.WithCitePaths(true))
	fixture.Equal(t, "a path in a code span", cited, []string{"guide/beans.md"})
}

func TestACompletionReplacesOnePartOfTheDestination(t *testing.T) {
	files := fixture.Files{"a.md": "é [a](beXX.md#one) [b](be and so on", "beans.md": "# One\n"}
	s := newValidator(t, files.FS()).Snapshot()
	for typed, want := range map[string]string{"[a](be": "beXX.md", "[b](be": "be"} {
		found, err := s.Complete(t.Context(), "a.md", strings.Index(files["a.md"], typed)+len(typed))
		fixture.NoError(t, err)
		fixture.Equal(t, typed, files["a.md"][found[0].Span.Start:found[0].Span.End], want)
		fixture.Equal(t, "its target", found[0].Target.Path, "beans.md")
	}
	for _, offset := range []int{-1, 1, 1000} {
		if _, err := s.Complete(t.Context(), "a.md", offset); err == nil {
			t.Errorf("no error at byte %d", offset)
		}
	}
}

func TestCompletionSpellsAsTheSiteDoes(t *testing.T) {
	const front = "---\ntitle: T\n---\n"
	const beans = front + "## Sow & reap\n"
	for name, c := range map[string]struct {
		files fixture.Files
		dir   string // of the pages
		want  map[string]string
	}{
		"MkDocs": {fixture.Files{"mkdocs.yml": "site_name: x"}, "docs/", map[string]string{
			"[a](bea‸": "../guide/beans.md", "[a](../guide/beans.md#s‸": "sow-reap",
		}},
		"Docusaurus": {fixture.Files{"docusaurus.config.js": "module.exports = {baseUrl: '/b/', presets: ['classic']}"},
			"docs/", map[string]string{"[a](bea‸": "../guide/beans.md", "[a](/bea‸": "/b/docs/guide/beans"},
		},
		"Hugo": {fixture.Files{"hugo.toml": "baseURL = 'https://example.org/'"}, "content/", map[string]string{
			"[a](/gu‸":                        "/guide/beans/",
			`[a]({{< relref "/guide/b‸" >}})`: "/guide/beans.md",
			"[b](/notes/other) [a](bea‸":      "/guide/beans",
		}},
		"Jekyll": {fixture.Files{"_config.yml": "permalink: pretty", "Gemfile": "gem 'jekyll'"}, "", map[string]string{
			"[a]({% link guide/b‸ %})": "guide/beans.md",
			"[b]({{ site.baseurl }}/notes/other/) [a]({{ site.baseurl }}/guide/b‸)": "/guide/beans/",
		}},
		"VitePress": {fixture.Files{"docs/.vitepress/config.ts": "export default {}"}, "docs/", map[string]string{
			"[b](./other) [a](bea‸": "../guide/beans",
		}},
		"routes that only links show": {
			fixture.Files{"pages/notes/all.md": "[b](beans) [a](other)"}, "pages/",
			map[string]string{"[a](bea‸": "beans"},
		},
		"likely routes": {fixture.Files{"next.config.js": ""}, "content/", map[string]string{
			"[b](/notes/other) [a](/bea‸": "/guide/beans",
			"[b](/notes/other/) [a](bea‸": "/guide/beans/",
			"[a](/guide/beans#s‸":         "sow--reap",
			"[a](bea‸":                    "../guide/beans.md",
		}},
	} {
		files := fixture.Files{c.dir + "guide/beans.md": beans, c.dir + "notes/other.md": front}
		maps.Copy(files, c.files)
		for text, want := range c.want {
			fixture.Equal(t, name+": "+text, completionsOf(t, files, c.dir+"notes/a.md", front+text), []string{want})
		}
	}
}

func TestAnchorAt(t *testing.T) {
	files := fixture.Files{
		"a.md": "## Sow *deep* {#sow}\r\n\r\nText. ^id\r\n\r\nTwo\r\n---\r\n\r\nPlain.\r\n\r\n## Two ##\r\n",
		"a.go": "package a\n\ntype T struct{}\n\nfunc (T) Lift() { return }\n",
	}
	s := newValidator(t, files.FS()).Snapshot()
	for _, c := range []struct{ file, at, name, fragment string }{
		{"a.md", "## Sow", "Sow *deep*", "sow"},
		{"a.md", "Text", "id", "^id"},
		{"a.md", "Two\r", "Two", "two"},
		{"a.md", " ##\r", "Two", "two-1"},
		{"a.md", "Plain", "", ""},
		{"a.go", "ift", "Lift", "T.Lift"},
		{"a.go", "return", "", ""},
	} {
		found, err := s.AnchorAt(t.Context(), c.file, strings.Index(files[c.file], c.at))
		fixture.NoError(t, err)
		if found == nil {
			found = new(validator.Anchor)
		}
		got := []string{files[c.file][found.NameSpan.Start:found.NameSpan.End], found.Fragment}
		fixture.Equal(t, c.at, got, []string{c.name, c.fragment})
	}
}

func TestLinksHasWhatAReportLeavesOut(t *testing.T) {
	files := fixture.Files{"a.md": "[a](b.md#x) <!-- mdpluck-ignore --> [b](no.md)\n\n[unused]: b.md\n", "b.md": "# X"}
	links, err := newValidator(t, files.FS()).Snapshot().Links(t.Context(), "a.md")
	fixture.NoError(t, err)
	got := fixture.Map(links, func(l validator.Link) string { return string(l.Status) + " " + l.Target.Path })
	fixture.Equal(t, "links", got, []string{"unchecked b.md", "error ", "valid b.md"})
}

func TestChangesNamesWhatWithChangesNeeds(t *testing.T) {
	disk := fixture.Files{"a.md": "[b](b.md#x) [c](d/c.md) [n](new.md)", "b.md": "# X", "d/c.md": ""}.FS()
	s := newValidator(t, disk).Snapshot()
	look := func() (broken, changed []string) {
		changed, err := s.ChangedPaths(t.Context())
		fixture.NoError(t, err)
		s = s.WithChanges(changed...)
		report, err := s.Validate(t.Context(), validator.Request{})
		fixture.NoError(t, err)
		links := slices.DeleteFunc(report.Links, func(l validator.Link) bool { return l.Code == "" })
		return fixture.Map(links, func(l validator.Link) string { return l.Text }), changed
	}
	look()
	maps.Copy(disk, fixture.Files{"b.md": "# Y", "new.md": ""}.FS())
	delete(disk, "d/c.md")
	broken, changed := look()
	fixture.Equal(t, "broken", broken, []string{"b", "c"})
	fixture.Equal(t, "changed", changed, []string{"b.md", "d", "d/c.md", "new.md"})
	_, changed = look()
	fixture.Equal(t, "changed since", len(changed), 0)
}

func TestCompletionPrefersWhatIsNear(t *testing.T) {
	files := fixture.Files{"a/beans.md": "", "x/y/beans/README.md": "", "x/y/old-beans.md": "", "x/y/beans.go": ""}
	want := []string{"/x/y/beans/README.md", "/a/beans.md", "/x/y/old-beans.md", "/x/y/beans.go"}
	fixture.Equal(t, "order", completionsOf(t, files, "x/y/here.md", "[a](/bea‸"), want)
}
