package workspace_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// open opens a new root that has the files, and makes it the working folder.
func open(t *testing.T, files fixture.Files) *workspace.Workspace {
	t.Helper()
	t.Chdir(t.TempDir())
	files.Write(t, ".")
	w, err := workspace.Options{Root: "."}.Open()
	fixture.NoError(t, err)
	t.Cleanup(func() { fixture.NoError(t, w.Close()) })
	return w
}

func onlyFix(t *testing.T, w *workspace.Workspace) validator.Fix {
	t.Helper()
	report, err := w.Validator().Validate(t.Context(), validator.Request{Fix: true})
	fixture.NoError(t, err)
	if len(report.Fixes) != 1 {
		t.Fatalf("%d fixes, want 1", len(report.Fixes))
	}
	return report.Fixes[0]
}

// writes has each way to replace a.md.
var writes = map[string]func(*testing.T, *workspace.Workspace) error{
	"a fix": func(t *testing.T, w *workspace.Workspace) error { return w.ApplyFix(onlyFix(t, w)) },
	"an output": func(_ *testing.T, w *workspace.Workspace) error {
		return w.Output("a.md").Write("[b](b.md)")
	},
	"an output in the root": func(_ *testing.T, w *workspace.Workspace) error {
		return w.OutputInRoot("a.md").Write("[b](b.md)")
	},
}

var unfixed = fixture.Files{"a.md": "[b](B.md)", "b.md": ""}

func TestFailureAtAnyStepLeavesTheOldFile(t *testing.T) {
	full := errors.New("the disk is full")
	for name, write := range writes {
		for _, failing := range []string{"create", "write", "chmod", "sync", "close", "rename"} {
			w := open(t, unfixed)
			w.Intercept(func(step string) error {
				if step == failing {
					return full
				}
				return nil
			})
			if err := write(t, w); !errors.Is(err, full) || !strings.Contains(err.Error(), "a.md") {
				t.Errorf("%s that fails to %s: error %v", name, failing, err)
			}
			fixture.Equal(t, name+" that fails to "+failing, fixture.Read(t, "."), unfixed)
		}
	}
}

func TestSaveDuringAWriteIsKept(t *testing.T) {
	for name, write := range writes {
		w := open(t, unfixed)
		w.Intercept(func(step string) error {
			if step == "sync" {
				return os.WriteFile("a.md", []byte("Newer words."), 0o666)
			}
			return nil
		})
		fixture.Equal(t, name, errors.Is(write(t, w), validator.ErrChanged), true)
		fixture.Equal(t, name, fixture.Read(t, "."), fixture.Files{"a.md": "Newer words.", "b.md": ""})
	}
}

func TestReadOnlyFileIsLeft(t *testing.T) {
	for name, write := range writes {
		w := open(t, unfixed)
		fixture.NoError(t, os.Chmod("a.md", 0o444))
		fixture.Equal(t, name, errors.Is(write(t, w), workspace.ErrReadOnly), true)
		fixture.Equal(t, name, fixture.Read(t, "."), unfixed)
	}
}

func TestOutputSparesSourcesAndNotes(t *testing.T) {
	w := open(t, fixture.Files{
		"note.md": "Mine.", "blank.md": "\n", "old.md": "made", "log.txt": "Mine.", "alias.txt": "-> note.md",
	})
	for name, isRefused := range map[string]bool{
		"note.md": true, "alias.txt": true, "blank.md": false, "old.md": false, "log.txt": false, "new.md": false,
	} {
		out := w.Output(name)
		out.IsEarlierResult = func(text string) bool { return text == "made" }
		fixture.Equal(t, "Check refuses "+name, errors.Is(out.Check(), workspace.ErrNotEarlierResult), isRefused)
		fixture.Equal(t, "Write refuses "+name, errors.Is(out.Write("New."), workspace.ErrNotEarlierResult), isRefused)
	}

	out := w.Output("alias.txt")
	out.Sources = []string{"note.md"}
	fixture.Equal(t, "a source", fmt.Sprint(out.Write("New.")),
		"cannot write alias.txt: refusing to overwrite note.md, which this run takes text from")
	fixture.Equal(t, "the note", fixture.Read(t, ".")["note.md"], "Mine.")
}

func TestOutputOfAnExtraction(t *testing.T) {
	files := fixture.Files{
		".mdpluck.yaml": "severity: {anchor-not-found: warning}",
		"good.md":       "[b](b.md#b) [gone](gone.md)",
		"broken.md":     "[gone](gone.md)",
		"warned.md":     "[b](b.md#gone)",
		"no-links.md":   "",
		"b.md":          "# B",
		"pack.txt":      "The last good pack.",
	}
	emptied := "cannot write pack.txt: " + workspace.ErrNothingExtracted.Error()
	for _, test := range []struct{ source, output, wantError string }{
		{"good.md", "pack.txt", "<nil>"},
		{"no-links.md", "pack.txt", "<nil>"},
		{"broken.md", "pack.txt", emptied},
		{"warned.md", "pack.txt", emptied},
		{"broken.md", os.DevNull, "<nil>"},
		{"good.md", "b.md", "cannot write b.md: refusing to overwrite b.md, which this run takes text from"},
	} {
		w := open(t, files)
		result, err := w.Extractor().Extract(t.Context(), extractor.Request{Path: test.source})
		fixture.NoError(t, err)
		out := w.Output(test.output)
		out.Extraction = result
		err = out.Write("New.")
		fixture.Equal(t, test.source+" to "+test.output, fmt.Sprint(err), test.wantError)
		if err != nil {
			fixture.Equal(t, "the files", fixture.Read(t, "."), files)
		}
	}
}

func TestDiff(t *testing.T) {
	w := open(t, fixture.Files{"my note.md": "\uFEFFOne\n<a href=\"old\n/x.md\">t</a> [y](X.md)\nLast", "new/x.md": ""})
	edit := validator.Edit{Span: parser.Span{Start: 13, End: 22}, Text: "new/x.md"}
	diff, err := w.DiffFix(validator.Fix{Path: "my note.md", Edits: []validator.Edit{edit}})
	fixture.NoError(t, err)
	fixture.Equal(t, "diff", diff, "--- a/my note.md\t\n+++ b/my note.md\t\n@@ -1,4 +1,3 @@\n \uFEFFOne\n"+
		"-<a href=\"old\n-/x.md\">t</a> [y](X.md)\n+<a href=\"new/x.md\">t</a> [y](X.md)\n"+
		" Last\n\\ No newline at end of file\n")
}

func TestDiffOfSeveralEditsOnOneLine(t *testing.T) {
	w := open(t, fixture.Files{"a.md": "\uFEFFa b c\nkept\nd e\n"})
	fix := validator.Fix{Path: "a.md"}
	for _, at := range []int{0, 4, 11, 13} {
		fix.Edits = append(fix.Edits, validator.Edit{Span: parser.Span{Start: at, End: at + 1}, Text: "xx"})
	}
	diff, err := w.DiffFix(fix)
	fixture.NoError(t, err)
	const want = "--- a/a.md\n+++ b/a.md\n@@ -1,3 +1,3 @@\n-\uFEFFa b c\n+\uFEFFxx b xx\n kept\n-d e\n+xx xx\n"
	fixture.Equal(t, "diff", diff, want)
}
