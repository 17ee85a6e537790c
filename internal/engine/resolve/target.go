package resolve

import (
	"context"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// Target is what a link cites.
type Target struct {
	// Entry is the file. For a folder it is the README, if there is one.
	tree.Entry
	// Doc, Span, Type and Name are set once the cited part has been found. A file
	// that is cited without an anchor is not read.
	Doc  *Document
	Span source.Span
	Type AnchorType
	Name string // as in Match
	// Part, if not nil, says how an include takes its text from the span.
	Part *site.Part
	// Secret, if not nil, is the guard's refusal of Doc. The file was read only to
	// find the span, so Text and Parsed give nothing. See Snapshot.ReadTarget.
	Secret error
}

// Text returns the cited text, or "" if the file was not read or may be a secret.
func (t Target) Text() string {
	if t.Secret != nil {
		return ""
	}
	return t.UnguardedText()
}

// UnguardedText is like Text even for a secret. It is for comparing, and not for output.
func (t Target) UnguardedText() string {
	if t.Doc == nil {
		return ""
	}
	if t.Part != nil {
		return t.Part.Of(t.Doc.Text)
	}
	return t.Span.Of(t.Doc.Text)
}

// Omitted returns the stretches of the span that an include leaves out, in order.
func (t Target) Omitted() (omitted []source.Span) {
	if t.Part == nil {
		return nil
	}
	at := t.Span.Start
	for _, piece := range slices.SortedFunc(slices.Values(t.Part.Pieces), byStart) {
		if at < piece.Start {
			omitted = append(omitted, source.Span{Start: at, End: piece.Start})
		}
		at = max(at, piece.End)
		if t.Part.Lines { // The line's ending stays.
			at = t.Doc.Lines().Next(t.Doc.Lines().Number(at))
		}
	}
	return omitted
}

func byStart(a, b source.Span) int { return a.Start - b.Start }

// Lines returns the first and last line that are cited, or 0 if the file was not read.
func (t Target) Lines() (first, last int) {
	if t.Doc == nil {
		return 0, 0
	}
	return t.Doc.Lines().Range(t.Span)
}

// Parsed returns the whole file, if it was read, is Markdown and is no secret.
func (t Target) Parsed() parser.ParsedDocument {
	if t.Doc == nil || t.Secret != nil {
		return nil
	}
	return t.Doc.Parsed
}

// ReadTarget returns the target of a resolved link with its text: that of the
// whole file if the link has no anchor. It fails with a *tree.SecretError if the
// access does not allow the file.
func (s *Snapshot) ReadTarget(ctx context.Context, link *Link, target Target, access tree.Access) (Target, error) {
	if target.Doc != nil {
		if access == tree.Unguarded {
			target.Secret = nil
		}
		return target, target.Secret
	}
	var doc *Document
	var err error
	switch {
	case link.Literal:
		doc, err = s.Text(target.Entry, access)
	case link.Kind == scan.ImportLink && source.IsMarkdown(target.Real):
		doc, err = s.imported(ctx, target.Entry, access)
	default:
		doc, err = s.Open(ctx, target.Entry, access)
	}
	if err != nil {
		return target, err
	}
	target.Doc = doc
	target.Span = doc.Whole()
	return target, nil
}
