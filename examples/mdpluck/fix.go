package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// fix writes the fixes, or prints them as a diff. A file that cannot be fixed
// is reported, and does not stop the others.
func (a *app) fix(w *workspace, fixes []validator.Fix, f validateFlags) (written bool, err error) {
	var diff io.Writer
	if f.dryRun {
		if diff = a.stdout; f.format == formatJSON {
			diff = os.Stderr // Stdout must stay valid JSON.
		}
	}
	var links, files, failures int
	for _, fix := range fixes {
		switch err := w.applyFix(fix, diff); {
		case errors.Is(err, validator.ErrChanged) || errors.Is(err, validator.ErrNotUTF8):
			note("not fixed: %v", err)
		case err != nil:
			note("not fixed: %s: %v", w.display(fix.Path), tree.Cause(err))
			failures++
		default:
			links, files = links+len(fix.Edits), files+1
		}
	}
	if verb := "fixed"; f.request.Fix {
		if f.dryRun {
			verb = "would fix"
		}
		note("%s %s in %s", verb, count(links, "destination"), count(files, "file"))
	}
	if failures > 0 {
		err = fmt.Errorf("could not write %s", count(failures, "file"))
	}
	return len(fixes) > 0 && !f.dryRun, err
}

func (w *workspace) applyFix(fix validator.Fix, diff io.Writer) error {
	before, err := w.ReadFile(fix.Path)
	if err != nil {
		return err
	}
	after, err := fix.Apply(before)
	if err != nil {
		return err
	}
	if diff == nil {
		return replaceFile(w.Root, fix.Path, after)
	}
	name := printable(w.display(fix.Path))
	if strings.Contains(name, " ") {
		name += "\t" // patch would end the name at the space.
	}
	unified, err := udiff.ToUnified("a/"+name, "b/"+name, string(before), lineEdits(string(before), string(after)), udiff.DefaultContextLines)
	fmt.Fprint(diff, unified)
	return err
}

// lineEdits pairs the lines of two texts, since a fix adds and removes none. A
// general diff would be slower, and would lump distant changes together.
func lineEdits(before, after string) []udiff.Edit {
	var edits []udiff.Edit
	at, fixed := 0, strings.SplitAfter(after, "\n")
	for i, line := range strings.SplitAfter(before, "\n") {
		if line != fixed[i] {
			edits = append(edits, udiff.Edit{Start: at, End: at + len(line), New: fixed[i]})
		}
		at += len(line)
	}
	return edits
}
