package validator

import (
	"context"
	"fmt"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Found is the outcome of [Validator.Find].
type Found struct {
	Target
	// Findings has warnings about the file.
	Findings []Finding
}

// Find returns what a link to a path and a fragment would cite, with its text.
// The path is exact, and from the root. The fragment has no "#", may be
// percent-encoded, and is empty for the whole file. Line anchors such as L2-L4
// work in every flavour. So does a label such as FR-002 or 2.2, for the heading, list item
// or table row that alone starts with it.
//
// Its error may be a [*MissingFileError], an [*AnchorError] or an [*AmbiguousAnchorError].
func (s *Snapshot) Find(ctx context.Context, path, fragment string) (*Found, error) {
	target, findings, err := s.find(ctx, path, fragment)
	if err != nil {
		return nil, err
	}
	return &Found{newTarget(s.engine(), target), findings}, nil
}

func (s *Snapshot) find(ctx context.Context, path, fragment string) (resolve.Target, []Finding, error) {
	entry, doc, err := s.openNamed(ctx, path, s.engine().Open)
	if err != nil {
		return resolve.Target{}, nil, err
	}
	match, err := s.engine().Find(ctx, doc, fragment)
	switch {
	case err != nil:
		return resolve.Target{}, nil, err
	case match.Rivals != nil:
		return resolve.Target{}, nil, &AmbiguousAnchorError{entry.Path, fragment, match.Rivals}
	case !match.Found && match.Judgement.Code != "":
		return resolve.Target{}, nil, fmt.Errorf("%s: %s", entry.Path, match.Judgement.Message)
	case !match.Found:
		return resolve.Target{}, nil, &AnchorError{entry.Path, fragment, match.Suggestion()}
	}
	findings := s.warnings(entry.Path, doc)
	if match.Judgement.Code != "" {
		warning := resolve.Finding{Path: entry.Path, Judgement: match.Judgement}
		findings = append(findings, newFindings(s.engine().Severity().Weigh([]resolve.Finding{warning}))...)
	}
	if match.Doc != doc { // The anchor is in a file that the page includes.
		entry = match.Doc.Entry()
	}
	target := resolve.Target{Entry: entry, Doc: match.Doc, Span: match.Span, Type: match.Type, Name: match.Name}
	return target, findings, nil
}

// warnings returns what the reader of one file should know.
func (s *Snapshot) warnings(name string, doc *resolve.Document) []Finding {
	return newFindings(append(s.engine().Warnings(name, doc), s.engine().SiteFaults(doc.Entry())...))
}

type opener func(context.Context, tree.Entry, tree.Access) (*resolve.Document, error)

// openNamed opens the file that a caller named, or a folder's README.
func (s *Snapshot) openNamed(ctx context.Context, name string, open opener) (tree.Entry, *resolve.Document, error) {
	entry, err := s.engine().Stat(ctx, name)
	if err == nil {
		entry, err = s.engine().FileOf(entry)
	}
	var doc *resolve.Document
	if err == nil {
		doc, err = open(ctx, entry, tree.Named)
	}
	if err != nil {
		return entry, nil, s.pathError(ctx, name, err)
	}
	return entry, doc, ctx.Err()
}

// pathError returns the error for a path that a caller gave, with suggestions if it has any.
func (s *Snapshot) pathError(ctx context.Context, name string, cause error) error {
	if meant := s.engine().FilesMeant(ctx, name, cause); meant != nil {
		return &MissingFileError{name, meant}
	}
	return fmt.Errorf("%s: %w", name, cause)
}
