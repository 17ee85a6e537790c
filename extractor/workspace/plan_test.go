package workspace_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

// One tree, before and after the plan of planMove.
var (
	unmoved = fixture.Files{
		"a.md":   "[b](d/b.md)",
		"c.md":   "[b](d/b.md) [e](e.md)",
		"d/b.md": "[a](../a.md)",
		"e.md":   "",
	}
	moved = fixture.Files{
		"a.md":       "[b](x/y/d/b.md)",
		"c.md":       "[b](x/y/d/b.md) [e](x/y/e.md)",
		"x/y/d/b.md": "[a](../../../a.md)",
		"x/y/e.md":   "",
	}
)

func planMove(t *testing.T, w *workspace.Workspace) *validator.Plan {
	t.Helper()
	plan, err := w.Validator().Snapshot().PlanMove(t.Context(), []string{"d", "e.md"}, "x/y")
	fixture.NoError(t, err)
	return plan
}

func TestPlanMoveTakesAUsersPaths(t *testing.T) {
	w := open(t, fixture.Files{"d/a.md": "", "link": "-> d"})
	target := filepath.Join(w.Root(), "new") + "/"
	plan, err := w.PlanMove(t.Context(), []string{filepath.Join(w.Root(), "link")}, target)
	fixture.NoError(t, err)
	fixture.Equal(t, "a symlink", plan.Moves, []validator.Move{{From: "link", To: "new"}})
	plan, err = w.PlanMove(t.Context(), []string{filepath.Join(w.Root(), "link", "a.md")}, target)
	fixture.NoError(t, err)
	fixture.Equal(t, "a file behind it", plan.Moves, []validator.Move{{From: "d/a.md", To: "new/a.md"}})
}

func TestMovingTheRootIsRefusedAsSuch(t *testing.T) {
	t.Chdir(t.TempDir())
	w, err := workspace.Options{Root: "."}.Open()
	fixture.NoError(t, err)
	defer func() { fixture.NoError(t, w.Close()) }()
	_, err = w.PlanMove(t.Context(), []string{"."}, "new")
	fixture.Equal(t, "error", fmt.Sprint(err), "cannot move .: it is the root")
}

func TestPlanIsUndoneAfterAnyStep(t *testing.T) {
	full := errors.New("the disk is full")
	for _, stop := range []error{full, context.Canceled} {
		// Step 1 fails, then step 2, and so on until the plan has no such step.
		for failing := int32(1); ; failing++ {
			w := open(t, unmoved)
			ctx, cancel := context.WithCancel(t.Context())
			var steps atomic.Int32
			w.Intercept(func(step string) error {
				// A copy stands in for a link, and files are removed only once the outcome is settled.
				if step == "link" || step == "remove" || steps.Add(1) != failing {
					return nil
				}
				if errors.Is(stop, full) {
					return full
				}
				cancel()
				return nil
			})
			err := w.ApplyPlan(ctx, planMove(t, w))
			cancel()
			wasLastStep := steps.Load() == failing && errors.Is(stop, context.Canceled) && err == nil
			if steps.Load() < failing || wasLastStep {
				fixture.NoError(t, err)
				fixture.Equal(t, "with no failure", fixture.Read(t, "."), moved)
				fixture.Equal(t, "three files were written", failing > 18, true)
				break
			}
			fixture.Equal(t, fmt.Sprint("the error at step ", failing), errors.Is(err, stop), true)
			_, err = os.Stat("x")
			fixture.Equal(t, "the new folder is gone", errors.Is(err, fs.ErrNotExist), true)
			fixture.Equal(t, fmt.Sprint("the files after step ", failing), fixture.Read(t, "."), unmoved)
		}
	}
}

func TestFailedUndoLosesNoText(t *testing.T) {
	gone := errors.New("the disk is gone")
	// The plan takes a rename for its journal, three for its edits, and two for its moves.
	// Once one of them has failed, so does each rename that would undo the earlier ones.
	for succeeding := 2; succeeding < 7; succeeding++ {
		w := open(t, unmoved)
		renames := 0
		w.Intercept(func(step string) error {
			if step != "rename" {
				return nil
			}
			if renames++; renames > succeeding {
				return gone
			}
			return nil
		})
		err := w.ApplyPlan(t.Context(), planMove(t, w))
		if !errors.Is(err, gone) || !strings.Contains(err.Error(), "could not be undone") {
			t.Errorf("after %d renames: error %v", succeeding, err)
		}
		left := fixture.Read(t, ".")
		for oldName, oldText := range unmoved {
			isKept := false
			for name, text := range left {
				isBackup := strings.HasPrefix(path.Base(name), ".mdpluck-")
				isKept = isKept || text == oldText && (isBackup || strings.HasSuffix(name, oldName))
			}
			if !isKept {
				t.Errorf("after %d renames the old %s is not among %q", succeeding, oldName, left)
			}
		}
		fixture.Equal(t, "recovery", recovered(t), workspace.RecoveryUndone)
		fixture.Equal(t, "once the disk is back", fixture.Read(t, "."), unmoved)
	}
}

