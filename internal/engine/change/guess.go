package change

import (
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// guess mends a link's path and then its fragment. It returns the link as it is if
// that does not make it resolve.
func (r *repairer) guess(ctx context.Context, from *resolve.Document, link *resolve.Link) (*resolve.Link, error) {
	mended, err := r.mendPath(ctx, from, link)
	if err == nil {
		mended, err = r.mendFragment(ctx, from, mended)
	}
	if err != nil {
		return nil, err
	}
	after, err := r.snapshot.Probe(ctx, from, mended)
	if after.Resolved || after.Status == resolve.Unchecked {
		return mended, err
	}
	return link, err
}

// mendPath gives a link the path of the file that it certainly means, if there is one.
func (r *repairer) mendPath(ctx context.Context, from *resolve.Document, link *resolve.Link) (*resolve.Link, error) {
	verdict, err := r.snapshot.Probe(ctx, from, link)
	if err != nil || verdict.Status == resolve.Unchecked || scan.HasDrive(link.Written) {
		return link, err
	}
	if r.snapshot.Tree().LeftOut(from.Top).HasNamesake(link.Path) { // It may mean that file.
		return link, nil
	}
	if verdict.Code == resolve.FileNotFound || verdict.Landing.Fallback {
		if mended, ok := r.snapshot.WithSlashes(ctx, from, link); ok {
			return mended, nil
		}
	}
	entry, err := r.intendedFile(ctx, from, link)
	if err != nil || entry.Path == "" {
		return link, err
	}
	files := r.snapshot.Tree()
	// A link that is broken only on its site must go on working on GitHub.
	manner := flavor.MannerOf(files, from.Lookup(link), flavor.Landing{Entry: entry}) & flavor.OnGitHub
	parts := link.Parts()
	parts.Path = from.Profile.Paths.Spell(from.Lookup(link), entry, manner)
	mended := link.With(parts)
	landing, err := r.snapshot.Locate(ctx, from, from.Lookup(mended))
	if err != nil || parts.Path == "" || landing.Real != entry.Real || landing.Fallback {
		return link, ctx.Err()
	}
	if flavor.MannerOf(files, from.Lookup(mended), landing)&manner != manner {
		return link, nil
	}
	return mended, nil
}

// mendFragment respells a fragment that names an anchor as another flavour would.
func (r *repairer) mendFragment(
	ctx context.Context, from *resolve.Document, link *resolve.Link,
) (*resolve.Link, error) {
	verdict, err := r.snapshot.Probe(ctx, from, link)
	missesAnchor := verdict.Code == resolve.AnchorNotFound || verdict.Code == resolve.BrokenOnSite
	namesBlock := strings.HasPrefix(link.Fragment, "^")
	namesHeading := link.Parts().Fragment != "" && !namesBlock && link.Kind != scan.IncludeLink
	if err != nil || !missesAnchor || !namesHeading {
		return link, err
	}
	doc, _ := r.snapshot.Open(ctx, verdict.Target.Entry, tree.Guarded) // A folder gives nil.
	if doc == nil || doc.Index == nil || doc.Site != from.Site {
		return link, nil
	}
	fragment, err := r.intendedFragment(ctx, doc, link, &verdict)
	if err != nil || fragment == "" {
		return link, err
	}
	parts := link.Parts()
	parts.Fragment = link.SpellFragment(fragment)
	mended := link.With(parts)
	after, err := r.snapshot.Probe(ctx, from, mended)
	if !after.Resolved || after.Code == resolve.BrokenOnSite {
		return link, err
	}
	return mended, err
}

// intendedFragment returns the right fragment for the anchor of doc that a link
// certainly means, or "".
func (r *repairer) intendedFragment(
	ctx context.Context, doc *resolve.Document, link *resolve.Link, verdict *resolve.Verdict,
) (string, error) {
	findMistaken := doc.Profile.Anchors.Mistaken
	if findMistaken == nil {
		return "", nil
	}
	anchors, err := r.snapshot.Anchors(ctx, doc)
	if err != nil {
		return "", err
	}
	i, ok := findMistaken(anchors.Table, link.Fragment, link.Kind)
	if !ok && verdict.Code == resolve.BrokenOnSite { // The off-site rules have found the heading.
		i = slices.IndexFunc(anchors.Anchors, func(a scan.Anchor) bool {
			return a.Kind == scan.HeadingAnchor && a.Target == verdict.Target.Span
		})
		ok = i >= 0 && anchors.Home(doc, i) == doc
	}
	if !ok {
		return "", nil
	}
	return r.snapshot.FragmentFor(ctx, doc, anchors, i)
}
