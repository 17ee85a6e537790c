package change

import (
	"context"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
)

// readers is a set of those who can follow a link on a page of a site. A verdict
// speaks for only one of them. Each bit matters more than all those before it.
type readers uint8

const (
	// gitHubAnchor is set if GitHub finds the fragment.
	gitHubAnchor readers = 1 << iota
	// gitHubPath is set if GitHub finds the file.
	gitHubPath
	// generatorPath is set if the generator itself finds the file. A strict build
	// rejects a path that has come to work only in the browser.
	generatorPath
	// sitePath is set if the built site finds the file.
	sitePath
)

// readersOf returns who can follow a link to what its verdict found, and in what manner.
func readersOf(
	ctx context.Context, s *resolve.Snapshot, from *resolve.Document, link *resolve.Link, v *resolve.Verdict,
) (found readers, manner flavor.Manner) {
	if link.Kind.HasOwnPaths() || link.IsOwnAddress {
		return 0, flavor.AsWritten
	}
	lookup := from.Lookup(link)
	landing := v.Landing
	landsOnSite := from.Site != nil
	if v.Code == resolve.BrokenOnSite { // The verdict is the off-site one, but only the fragment may be at fault.
		onSite, err := s.Locate(ctx, from, lookup)
		if landsOnSite = err == nil && onSite.Real == landing.Real; landsOnSite {
			landing = onSite
		}
	}
	manner = flavor.MannerOf(s.Tree(), lookup, landing)
	if landsOnSite {
		found |= sitePath
	}
	if landsOnSite && !landing.ByURL {
		found |= generatorPath
	}
	if manner.Has(flavor.OnGitHub) {
		found |= gitHubPath
		if hasAnchorOnGitHub(link, v) {
			found |= gitHubAnchor
		}
	}
	return found, manner
}

func hasAnchorOnGitHub(link *resolve.Link, v *resolve.Verdict) bool {
	doc := v.Target.Doc
	if v.Target.Type != resolve.Header || doc == nil || doc.Index == nil || doc.Host != nil {
		return false
	}
	table := anchor.Of(doc.Index, flavor.GitHub.Slugs)
	return resolve.MatchIn(table, flavor.GitHub.Anchors, link.Fragment, link.Kind).Span == v.Target.Span
}
