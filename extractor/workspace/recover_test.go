package workspace_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

// killAt makes the nth step of a write fail, and every step after it. So nothing is undone
// or removed, and the disk is as kill -9 would leave it. An empty kind counts all steps.
func killAt(w *workspace.Workspace, kind string, n int32) (killed *atomic.Bool) {
	var steps atomic.Int32
	killed = new(atomic.Bool)
	w.Intercept(func(step string) error {
		if (kind == "" || step == kind) && steps.Add(1) >= n {
			killed.Store(true)
		}
		if killed.Load() {
			return errors.New("killed")
		}
		return nil
	})
	return killed
}

// reopen opens the working folder, as the next process would.
func reopen(t *testing.T) *workspace.Workspace {
	t.Helper()
	w, err := workspace.Options{Root: "."}.Open()
	fixture.NoError(t, err)
	t.Cleanup(func() { fixture.NoError(t, w.Close()) })
	return w
}

func recovered(t *testing.T) workspace.Recovery {
	t.Helper()
	recovery, err := reopen(t).Recover(t.Context())
	fixture.NoError(t, err)
	return recovery
}

// halfMoved leaves the tree of planMove with all edits and one of its two moves made.
func halfMoved(t *testing.T) {
	w := open(t, unmoved)
	killAt(w, "rename", 6)
	fixture.Equal(t, "killed", errors.Is(w.ApplyPlan(t.Context(), planMove(t, w)), workspace.ErrUnfinished), true)
}

func wantUnfinished(t *testing.T, want string) {
	t.Helper()
	_, err := reopen(t).Recover(t.Context())
	if !errors.Is(err, workspace.ErrUnfinished) || !strings.Contains(err.Error(), want) {
		t.Fatalf("error %v, want %q", err, want)
	}
}

func TestMoveThatIsKilledAtAnyStepIsUndoneOrFinished(t *testing.T) {
	seen := map[workspace.Recovery]bool{}
	for step := int32(1); ; step++ {
		w := open(t, unmoved)
		killed := killAt(w, "", step)
		err := w.ApplyPlan(t.Context(), planMove(t, w))
		if !killed.Load() {
			fixture.NoError(t, err)
			break
		}
		recovery := recovered(t)
		seen[recovery] = true
		want := unmoved
		if recovery == workspace.RecoveryFinished {
			want = moved
		}
		fixture.Equal(t, fmt.Sprint("the files after step ", step), fixture.Read(t, "."), want)
		_, err = os.Stat("x")
		fixture.Equal(t, "the new folder exists", err == nil, recovery == workspace.RecoveryFinished)
		fixture.Equal(t, "a second recovery", recovered(t), workspace.RecoveryNone)
	}
	fixture.Equal(t, "both outcomes", seen[workspace.RecoveryUndone] && seen[workspace.RecoveryFinished], true)
}

func TestRecoveryThatIsKilledAtAnyStepGoesOn(t *testing.T) {
	// After the second rename there are temporary files left, and after the sixth a move is made.
	for _, renames := range []int32{3, 6} {
		for step := int32(1); ; step++ {
			w := open(t, unmoved)
			killAt(w, "rename", renames)
			fixture.Equal(t, "killed", w.ApplyPlan(t.Context(), planMove(t, w)) != nil, true)
			killed := killAt(w, "", step)
			_, err := w.Recover(t.Context())
			fixture.Equal(t, "the recovery failed", err != nil, killed.Load())
			recovered(t)
			fixture.Equal(t, fmt.Sprint("the files after step ", step), fixture.Read(t, "."), unmoved)
			if !killed.Load() {
				break
			}
		}
	}
}

func TestFixesThatAreKilledAtAnyStepLeaveNoStrayFile(t *testing.T) {
	for step := int32(1); ; step++ {
		w := open(t, fixture.Files{"a.md": "[b](B.md)", "d/c.md": "[b](../B.md)", "b.md": ""})
		killed := killAt(w, "", step)
		_, _, _ = w.FixLinks(t.Context(), validator.Request{}, workspace.FixOptions{})
		recovered(t)
		_, _, err := reopen(t).FixLinks(t.Context(), validator.Request{}, workspace.FixOptions{})
		fixture.NoError(t, err)
		want := fixture.Files{"a.md": "[b](b.md)", "d/c.md": "[b](../b.md)", "b.md": ""}
		fixture.Equal(t, fmt.Sprint("the files after step ", step), fixture.Read(t, "."), want)
		if !killed.Load() {
			break
		}
	}
}

func TestFixesTogetherAreAllOrNone(t *testing.T) {
	files := fixture.Files{"a.md": "[b](B.md)", "c.md": "[b](B.md)", "b.md": ""}
	w := open(t, files)
	fixture.NoError(t, os.Chmod("c.md", 0o444))
	_, outcome, err := w.FixLinks(t.Context(), validator.Request{}, workspace.FixOptions{Together: true})
	fixture.NoError(t, err)
	fixture.Equal(t, "refused", errors.Is(errors.Join(outcome.Errors...), workspace.ErrReadOnly), true)
	fixture.Equal(t, "files", fixture.Read(t, "."), files)
}

