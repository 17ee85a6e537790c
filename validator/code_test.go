package validator_test

import (
	"context"
	"errors"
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

var code = fixture.Files{
	"a.go": "package a\n\nfunc Run() {}\n\nfunc (A) Run() {}\n\nfunc (A) Stop() {}\n\nfunc (B) Stop() {}\n\n" +
		"// #region Mark\nvar x = 1\n// #endregion\n\nfunc Mark() {}\n",
	"bad.py":      "def good():\n    pass\n\ndef bad():\n    x = (\n",
	"open.sh":     "# region x\nls\n",
	"nav.html":    "<!-- #region menu -->\n<p id='top'>\n<!-- #endregion -->",
	"page.html":   "<p>",
	"note.md":     "# L2\n<!-- #region part -->\nText.\n<!-- #endregion -->\n",
	"lib/x y.txt": "1\n2\n3\n",
}

// cited returns what the links of a text come to.
func cited(t *testing.T, name, text string, options ...validator.Option) (got []string) {
	t.Helper()
	files := maps.Clone(code)
	files[name] = text
	v := newValidator(t, files.FS(), options...)
	report, err := v.Validate(t.Context(), validator.Request{Paths: []string{name}})
	fixture.NoError(t, err)
	for _, l := range report.Links {
		got = append(got,
			strings.Join(strings.Fields(fmt.Sprint(l.Code, " ", l.Suggestion, " ", l.Target.Path, " ",
				l.Target.AnchorType, " ", l.Target.Text)), " "))
	}
	for _, u := range report.Unchecked {
		got = append(got, "unchecked "+u.Destination)
	}
	return got
}

func TestNamesInCode(t *testing.T) {
	for destination, want := range map[string]string{
		"a.go#Run":     "a.go symbol func Run() {}",
		"a.go#A::Run":  "a.go symbol func (A) Run() {}",
		"a.go#Stop":    "ambiguous-anchor #A.Stop a.go symbol func (A) Stop() {}",
		"a.go#Mark":    "a.go region var x = 1",
		"a.go#run":     "anchor-not-found #Run a.go",
		"a.go#C.Stopp": "anchor-not-found #A.Stop a.go",
		"a.go#un":      "anchor-not-found #Run a.go",
		"bad.py#good":  "bad.py symbol def good(): pass",
		"bad.py#bad":   "uncertain-end bad.py",
		"open.sh#x":    "uncertain-end open.sh",
		"page.html#x":  "page.html",
		"nav.html#top": "nav.html",
		"nav.html#no":  "anchor-not-found nav.html",
		"note.md#part": "note.md region Text.",
	} {
		for _, flavor := range []parser.Flavor{parser.Mixed, parser.GitHub, parser.Obsidian} {
			fixture.Equal(t, destination, cited(t, "src.md", "[a]("+destination+")", validator.WithFlavor(flavor)),
				[]string{want})
		}
	}
}

func TestComponentPageHasNoSymbols(t *testing.T) {
	files := fixture.Files{
		"docusaurus.config.js": "export default {presets: [['classic', {}]]}", "src/pages/team.js": "",
		"docs/x.js": "", "docs/a.md": "[a](/team#top-row) [b](./x.js#f)",
	}
	fixture.Equal(t, "verdicts", verdictsIn(t, files, "docs/a.md"), "src/pages/team.js anchor-not-found")
}

func TestOutlineOfCode(t *testing.T) {
	v := newValidator(t, code.FS())
	for name, want := range map[string][]string{
		"a.go":    {"1 Run Run", "2 Run A.Run", "2 Stop A.Stop", "2 Stop B.Stop", "1 x x", "1 Mark L15-L15"},
		"bad.py":  {"1 good good", "1 bad L4-L5"},
		"open.sh": {"1 x L2-L2"},
	} {
		outline, err := v.Outline(t.Context(), name)
		fixture.NoError(t, err)
		fixture.Equal(t, name,
			fixture.Map(outline.Headings, func(h validator.Heading) string {
				return fmt.Sprint(h.Level, " ", h.Text, " ", h.Anchor)
			}), want)
		for _, heading := range outline.Headings {
			found, err := v.Find(t.Context(), name, heading.Anchor)
			fixture.NoError(t, err)
			fixture.Equal(t, heading.Anchor, []int{found.StartLine, found.EndLine},
				[]int{heading.StartLine, heading.EndLine})
		}
	}
}

type fixedLanguage struct {
	span, head parser.Span
	err        error
}

func (f fixedLanguage) Declarations(context.Context, string) ([]validator.Declaration, error) {
	return []validator.Declaration{{Name: "sh::list", Span: f.span, Head: f.head}}, f.err
}

func TestCallersLanguage(t *testing.T) {
	for language, want := range map[fixedLanguage]string{
		{span: parser.Span{Start: 12, End: 14}}: "open.sh symbol ls",
		{span: parser.Span{End: 99}}:            "unreadable open.sh",
		{err: errors.ErrUnsupported}:            "unreadable open.sh",
	} {
		got := cited(t, "src.md", "[a](open.sh#list)",
			validator.WithLanguages(map[string]validator.Language{".SH": language}))
		fixture.Equal(t, want, got, []string{want})
	}
}

func TestPathsInCodeSpans(t *testing.T) {
	for text, want := range map[string][]string{
		"`x y.txt:2-3` `` a.go#Run `` `../a.go:3:1` `note.md:2`": {
			"lib/x y.txt lines 2 3", "a.go symbol func Run() {}", "a.go lines func Run() {}",
			"note.md lines <!-- #region part -->",
		},
		"`a.go:99` `lib/new.go`": {"anchor-not-found a.go", "missing-path"},
		"`lib` `lib/` `new.go` `no/new.go` `lib/*.go` `lib/<x>` `/lib/x` `../..`": nil,
		"[`a.go`](https://a.example) [`a.go`](/note.md)\n\n    `a.go`":            {"note.md"},
	} {
		fixture.Equal(t, text, cited(t, "lib/src.md", text, validator.WithCitePaths(true)), want)
	}
}

func TestImports(t *testing.T) {
	const text = "(@note.md), **@a.go** @lib/x\\ y.txt @gone.md @./gone @~/x @../x.md\n" +
		"@ana a@note.md @lib @/lib/x `@a.go` <!-- @a.go --> [x @a.go](#)\n"
	fixture.Equal(t, "imports", cited(t, "GEMINI.md", text), []string{
		"note.md", "a.go", "lib/x y.txt", "file-not-found", "file-not-found", "outside-root", "GEMINI.md",
		"unchecked ~/x",
	})
	fixture.Equal(t, "another file", cited(t, "AGENTS.md", text), []string{"AGENTS.md"})
	fixture.Equal(t, "github", cited(t, "CLAUDE.md", text, validator.WithFlavor(parser.GitHub)), []string{"CLAUDE.md"})

	files := fixture.Files{
		"CLAUDE.md": "-> AGENTS.md", "AGENTS.md": "@d/a.md", "d/a.md": "@b.md @../CLAUDE.md", "d/b.md": "@gone.md",
		"d/c.md": "@gone.md",
	}
	for _, paths := range []string{".", "CLAUDE.md"} {
		report, err := newValidator(t, files.FS()).Validate(t.Context(), validator.Request{Paths: []string{paths}})
		fixture.NoError(t, err)
		fixture.Equal(t, paths, fixture.Map(report.Findings, func(f validator.Finding) string { return f.Path }),
			[]string{"d/b.md"})
	}
}

func TestMentionsInAnyTextFollowAMove(t *testing.T) {
	mentions := []string{"`a.go`", " `a.go:3` ", "``", " @a.go ", "@", " @./gone.md", "\\ ", "\r\n"}
	soup := fixture.Soup(slices.Concat(fixture.CommonMark, fixture.Extensions, mentions, mentions)...)
	fixture.Check(t, func(t *rapid.T) {
		files := fixture.Files{"CLAUDE.md": soup.Draw(t, "text"), "a.go": code["a.go"]}
		linksTo := func(name string) int {
			s := newValidator(t, files.FS(), validator.WithCitePaths(true)).Snapshot()
			found, err := s.Backlinks(context.Background(), name, "")
			fixture.NoError(t, err)
			return len(found.Links)
		}
		want := linksTo("a.go")
		plan, err := planned(t, files, "a.go", "lib/b.go", validator.WithCitePaths(true))
		fixture.NoError(t, err)
		files = carriedOut(t, files, plan)
		fixture.Equal(t, files["CLAUDE.md"], linksTo("lib/b.go"), want)
	})
}
