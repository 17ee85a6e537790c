package validator_test

import (
	"context"
	"maps"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

const (
	sowing  = "Sow the beans in May, when the soil is warm and the nights are mild.\n"
	picking = "Pick them twice a week, or the plants will stop making new pods.\n"
	gone    = "<gone>"
)

// since returns the warnings since an earlier state, and s.md as it is fixed.
func since(t *testing.T, then, edits fixture.Files, renames ...validator.Move) (codes, fixed string) {
	t.Helper()
	now := maps.Clone(then)
	maps.Copy(now, edits)
	maps.DeleteFunc(now, func(_, text string) bool { return text == gone })
	past := &validator.Past{
		Files: then.FS(), Renames: func(context.Context) ([]validator.Move, error) { return renames, nil },
	}
	report, err := newValidator(t, now.FS(), validator.WithCitePaths(true)).Validate(t.Context(), validator.Request{
		Past: past, WarnStale: true, Fix: true,
	})
	fixture.NoError(t, err)
	codes = strings.Join(fixture.Map(report.Findings, func(f validator.Finding) string { return string(f.Code) }), " ")
	return codes, carriedOut(t, now, &validator.Plan{Fixes: report.Fixes})["s.md"]
}

func TestLinesThatAreEditedDoNotBecomeTheirOldCopy(t *testing.T) {
	then := fixture.Files{"s.md": "[a](m.txt#L2)", "m.txt": "a\n" + sowing + "b\n" + sowing}
	codes, fixed := since(t, then, fixture.Files{"m.txt": "a\n" + picking + "b\n" + sowing})
	fixture.Equal(t, "outcome", []string{codes, fixed}, []string{"target-changed", then["s.md"]})
}

func TestChangesSinceAnEarlierState(t *testing.T) {
	then := fixture.Files{
		"b.md": "# Sow\n" + sowing + "# Use\nOne thing.\n# Use\n" + picking +
			"# See\n[a](x.md) [b](https://a.example)\n",
		"x.md":            "",
		"m.go":            "package m\n\nfunc A() {\n\tprint(1, 2, 3, 4, 5, 6)\n}\n",
		"i.png":           "\x00one",
		"d/Note.md":       picking,
		"far/off/Note.md": sowing,
	}
	b := func(old, text string) fixture.Files {
		return fixture.Files{"b.md": strings.Replace(then["b.md"], old, text, 1)}
	}
	for name, test := range map[string]struct {
		link        string
		edits       fixture.Files
		codes, want string
	}{
		"other text": {"[a](b.md#sow)", b("May", "June"), "target-changed", ""},
		"wrapping":   {"[a](b.md#sow)", b("May, when", "May,\nwhen"), "", ""},
		"spaces and destinations": {
			"[a](b.md#see)", b("x.md) [b](https://a.example)", "./x.md) [b](https://b.example)  "), "", "",
		},
		"a wrapped paragraph": {
			"See [a](b.md#sow) now", fixture.Files{"s.md": "See\n[a](b.md#sow) now", "b.md": "# Sow\nNo."},
			"target-changed", "See\n[a](b.md#sow) now",
		},
		"another row": {
			"|a|\n|-|\n|[a](b.md#sow)|", fixture.Files{"s.md": "|b|\n|-|\n|[a](b.md#sow)|", "b.md": "# Sow"},
			"target-changed", "|b|\n|-|\n|[a](b.md#sow)|",
		},
		"a table of contents": {
			"- [a](#a)\n# A\nx", fixture.Files{"s.md": "- [a](#a)\n# A\ny"}, "", "- [a](#a)\n# A\ny",
		},
		"a new title": {
			"[a](b.md#sow) [[b#Sow]]", b("# Sow", "# New\n# Planting"), "anchor-not-found anchor-not-found",
			"[a](b.md#planting) [[b#Planting]]",
		},
		"a repeat comes before": {
			"[a](b.md#use-1)", b("# Sow", "# Use\nNew.\n# Sow"), "target-moved", "[a](b.md#use-2)",
		},
		"a section in another file": {
			"[a](b.md#sow)",
			fixture.Files{"b.md": strings.TrimPrefix(then["b.md"], "# Sow\n"+sowing), "x.md": "## May\n" + sowing},
			"anchor-not-found", "[a](x.md#may)",
		},
		"a section that is gone": {
			"[a](b.md#sow)", b("# Sow\n"+sowing, "# Water\nDaily.\n"), "anchor-not-found", "",
		},
		"lines shift": {
			"[a](m.go#L3-5) `m.go:4`", fixture.Files{"m.go": "// New.\n" + then["m.go"]}, "target-moved target-moved",
			"[a](m.go#L4-6) `m.go:5`",
		},
		"a declaration gets a name": {
			"[a](m.go#A)", fixture.Files{"m.go": strings.Replace(then["m.go"], "A", "B", 1)}, "anchor-not-found",
			"[a](m.go#B)",
		},
		"a picture gets a name": {
			"![a](i.png)", fixture.Files{"i.png": gone, "j.png": "\x00one", "new/i.png": "\x00two"}, "target-moved",
			"![a](j.png)",
		},
		"a folder moves": {
			"[a](d/)", fixture.Files{"d/Note.md": gone, "e/Note.md": picking}, "file-not-found", "[a](e/)",
		},
		"a namesake captures":           {"[[Note]]", fixture.Files{"Note.md": "New."}, "target-moved", "[[d/Note]]"},
		"a namesake is all that's left": {"[[Note]]", fixture.Files{"d/Note.md": gone}, "target-moved", ""},
		"another takes the path": {
			"[a](d/Note.md)", fixture.Files{"d/Note.md": "New.", "d/Old.md": picking}, "target-moved", "[a](d/Old.md)",
		},
		"mended lines are not mended again": {
			"[a](m.go#L3) [b](m.go#L4)",
			fixture.Files{"s.md": "[a](m.go#L4) [b](m.go#L5)", "m.go": "// New.\n" + then["m.go"]},
			"", "[a](m.go#L4) [b](m.go#L5)",
		},
		"a copy takes the line": {
			"[a](m.go#L4)",
			fixture.Files{
				"m.go": strings.Replace(then["m.go"], "func A", "func N() {\n\tprint(1, 2, 3, 4, 5, 6)\n}\nfunc A", 1),
			},
			"target-moved", "[a](m.go#L7)",
		},
		"a repeat takes the anchor": {"[a](b.md#use)", b("# Use\nOne thing.\n", ""), "target-moved", ""},
		"a nested item":             {"[a](b.md#sow)", b("Sow the", "    Sow the"), "target-changed", ""},
		"two copies": {
			"[a](d/Note.md)", fixture.Files{"d/Note.md": gone, "p.md": picking, "q.md": picking}, "target-moved", "",
		},
	} {
		then["s.md"] = test.link
		if test.want == "" {
			test.want = test.link
		}
		codes, fixed := since(t, then, test.edits)
		fixture.Equal(t, name, []string{codes, fixed}, []string{test.codes, test.want})
	}
}

func TestLinksThatWereAlreadyBroken(t *testing.T) {
	const text = "[a](first.md) [[first]] [b](first.md#gone) [c](b/deep.md) " +
		"[d](../deep.md) [e](other/deep.md) [f](sibling.md)"
	then := fixture.Files{
		"s.md": text, "third.md": sowing, "elsewhere/first.md": "", "a/b/deep.md": "", "old/sibling.md": "",
		"x/sibling.md": "",
	}
	_, fixed := since(t, then, fixture.Files{"third.md": gone, "now.md": sowing, "elsewhere/first.md": gone},
		validator.Move{From: "first.md", To: "second.md"}, validator.Move{From: "second.md", To: "third.md"},
		validator.Move{From: "old/s.md", To: "s.md"})
	fixture.Equal(t, "fixed", fixed,
		"[a](now.md) [[first]] [b](first.md#gone) [c](a/b/deep.md) [d](a/b/deep.md) "+
			"[e](other/deep.md) [f](old/sibling.md)")
}

func TestHistoryThatLeavesALinkInDoubt(t *testing.T) {
	then := fixture.Files{"s.md": "[a](a.md) [d](d.md)", "b.md": "", "c.md": "", "v2/d.md": ""}
	_, fixed := since(t, then, nil, validator.Move{From: "a.md", To: "b.md"}, validator.Move{From: "a.md", To: "c.md"},
		validator.Move{From: "d.md"})
	fixture.Equal(t, "a name that two files had, and a deleted file", fixed, then["s.md"])
}

func TestDiffOfACitation(t *testing.T) {
	then, now := fixture.Files{
		"s.md": "[a](b.md#b)", "b.md": "# B\nTen.\n",
	}, fixture.Files{"s.md": "[a](b.md#b)", "b.md": "# B\nSix.\n"}
	report, err := newValidator(t, now.FS()).Validate(t.Context(), validator.Request{
		Past: &validator.Past{Files: then.FS()}, WarnStale: true,
	})
	fixture.NoError(t, err)
	fixture.Equal(t, "diff", report.Links[0].Diff(),
		"--- b.md#b then\n+++ b.md#b now\n@@ -1,2 +1,2 @@\n # B\n-Ten.\n+Six.\n")
}

func TestAPartIsNotTakenForANeighbourOfItsPattern(t *testing.T) {
	const steps = sowing + picking
	linux, windows := "## Linux\n"+steps+"Use apt.\n", "## Windows\n"+steps+"Use winget.\n"
	debian := strings.Replace(linux, "Linux", "Debian", 1)
	then := fixture.Files{"s.md": "[l](g.md#linux) [w](g.md#windows)", "g.md": linux + windows}
	for want, edits := range map[string]fixture.Files{
		"[l](g.md#debian) [w](g.md#windows)": {"g.md": debian},
		"[l](g.md#debian) [w](w.md#windows)": {"g.md": debian, "w.md": windows},
		"[l](g.md#linux) [w](g.md#windows)":  {"g.md": linux + "## Mac\n" + steps + "Use brew.\n"},
		"[l](g.md#debian) [w](g.md#dos)":     {"g.md": debian + strings.Replace(windows, "Windows", "DOS", 1)},
	} {
		_, fixed := since(t, then, edits)
		fixture.Equal(t, "fixed", fixed, want)
	}
}

func TestIncludesFollowTheirParts(t *testing.T) {
	then := fixture.Files{
		"book.toml": "book.src = '.'", "SUMMARY.md": "[s](s.md)", "x.rs": "fn a() {}\nfn b() {}\nfn c() {}\n",
	}
	for link, want := range map[string]string{"x.rs:2": "x.rs:3", "x.rs:2:3": "x.rs:3:4", "x.rs:2:": "x.rs:3:"} {
		then["s.md"] = "{{#include " + link + "}}"
		_, fixed := since(t, then, fixture.Files{"x.rs": "use y;\n" + then["x.rs"]})
		fixture.Equal(t, link, fixed, "{{#include "+want+"}}")
	}
}

func TestAPartIsNotTakenForItsCopy(t *testing.T) {
	const page, edited = "## Sow\n" + sowing + picking +
		"## End\n", "## Plant\n" + sowing + picking + "Water them well.\n## End\n"
	retitled := strings.Replace(page, "Sow\n", "Plant\n", 1)
	then := fixture.Files{"s.md": "[a](g.md#sow)", "g.md": page, "twin.md": page}
	for name, test := range map[string]struct {
		edits fixture.Files
		want  string
	}{
		"a twin is retitled too": {fixture.Files{"g.md": edited, "twin.md": retitled}, "g.md#plant"},
		"only the twin keeps it": {fixture.Files{"g.md": "## End\n", "twin.md": retitled}, "g.md#sow"},
		"the file is archived":   {fixture.Files{"g.md": edited, "v1/g.md": page}, "g.md#plant"},
		"the section moves alone": {
			fixture.Files{"g.md": edited, "h.md": strings.TrimSuffix(page, "## End\n")}, "h.md#sow",
		},
	} {
		_, fixed := since(t, then, test.edits)
		fixture.Equal(t, name, fixed, "[a]("+test.want+")")
	}
}

func TestSeveralRangesOfAnIncludeStay(t *testing.T) {
	then := fixture.Files{
		"mkdocs.yml": "{docs_dir: ., markdown_extensions: [pymdownx.snippets]}",
		"s.md":       `--8<-- "f.txt:2,3"`,
		"f.txt":      "a b\nc d\ne f\n",
	}
	codes, fixed := since(t, then, fixture.Files{"f.txt": "new\n" + then["f.txt"]})
	fixture.Equal(t, "warned and left", []string{codes, fixed}, []string{"target-moved", then["s.md"]})
}

func TestAnEditedRepeatIsNotTakenForItsTwin(t *testing.T) {
	const twin = "## Logs\nNo changes.\n"
	then := fixture.Files{"s.md": "[a](g.md#logs-1)", "g.md": twin + twin}
	codes, fixed := since(t, then, fixture.Files{"g.md": twin + "## Logs\n" + sowing + "## New\n"})
	fixture.Equal(t, "warned and left", []string{codes, fixed}, []string{"target-changed", then["s.md"]})
}
