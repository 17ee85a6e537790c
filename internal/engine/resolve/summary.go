package resolve

import (
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// summary is what other files need to know about a Markdown file that includes no
// other. It is small, and shares no memory with the file's text.
type summary struct {
	profile *flavor.Profile
	isPage  bool
	anchors anchor.Packed
	// hasTabs is set if the ids of some anchors depend on positions, which are not kept.
	hasTabs bool
	// hasDoubleBrackets is set if the file may have a wikilink.
	hasDoubleBrackets bool
	mayHaveAliases    bool
}

// summarize returns nil for a document that includes other files.
func summarize(doc *Document) *summary {
	if doc.includesFiles() {
		return nil
	}
	anchors := doc.Index.Anchors
	if doc.Site != nil {
		anchors = anchorsIn(doc.All(), doc.Profile.Slugs)
	}
	return &summary{
		profile: doc.Profile,
		isPage:  doc.Site != nil,
		anchors: anchor.Pack(anchors),
		hasTabs: slices.ContainsFunc(anchors, func(a scan.Anchor) bool { return a.Kind == scan.TabAnchor }),

		hasDoubleBrackets: strings.Contains(doc.Text, "[["),
		mayHaveAliases:    !doc.Index.Has(scan.Metadata) || containsFold(doc.Index.FrontMatter.Of(doc.Text), "alias"),
	}
}

// containsFold reports whether a text holds a word of lower-case ASCII letters, in any letter case.
func containsFold(text, word string) bool {
	const lowerCase = 'a' - 'A'
	for i := 0; i+len(word) <= len(text); i++ {
		if text[i]|lowerCase == word[0] && strings.EqualFold(text[i:i+len(word)], word) {
			return true
		}
	}
	return false
}

// anchorsOf returns a table that tells which fragments a Markdown file has, and the
// rule to search it by. If the file has a summary, the table has no spans, and the
// file is not read again.
func (s *Snapshot) anchorsOf(ctx context.Context, entry tree.Entry) (*anchor.Table, flavor.AnchorRule, error) {
	if known, _ := s.summaries.Peek(entry.Real); known != nil && !known.hasTabs {
		table := known.anchors.Table(known.profile.Slugs)
		if known.isPage {
			table = newPageTable(table.Anchors, nil, known.profile.Slugs)
		}
		return table, known.profile.Anchors, nil
	}
	doc, err := s.Markdown(ctx, entry, tree.Unguarded)
	if err != nil {
		return nil, flavor.AnchorRule{}, err
	}
	anchors, err := s.Anchors(ctx, doc)
	if err != nil {
		return nil, flavor.AnchorRule{}, err
	}
	return anchors.Table, doc.Profile.Anchors, nil
}
