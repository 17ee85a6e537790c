package validator

import (
	"errors"
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// The reasons for which [Fix.Apply] leaves a file alone.
var (
	ErrChanged = errors.New("changed since it was read")
	ErrNotUTF8 = errors.New("not UTF-8")
)

// Fix repairs those links of one file that have one certain answer: a file
// that moved or whose letter case is wrong, and an anchor that is right in the
// other flavour.
type Fix struct {
	// Path is the file to write, with symlinks followed.
	Path string
	// Edits are in order and do not overlap. Each replaces one destination.
	Edits []Edit

	content string
}

// Edit replaces a span of a document's content with Text.
type Edit struct {
	Span parser.Span
	Text string
}

// Apply takes the bytes that the file has now, and returns them with the edits
// made. Line endings and a byte order mark stay as they are.
func (f Fix) Apply(current []byte) ([]byte, error) {
	raw := string(current)
	content, encoding, err := source.Decode(raw)
	switch {
	case err != nil || content != f.content:
		return nil, fmt.Errorf("%s: %w", f.Path, ErrChanged)
	case encoding != source.UTF8:
		return nil, fmt.Errorf("%s: %w but %s", f.Path, ErrNotUTF8, encoding)
	}
	edits := make([]source.Edit, len(f.Edits))
	whole := source.Span{End: len(content)}
	for i, edit := range f.Edits {
		if edits[i] = (source.Edit{Span: source.Span(edit.Span), Text: edit.Text}); edits[i].Len() < 0 || !whole.Contains(edits[i].Span) {
			return nil, fmt.Errorf("%s: edit %d is no span of the file", f.Path, i)
		}
	}
	source.SortEdits(edits)
	return []byte(strings.TrimSuffix(raw, content) + source.Apply(content, whole, edits)), nil
}
