package validator_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// judged returns a line for each finding and each unchecked link of src.md.
func judged(t *testing.T, files fixture.Files, options ...validator.Option) (lines []string) {
	t.Helper()
	report, err := newValidator(t, files.FS(), options...).Validate(t.Context(), validator.Request{})
	fixture.NoError(t, err)
	for _, f := range report.Findings {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(f.Status, " ", f.Code, " ", f.Suggestion)))
	}
	for _, u := range report.Unchecked {
		lines = append(lines, "unchecked "+u.Destination)
	}
	fixture.Equal(t, "summary", []int{report.Summary.Total, report.Summary.Unchecked},
		[]int{len(report.Links), len(report.Unchecked)})
	return lines
}

func TestNearMisses(t *testing.T) {
	const undefined = "warning undefined-label"
	for text, want := range map[string][]string{
		"[the oak][oka] [Elm][] ![pic][1]\n\n[oak]: https://h": {
			undefined + " oak", undefined, undefined,
		},
		"a[i][j] [1][2] [A-Z][a-z] x_[a][b] [a][b][c] [t][^1] [ ][x] `[a][b]`": nil,
		"[a][b] <!-- mdpluck-ignore --> _[c][d]_":                              {undefined},
		"[a](src.md#Two words)": {
			"warning malformed-link src.md#Two%20words",
		},
	} {
		fixture.Equal(t, text, judged(t, fixture.Files{"src.md": text}, validator.WithFlavor(parser.GitHub)), want)
	}
}

func TestLinksThatTheFilesCannotJudge(t *testing.T) {
	files := fixture.Files{
		".gitmodules": "[submodule \"a\"]\n\tpath = lib/absent\n[submodule \"b\"]\n\tpath = lib/here\n",
		"d/src.md": "[a](../../../wiki) [b](../../wiki) [c](../../../nowhere) " +
			"[d](../lib/absent/x.md) [e](../lib/here/x.md)",
		"lib/here/a.md": "[a](/b.md) [b](../../issues) [c](/d/src.md)",
		"lib/here/b.md": "",
	}
	fixture.Equal(t, "verdicts", judged(t, files, validator.WithFlavor(parser.GitHub)), []string{
		"error outside-root", "error outside-root", "error file-not-found", "error file-not-found ../../d/src.md",
		"unchecked ../../../wiki", "unchecked ../lib/absent/x.md", "unchecked ../../issues",
	})
}

func TestUsersExcuseLinksAndWeighFindings(t *testing.T) {
	files := fixture.Files{
		"src.md": "[a](api/x/y.md) [b](gen/a.md) [c](gen/deep/a.md) [d](x.md?q) [e](xqmd) <img " +
			"srcset='a.png, b.png'> <!-- mdpluck-ignore -->\n" +
			"[f](old/t.md) [[t#no]] [g][h] [[Twin]]\n",
		"t.md": "\xE9", "a/Twin.md": "", "b/Twin.md": "",
	}
	got := judged(t, files, validator.WithIgnoreLinks("api/**", "gen/*", "x.md?q", "x?md"),
		validator.WithSeverity(map[validator.Code]validator.Status{
			validator.CodeFileNotFound: validator.StatusWarning, validator.CodeAmbiguousPath: validator.StatusError,
			validator.CodePathMismatch: validator.StatusValid, validator.CodeAnchorNotFound: validator.StatusValid,
			validator.CodeUndefinedLabel: validator.StatusValid, validator.CodeEncoding: validator.StatusError,
		}))
	fixture.Equal(t, "verdicts", got, []string{
		"warning file-not-found", "warning file-not-found", "error ambiguous-path a/Twin", "error encoding",
		"unchecked api/x/y.md", "unchecked gen/a.md", "unchecked x.md?q", "unchecked a.png", "unchecked b.png",
		"unchecked t#no",
	})
	_, err := validator.New(files.FS(),
		validator.WithSeverity(map[validator.Code]validator.Status{"typo": validator.StatusError}))
	fixture.Equal(t, "an unknown code", fmt.Sprint(err), `WithSeverity: unknown code "typo"`)
}

func TestSuggestionsAreOnlySlips(t *testing.T) {
	files := fixture.Files{
		"t.md":      "# Runtime namespace\n# Min size\n# Export\n# Step 2\n# Installation\n# Quick start\n",
		"data.json": "", "pic.png": "", "page.mdx": "", "2024-05-01.md": "",
	}
	for link, want := range map[string]string{
		"t.md#container-namespace": "", "t.md#max-size": "", "t.md#import": "", "t.md#step-3": "", "t.md#runtime": "",
		"t.md#runtime-namspace": "#runtime-namespace",
		"t.md#install":          "#installation",
		"t.md#quickstart":       "#quick-start",
		"t.md#exprot":           "#export",
		"data.md":               "", "data": "", "2024-05-02.md": "", "pic.jpg": "pic.png", "page.md": "page.mdx",
		"2024-5-01.md": "2024-05-01.md",
	} {
		files["src.md"] = "[a](" + link + ")"
		fixture.Equal(t, link, validate(t, files, parser.GitHub).Findings[0].Suggestion, want)
	}
}

func TestMessageNamesTheSymlinkThatLeavesTheRoot(t *testing.T) {
	report := validate(t, fixture.Files{"src.md": "[[Note]] [[shared/Note]]", "shared": "-> ../elsewhere"},
		parser.Obsidian)
	fixture.Equal(t, "messages", fixture.Map(report.Findings, func(f validator.Finding) string { return f.Message }),
		[]string{
			"Target file is not in the root: Note (the symlink shared leads outside the root, so it is not searched)",
			"Target is outside the root: shared/Note (the symlink shared leads outside the root)",
		})
}

func TestCloudSyncedNotesAreRead(t *testing.T) {
	fsys := fstest.MapFS{
		"d": {Mode: fs.ModeDir | fs.ModeIrregular}, "d/a.md": {Data: []byte("# A\n[[a#A]]"), Mode: fs.ModeIrregular},
	}
	report, err := newValidator(t, fsys).Validate(t.Context(), validator.Request{})
	fixture.NoError(t, err)
	fixture.Equal(t, "summary", report.Summary, validator.Summary{Total: 1, Valid: 1, Checked: 1})
}

func TestFixesOfSpelling(t *testing.T) {
	for before, after := range map[string]string{
		`[a](My plan.md#Step one "t")`:              `[a](My%20plan.md#step-one "t")`,
		`![a](pics\_x.png) ![b](.\pics%5C_x.png)`:   `![a](pics/_x.png) ![b](./pics/_x.png)`,
		`<img srcset="_x.png 1x, old/_x.png 2x">`:   `<img srcset="pics/_x.png 1x, pics/_x.png 2x">`,
		`[a](old/My%20plan.md#step-one:~:text=Dig)`: `[a](My%20plan.md#step-one:~:text=Dig)`,
		`[a](C:/pics/_x.png) [b](old/_x.png) <!-- mdpluck-ignore -->`: `[a](C:/pics/_x.png) [b](old/_x.png) ` +
			`<!-- mdpluck-ignore -->`,
	} {
		v := newValidator(t, fixture.Files{"src.md": before, "My plan.md": "# Step one", "pics/_x.png": ""}.FS(),
			validator.WithFlavor(parser.GitHub))
		report, err := v.Validate(t.Context(), validator.Request{Fix: true})
		fixture.NoError(t, err)
		got := []byte(before)
		for _, fix := range report.Fixes {
			got, err = fix.Apply(got)
			fixture.NoError(t, err)
		}
		fixture.Equal(t, before, string(got), after)
	}
}
