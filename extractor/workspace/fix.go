package workspace

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/validator"
)

// ApplyFix makes a fix's edits in its file. The file is replaced whole or not at
// all, and keeps its owner, group, mode and extended attributes.
//
// The error names the file. It wraps [validator.ErrChanged] if the file has been
// saved since it was checked, [validator.ErrNotUTF8], [ErrReadOnly], or the cause
// of a failed write.
func (w *Workspace) ApplyFix(fix validator.Fix) error {
	r, after, err := w.prepare(fix)
	if err != nil {
		return err
	}
	return w.withPath(fix.Path, r.commit(after))
}

// DiffFix returns what ApplyFix would do, as a unified diff whose paths are from the
// working folder. It refuses the same files.
func (w *Workspace) DiffFix(fix validator.Fix) (string, error) {
	r, _, err := w.prepare(fix)
	if err != nil {
		return "", err
	}
	before := string(r.oldData)
	marks := len(before) - len(strings.TrimLeft(before, source.BOM))
	var edits []udiff.Edit
	for i, edit := range fix.Edits {
		start, end := marks+edit.Span.Start, marks+edit.Span.End
		// The lines that a long edit leaves as they are become context, its first too.
		if _, ending, _ := source.CutLine(before[end:min(end+2, len(before))]); strings.HasPrefix(before[end:], ending) &&
			(i+1 == len(fix.Edits) || fix.Edits[i+1].Span.Start >= edit.Span.End+len(ending)) {
			edit.Text, end = edit.Text+ending, end+len(ending)
		}
		for _, part := range udiff.Lines(before[start:end], edit.Text) {
			edits = append(edits, udiff.Edit{Start: start + part.Start, End: start + part.End, New: part.New})
		}
	}
	name := w.Display(fix.Path)
	return udiff.ToUnified(diffLabel("a/"+name), diffLabel("b/"+name), before, edits, udiff.DefaultContextLines)
}

// diffLabel spells a file's name so that patch reads all of it.
func diffLabel(name string) string {
	switch {
	case strings.ContainsFunc(name, unicode.IsControl):
		return strconv.Quote(name)
	case strings.Contains(name, " "):
		return name + "\t"
	}
	return name
}

func (w *Workspace) prepare(fix validator.Fix) (r *replacement, after []byte, err error) {
	r, err = newReplacement(w.volumeOf(w.root), fix.Path)
	if err == nil {
		err = r.readOld()
	}
	if err != nil {
		return nil, nil, w.withPath(fix.Path, err)
	}
	fix.Path = w.Display(fix.Path) // for its errors
	after, err = fix.Apply(r.oldData)
	return r, after, err
}

// naming puts a path from the root before an error, if there is one.
func (w *Workspace) withPath(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", w.Display(name), err)
}
