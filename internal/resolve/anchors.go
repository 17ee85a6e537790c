package resolve

import (
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// AnchorType says what part of a file is cited. Its values are
// validator.AnchorType's.
type AnchorType string

// The types of anchor.
const (
	WholeFile AnchorType = ""
	Header    AnchorType = "header"
	Block     AnchorType = "block"
	Lines     AnchorType = "lines"
)

// Match is what a fragment cites. The zero value is no match.
type Match struct {
	Found bool
	Span  source.Span
	Type  AnchorType
	// Suggestion, when nothing is found, is a fragment that would be.
	Suggestion string
}

// match finds a link's fragment in a file.
func (s *Snapshot) match(ctx context.Context, doc *Document, link *Link) (match Match, err error) {
	lines := citesLines(doc.Profile, link.Fragment)
	switch {
	case doc.Index == nil:
	case lines && strings.Contains(link.Query, "plain=1"): // GitHub's source view has no other anchors.
	case s.config.Match == nil:
		match = MatchIn(doc.Anchors(), doc.Profile.Anchors, link.Fragment, link.Kind)
	default:
		if match, err = s.config.Match(ctx, doc, link); err != nil {
			return Match{}, err
		}
	}
	switch {
	case !match.Found && lines:
		return matchLines(doc, link.Fragment), nil
	case match.Found && match.Type == WholeFile:
		match.Span = doc.Whole()
	}
	return match, nil
}

// MatchIn applies a profile's anchor rule. A match of the whole page has no span.
func MatchIn(table *anchor.Table, rule flavor.AnchorRule, fragment string, kind scan.LinkKind) Match {
	i, ok := rule.Find(table, fragment, kind)
	switch {
	case ok && table.Anchors[i].Kind == scan.BlockAnchor:
		return Match{Found: true, Span: table.Anchors[i].Target, Type: Block}
	case ok:
		return Match{Found: true, Span: table.Anchors[i].Target, Type: Header}
	case rule.IsTop != nil && rule.IsTop(fragment):
		return Match{Found: true}
	}
	return Match{Suggestion: suggestAnchor(table, rule, fragment, kind)}
}

func suggestAnchor(table *anchor.Table, rule flavor.AnchorRule, fragment string, kind scan.LinkKind) string {
	name, block := strings.CutPrefix(fragment, "^")
	i, ok := table.Similar(name[strings.LastIndexByte(name, '#')+1:], block)
	if !ok && strings.Contains(name, "#") {
		i, ok = table.Similar(name, false) // The "#" may be the heading's own.
	}
	if !ok && !block {
		i, ok = table.First(name, anchor.ByFoldedBlock) // The caret was left out.
	}
	if !ok {
		return ""
	}
	fragment = rule.Spell(table, i, kind)
	if _, ok := rule.Find(table, fragment, kind); !ok {
		return ""
	}
	return fragment
}

// Find returns what a decoded fragment that a person typed cites. Lines can be
// cited in every flavour, and an empty fragment is the whole file.
func (s *Snapshot) Find(ctx context.Context, doc *Document, fragment string) (Match, error) {
	if fragment == "" {
		return Match{Found: true, Span: doc.Whole()}, nil
	}
	match, err := s.match(ctx, doc, &Link{Fragment: fragment})
	if lines := matchLines(doc, fragment); err == nil && !match.Found && lines.Found {
		return lines, nil
	}
	return match, err
}

// FragmentFor returns the shortest fragment that finds a heading, or "".
func (s *Snapshot) FragmentFor(ctx context.Context, doc *Document, heading int) (string, error) {
	table, fragment := doc.Anchors(), ""
	for _, i := range slices.AppendSeq([]int{heading}, table.Ancestors(heading)) {
		fragment = strings.TrimSuffix(doc.Profile.Anchors.Spell(table, i, scan.MarkdownLink)+"#"+fragment, "#")
		match, err := s.Find(ctx, doc, fragment)
		if err != nil || match.Found && match.Span == table.Anchors[heading].Target {
			return fragment, err
		}
	}
	return "", ctx.Err()
}

// WrittenType tells an anchor's type from its spelling alone.
func WrittenType(fragment string) AnchorType {
	if _, _, ok := parseLines(fragment); ok {
		return Lines
	}
	if strings.HasPrefix(fragment, "^") {
		return Block
	}
	return Header
}