func TestNothingIsWrittenBeforeTheRecovery(t *testing.T) {
	halfMoved(t)
	w := reopen(t)
	fixture.Equal(t, "journal", w.Journal(), ".mdpluck-journal")
	err := w.ApplyPlan(t.Context(), &validator.Plan{Moves: []validator.Move{{From: "a.md", To: "z.md"}}})
	fixture.Equal(t, "a plan", errors.Is(err, workspace.ErrUnfinished), true)
	_, err = w.ApplyFixes(t.Context(), []validator.Fix{{Path: "a.md"}}, workspace.FixOptions{})
	fixture.Equal(t, "fixes", errors.Is(err, workspace.ErrUnfinished), true)

	inner, err := workspace.Options{Root: "x"}.Open()
	fixture.NoError(t, err)
	fixture.Equal(t, "from a root below", inner.Journal(), "../.mdpluck-journal")
	fixture.NoError(t, inner.Close())
}

func TestRecoveryKeepsWhatWasSavedSince(t *testing.T) {
	halfMoved(t)
	fixture.Files{"a.md": "Newer words.", "d/new.md": "New.", "x/mine.md": "Mine."}.Write(t, ".")
	wantUnfinished(t, "both d and its new path x/y/d exist")
	fixture.NoError(t, os.Rename("d", "other"))
	wantUnfinished(t, "a.md has been edited since: delete .mdpluck-")
	backups, err := filepath.Glob(".mdpluck-*.old")
	fixture.NoError(t, err)
	fixture.Equal(t, "backups left", len(backups), 1)
	fixture.Equal(t, "the old text", fixture.Read(t, ".")[backups[0]], unmoved["a.md"])
	fixture.NoError(t, os.Remove(backups[0]))
	fixture.Equal(t, "recovery", recovered(t), workspace.RecoveryUndone)
	want := maps.Clone(unmoved)
	maps.Copy(want, fixture.Files{"a.md": "Newer words.", "other/new.md": "New.", "x/mine.md": "Mine."})
	fixture.Equal(t, "files", fixture.Read(t, "."), want)
}

func TestRecoverySaysThatABackupIsGone(t *testing.T) {
	halfMoved(t)
	backups, err := filepath.Glob(".mdpluck-*-0.old")
	fixture.NoError(t, err)
	fixture.NoError(t, os.Remove(backups[0]))
	wantUnfinished(t, "the old text of a.md is no longer in")
}

func TestJournalKeepsNamesThatAreNotUTF8(t *testing.T) {
	w := open(t, fixture.Files{"a.md": ""})
	const name = "caf\xe9 \"\\.md"
	if os.WriteFile(name, nil, 0o666) != nil {
		t.Skip("the file system has no such names")
	}
	killAt(w, "rename", 3)
	plan := &validator.Plan{Moves: []validator.Move{{From: name, To: "b.md"}}}
	fixture.Equal(t, "killed", w.ApplyPlan(t.Context(), plan) != nil, true)
	recovered(t)
	_, err := os.Stat(name)
	fixture.NoError(t, err)
}

func TestBadJournalIsRefusedAndTouchesNothing(t *testing.T) {
	moveBackTo := func(from string) string {
		return `{"version": 1, "id": "A", "moves": [{"from": "` + from + `", "to": "a.md"}]}`
	}
	for journal, want := range map[string]string{
		``:                                "it is damaged",
		`{"version": 1, "id": "A", "fil`:  "it is damaged",
		`{}`:                              "it is damaged",
		`{"version": 1, "id": "/../a"}`:   "it is damaged",
		`{"version": 2, "files": "many"}`: "version 2",
		"-> a.md":                         "not a regular file",
		moveBackTo("../out.md"):           "no path inside the root",
		moveBackTo("/out.md"):             "no path inside the root",
		moveBackTo(".GIT/config"):         "Git's own",
		moveBackTo("up/out.md"):           "behind a symlink",
	} {
		open(t, fixture.Files{".mdpluck-journal": journal, "a.md": "A", "up": "-> .."})
		wantUnfinished(t, want)
		text, err := os.ReadFile("a.md")
		fixture.NoError(t, err)
		fixture.Equal(t, journal, string(text), "A")
	}
}

func TestNothingIsMovedToANameOfTheJournal(t *testing.T) {
	for _, name := range []string{".mdpluck-journal", ".mdpluck-journal.new", ".mdpluck-journal.done"} {
		w := open(t, unmoved)
		err := w.ApplyPlan(t.Context(), &validator.Plan{Moves: []validator.Move{{From: "a.md", To: name}}})
		wantError(t, err, "kept for the journal")
		fixture.Equal(t, name, fixture.Read(t, "."), unmoved)
	}
}

func TestRecoveryWaitsForAWriterThatIsAlive(t *testing.T) {
	w := open(t, unmoved)
	var once sync.Once
	w.Intercept(func(step string) error {
		if step == "mkdir" {
			once.Do(func() {
				ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
				defer cancel()
				_, err := reopen(t).Recover(ctx)
				fixture.Equal(t, "it waited", errors.Is(err, context.DeadlineExceeded), true)
			})
		}
		return nil
	})
	fixture.NoError(t, w.ApplyPlan(t.Context(), planMove(t, w)))
	fixture.Equal(t, "files", fixture.Read(t, "."), moved)
}

func FuzzJournal(f *testing.F) {
	f.Add(`{"version":1,"id":"A","files":[{"path":"a.md"}],"folders":["d"],"moves":[{"from":"b.md","to":"a.md"}]}`)
	f.Fuzz(func(t *testing.T, journal string) {
		w := open(t, fixture.Files{"a.md": "Precious."})
		fixture.NoError(t, os.WriteFile(".mdpluck-journal", []byte(journal), 0o666))
		_, _ = w.Recover(t.Context())
		for _, text := range fixture.Read(t, ".") {
			if text == "Precious." {
				return
			}
		}
		t.Error("the text is lost")
	})
}
