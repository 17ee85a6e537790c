package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

// fix writes the fixes, or prints them as a diff. A file that cannot be fixed
// is reported, and does not stop the others.
func (a *app) fix(w *workspace.Workspace, fixes []validator.Fix, f validateFlags) error {
	verb, apply := "fixed", func(fix validator.Fix) error { return uninterrupted(func() error { return w.Apply(fix) }) }
	if f.dryRun {
		verb, apply = "would fix", func(fix validator.Fix) error { return a.printDiff(w, fix, f.format) }
	}
	var links, files, failures int
	for _, fix := range fixes {
		err := apply(fix)
		if err == nil {
			links, files = links+len(fix.Edits), files+1
			continue
		}
		note("not fixed: %v", err)
		if !errors.Is(err, validator.ErrChanged) && !errors.Is(err, validator.ErrNotUTF8) && !errors.Is(err, workspace.ErrReadOnly) {
			failures++
		}
	}
	note("%s %s in %s", verb, count(links, "destination"), count(files, "file"))
	if failures > 0 {
		return fmt.Errorf("could not write %s", count(failures, "file"))
	}
	return nil
}

func (a *app) printDiff(w *workspace.Workspace, fix validator.Fix, f format) error {
	diff, err := w.Diff(fix)
	if f == formatJSON {
		fmt.Fprint(os.Stderr, guarded(os.Stderr, diff)) // Stdout must stay valid JSON.
	} else {
		a.print(diff)
	}
	return err
}
