package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/mdpluck/mdpluck/internal/tree"
)

// ErrUnfinished says that a change to several files was stopped halfway, and that
// [Workspace.Recover] has yet to clean up after it.
var ErrUnfinished = errors.New("a change was left unfinished")

// Recovery is what [Workspace.Recover] did.
type Recovery int

// The outcomes of [Workspace.Recover].
const (
	// RecoveryNone means that no change had been stopped.
	RecoveryNone Recovery = iota
	// RecoveryUndone means that the tree is as it was before the stopped plan.
	RecoveryUndone
	// RecoveryFinished means that all of the plan had been carried out. Its backups are now removed.
	RecoveryFinished
	// RecoveryTidied means that fixes which do not depend on each other were stopped. Each
	// file has all of its fix or none, and the temporary files are now removed.
	RecoveryTidied
)

// Journal returns the path, from the root, of the journal of a change that is under
// way or was stopped, or "" if there is none. It starts with ".." if that change had a
// root above this one, which is then the root to recover.
func (w *Workspace) Journal() string {
	dir, found := nearestWith(w.dir, openJournal)
	if !found {
		return ""
	}
	return relative(w.dir, filepath.Join(dir, openJournal))
}

// Recover cleans up after a process that was killed during [Workspace.ApplyPlan] or
// [Workspace.ApplyFixes], which until then fail with [ErrUnfinished]. Call it before
// making a plan. If another process is writing, it waits for that.
//
// It never overwrites what has been saved since. If that is in the way, or the journal is
// damaged or of a later version, the error wraps ErrUnfinished and says what to do.
// Recover may itself be stopped, and called again.
func (w *Workspace) Recover(ctx context.Context) (Recovery, error) {
	v := w.volumeOf(w.root)
	if journalIn(v) == "" {
		return RecoveryNone, nil
	}
	unlock, err := w.lock(ctx)
	if err != nil {
		return RecoveryNone, err
	}
	defer unlock()
	name := journalIn(v)
	switch name {
	case "":
		return RecoveryNone, nil
	case draftJournal:
		return RecoveryUndone, v.Remove(name)
	}
	j, err := readJournal(v, name)
	if err != nil {
		const format = "%w, and its journal %s cannot be used: %w; nothing was touched. Old texts may lie beside " +
			"their files as .mdpluck-*.old: put back those that you want, and delete the journal"
		return RecoveryNone, fmt.Errorf(format, ErrUnfinished, w.Display(name), err)
	}
	t := &transaction{w: w, volume: v, journal: j}
	switch {
	case name == doneJournal:
		return RecoveryFinished, t.cleanUp(name)
	case j.Separate:
		return RecoveryTidied, t.cleanUp(name)
	}
	return RecoveryUndone, t.undo(j.Moves)
}

// journalIn returns the name of the root's journal, or "".
func journalIn(v volume) string {
	for _, name := range []string{draftJournal, openJournal, doneJournal} {
		if _, err := v.Lstat(name); err == nil {
			return name
		}
	}
	return ""
}

