package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

func (a *app) fix(w *workspace.Workspace, fixes []validator.Fix, f validateFlags) error {
	verb := "fixed"
	if f.dryRun {
		verb = "would fix"
	}
	done, err := a.applyAll(w, fixes, "not fixed", f.dryRun, f.format)
	note("%s %s in %s", verb, count(done.edits, "destination"), count(done.files, "file"))
	return err
}

type applied struct {
	edits, files int
}

// applyAll writes the fixes, or prints them as a diff. A file that cannot be
// changed is reported, and does not stop the others.
func (a *app) applyAll(w *workspace.Workspace, fixes []validator.Fix, refusal string, dryRun bool, f format) (done applied, err error) {
	apply := func(fix validator.Fix) error { return uninterrupted(func() error { return w.ApplyFix(fix) }) }
	if dryRun {
		apply = func(fix validator.Fix) error { return a.printDiff(w, fix, f) }
	}
	failures := 0
	for _, fix := range fixes {
		err := apply(fix)
		if err == nil {
			done.edits, done.files = done.edits+len(fix.Edits), done.files+1
			continue
		}
		note("%s: %v", refusal, err)
		if !errors.Is(err, validator.ErrChanged) && !errors.Is(err, validator.ErrNotUTF8) && !errors.Is(err, workspace.ErrReadOnly) {
			failures++
		}
	}
	if failures > 0 {
		return done, fmt.Errorf("could not write %s", count(failures, "file"))
	}
	return done, nil
}

func (a *app) printDiff(w *workspace.Workspace, fix validator.Fix, f format) error {
	diff, err := w.DiffFix(fix)
	a.printBeside(diff, f)
	return err
}

// printBeside prints a diff that goes with a report, which as JSON must have stdout to itself.
func (a *app) printBeside(diff string, f format) {
	if f == formatJSON {
		fmt.Fprint(os.Stderr, guarded(os.Stderr, diff))
	} else {
		a.print(diff)
	}
}
