package validator

import (
	"fmt"
	"io/fs"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/parser"
)

// AnchorError is the error of [Validator.Find] when the file has no such
// anchor. It wraps [parser.ErrAnchorNotFound].
type AnchorError struct {
	Path, Fragment string
	// Suggestion is a fragment that would be found, or empty.
	Suggestion string
}

// Error names the file and the fragment.
func (e *AnchorError) Error() string {
	return fmt.Sprintf("%s: %v: #%s", e.Path, parser.ErrAnchorNotFound, e.Fragment)
}

// Unwrap returns [parser.ErrAnchorNotFound].
func (e *AnchorError) Unwrap() error { return parser.ErrAnchorNotFound }

// AmbiguousLabelError is the error of [Validator.Find] when several items of the file
// start with the label. It wraps [parser.ErrAnchorNotFound].
type AmbiguousLabelError struct {
	Path, Label string
	// Fragments has one for each item, such as L12-L14, in the order of the text and up to 100.
	Fragments []string
}

// Error names the file and the label, and lists the items.
func (e *AmbiguousLabelError) Error() string {
	return fmt.Sprintf("%s: the label %s is ambiguous: it may be %s", e.Path, e.Label, resolve.Choices(e.Fragments))
}

// Unwrap returns [parser.ErrAnchorNotFound].
func (e *AmbiguousLabelError) Unwrap() error { return parser.ErrAnchorNotFound }

// MissingFileError is the error when a file that is named for a look-up, or as the source of an
// extraction, does not exist and others may have been meant. It wraps [fs.ErrNotExist].
type MissingFileError struct {
	Path string
	// Suggestions has the files of that name, or else those with the closest one. They
	// are from the root, and sorted.
	Suggestions []string
}

// Error names the file, and lists the suggestions.
func (e *MissingFileError) Error() string {
	format := "%s: %v: did you mean %s"
	if len(e.Suggestions) > 1 {
		format = "%s: %v, and its name is ambiguous: did you mean %s"
	}
	return fmt.Sprintf(format, e.Path, fs.ErrNotExist, resolve.Choices(e.Suggestions))
}

// Unwrap returns [fs.ErrNotExist].
func (e *MissingFileError) Unwrap() error { return fs.ErrNotExist }
