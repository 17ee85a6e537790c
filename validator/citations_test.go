package validator_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

var specification = fixture.Files{
	"old/a.md":            "# Keys\n\n## Story 1.2: Rings, (old)\n\n- **FR-1**: One\n- FR-2 Two\n- FR-2 Again\n",
	"docs/design/_api.md": "# API\n",
	"src/dry.go":          "package dry\n",
	"src/index.ts":        "1\n",
	"web/index.ts":        "2\n",
	".specify/rules.md":   "# Rules\n",
	".gitignore":          "build",
	"build/dry.go":        "package copy\n",
	"Makefile":            "all:\n",
}

// citedFrom returns, for each link of a text, its status and code, and the lines that it cites.
func citedFrom(t *testing.T, name, text string, options ...validator.Option) (got []string) {
	t.Helper()
	files := maps.Clone(specification)
	files[name] = text
	v := newValidator(t, files.FS(), append(options, validator.WithCitePaths(true))...)
	report, err := v.Validate(t.Context(), validator.Request{Paths: []string{name}})
	fixture.NoError(t, err)
	for _, l := range report.Links {
		switch {
		case l.Code != "":
			got = append(got, fmt.Sprint(l.Status, " ", l.Code))
		case l.Target.StartLine == 0:
			got = append(got, l.Target.Path)
		default:
			got = append(got, fmt.Sprintf("%s:%d-%d", l.Target.Path, l.Target.StartLine, l.Target.EndLine))
		}
	}
	for _, u := range report.Unchecked {
		got = append(got, u.Reason)
	}
	skimmed, err := v.Validate(t.Context(), validator.Request{Paths: []string{name, "old"}, FindingsOnly: true})
	fixture.NoError(t, err)
	fixture.Equal(t, "findings of a check for findings only", skimmed.Findings, report.Findings)
	return got
}

func TestSourceCitations(t *testing.T) {
	const story = "old/a.md:3-7"
	for text, want := range map[string][]string{
		"[Source: old/a.md#keys]": {"old/a.md:1-7"},
		"[sources: a.md#FR-1, dry.go:1; `Makefile` and rules.md]": {
			"old/a.md:5-5", "src/dry.go:1-1", "Makefile", ".specify/rules.md",
		},
		"[Source: a.md#Story 1.2: Rings, (old), design/_api.md]": {story, "docs/design/_api.md"},
		"[Source: a.md#Story-1.2 (the list)][Source: Makefile]":  {story, "Makefile"},
		"[Source: Story 2 (see design/\\_api.md#API).]":          {"docs/design/_api.md:1-1"},
		"[Source: a.md#nope] [Source: a.md#FR-2]": {
			"warning anchor-not-found", "warning ambiguous-anchor",
		},
		"[Source: gone.md, lib/new.go, index.ts]": {
			"warning missing-path", "warning missing-path", "warning ambiguous-path",
		},
		"[Source: Node.js 1.2, e.g. https://a.example/a.md, a.example/b.html, CI/CD, src/]": nil,
		"`[Source: a.md]` <!-- [Source: a.md] --> [Source: a.md](https://a.example)":        nil,
		"[Source: [a](/Makefile) a.md]": {"Makefile"},
		"[Source: a.md#keys, #FR-1 and #Story 1.2; `#FR-1`, design/_api.md#API, #nope]": {
			"old/a.md:1-7", "old/a.md:5-5", story, "old/a.md:5-5",
			"docs/design/_api.md:1-1", "warning anchor-not-found",
		},
		"[Source: a.md#keys, #42]": {"old/a.md:1-7"},
		"[Source: a.md#keys, PR #12] [Source: #keys, `#keys`] [Source: Makefile; `Makefile`, #1]": {
			"old/a.md:1-7", "Makefile",
		},
	} {
		for _, flavor := range []parser.Flavor{parser.Mixed, parser.GitHub, parser.Obsidian} {
			fixture.Equal(t, text, citedFrom(t, "docs/stories/1.md", text, validator.WithFlavor(flavor)), want)
		}
	}
	fixture.Equal(t, "without the option", cited(t, "src.md", "[Source: note.md]"), nil)
}

func TestBareNames(t *testing.T) {
	got := citedFrom(t, "docs/plan.md", "`dry.go:1` `dry.go` `dry.go:9` `index.ts:1` `Dry.go` `api.md` `index.ts`")
	fixture.Equal(t, "links", got, []string{
		"src/dry.go:1-1", "src/dry.go", "warning anchor-not-found", "warning ambiguous-path",
		"2 files match index.ts, so none is taken: it may be src/index.ts or web/index.ts",
	})
}

