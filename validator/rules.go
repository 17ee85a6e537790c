package validator

import (
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/parser"
)

// DefaultAnchorRule returns a flavour's own rule, for a caller's rule to fall
// back on.
func DefaultAnchorRule(flavor parser.Flavor) AnchorRule { return flavorRule(flavor) }

type flavorRule parser.Flavor

func (rule flavorRule) Match(_ context.Context, in AnchorInput) (AnchorMatch, error) {
	index := scan.Of(in.Document)
	if i, ok := rule.find(index, in.Fragment, in.LinkKind); ok {
		anchor := &index.Anchors[i]
		match := AnchorMatch{Found: true, Span: parser.Span(anchor.Target), Type: AnchorHeader}
		if anchor.Kind == scan.BlockAnchor {
			match.Type = AnchorBlock
		}
		return match, nil
	}
	if parser.Flavor(rule) != parser.Obsidian && (strings.EqualFold(in.Fragment, "top") || in.Fragment == "readme") {
		return AnchorMatch{Found: true}, nil
	}
	return AnchorMatch{Suggestion: rule.suggest(index, in)}, nil
}

// byText reports whether links of a kind are usually written with a heading's
// text rather than its slug.
func (rule flavorRule) byText(kind parser.LinkKind) bool {
	return parser.Flavor(rule) == parser.Obsidian || kind == parser.LinkWiki
}

// find tries exact matches before loose ones.
func (rule flavorRule) find(index *scan.Index, fragment string, kind parser.LinkKind) (anchor int, ok bool) {
	flavor := parser.Flavor(rule)
	if flavor == parser.GitHub {
		return findID(index, fragment)
	}
	if id, block := strings.CutPrefix(fragment, "^"); block {
		return index.First(id, scan.ByBlock, scan.ByFoldedBlock)
	}
	exact, loose := []scan.Lookup{scan.ByID, scan.ByText}, []scan.Lookup{scan.ByFoldedID, scan.ByLooseText}
	if rule.byText(kind) {
		slices.Reverse(exact)
		slices.Reverse(loose)
	}
	if flavor == parser.Obsidian {
		exact, loose = exact[:1], loose[:1]
	}
	if anchor, ok = index.First(fragment, exact...); ok {
		return anchor, true
	}
	if strings.Contains(fragment, "#") {
		if anchor, ok = index.FirstNested(headingPath(fragment)); ok {
			return anchor, true
		}
	}
	if anchor, ok = index.First(fragment, loose...); ok || flavor == parser.Obsidian {
		return anchor, ok
	}
	return findID(index, fragment)
}

// findID also knows the prefix that GitHub adds to every id in a page.
func findID(index *scan.Index, fragment string) (anchor int, ok bool) {
	if anchor, ok = index.First(fragment, scan.ByID, scan.ByFoldedID); ok {
		return anchor, true
	}
	return index.First(strings.TrimPrefix(fragment, "user-content-"), scan.ByID, scan.ByFoldedID)
}

// headingPath splits "A#B" into the names of its headings.
func headingPath(fragment string) []string {
	names := strings.FieldsFunc(fragment, func(r rune) bool { return r == '#' })
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	return names
}

func (rule flavorRule) suggest(index *scan.Index, in AnchorInput) string {
	name, block := strings.CutPrefix(in.Fragment, "^")
	i, ok := index.Similar(name[strings.LastIndexByte(name, '#')+1:], block)
	if !ok && strings.Contains(name, "#") {
		i, ok = index.Similar(name, false) // The "#" may be the heading's own.
	}
	if !ok && !block {
		i, ok = index.First(name, scan.ByFoldedBlock) // The caret was left out.
	}
	if !ok {
		return ""
	}
	fragment := rule.spell(&index.Anchors[i], in.LinkKind)
	if _, ok := rule.find(index, fragment, in.LinkKind); !ok {
		return ""
	}
	return fragment
}

// spell returns the fragment by which a link would cite an anchor.
func (rule flavorRule) spell(anchor *scan.Anchor, kind parser.LinkKind) string {
	switch {
	case anchor.Kind == scan.BlockAnchor:
		return "^" + anchor.Name
	case anchor.Kind == scan.HTMLAnchor:
		return anchor.Name
	case anchor.ID != "":
		return anchor.ID
	case !rule.byText(kind):
		return anchor.Slug
	}
	// These would end a wikilink or its fragment, and a loose match ignores them.
	return strings.Join(strings.FieldsFunc(anchor.Name, func(r rune) bool { return strings.ContainsRune(" \t#|^[]\\", r) }), " ")
}
