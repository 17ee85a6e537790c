package console

import (
	"context"
	"errors"
	"path"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

const halfMade = "the change is half made, and the next command that changes this tree undoes it"

var recoveries = map[workspace.Recovery]string{
	workspace.RecoveryUndone:   "an earlier change was stopped halfway, and is now undone",
	workspace.RecoveryFinished: "an earlier change was stopped at its very end, and is now finished",
	workspace.RecoveryTidied: "an earlier sync or --fix was stopped: each file is whole, " +
		"and running it again does the rest",
}

// Recover cleans up after a run that was killed, and says what it did. From then on an
// interrupt says which state the tree is in.
func Recover(ctx context.Context, w *workspace.Workspace) error {
	return WriteSafely(ctx, func(ctx context.Context) error {
		recovery, err := w.Recover(ctx)
		if err != nil {
			return err
		}
		if recovery != workspace.RecoveryNone {
			Note("%s", recoveries[recovery])
			state = "no other file was changed"
		}
		NoteUnfinished(w)
		return nil
	})
}

// NoteUnfinished warns if the tree may be half changed.
func NoteUnfinished(w *workspace.Workspace) {
	if journal := w.Journal(); journal != "" {
		const format = "a change is under way or was stopped (see %s): the next mv, rename, sync or --fix " +
			"with the root %s cleans up after it"
		Note(format, w.Display(journal), w.Display(path.Dir(journal)))
	}
}

// ApplyPlan carries out a plan with WriteSafely.
func ApplyPlan(ctx context.Context, w *workspace.Workspace, plan *validator.Plan) error {
	return WriteSafely(ctx, func(ctx context.Context) error {
		err := w.ApplyPlan(ctx, plan)
		if err == nil {
			state = "the whole change was made"
		} else if errors.Is(err, workspace.ErrUnfinished) {
			state = halfMade
		}
		return err
	})
}

// WriteOutput writes a file with WriteSafely.
func WriteOutput(ctx context.Context, out *workspace.Output, text string) error {
	return WriteSafely(ctx, func(context.Context) error {
		err := out.Write(text)
		if err == nil {
			state = "wrote all of " + out.Name
		}
		return err
	})
}

// SetFixed records what came of some fixes, for an interrupt to report. Only a function
// that WriteSafely runs may call it. The result may be nil.
func SetFixed(fixed *workspace.FixResult, dryRun bool, err error) {
	if errors.Is(err, workspace.ErrUnfinished) {
		state = halfMade
	} else if fixed != nil && len(fixed.Paths) > 0 && !dryRun {
		files := wording.Count(len(fixed.Paths), "file")
		state = "wrote " + files + ", each whole; run the command again for any others"
	}
}