func TestPlanIsRefusedIfTheTreeHasChanged(t *testing.T) {
	for name, want := range map[string]error{"c.md": validator.ErrChanged, "x/y/e.md": fs.ErrExist} {
		w := open(t, unmoved)
		plan := planMove(t, w)
		fixture.Files{name: "New."}.Write(t, ".")
		before := fixture.Read(t, ".")
		fixture.Equal(t, name, errors.Is(w.ApplyPlan(t.Context(), plan), want), true)
		fixture.Equal(t, name, fixture.Read(t, "."), before)
	}
}

func TestPastSaysWhatIsMissing(t *testing.T) {
	w := open(t, unmoved)
	expect := func(revision, want string) {
		_, err := w.Past(t.Context(), revision)
		if !errors.Is(err, workspace.ErrNoHistory) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", revision, err, want)
		}
	}
	expect("HEAD", "no Git repository")
	fixture.NoError(t, exec.CommandContext(t.Context(), "git", "init").Run())
	expect("HEAD", "no commit")
	fixture.Commit(t, ".")
	expect("HEAD~1", `no revision "HEAD~1"`)
	expect("--all", "not a revision")
	head, err := exec.CommandContext(t.Context(), "git", "rev-parse", "HEAD").Output()
	fixture.NoError(t, err)
	fixture.Files{".git/shallow": string(head)}.Write(t, ".")
	expect("HEAD~1", "shallow clone")
	t.Setenv("PATH", "")
	expect("HEAD", `"git"`)
}

func TestFixFollowsGitsHistoryWhenTheRootIsASubfolder(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Files{
		"docs/s.md":    "[a](one.md) [b](link.md#b)",
		"docs/one.md":  "The first text.",
		"docs/b.md":    "# B\nSome words.",
		"docs/link.md": "-> b.md",
	}.Write(t, ".")
	fixture.Commit(t, ".")
	fixture.NoError(t, os.Rename("docs/one.md", "docs/two.md"))
	fixture.Commit(t, ".")
	fixture.Files{"docs/b.md": "# C\nSome words."}.Write(t, ".")
	w, err := workspace.Options{Root: "docs"}.Open("docs")
	fixture.NoError(t, err)
	_, _, err = w.FixLinks(t.Context(), validator.Request{}, workspace.FixOptions{})
	fixture.NoError(t, errors.Join(err, w.Close()))
	fixture.Equal(t, "fixed", fixture.Read(t, "docs")["s.md"], "[a](two.md) [b](link.md#c)")
}

// BenchmarkChange times a plain validation, one that compares with the last commit, and a move.
func BenchmarkChange(b *testing.B) {
	b.Chdir(b.TempDir())
	files := fixture.Manual(200)
	for page := 0; page < 200; page += 10 {
		files[fmt.Sprintf("part0/page%d.md", page)] += "\n[An old fault](gone.md)\n"
	}
	files.Write(b, ".")
	fixture.Commit(b, ".")
	fixture.Files{"part1/page1.md": strings.ReplaceAll(files["part1/page1.md"], "send", "post")}.Write(b, ".")
	fixture.Commit(b, ".")
	names := [2]string{"part0/page0.md", "part1/moved.md"}
	run := func(name string, job func(context.Context, *workspace.Workspace) error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				w, err := workspace.Open()
				fixture.NoError(b, err)
				fixture.NoError(b, errors.Join(job(b.Context(), w), w.Close()))
			}
		})
	}
	run("validate", func(ctx context.Context, w *workspace.Workspace) error {
		_, err := w.Validator().Validate(ctx, validator.Request{})
		return err
	})
	run("since", func(ctx context.Context, w *workspace.Workspace) error {
		past, err := w.Past(ctx, "HEAD~1")
		if err == nil {
			_, err = w.Validator().Validate(ctx, validator.Request{Past: past, WarnStale: true})
		}
		return err
	})
	// These two ask what the CLI does for a report in text.
	run("findings", func(ctx context.Context, w *workspace.Workspace) error {
		_, err := w.Validator().Validate(ctx, validator.Request{FindingsOnly: true})
		return err
	})
	run("only-new", func(ctx context.Context, w *workspace.Workspace) error {
		past, err := w.Past(ctx, "HEAD~1")
		if err == nil {
			_, err = w.Validator().Validate(ctx, validator.Request{
				FindingsOnly: true, Diagnose: true, Past: past, WarnStale: true, OnlyNew: true,
			})
		}
		return err
	})
	run("mv", func(ctx context.Context, w *workspace.Workspace) error {
		plan, err := w.Validator().Snapshot().PlanMove(ctx, names[:1], names[1])
		if err != nil {
			return err
		}
		names[0], names[1] = names[1], names[0]
		return w.ApplyPlan(ctx, plan)
	})
}
