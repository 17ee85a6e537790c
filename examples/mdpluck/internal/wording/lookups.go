package wording

import (
	"errors"
	"strings"

	"github.com/mdpluck/mdpluck/validator"
)

// MissingAnchor makes a finding of a look-up's error, so that it is printed like a broken
// link. It fails unless the error is that a fragment names nothing, or too much.
func MissingAnchor(err error) (finding validator.Finding, ok bool) {
	missing, ok := errors.AsType[*validator.AnchorError](err)
	if !ok {
		return finding, false
	}
	finding = validator.Finding{
		Path:    missing.Path,
		Status:  validator.StatusError,
		Code:    validator.CodeAnchorNotFound,
		Message: "Anchor not found: #" + missing.Fragment,
	}
	if missing.Suggestion != "" {
		finding.Suggestion = "#" + missing.Suggestion
	}
	if ambiguous, ok := errors.AsType[*validator.AmbiguousAnchorError](err); ok {
		finding.Code = validator.CodeAmbiguousAnchor
		finding.Message += " is ambiguous: it may be #" + strings.Join(ambiguous.Candidates, " or #")
	}
	return finding, true
}

// ShowSuggestions rewrites the files that an error suggests, if it does, as the reader should see them.
func ShowSuggestions(err error, showPath func(string) string) error {
	missing, ok := errors.AsType[*validator.MissingFileError](err)
	if !ok {
		return err
	}
	shown := &validator.MissingFileError{Path: showPath(missing.Path)}
	for _, name := range missing.Suggestions {
		shown.Suggestions = append(shown.Suggestions, showPath(name))
	}
	return shown
}
