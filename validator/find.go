package validator

import (
	"context"
	"fmt"

	"github.com/mdpluck/mdpluck/internal/load"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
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

// Found is the outcome of [Validator.Find].
type Found struct {
	Target
	// Findings has warnings about the file.
	Findings []Finding
}

// Find returns what a link to a path and a fragment would cite, with its text.
// The path is exact, and from the root. The fragment has no "#", may be
// percent-encoded, and is empty for the whole file. Line anchors such as L2-L4
// work in every flavour.
func (v *Validator) Find(ctx context.Context, path, fragment string) (*Found, error) {
	r := v.begin()
	entry, file, err := r.openNamed(ctx, path, r.Open)
	if err != nil {
		return nil, err
	}
	match, err := r.findFragment(ctx, file, fragment)
	if decoded := scan.PercentDecode(fragment); err == nil && !match.Found && decoded != fragment {
		match, err = r.findFragment(ctx, file, decoded)
	}
	if err != nil {
		return nil, err
	}
	if !match.Found {
		return nil, &AnchorError{entry.Path, fragment, match.Suggestion}
	}
	target := r.targetAt(entry.Path)
	target.AnchorType = match.Type
	r.Cite(&target, file, source.Span(match.Span))
	return &Found{target, r.Warnings(entry.Path, file)}, nil
}

func (r *resolver) openNamed(
	ctx context.Context, name string, read func(context.Context, tree.Entry) (*load.File, error),
) (entry tree.Entry, file *load.File, err error) {
	if entry, err = r.Source(name, nil); err == nil {
		entry, err = r.fileOf(entry)
	}
	if err == nil {
		file, err = read(ctx, entry)
	}
	if err != nil {
		return entry, nil, fmt.Errorf("%s: %w", name, err)
	}
	return entry, file, ctx.Err()
}

func (r *resolver) findFragment(ctx context.Context, file *load.File, fragment string) (AnchorMatch, error) {
	if fragment == "" {
		return AnchorMatch{Found: true, Span: parser.Span(file.Whole())}, nil
	}
	match, err := r.matchAnchor(ctx, file, parser.Link{Kind: parser.LinkMarkdown, Fragment: fragment})
	if lines := matchLines(file, fragment); err == nil && !match.Found && lines.Found {
		return lines, nil
	}
	return match, err
}
