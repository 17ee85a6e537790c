package workspace_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

const (
	exportList = ".mdpluck-export.json"
	asDraft    = "---\ndraft: true\n---\n"
)

// vault is a folder of notes beside the folder that they are exported to.
type vault struct {
	*workspace.Workspace
	t          testing.TB
	notes, out string
}

func newVault(t testing.TB, files fixture.Files) *vault {
	t.Helper()
	dir := t.TempDir()
	v := &vault{t: t, notes: filepath.Join(dir, "notes"), out: filepath.Join(dir, "out")}
	files.Write(t, v.notes)
	var err error
	v.Workspace, err = workspace.Options{Root: v.notes}.Open()
	fixture.NoError(t, err)
	t.Cleanup(func() { fixture.NoError(t, v.Close()) })
	return v
}

func (v *vault) try() (*workspace.ExportResult, error) {
	return v.Export(v.t.Context(), v.out, render.PagesRequest{})
}

func (v *vault) export() *workspace.ExportResult {
	v.t.Helper()
	result, err := v.try()
	fixture.NoError(v.t, err)
	return result
}

// exported returns the files of the output folder, less the list.
func (v *vault) exported() fixture.Files {
	files := fixture.Read(v.t, v.out)
	delete(files, exportList)
	return files
}

func TestSecondExportWritesNothing(t *testing.T) {
	for _, out := range []string{"../out", "site/content"} {
		v := newVault(t, fixture.Files{"a.md": "[[b]] ![[p.png]] [[gone|text]]", "d/b.md": "B", "p.png": "P"})
		v.out = filepath.Join(v.notes, out)
		fixture.Equal(t, "written", v.export().Written, []string{"a.md", "d/b.md", "p.png"})
		fixture.Equal(t, "files", v.exported(),
			fixture.Files{"a.md": "[b](d/b.md) ![p.png](p.png) text", "d/b.md": "B", "p.png": "P"})
		v.Intercept(func(step string) error { return errors.New("unexpected " + step) })
		again := v.export()
		fixture.Equal(t, "changes", slices.Concat(again.Written, again.Withdrawn), nil)
		fixture.Equal(t, "findings", len(again.Findings), 1)
	}
}

func TestExportReadsNoOtherExport(t *testing.T) {
	v := newVault(t, fixture.Files{"a.md": "![b](old/b.md)", "b.md": "HUSH"})
	out := v.out
	v.out = filepath.Join(v.notes, "old")
	v.export()
	fixture.Files{"b.md": asDraft + "HUSH"}.Write(t, v.notes)
	v.out = out
	v.export()
	fixture.Equal(t, "files", v.exported(), fixture.Files{"a.md": "b"})

	for out, want := range map[string]string{".": "holds the root", "..": "holds the root", "old": "holds the source"} {
		_, err := v.Export(t.Context(), filepath.Join(v.notes, out), render.PagesRequest{Paths: []string{"old/b.md"}})
		fixture.Equal(t, fmt.Sprint(err), strings.Contains(fmt.Sprint(err), want), true)
	}
}

func TestExportTouchesOnlyItsOwn(t *testing.T) {
	v := newVault(t, fixture.Files{
		"edited.md": "1", "kept.md": "1", "secret/gone.md": "![[p.png]]", "p.png": "P", "new.md": "1", "equal.md": "1",
	})
	fixture.Files{"equal.md": "1", "mine.txt": "M"}.Write(t, v.out)
	fixture.Equal(t, "foreign", v.export().Foreign, []string{"equal.md"})
	fixture.Files{
		"edited.md": "2", "kept.md": asDraft, "secret/gone.md": asDraft, "new.md": "2", "equal.md": asDraft,
		"taken.md": "2", "link.md": "2", "behind/a.md": "2",
	}.Write(t, v.notes)
	fixture.Files{
		"edited.md": "mine", "kept.md": "mine", "taken.md": "mine", "link.md": "-> mine.txt", "behind": "-> .",
	}.Write(t, v.out)

	for range 2 {
		_, err := v.try()
		fixture.Equal(t, "ErrExportConflict", errors.Is(err, workspace.ErrExportConflict), true)
		for _, name := range []string{"edited.md", "kept.md", "taken.md", "link.md", "behind/a.md"} {
			fixture.Equal(t, fmt.Sprint(name, " in ", err), strings.Contains(err.Error(), "out/"+name), true)
		}
		fixture.Equal(t, "files", v.exported(), fixture.Files{
			"edited.md": "mine", "kept.md": "mine", "taken.md": "mine", "new.md": "2", "equal.md": "1", "mine.txt": "M",
		})
	}
	_, err := os.Stat(filepath.Join(v.out, "secret"))
	fixture.Equal(t, "the empty folder is gone", errors.Is(err, os.ErrNotExist), true)
}

// An export is stopped at each step in turn. Then the notes change once more, so the next export
// must know both the old and the new bytes as its own.
func TestStoppedExportCanBeRunAgain(t *testing.T) {
	states := []fixture.Files{
		{"a.md": "First", "b.md": "First", "d/c.md": "First", "e/f.md": asDraft, "p.png": "First"},
		{"a.md": "Second ![](p.png)", "b.md": asDraft, "d/c.md": "Second", "e/f.md": "Second", "p.png": "Second"},
		{"a.md": "Third", "b.md": "Third", "d/c.md": asDraft, "e/f.md": asDraft},
	}
	for _, isKilled := range []bool{false, true} {
		for stopAt, wasStopped := 1, true; wasStopped; stopAt++ {
			v := newVault(t, states[0])
			v.export()
			states[1].Write(t, v.notes)
			steps := 0
			v.Intercept(func(string) error {
				if steps++; steps == stopAt || isKilled && steps > stopAt {
					return errors.New("stopped")
				}
				return nil
			})
			_, _ = v.try()
			wasStopped = steps >= stopAt
			for name, text := range v.exported() {
				isWhole := text == states[0][name] || text == states[1][name]
				fixture.Equal(t, name+" is whole", isWhole || isKilled && name == ".mdpluck-export.new", true)
			}
			states[2].Write(t, v.notes)
			v.Intercept(func(string) error { return nil })
			v.export()
			fixture.Equal(t, fmt.Sprint("files after step ", stopAt), v.exported(),
				fixture.Files{"a.md": "Third", "b.md": "Third"})
		}
	}
}

