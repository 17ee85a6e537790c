package validator

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// AnchorRule finds what a fragment cites in a Markdown document. Implement it
// for a site with its own ids, such as GitLab or Sphinx. Goroutines call it
// concurrently.
type AnchorRule interface {
	// Match returns an error only if the whole call should fail. A missing
	// anchor is a match that is not Found.
	Match(context.Context, AnchorInput) (AnchorMatch, error)
}

// AnchorRuleFunc adapts a function to [AnchorRule].
type AnchorRuleFunc func(context.Context, AnchorInput) (AnchorMatch, error)

// Match calls f.
func (f AnchorRuleFunc) Match(ctx context.Context, in AnchorInput) (AnchorMatch, error) {
	return f(ctx, in)
}

// AnchorInput is what an [AnchorRule] is asked about.
type AnchorInput struct {
	Document parser.ParsedDocument
	// Fragment is decoded, not empty, and without its "#".
	Fragment string
	// LinkKind is the syntax of the link that has the fragment.
	LinkKind parser.LinkKind
}

// AnchorMatch is the answer of an [AnchorRule]. The zero value is no match.
type AnchorMatch struct {
	Found bool
	// Span is the cited text, usually that of a [parser.Anchor]. The zero Span
	// cites the whole document.
	Span parser.Span
	// Type is taken to be AnchorHeader if it is empty.
	Type AnchorType
	// Suggestion, when nothing is found, is a fragment that would be.
	Suggestion string
}

// DefaultAnchorRule returns a flavour's own rule, for a caller's rule to fall
// back on.
func DefaultAnchorRule(flavor parser.Flavor) AnchorRule { return flavorRule(flavor) }

type flavorRule parser.Flavor

func (rule flavorRule) Match(_ context.Context, in AnchorInput) (AnchorMatch, error) {
	if _, err := parser.Flavor(rule).MarshalText(); err != nil {
		return AnchorMatch{}, err
	}
	index, profile := scan.Of(in.Document), resolve.ProfileOf(parser.Flavor(rule))
	if index == nil {
		return AnchorMatch{}, errors.New("the document is nil")
	}
	match := resolve.MatchIn(anchor.Of(index, profile.Slugs), profile.Anchors, in.Fragment,
		scan.LinkKindOf(in.LinkKind))
	return AnchorMatch{match.Found, parser.Span(match.Span), AnchorType(match.Type), match.Suggestion()}, nil
}

// askRule puts the engine's question to a caller's rule, and checks the answer.
func askRule(ctx context.Context, rule AnchorRule, doc *resolve.Document, link *resolve.Link) (resolve.Match, error) {
	match, err := rule.Match(ctx, AnchorInput{doc.Parsed, link.Fragment, link.Public().Kind})
	span := source.Span(match.Span)
	switch {
	case err != nil:
		return resolve.Match{}, fmt.Errorf("anchor rule: %w", err)
	case !match.Found || span == source.Span{}:
		return resolve.Match{Found: match.Found, Suggest: func() string { return match.Suggestion }}, nil
	case span.Len() < 0 || !source.IsBoundary(doc.Text, span.Start) || !source.IsBoundary(doc.Text, span.End):
		const format = "anchor rule: bytes %d to %d are no span of %s"
		return resolve.Match{}, fmt.Errorf(format, span.Start, span.End, doc.Path)
	}
	kind := resolve.AnchorType(cmp.Or(match.Type, AnchorHeader))
	return resolve.Match{Found: true, Span: span, Type: kind, Name: nameOfAnchorAt(doc, span)}, nil
}

// nameOfAnchorAt returns the name of the first anchor that cites exactly a span, or "".
func nameOfAnchorAt(doc *resolve.Document, span source.Span) string {
	table := anchor.Of(doc.Index, doc.Profile.Slugs)
	for _, i := range table.StartingAt(span.Start) {
		if table.Anchors[i].Target == span {
			return table.Name(i)
		}
	}
	return ""
}
