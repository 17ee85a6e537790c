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
	r, newData, err := w.prepareFix(fix)
	if err != nil {
		return err
	}
	return w.withPath(fix.Path, r.commit(newData))
}

// DiffFix returns what ApplyFix would do, as a unified diff whose paths are from the
// working folder. It refuses the same files.
func (w *Workspace) DiffFix(fix validator.Fix) (string, error) {
	r, _, err := w.prepareFix(fix)
	if err != nil {
		return "", err
	}
	old, name := string(r.oldData), w.Display(fix.Path)
	edits := diffEdits(old, fix.Edits)
	return udiff.ToUnified(diffLabel("a/"+name), diffLabel("b/"+name), old, edits, udiff.DefaultContextLines)
}

// diffEdits converts edits for a diff of a file's bytes. It narrows each to the lines
// that it changes, so that a long edit shows its other lines as context.
func diffEdits(old string, edits []validator.Edit) (narrowed []udiff.Edit) {
	bomLength := len(old) - len(strings.TrimLeft(old, source.BOM)) // Spans do not count it.
	edits = joinWithinLines(old[bomLength:], edits)
	for i, edit := range edits {
		start, end := bomLength+edit.Span.Start, bomLength+edit.Span.End
		// Take in a line ending that follows, or the edit's last line would never compare equal.
		_, ending, _ := source.CutLine(old[end:min(end+len("\r\n"), len(old))])
		nextEditTakesIt := i+1 < len(edits) && edits[i+1].Span.Start < edit.Span.End+len(ending)
		if strings.HasPrefix(old[end:], ending) && !nextEditTakesIt {
			edit.Text += ending
			end += len(ending)
		}
		for _, part := range udiff.Lines(old[start:end], edit.Text) {
			narrowed = append(narrowed, udiff.Edit{Start: start + part.Start, End: start + part.End, New: part.New})
		}
	}
	return narrowed
}

// joinWithinLines makes one edit of those on each line. The diff's library would join them
// too, but copies the whole line for each.
func joinWithinLines(content string, edits []validator.Edit) (joined []validator.Edit) {
	for len(edits) > 0 {
		span := edits[0].Span
		var text strings.Builder
		text.WriteString(edits[0].Text)
		for edits = edits[1:]; len(edits) > 0; edits = edits[1:] {
			next := edits[0]
			if next.Span.Start < span.End || strings.Contains(content[span.End:next.Span.Start], "\n") {
				break
			}
			text.WriteString(content[span.End:next.Span.Start] + next.Text)
			span.End = next.Span.End
		}
		joined = append(joined, validator.Edit{Span: span, Text: text.String()})
	}
	return joined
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

// prepareFix reads a fix's file and works out its new bytes. It writes nothing.
func (w *Workspace) prepareFix(fix validator.Fix) (r *replacement, newData []byte, err error) {
	r, err = newReplacement(w.volumeOf(w.root), fix.Path)
	if err == nil {
		err = r.readOld()
	}
	if err != nil {
		return nil, nil, w.withPath(fix.Path, err)
	}
	fix.Path = w.Display(fix.Path) // Apply names the file in its errors.
	newData, err = fix.Apply(r.oldData)
	return r, newData, err
}

// withPath puts a path from the root before an error, if there is one.
func (w *Workspace) withPath(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", w.Display(name), err)
}
