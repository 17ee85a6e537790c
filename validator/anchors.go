package validator

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/load"
	"github.com/mdpluck/mdpluck/parser"
)

// AnchorRule finds what a fragment cites in a Markdown document. Implement it
// for a site with its own ids, such as GitLab or Hugo. Goroutines call it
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

// matchAnchor finds a link's fragment in a file. A match has its Span and Type
// filled in.
func (r *resolver) matchAnchor(ctx context.Context, file *load.File, link parser.Link) (match AnchorMatch, err error) {
	lines := r.citesLines(link.Fragment)
	// GitHub's source view has line anchors and no others.
	if file.Doc != nil && (!lines || !strings.Contains(link.Query, "plain=1")) {
		if match, err = r.rule.Match(ctx, AnchorInput{file.Doc, link.Fragment, link.Kind}); err != nil {
			return AnchorMatch{}, fmt.Errorf("anchor rule: %w", err)
		}
	}
	switch {
	case !match.Found && lines:
		return matchLines(file, link.Fragment), nil
	case !match.Found:
	case match.Span == parser.Span{}:
		match.Span, match.Type = parser.Span(file.Whole()), ""
	case match.Span.Start > match.Span.End || !isBoundary(file.Text, match.Span.Start) || !isBoundary(file.Text, match.Span.End):
		return AnchorMatch{}, fmt.Errorf("anchor rule: bytes %d to %d are no span of %s", match.Span.Start, match.Span.End, file.Path)
	case match.Type == "":
		match.Type = AnchorHeader
	}
	return match, nil
}

func isBoundary(text string, offset int) bool {
	return offset == len(text) || 0 <= offset && offset < len(text) && utf8.RuneStart(text[offset])
}

func (r *resolver) citesLines(fragment string) bool {
	_, _, ok := parseLines(fragment)
	return ok && r.flavor != parser.Obsidian
}

var lineAnchor = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^L(\d+)(?:C\d+)?(?:-L?(\d+)(?:C\d+)?)?$`)
})

// parseLines reads L2, L2-L4, or L2C1-L4C9, whose columns it drops.
func parseLines(fragment string) (first, last int, ok bool) {
	if !strings.HasPrefix(fragment, "L") {
		return 0, 0, false
	}
	parts := lineAnchor().FindStringSubmatch(fragment)
	if parts == nil {
		return 0, 0, false
	}
	first, _ = strconv.Atoi(parts[1]) // An overflow gives the largest int.
	if last = first; parts[2] != "" {
		last, _ = strconv.Atoi(parts[2])
	}
	return min(first, last), max(first, last), true
}

func matchLines(file *load.File, fragment string) AnchorMatch {
	first, last, ok := parseLines(fragment)
	if !ok || first < 1 || last > file.Lines().Count() {
		return AnchorMatch{}
	}
	return AnchorMatch{Found: true, Span: parser.Span(file.Lines().Cover(first, last)), Type: AnchorLines}
}
