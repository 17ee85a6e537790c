package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// PlanMove is [validator.Snapshot.PlanMove] for a user's paths, as mv takes them: a
// symlink is moved and not followed, and a final "/" names a folder to move into.
func (w *Workspace) PlanMove(ctx context.Context, from []string, to string) (*validator.Plan, error) {
	paths := make([]string, len(from))
	for i, name := range from {
		name = filepath.Clean(name)
		paths[i] = path.Join(w.FromRoot(filepath.Dir(name)), filepath.Base(name))
	}
	target := w.FromRoot(to)
	if strings.HasSuffix(filepath.ToSlash(to), "/") {
		target += "/"
	}
	return w.validator.Snapshot().PlanMove(ctx, paths, target)
}

// ApplyPlan carries out all of a plan, or none of it. Before it changes anything, it refuses
// what ApplyFix would refuse, and a move onto anything that exists. After a failure, or if
// ctx ends, it undoes what it has done. If that fails too, the error says so, and the old
// text of each changed file is left beside it under a name that starts with ".mdpluck-".
func (w *Workspace) ApplyPlan(ctx context.Context, plan *validator.Plan) error {
	t := &transaction{w: w, volume: w.volumeOf(w.root)}
	err := t.run(ctx, plan)
	if err == nil {
		return t.cleanUp()
	}
	for _, undo := range slices.Backward(t.undo) {
		if failure := undo(); failure != nil {
			// The backups must stay: they may be the only copies of the old files.
			const notUndone = "the change could not be undone, so the old files are left as .mdpluck-*"
			return fmt.Errorf("%w; and %s: %w", err, notUndone, failure)
		}
	}
	t.moved = tree.Moves{}
	return errors.Join(err, t.cleanUp())
}

// transaction writes all new files before it touches an old one, and keeps each old
// one as a backup. So undoing takes only renames, which a full disk allows.
type transaction struct {
	w      *Workspace
	volume volume
	files  []stagedFile
	moved  tree.Moves     // the moves made so far, which take the backups in a folder along
	undo   []func() error // one for each step made so far
}

// stagedFile is a file that a plan edits.
type stagedFile struct {
	*replacement
	newData []byte
	// temporary and backup name the files with the new and the old text, once they exist.
	temporary, backup string
}

// run checks the whole plan, writes the new texts beside the old, puts them in place,
// and then makes the moves.
func (t *transaction) run(ctx context.Context, plan *validator.Plan) error {
	for _, fix := range plan.Fixes {
		r, newData, err := t.w.prepareFix(fix)
		if err != nil {
			return err
		}
		t.files = append(t.files, stagedFile{replacement: r, newData: newData})
	}
	for _, move := range plan.Moves {
		if err := t.checkFree(move); err != nil {
			return t.w.withPath(move.To, err)
		}
	}
	err := parallel.Each(ctx, len(t.files), func(i int) error {
		return t.w.withPath(t.files[i].name, t.files[i].stage())
	})
	if err != nil {
		return err
	}
	for _, file := range t.files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := file.swapIn(file.temporary); err != nil {
			return t.w.withPath(file.name, err)
		}
		t.undo = append(t.undo, func() error { return t.volume.Rename(file.backup, file.name) })
	}
	for _, move := range plan.Moves {
		if err := t.move(move); err != nil {
			return t.w.withPath(move.From, tree.Cause(err))
		}
	}
	return ctx.Err()
}

// stage makes the temporary file and the backup. The file itself stays as it is.
func (f *stagedFile) stage() (err error) {
	if f.temporary, err = f.writeTemporary(f.newData); err != nil {
		return err
	}
	f.backup = f.temporaryName()
	if f.volume.Link(f.name, f.backup) != nil { // Not every file system has hard links.
		f.backup, err = f.writeTemporary(f.oldData)
	}
	return err
}

// checkFree fails if a move would overwrite something.
func (t *transaction) checkFree(move validator.Move) error {
	from, err := t.volume.Lstat(move.From)
	if err != nil {
		return err
	}
	to, err := t.volume.Lstat(move.To)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return tree.Cause(err)
	}
	// Where letter case is ignored, a name that differs only in case seems to be taken.
	if os.SameFile(from, to) && source.Fold(move.From) == source.Fold(move.To) {
		return nil
	}
	return fs.ErrExist
}

func (t *transaction) move(move validator.Move) error {
	if err := t.makeFolder(path.Dir(move.To)); err != nil {
		return err
	}
	if err := t.checkFree(move); err != nil {
		return err
	}
	if err := t.volume.Rename(move.From, move.To); err != nil {
		return err
	}
	t.moved.Add(tree.Move(move))
	t.undo = append(t.undo, func() error { return t.volume.Rename(move.To, move.From) })
	return nil
}

// makeFolder makes a folder and its missing parents, each as a step that can be undone.
func (t *transaction) makeFolder(dir string) error {
	if _, err := t.volume.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := t.makeFolder(path.Dir(dir)); err != nil {
		return err
	}
	if err := t.volume.Mkdir(dir, 0o777); err != nil {
		return err
	}
	t.undo = append(t.undo, func() error { return t.volume.Remove(dir) })
	return nil
}

// cleanUp removes the backups, and the temporary files that were not put in place.
func (t *transaction) cleanUp() error {
	var failures []error
	for _, file := range t.files {
		for _, name := range []string{file.temporary, file.backup} {
			if name == "" {
				continue
			}
			if err := t.volume.Remove(t.moved.After(name)); !errors.Is(err, fs.ErrNotExist) {
				failures = append(failures, err)
			}
		}
	}
	return errors.Join(failures...)
}
