package resolve

import (
	"context"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
)

// A fragment that a person types, or that stands in prose, has no browser to please. So it
// may name more than a page's anchors.

// isSettled reports whether a match has found its target, or knows why it cannot.
func (m Match) isSettled() bool { return m.Found || m.Judgement.Code != "" }

// matchLink is match, with all that the link's kind allows.
func (s *Snapshot) matchLink(ctx context.Context, from, doc *Document, link *Link) (Match, error) {
	match, err := s.matchLoosely(ctx, from, doc, link)
	if err != nil || match.isSettled() || link.Kind != scan.SourceLink {
		return match, err
	}
	const maxAsides = 4
	for _, at := range slices.Backward(asideStart().FindAllStringIndex(link.Fragment, maxAsides)) {
		shorter := *link
		shorter.Fragment = link.Fragment[:at[0]]
		if shorter.Fragment == "" {
			break
		}
		if other, err := s.matchLoosely(ctx, from, doc, &shorter); err != nil || other.isSettled() {
			other.Aside = link.Fragment[at[0]:]
			return other, err
		}
	}
	return match, nil
}

// asideStart matches where a source's fragment may end and a remark begin, as in "#Keys (the table)".
var asideStart = memo.Regexp(` [-—–>→/]+ | \(|[,:] |\)$`)

func (s *Snapshot) matchLoosely(ctx context.Context, from, doc *Document, link *Link) (Match, error) {
	match, err := s.match(ctx, from, doc, link)
	if err != nil || match.isSettled() || !link.Kind.HasLooseFragments() || doc.Index == nil {
		return match, err
	}
	if link.Kind == scan.SourceLink { // It may have a heading's text or its slug, in every flavour.
		either := MatchIn(anchor.Of(doc.Index, flavor.Mixed.Slugs), flavor.Mixed.Anchors, link.Fragment, link.Kind)
		if either.Found && either.Type != WholeFile {
			either.Doc = doc
			return either, nil
		}
	}
	return orByLabel(match, doc, link.Fragment), nil
}

// orByLabel returns the text that a fragment is the label of. If there is none it returns the
// failed match. One heading that holds the fragment's words is then its suggestion, and several
// are its rivals.
func orByLabel(failed Match, doc *Document, fragment string) Match {
	if doc.Index == nil {
		return failed
	}
	switch labelled := anchor.WithLabel(doc.Index, fragment); {
	case len(labelled.Spans) > 1:
		return ambiguousLabel(doc, fragment, labelled)
	case len(labelled.Spans) == 1 && labelled.Bearer == anchor.Heading:
		return Match{Found: true, Doc: doc, Span: labelled.Spans[0], Type: Header, Name: labelled.Name}
	case len(labelled.Spans) == 1:
		return Match{Found: true, Doc: doc, Span: labelled.Spans[0], Type: ItemLabel, Name: labelled.Name}
	}
	table := anchor.Of(doc.Index, doc.Profile.Slugs)
	var holding []string
	for _, i := range table.Holding(fragment, maxRivals) {
		holding = append(holding, doc.Profile.Anchors.Spell(table, i, scan.MarkdownLink))
	}
	if len(holding) == 1 {
		failed.Suggest = func() string { return holding[0] }
	} else if failed.Suggestion() == "" {
		failed.Rivals = holding
	}
	return failed
}

// maxRivals is small because each link with an ambiguous fragment lists them anew.
const maxRivals = 100

func ambiguousLabel(doc *Document, label string, labelled anchor.Labelled) Match {
	match := Match{Doc: doc}
	for _, span := range labelled.Spans[:min(len(labelled.Spans), maxRivals)] {
		first, last := doc.Lines().Range(span)
		match.Rivals = append(match.Rivals, lineFragment(first, last))
	}
	const format = "%d items in %s have the label %s, so none is taken: it may be %s"
	match.Judgement = errorf(AmbiguousAnchor, format, len(labelled.Spans), doc.Path, label, Choices(match.Rivals))
	return match
}

// lineFragment returns the fragment for some lines, without its "#".
func lineFragment(first, last int) string {
	if first == last {
		return fmt.Sprint("L", first)
	}
	return fmt.Sprintf("L%d-L%d", first, last)
}
