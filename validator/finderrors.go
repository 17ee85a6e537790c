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

// AmbiguousAnchorError is the error of [Validator.Find] when a fragment is no anchor, and several
// items start with it as their label, or several headings hold its words. It wraps an [*AnchorError].
type AmbiguousAnchorError struct {
	Path, Fragment string
	// Candidates has a fragment for each, such as L12-L14, in the order of the text and up to 100.
	Candidates []string
}

// Error names the file and the fragment, and lists the candidates.
func (e *AmbiguousAnchorError) Error() string {
	return fmt.Sprintf("%v is ambiguous: it may be %s", e.Unwrap(), resolve.Choices(e.Candidates))
}

// Unwrap returns an [*AnchorError] with no suggestion.
func (e *AmbiguousAnchorError) Unwrap() error {
	return &AnchorError{Path: e.Path, Fragment: e.Fragment}
}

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
