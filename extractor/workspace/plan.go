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

// ApplyPlan carries out all of a plan, or none of it. It refuses beforehand what ApplyFix
// would refuse, and a move onto anything that exists. After a failure, or if ctx ends,
// it undoes what it has done; if that fails too, the error says so.
func (w *Workspace) ApplyPlan(ctx context.Context, plan *validator.Plan) error {
	t := &transaction{w: w, volume: w.volumeOf(w.root)}
	err := t.run(ctx, plan)
	if err == nil {
		return t.removeSpares()
	}
	for _, undo := range slices.Backward(t.undo) {
		if failure := undo(); failure != nil { // The spares are all that is left of the old files.
			return fmt.Errorf("%w; and the change could not be undone, so the old files are left as .mdpluck-*: %w", err, failure)
		}
	}
	t.moved = tree.Moves{}
	return errors.Join(err, t.removeSpares())
}

// transaction writes all new files before it touches an old one, and keeps each old
// one under a spare name. So undoing takes only renames, which a full disk allows.
type transaction struct {
	w      *Workspace
	volume volume
	files  []stagedFile
	moved  tree.Moves
	undo   []func() error
}

type stagedFile struct {
	*replacement
	after            []byte
	temporary, spare string
}

func (t *transaction) run(ctx context.Context, plan *validator.Plan) error {
	for _, fix := range plan.Fixes {
		r, after, err := t.w.prepare(fix)
		if err != nil {
			return err
		}
		t.files = append(t.files, stagedFile{replacement: r, after: after})
	}
	for _, move := range plan.Moves {
		if err := t.checkFree(move); err != nil {
			return t.w.withPath(move.To, err)
		}
	}
	err := parallel.Each(ctx, len(t.files), func(i int) error { return t.w.withPath(t.files[i].name, t.files[i].prepare()) })
	if err != nil {
		return err
	}
	for _, file := range t.files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := file.swap(file.temporary); err != nil {
			return t.w.withPath(file.name, err)
		}
		t.undo = append(t.undo, func() error { return t.volume.Rename(file.spare, file.name) })
	}
	for _, move := range plan.Moves {
		if err := t.move(move); err != nil {
			return t.w.withPath(move.From, tree.Cause(err))
		}
	}
	return ctx.Err()
}

func (f *stagedFile) prepare() (err error) {
	if f.temporary, err = f.stage(f.after); err != nil {
		return err
	}
	f.spare = f.temporaryName()
	if f.volume.Link(f.name, f.spare) != nil { // Not every file system has hard links.
		f.spare, err = f.stage(f.oldData)
	}
	return err
}

// checkFree lets a name change its letter case alone, which on some systems "exists".
func (t *transaction) checkFree(move validator.Move) error {
	from, err := t.volume.Lstat(move.From)
	if err != nil {
		return err
	}
	to, err := t.volume.Lstat(move.To)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && os.SameFile(from, to) && source.Fold(move.From) == source.Fold(move.To):
		return nil
	case err == nil:
		return fs.ErrExist
	}
	return tree.Cause(err)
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

func (t *transaction) removeSpares() error {
	var failures []error
	for _, file := range t.files {
		for _, name := range slices.DeleteFunc([]string{file.temporary, file.spare}, func(name string) bool { return name == "" }) {
			if err := t.volume.Remove(t.moved.After(name)); !errors.Is(err, fs.ErrNotExist) {
				failures = append(failures, err)
			}
		}
	}
	return errors.Join(failures...)
}