func TestEditorLinks(t *testing.T) {
	for _, test := range []struct {
		name, text string
		want       []string
	}{
		{"docs/x.md", "#[[file:old/a.md]] #[[file: src/dry.go:1]]", []string{"old/a.md", "src/dry.go:1-1"}},
		{"docs/x.md", "#[[file:gone.md]] [a](mdc:gone.md)", []string{"error file-not-found", "error file-not-found"}},
		{"docs/x.md", "#[[file:../Makefile]] #[[file:design/_api.md]]", []string{"Makefile", "warning path-mismatch"}},
		{"docs/x.md", "#[[file:<name>]] #[[file:...]] `#[[file:a]]` [a](mdc:https:/a.example)", nil},
		{"web/.cursor/rules/r.mdc", "[a](mdc:index.ts) [b](mdc:Makefile)", []string{"web/index.ts", "Makefile"}},
		{"r.mdc", "---\nglobs: *.ts\n---\n[a]\n\n[a]: mdc:old/a.md#FR-1", []string{"old/a.md:5-5"}},
	} {
		fixture.Equal(t, test.text, citedFrom(t, test.name, test.text), test.want)
	}
	for name, want := range map[string][]string{"x.md": nil, ".kiro/x.md": {"Makefile"}, "x.mdc": {"Makefile"}} {
		fixture.Equal(t, name, citedFrom(t, name, "#[[file:Makefile]]", validator.WithFlavor(parser.GitHub)), want)
	}
}

func TestPlansKeepCitations(t *testing.T) {
	for _, test := range []struct{ text, from, to, want string }{
		{"[Source: old/a.md#Keys, a.md]", "old", "new", "[Source: new/a.md#Keys, a.md]"},
		{"[Source: design/\\_api.md]", "docs/design", "docs/plan", "[Source: plan/\\_api.md]"},
		{"[Source: a.md, `a.md`]", "old/a.md", "old/a, b.md", "[Source: a%2C%20b.md, `a%2C%20b.md`]"},
		{"[Source: a.md#Keys (all of it)]", "old/a.md#keys", "New locks", "[Source: a.md#New locks (all of it)]"},
		{"[Source: a.md#Keys (all)]", "old/a.md#keys", "A; b.md", "[Source: a.md#A%3B%20b%2Emd%20%28all%29]"},
		{"[Source: a.md#FR-1, #keys]", "old/a.md#keys", "Locks", "[Source: a.md#FR-1, #locks]"},
		{"[Source: a.md#keys, #FR-1]", "old/a.md#keys", "Locks", "[Source: a.md#locks, #FR-1]"},
		{"[Source: a.md#keys, #FR-1]", "old", "new", "[Source: a.md#keys, #FR-1]"},
		{"[Source: a.md#keys, #FR-1]", "old/a.md", "old/b.md", "[Source: b.md#keys, b.md#FR-1]"},
		{"`dry.go:1`", "src/dry.go", "lib/wet.go", "`wet.go:1`"},
		{"`dry.go:1`", "src/index.ts", "web/dry.go", "`src/dry.go:1`"},
		{"`index.ts:1` `Makefile`", "docs/plan.md", "old/plan.md", "`index.ts:1` `Makefile`"},
		{"#[[file:old/a.md]] [a](mdc:old/)", "old", "a b", "#[[file:a b/a.md]] [a](mdc:a%20b/)"},
		{"#[[file:../old/a.md]]", "docs/plan.md", "a/b/plan.md", "#[[file:../../old/a.md]]"},
		{"#[[file:no.md]]", "docs/plan.md", "a/b/plan.md", "#[[file:no.md]]"},
	} {
		files := maps.Clone(specification)
		files["docs/plan.md"] = test.text
		plan, err := planned(t, files, test.from, test.to, validator.WithCitePaths(true))
		fixture.NoError(t, err)
		after := carriedOut(t, files, plan)
		fixture.Equal(t, test.text, after["docs/plan.md"]+after["old/plan.md"]+after["a/b/plan.md"], test.want)
	}
}

func TestFixLeavesAPathThatTheNextSourceTakes(t *testing.T) {
	const keys, locks = "## Keys\n\nKeep the spare one in the shed.\n\n", "## Locks\n\nOil them every spring.\n"
	const plan = "[Source: a.md#keys, #locks] [Source: a.md#locks, #keys]"
	then := fixture.Files{"plan.md": plan, "a.md": keys + locks}
	now := fixture.Files{"plan.md": plan, "a.md": locks, "b.md": keys}
	request := validator.Request{Fix: true, Past: &validator.Past{Files: then.FS()}}
	report, err := newValidator(t, now.FS(), validator.WithCitePaths(true)).Validate(t.Context(), request)
	fixture.NoError(t, err)
	after := carriedOut(t, now, &validator.Plan{Fixes: report.Fixes})
	fixture.Equal(t, "plan", after["plan.md"], "[Source: a.md#keys, #locks] [Source: a.md#locks, b.md#keys]")
}