// lock waits until no other process or goroutine is changing the root. The system
// releases the lock of a process that dies, so whoever holds it and finds a journal knows
// that its change was stopped.
func (w *Workspace) lock(ctx context.Context) (unlock func(), err error) {
	const patience = time.Minute
	for start := time.Now(); time.Since(start) < patience; {
		if unlock, ok := w.tryLock(); ok {
			return unlock, nil
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
	return nil, fmt.Errorf("another process has held the lock on %s for a minute", filepath.ToSlash(w.dir))
}

// undo takes back the moves that may have been made, and then the edits. If it cannot,
// the journal and the backups stay, since they may be the only copies of the old texts.
func (t *transaction) undo(moves []journalMove) error {
	err := t.undoMoves(moves)
	if err == nil {
		err = t.undoEdits()
	}
	if err != nil {
		const format = "%w, and could not be undone: %w. Then try again, or delete %s to keep the tree as it is"
		return fmt.Errorf(format, ErrUnfinished, err, t.w.Display(openJournal))
	}
	return t.cleanUp(openJournal)
}

func (t *transaction) undoMoves(moves []journalMove) error {
	for _, move := range slices.Backward(moves) {
		from, to := string(move.From), string(move.To)
		if _, err := t.volume.Lstat(to); isAbsent(err) {
			continue
		}
		// A move back may have put a symlink on the way since the journal was checked.
		if err := errors.Join(checkReach(t.volume, from), checkReach(t.volume, to)); err != nil {
			return err
		}
		err := t.checkFree(to, from)
		if errors.Is(err, fs.ErrExist) {
			const format = "both %s and its new path %s exist: take away the one that you do not want"
			return fmt.Errorf(format, t.w.Display(from), t.w.Display(to))
		}
		if err == nil {
			err = t.volume.Rename(to, from)
		}
		if err != nil {
			return fmt.Errorf("cannot move %s back to %s: %w", t.w.Display(to), t.w.Display(from), tree.Cause(err))
		}
	}
	for _, dir := range slices.Backward(t.journal.Folders) {
		info, err := t.volume.Lstat(string(dir))
		if err == nil && info.IsDir() && checkReach(t.volume, string(dir)) == nil {
			_ = t.volume.Remove(string(dir)) // It fails if somebody has put a file there, and is right to.
		}
	}
	return nil
}

func (t *transaction) undoEdits() error {
	const maxNamed = 10
	var failures []error
	for i := range t.journal.Files {
		if err := t.undoEdit(i); err != nil {
			failures = append(failures, err)
		}
	}
	if more := len(failures) - maxNamed; more > 0 {
		failures = append(failures[:maxNamed], fmt.Errorf("and %d more", more))
	}
	return errors.Join(failures...)
}

// undoEdit gives file i its old text again, if it has had the new one.
func (t *transaction) undoEdit(i int) error {
	file, backup := t.journal.Files[i], t.journal.backup(i)
	name := string(file.Path)
	if err := checkReach(t.volume, name); err != nil {
		return err
	}
	if _, err := t.volume.Lstat(t.journal.temporary(i)); err == nil {
		return nil // The new text was never put in place.
	}
	now, _ := readRegular(t.volume, name) // A file that is gone counts as edited.
	old, err := readRegular(t.volume, backup)
	isAsWritten := now != nil && digest(now) == file.New
	switch {
	case now != nil && digest(now) == file.Old, isAbsent(err) && !isAsWritten:
		return nil
	case err != nil || digest(old) != file.Old:
		const format = "the old text of %s is no longer in %s: restore the file yourself"
		return fmt.Errorf(format, t.w.Display(name), t.w.Display(backup))
	case !isAsWritten:
		const format = "%[1]s has been edited since: delete %[2]s to keep it so, " +
			"or rename that to %[1]s for the old text"
		return fmt.Errorf(format, t.w.Display(name), t.w.Display(backup))
	}
	if err := t.volume.Rename(backup, name); err != nil {
		return fmt.Errorf("cannot rename %s to %s: %w", t.w.Display(backup), t.w.Display(name), tree.Cause(err))
	}
	return nil
}

// cleanUp removes the backups and the temporary files, and last the journal of that name.
func (t *transaction) cleanUp(journalName string) error {
	var moved tree.Moves // They have taken the backups in a folder along.
	if journalName == doneJournal {
		for _, move := range t.journal.Moves {
			moved.Add(tree.Move{From: string(move.From), To: string(move.To)})
		}
	}
	var names []string
	for i := range t.journal.Files {
		// The backup goes first: one without a temporary file means that the edit was made.
		names = append(names, moved.After(t.journal.backup(i)), moved.After(t.journal.temporary(i)))
	}
	for _, name := range append(names, journalName) {
		if _, err := t.volume.Lstat(name); isAbsent(err) {
			continue
		}
		if err := t.volume.Remove(name); err != nil {
			return fmt.Errorf("cannot remove %s: %w", t.w.Display(name), tree.Cause(err))
		}
	}
	return nil
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
