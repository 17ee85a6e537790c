package validator

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/change"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// The reasons for which [Fix.Apply] leaves a file alone.
var (
	ErrChanged = errors.New("changed since it was read")
	ErrNotUTF8 = errors.New("not UTF-8")
)

// Fix repairs those links of one file that have one certain answer: a target
// that moved or whose letter case is wrong, and an anchor that is right in the
// other flavour. A caller can also make one, to apply edits of its own.
type Fix struct {
	// Path is the file to write, with symlinks followed.
	Path string
	// Edits are in order and do not overlap.
	Edits []Edit

	content *string // the text that the edits were made for, if it is known
}

// NewFix returns a fix that applies only while the file's text is content.
func NewFix(path, content string, edits ...Edit) Fix { return Fix{path, edits, &content} }

func newFixes(files change.EditedFiles) (fixes []Fix) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fix := NewFix(name, files[name].Text)
		for _, edit := range files[name].Edits() {
			fix.Edits = append(fix.Edits, Edit{parser.Span(edit.Span), edit.Text})
		}
		fixes = append(fixes, fix)
	}
	return fixes
}

// Edit replaces a span of a document's content with Text.
type Edit struct {
	Span parser.Span
	Text string
}

// Apply takes the bytes that the file has now, and returns them with the edits
// made. Line endings and a byte order mark stay as they are. A fix from a report
// fails with [ErrChanged] unless the file has the text that was checked.
func (f Fix) Apply(current []byte) ([]byte, error) {
	raw := string(current)
	content, encoding, err := source.Decode(raw)
	switch {
	case f.content != nil && (err != nil || content != *f.content):
		return nil, fmt.Errorf("%s: %w", f.Path, ErrChanged)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	case encoding != source.UTF8:
		return nil, fmt.Errorf("%s: %w but %s", f.Path, ErrNotUTF8, encoding)
	}
	var out strings.Builder
	out.WriteString(strings.TrimSuffix(raw, content))
	at := 0
	for _, edit := range slices.SortedStableFunc(slices.Values(f.Edits), byStart) {
		span := edit.Span
		if span.End < span.Start || !source.IsBoundary(content, span.Start) || !source.IsBoundary(content, span.End) {
			return nil, fmt.Errorf("%s: bytes %d to %d are no span of the file", f.Path, span.Start, span.End)
		}
		if span.Start < at {
			return nil, fmt.Errorf("%s: edits overlap at byte %d", f.Path, span.Start)
		}
		out.WriteString(content[at:span.Start] + edit.Text)
		at = span.End
	}
	return []byte(out.String() + content[at:]), nil
}

func byStart(a, b Edit) int { return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End) }