func TestLabels(t *testing.T) {
	const text = "# Plan\n\n- [ ] 2. Wash\n  - [x]* 2.1 Rinse\n  - [ ] 2.1.1 Dry\n- `T01` One\n- Story 3 below\n\n" +
		"| ID1 | Text |\n|---|---|\n| **SC-1** | a |\n| T01 | b |\n\n## Story 3: Jars\n\nFR1: Seal\nthem\nFR2: Date\n"
	s := newValidator(t, fixture.Files{"a.md": text}.FS()).Snapshot()
	for label, want := range map[string]string{
		"2": "label 3-5", "2.1": "label 4-4", "sc-1": "label 11-11", "story-3": "header 14-18", "FR1": "label 16-17",
		"T01":  "a.md: anchor not found: #T01 is ambiguous: it may be L6 or L12",
		"ID1":  "a.md: anchor not found: #ID1",
		"SC":   "a.md: anchor not found: #SC",
		"Wash": "a.md: anchor not found: #Wash",
	} {
		found, err := s.Find(t.Context(), "a.md", label)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%s %d-%d", found.AnchorType, found.StartLine, found.EndLine)
		}
		fixture.Equal(t, label, got, want)
		fixture.Equal(t, label+" is not found", errors.Is(err, parser.ErrAnchorNotFound), err != nil)
	}
}

func TestSuggestedFiles(t *testing.T) {
	s := newValidator(t, specification.FS()).Snapshot()
	for name, want := range map[string][]string{
		"rules.md": {".specify/rules.md"}, "index.ts": {"src/index.ts", "web/index.ts"},
		"app/web/index.ts": {"web/index.ts"}, "lib/dry.go": {"src/dry.go"}, "old/a.markdown": {"old/a.md"},
	} {
		_, err := s.Find(t.Context(), name, "")
		got, _ := errors.AsType[*validator.MissingFileError](err)
		fixture.Equal(t, name, got, &validator.MissingFileError{Path: name, Suggestions: want})
		fixture.Equal(t, name+" does not exist", errors.Is(err, fs.ErrNotExist), true)
	}
}

// checkMoveKeepsLinks moves the folder "old", after which plan.md must cite its file as before.
func checkMoveKeepsLinks(t fixture.T, files fixture.Files, options ...validator.Option) {
	cites := func(name string) (lines []int) {
		found, err := newValidator(t, files.FS(), options...).Snapshot().Backlinks(context.Background(), name, "")
		fixture.NoError(t, err)
		for _, link := range found.Links {
			lines = append(lines, link.Line, link.Target.StartLine)
		}
		return lines
	}
	text := files["plan.md"]
	if doc, err := parser.ParseString(text, parser.Mixed); err != nil || doc.Content() != text {
		return // It is not plain UTF-8, which no plan edits.
	}
	want := cites("old/a.md")
	plan, err := planned(t, files, "old", "new", options...)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	files = carriedOut(t, files, plan)
	fixture.Equal(t, fmt.Sprintf("%q became %q", text, files["plan.md"]), cites("new/a.md"), want)
}

func checkCitations(t fixture.T, text string) {
	files := maps.Clone(specification)
	files["plan.md"] = text
	checkMoveKeepsLinks(t, files, validator.WithCitePaths(true))
}

func TestCitationsInAnyTextFollowAMove(t *testing.T) {
	pieces := []string{
		", #Keys", "[Source: ", "[Source: old/a.md#Keys]", "old/a.md", " old/a.md#FR-1", ", ", "]", "`a.md:1`",
		"#[[file:old/a.md]]", "[a](mdc:old/a.md#keys)",
	}
	soup := fixture.Soup(slices.Concat(fixture.CommonMark, fixture.Extensions, pieces, pieces, pieces)...)
	fixture.Check(t, func(t *rapid.T) { checkCitations(t, soup.Draw(t, "text")) })
}

func FuzzSourceCitation(f *testing.F) {
	f.Add("old/a.md#Story 1.2 (x), `old/a.md:1-2`; (a.md) and *old/a.md*.")
	f.Fuzz(func(t *testing.T, list string) { checkCitations(t, "[Source: "+list+"]") })
}

func FuzzBareName(f *testing.F) {
	f.Add("a.md:1-2")
	f.Fuzz(func(t *testing.T, code string) { checkCitations(t, "`"+code+"`") })
}

func FuzzEditorLink(f *testing.F) {
	f.Add("old/a.md#keys")
	f.Fuzz(func(t *testing.T, name string) { checkCitations(t, "#[[file:"+name+"]]\n\n[a](mdc:"+name+")") })
}

func FuzzLabel(f *testing.F) {
	f.Add("> - [x] **FR-1**: a\r\n\n|a|\n|-|\n|FR-2|\n\nFR-3: b\n# FR-4", "fr 1")
	f.Fuzz(func(t *testing.T, text, label string) {
		found, err := newValidator(t, fixture.Files{"a.md": " " + text}.FS()).Find(t.Context(), "a.md", label)
		if err == nil && found.AnchorType == validator.AnchorLabel && !strings.Contains(found.Text, found.AnchorName) {
			t.Errorf("%q cites %q, which lacks %q", label, found.Text, found.AnchorName)
		}
	})
}
