package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/change"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// PlanMove plans the moves that [Workspace.MovesFor] returns.
func (w *Workspace) PlanMove(ctx context.Context, from []string, to string) (*validator.Plan, error) {
	return w.validator.Snapshot().Plan(ctx, validator.PlanRequest{Moves: w.MovesFor(from, to)})
}

// MovesFor turns a user's paths into the moves of a [validator.PlanRequest], as mv takes them: a symlink
// is moved and not followed, and an existing folder or a final "/" names a folder to move into.
func (w *Workspace) MovesFor(from []string, to string) (moves []validator.Move) {
	paths := make([]string, len(from))
	for i, name := range from {
		name = filepath.Clean(name)
		paths[i] = path.Join(w.FromRoot(filepath.Dir(name)), filepath.Base(name))
	}
	target := w.FromRoot(to)
	if strings.HasSuffix(filepath.ToSlash(to), "/") {
		target += "/"
	}
	for _, move := range change.MovesTo((*resolve.Snapshot)(w.validator.Snapshot()).Tree(), paths, target) {
		moves = append(moves, validator.Move(move))
	}
	return moves
}

// ApplyPlan carries out all of a plan, or none of it. Before it changes anything, it refuses
// what ApplyFix would refuse, and a move onto anything that exists. After a failure, or if
// ctx ends, it undoes what it has done. If that fails too, the error wraps [ErrUnfinished].
//
// While it works, the root holds a journal, from which [Workspace.Recover] can clean up
// if the process is killed.
func (w *Workspace) ApplyPlan(ctx context.Context, plan *validator.Plan) error {
	if len(plan.Fixes)+len(plan.Moves) == 0 {
		return nil
	}
	t, err := w.begin(ctx)
	if err != nil {
		return err
	}
	defer t.unlock()
	if err := t.prepare(plan); err != nil {
		return err
	}
	if err := t.journal.write(t.volume); err != nil {
		return w.withPath(openJournal, err)
	}
	if err := t.run(ctx); err != nil {
		return errors.Join(err, t.undo(t.journal.Moves[:t.movesMade]))
	}
	if err := t.cleanUp(doneJournal); err != nil {
		return fmt.Errorf("the change was made, but: %w", err)
	}
	return nil
}

// transaction writes all new files before it touches an old one, and keeps each old
// one as a backup. So undoing takes only renames, which a full disk allows.
type transaction struct {
	w       *Workspace
	volume  volume
	journal *journal
	unlock  func()

	files     []editedFile // one for each of journal.Files
	movesMade int
}

// editedFile is a file that a plan edits.
type editedFile struct {
	*replacement
	newData []byte
}

// begin locks the root, and returns a transaction with an empty journal.
func (w *Workspace) begin(ctx context.Context) (*transaction, error) {
	unlock, err := w.lock(ctx)
	if err != nil {
		return nil, err
	}
	v := w.volumeOf(w.root)
	if name := journalIn(v); name != "" {
		unlock()
		return nil, w.withPath(name, ErrUnfinished)
	}
	return &transaction{w: w, volume: v, journal: newJournal(), unlock: unlock}, nil
}

// prepare checks the whole plan, and fills in the journal. It writes nothing.
func (t *transaction) prepare(plan *validator.Plan) error {
	j := t.journal
	for _, fix := range plan.Fixes {
		r, newData, err := t.w.prepareFix(fix)
		if err != nil {
			return err
		}
		t.files = append(t.files, editedFile{r, newData})
		j.Files = append(j.Files, journalFile{t.w.journalPath(fix.Path), digest(r.oldData), digest(newData)})
	}
	for _, move := range plan.Moves {
		if err := t.checkFree(move.From, move.To); err != nil {
			return t.w.withPath(move.To, err)
		}
		to := t.w.journalPath(move.To)
		t.needFolder(path.Dir(string(to)))
		j.Moves = append(j.Moves, journalMove{t.w.journalPath(move.From), to})
	}
	return nil
}

// journalPath returns a path from the root with no symlink among its folders.
func (w *Workspace) journalPath(name string) journalPath {
	name = path.Clean(name)
	return journalPath(path.Join(relative(w.dir, realPath(w.onDisk(path.Dir(name)))), path.Base(name)))
}

// needFolder adds a folder and its parents to the journal, if they are missing.
func (t *transaction) needFolder(dir string) {
	_, err := t.volume.Lstat(dir)
	if dir != "." && errors.Is(err, fs.ErrNotExist) && !slices.Contains(t.journal.Folders, journalPath(dir)) {
		t.needFolder(path.Dir(dir))
		t.journal.Folders = append(t.journal.Folders, journalPath(dir))
	}
}

// run writes the new texts beside the old, puts them in place, makes the moves, and
// marks the journal as done.
func (t *transaction) run(ctx context.Context) error {
	err := parallel.Each(ctx, len(t.files), func(i int) error { return t.w.withPath(t.files[i].name, t.stage(i)) })
	if err != nil {
		return err
	}
	for i, file := range t.files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := file.swapIn(t.journal.temporary(i)); err != nil {
			return t.w.withPath(file.name, err)
		}
	}
	for _, move := range t.journal.Moves {
		if err := t.move(string(move.From), string(move.To)); err != nil {
			return t.w.withPath(string(move.From), tree.Cause(err))
		}
		t.movesMade++
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return t.volume.Rename(openJournal, doneJournal)
}

// stage makes the temporary file of file i, and then its backup. The file itself stays as it is.
func (t *transaction) stage(i int) error {
	file := t.files[i]
	if err := file.writeTemporary(t.journal.temporary(i), bytes.NewReader(file.newData)); err != nil {
		return err
	}
	if t.volume.Link(file.name, t.journal.backup(i)) == nil {
		return nil
	}
	// Not every file system has hard links.
	return file.writeTemporary(t.journal.backup(i), bytes.NewReader(file.oldData))
}

// checkFree fails if a move would overwrite something.
func (t *transaction) checkFree(from, to string) error {
	moved, err := t.volume.Lstat(from)
	if err != nil {
		return err
	}
	inTheWay, err := t.volume.Lstat(to)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return tree.Cause(err)
	}
	// Where letter case is ignored, a name that differs only in case seems to be taken.
	if os.SameFile(moved, inTheWay) && source.Fold(from) == source.Fold(to) {
		return nil
	}
	return fs.ErrExist
}

func (t *transaction) move(from, to string) error {
	if err := t.volume.MkdirAll(path.Dir(to), 0o777); err != nil {
		return err
	}
	if err := t.checkFree(from, to); err != nil {
		return err
	}
	return t.volume.Rename(from, to)
}
