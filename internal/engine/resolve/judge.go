package resolve

import (
	"context"
	"fmt"
	"io/fs"
	"path"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Verdict is the engine's answer about one link.
type Verdict struct {
	Judgement
	// Resolved is set if all that the link cites was found, whatever its status.
	Resolved bool
	// SameFile is set if the link leads to the file that holds it.
	SameFile bool
	// Landing is where the path leads, if it leads anywhere.
	Landing flavor.Landing
	// Target is as much as was found: a link to a missing anchor has its file.
	Target Target
	// Aside is the end of the link's fragment, if that is only a remark.
	Aside string
	// RecommendedPath is the path to write instead, if a fallback found the file.
	RecommendedPath string
	// Suspicion, if it has a code, is the error that an unchecked link would be if
	// history showed that such a link should resolve.
	Suspicion Judgement

	// isUnbuilt is set if the link is broken on a site that does not publish its file.
	isUnbuilt bool
}

// Judge returns what the files say about a link of a document. Check adds the
// user's wishes. It fails only if ctx ends or a caller's anchor rule fails.
func (s *Snapshot) Judge(ctx context.Context, from *Document, link *Link) (Verdict, error) {
	return s.judgeAssuming(ctx, from, link, nil)
}

// Probe is Judge for a caller that shows no message or suggestion, which cost most of a failure.
func (s *Snapshot) Probe(ctx context.Context, from *Document, link *Link) (Verdict, error) {
	return s.judge(ctx, from, link, check{isTrial: true})
}

// judgeAssuming is Judge with the assumptions of Skim, which may be nil.
func (s *Snapshot) judgeAssuming(ctx context.Context, from *Document, link *Link, a *assumptions) (Verdict, error) {
	return s.judge(ctx, from, link, check{assumptions: a})
}

// judge completes a check that has only its options, and runs it.
func (s *Snapshot) judge(ctx context.Context, from *Document, link *Link, c check) (Verdict, error) {
	if link.Role == Undefined {
		return Verdict{Judgement: undefined(from, link)}, nil
	}
	if link.Kind.HasOwnPaths() { // People and agents follow these, and no generator does.
		from = from.OffSite()
	}
	c.snapshot, c.from, c.link = s, s.ViewFor(ctx, from, link), link
	if link.IsOwnAddress || c.from.IsView() {
		return c.ownAddress(ctx)
	}
	v, err := c.verdict(ctx)
	if link.Kind.CitesPath() {
		soften(link, &v)
	}
	if err == nil && v.Status == Error && !link.Kind.IsDirective() && (from.FallsBack() || from.isUnbuilt(ctx)) {
		v, err = c.fallBack(ctx, v)
	}
	if v.Status == Error && v.Target.Path == "" && c.mayBeText(ctx) {
		v.Suspicion = v.Judgement
		v.Judgement = unchecked("No wikilink in the repository resolves, so it may be plain text")
	}
	if v.Status == Error && s.mayBeSample(ctx, from, link) {
		v.Judgement = unchecked("It stands in a template's block, which may show it as code")
	}
	if v.Status == Error && link.Kind.IsEntry() {
		v.Status = Warning
	}
	if err != nil {
		return Verdict{}, fmt.Errorf("%s:%d: %w", from.Path, link.Line, err)
	}
	if v.Status == Valid && link.Flaw == scan.Spaced {
		v.Judgement = malformed(link)
	}
	if v.Code != "" && from.Host != nil {
		v.Message += " (as included in " + from.Host.At + ")"
	}
	return v, ctx.Err()
}

// isUnbuilt reports whether a document lies among a site's pages, and is neither one nor part of one.
func (d *Document) isUnbuilt(ctx context.Context) bool {
	return d.Site != nil && !d.IsConfig && d.Host == nil && !d.IsPublished(ctx)
}

// fallBack tries a link that fails on its site as if it stood on no site.
func (c check) fallBack(ctx context.Context, onSite Verdict) (Verdict, error) {
	isWikilink := c.link.Kind == scan.WikiLink
	pluginFollowsIt := isWikilink && c.snapshot.gapFor(ctx, c.from, site.Wikilinks, c.link.Path) != ""
	page := c.from
	c.from = page.OffSite()
	if isWikilink {
		c.isTrial = c.isTrial || !pluginFollowsIt && c.link.Fragment == ""
	} else {
		c.isTrial = c.isTrial || !c.from.mayBeGuessed
	}
	v, err := c.verdict(ctx)
	switch {
	case pluginFollowsIt:
		// The verdict as in a vault stands.
	case c.from.mayBeGuessed && !isWikilink:
		// The site's config could not be read, so its own verdict was worth little.
	case v.Landing.Fallback && !c.snapshot.files.InVault(path.Dir(c.from.Path)):
		v = onSite // It is dead on GitHub too.
	case v.Resolved:
		v.Judgement = warningf(BrokenOnSite, "Broken on the built site: %s", onSite.Message)
		v.Suggestion = onSite.Suggestion
		v.isUnbuilt = page.isUnbuilt(ctx)
		v.RecommendedPath = ""
	case isWikilink && v.Code == FileNotFound:
		v.Judgement = unchecked("No note has that name, and the site shows a wikilink as text")
	case !isWikilink:
		v = onSite
	}
	return v, err
}

// Locate finds the file or folder that the path of a document's link leads to.
func (s *Snapshot) Locate(ctx context.Context, from *Document, lookup flavor.Lookup) (flavor.Landing, error) {
	switch {
	case lookup.Path == "":
		return flavor.Landing{Entry: from.Page().Entry()}, nil
	case len(lookup.Path) > tree.MaxPath:
		return flavor.Landing{}, tree.ErrLongPath
	case from.IsView():
		return from.prefix.Find(ctx, s.files, lookup)
	case lookup.Kind.HasOwnPaths():
		return s.locateOwn(ctx, from, lookup)
	case from.Site != nil && lookup.Kind == scan.WikiLink, from.Site == nil && lookup.Kind.IsEntry():
		return flavor.Landing{}, fs.ErrNotExist
	case from.Site == nil && isBundled(lookup.Kind) && tree.IsRelative(lookup.Path):
		entry, err := s.files.Stat(lookup.FromFolder())
		return flavor.Landing{Entry: entry}, err
	case from.Site == nil && lookup.Kind == scan.RouteLink,
		from.Site == nil && from.mayBeGuessed && lookup.Kind.IsURL():
		return s.locateOffSite(ctx, from, lookup)
	case from.Site == nil && from.mayBeGuessed && lookup.Kind == scan.WikiLink:
		return s.locateInWiki(ctx, from, lookup)
	}
	return from.Profile.Paths.Find(ctx, s.files, lookup)
}

// FileOf returns the file that stands for an entry: itself, or a folder's
// README. A folder without one is returned as it is.
func (s *Snapshot) FileOf(entry tree.Entry) (tree.Entry, error) {
	if !entry.Type.IsDir() {
		return entry, entry.CheckRegular()
	}
	if name, ok := s.files.Readme(entry.Path); ok {
		if readme, err := s.files.Stat(name); err == nil && readme.Type.IsRegular() {
			return readme, nil
		}
	}
	return entry, nil
}