func TestInterruptedExportStopsBetweenFiles(t *testing.T) {
	v := newVault(t, fixture.Files{"a.md": "A", "b.md": "B"})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	v.Intercept(func(step string) error {
		if step == "mkdir" {
			cancel()
		}
		return nil
	})
	_, err := v.Export(ctx, v.out, render.PagesRequest{})
	fixture.Equal(t, "cancelled", errors.Is(err, context.Canceled), true)
	fixture.Equal(t, "files", v.exported(), fixture.Files{"a.md": "A"})
	fixture.Equal(t, "the rest", v.export().Written, []string{"b.md"})
}

// testdata/export-list-v1.json is frozen: every later release must read it as this test does.
func TestExportListOfVersionOne(t *testing.T) {
	list, err := os.ReadFile("testdata/export-list-v1.json")
	fixture.NoError(t, err)
	notes := fixture.Files{"changed.md": "new", "same.md": "same", "stopped.md": "new"}
	v := newVault(t, notes)
	fixture.Files{
		exportList: string(list), "changed.md": "old", "d/gone é\u00a0.md": "gone", "first.md": "first",
		"same.md": "same", "stopped.md": "after",
	}.Write(t, v.out)
	result := v.export()
	fixture.Equal(t, "written", result.Written, []string{"changed.md", "stopped.md"})
	fixture.Equal(t, "withdrawn", result.Withdrawn, []string{"d/gone é\u00a0.md", "first.md"})
	fixture.Equal(t, "files", v.exported(), notes)
}

func TestExportListOverTheLimit(t *testing.T) {
	v := newVault(t, fixture.Files{"x.md": "x"})
	fixture.Files{exportList: ""}.Write(t, v.out)
	fixture.NoError(t, os.Truncate(filepath.Join(v.out, exportList), 257<<20))
	_, err := v.try()
	fixture.Equal(t, fmt.Sprint(err), strings.HasSuffix(fmt.Sprint(err), "over the limit of 256 MiB"), true)
}

func TestBadExportListChangesNothing(t *testing.T) {
	const ofX = "2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881" // the SHA-256 of "x"
	listing := func(name, digest string) string {
		const format = `{"version": 1, "files": [{"path": "a.md", "sha256": %q}, {"path": %q, "sha256": %q}]}`
		return fmt.Sprintf(format, ofX, name, digest)
	}
	v := newVault(t, fixture.Files{"x.md": "x"})
	fixture.Files{"a.md": "x", ".git/x": "x", "up": "-> ../notes"}.Write(t, v.out)
	for list, want := range map[string]string{
		"":                             "damaged",
		"null":                         "damaged",
		`{"version": 1}`:               "damaged",
		`{"version": 2, "files": "?"}`: "version 2, which only a later mdpluck",
		listing("b.md", ofX)[:120]:     "damaged",
		listing("b.md", ""):            "no valid digest",
		listing("a.md", ofX):           "stands twice",
		listing("../notes/x.md", ofX):  "no path inside",
		listing("up/x.md", ofX):        "behind a symlink",
		listing(".git/x", ofX):         "Git's own",
		listing(exportList, ofX):       "kept for the list",
		listing(filepath.ToSlash(v.notes)+"/x.md", ofX): "no path inside",
	} {
		fixture.Files{exportList: list}.Write(t, v.out)
		before := fixture.Read(t, filepath.Dir(v.out))
		_, err := v.try()
		message := fmt.Sprint(err)
		fixture.Equal(t, message, strings.Contains(message, want) && strings.Contains(message, exportList), true)
		fixture.Equal(t, "files with "+list, fixture.Read(t, filepath.Dir(v.out)), before)
	}
	fixture.Files{exportList: listing("b.md", ofX)}.Write(t, v.out)
	v.export()
	fixture.Equal(t, "files with a sound list", slices.Sorted(maps.Keys(v.exported())), []string{".git/x", "x.md"})
}

func BenchmarkExport(b *testing.B) {
	for _, pages := range []int{200, 2000} {
		files := fixture.Manual(pages)
		for name := range files {
			files[name] += "![[page0#Topic 1]]\n"
		}
		v := newVault(b, files)
		for _, isFirst := range []bool{true, false} {
			b.Run(fmt.Sprintf("first=%t/pages=%d", isFirst, pages), func(b *testing.B) {
				b.ReportAllocs()
				v.export()
				for b.Loop() {
					b.StopTimer()
					if isFirst {
						fixture.NoError(b, os.RemoveAll(v.out))
					}
					// A new workspace has an empty cache.
					w, err := workspace.Options{Root: v.notes}.Open()
					fixture.NoError(b, err)
					b.StartTimer()
					_, err = w.Export(b.Context(), v.out, render.PagesRequest{})
					fixture.NoError(b, errors.Join(err, w.Close()))
				}
			})
		}
	}
}
