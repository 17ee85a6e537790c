package validator

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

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

// Find returns what a link to a path and a fragment would cite, with its text.
// The path is exact, and from the root. The fragment has no "#", may be
// percent-encoded, and is empty for the whole file. Line anchors such as L2-L4
// work in every flavour.
func (v *Validator) Find(ctx context.Context, path, fragment string) (Target, error) {
	r := v.begin()
	entry, file, err := r.openNamed(ctx, path, r.Open)
	if err != nil {
		return Target{}, err
	}
	match, err := r.findFragment(ctx, file, fragment)
	if decoded := scan.PercentDecode(fragment); err == nil && !match.Found && decoded != fragment {
		match, err = r.findFragment(ctx, file, decoded)
	}
	if err != nil {
		return Target{}, err
	}
	if !match.Found {
		return Target{}, &AnchorError{entry.Path, fragment, match.Suggestion}
	}
	target := r.targetAt(entry.Path)
	target.AnchorType = match.Type
	r.Cite(&target, file, source.Span(match.Span))
	return target, nil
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

// Heading is one entry of an outline.
type Heading struct {
	Level int `json:"level"`
	// Text is the heading as rendered.
	Text string `json:"text"`
	// Anchor is a fragment for which Find returns this section: the flavour's
	// own spelling, or else the section's lines.
	Anchor    string `json:"anchor"`
	StartLine int    `json:"startLine"`
	EndLine   int    `json:"endLine"`
	// Length counts the code points of the section, subsections included.
	Length int `json:"length"`
}

// Outline returns the headings of a Markdown file in source order. Their
// levels give the tree.
func (v *Validator) Outline(ctx context.Context, path string) ([]Heading, error) {
	r := v.begin()
	entry, file, err := r.openNamed(ctx, path, r.Open)
	if err != nil {
		return nil, err
	}
	if file.Index == nil {
		return nil, fmt.Errorf("%s: not a Markdown file", entry.Path)
	}
	outline := []Heading{}
	for i := range file.Index.Anchors {
		anchor := &file.Index.Anchors[i]
		if anchor.Kind != scan.HeadingAnchor {
			continue
		}
		heading := Heading{
			Level: int(anchor.Level), Text: strings.Join(strings.Fields(anchor.Text), " "),
			Length: utf8.RuneCountInString(anchor.Target.Of(file.Text)),
		}
		heading.StartLine, heading.EndLine = file.Lines().Range(anchor.Target)
		if heading.Anchor, err = r.fragmentFor(ctx, file, i); err != nil {
			return nil, err
		}
		if heading.Anchor == "" {
			heading.Anchor = fmt.Sprintf("L%d-L%d", heading.StartLine, heading.EndLine)
		}
		outline = append(outline, heading)
	}
	return outline, nil
}

// fragmentFor returns the shortest fragment that finds a heading, or "".
func (r *resolver) fragmentFor(ctx context.Context, file *load.File, heading int) (string, error) {
	anchors := file.Index.Anchors
	want, fragment := parser.Span(anchors[heading].Target), ""
	for _, i := range slices.AppendSeq([]int{heading}, file.Index.Ancestors(heading)) {
		fragment = strings.TrimSuffix(flavorRule(r.flavor).spell(&anchors[i], parser.LinkMarkdown)+"#"+fragment, "#")
		match, err := r.findFragment(ctx, file, fragment)
		if err != nil || match.Found && match.Span == want {
			return fragment, err
		}
	}
	return "", ctx.Err()
}
