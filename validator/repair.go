package validator

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/change"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/parser"
)

// repairer works out the certain repairs of one report.
type repairer struct {
	engine *resolve.Snapshot
	// history is nil if there is none.
	history *change.Comparison
	// cited has the files whose present path other files spell out.
	cited map[string]bool
	// formerDirs has, for a file that moved, the folders in which other files'
	// links still look for it. Its own relative links were written there.
	formerDirs map[string][]string
}

// citation is a link with the document that holds it.
type citation struct {
	from *resolve.Document
	link *resolve.Link
}

func (c citation) lookup() flavor.Lookup { return c.from.Lookup(c.link) }

// fixes mends what it can of the links, and of the near misses in broken.
func (s *Snapshot) fixes(ctx context.Context, history *change.Comparison, links []Link, broken []citation) ([]Fix, error) {
	r := repairer{s.engine(), history, map[string]bool{}, map[string][]string{}}
	var valid []citation
	for i := range links {
		if links[i].shared {
			continue
		}
		entry, _ := r.engine.Tree().Stat(links[i].SourceFile)
		from, err := r.engine.Markdown(ctx, entry)
		if err != nil {
			return nil, err
		}
		c := citation{from, links[i].inner()}
		if links[i].Status == StatusValid {
			valid = append(valid, c)
			if !links[i].SameFile && (!from.Profile.Paths.ByName(c.link.Kind) || strings.Contains(c.link.Path, "/")) {
				r.cited[links[i].Target.Path] = true
			}
		} else if links[i].Code != CodeUnreadable {
			broken = append(broken, c)
		}
	}
	if history == nil {
		r.findFormerDirs(ctx, broken, valid)
	} else {
		broken = append(broken, valid...) // They may have come to cite something else.
	}
	slices.SortStableFunc(broken, func(a, b citation) int { return strings.Compare(a.from.Path, b.from.Path) })
	var fixes []Fix
	for _, c := range broken {
		edit, err := r.repair(ctx, c)
		if err != nil {
			return nil, err
		}
		if edit.Text == "" {
			continue
		}
		if len(fixes) == 0 || fixes[len(fixes)-1].Path != c.from.Path {
			fixes = append(fixes, NewFix(c.from.Path, c.from.Text))
		}
		fixes[len(fixes)-1].Edits = append(fixes[len(fixes)-1].Edits, edit)
	}
	for i := range fixes {
		// The uses of one definition all ask for the same edit.
		slices.SortFunc(fixes[i].Edits, byStart)
		fixes[i].Edits = slices.Compact(fixes[i].Edits)
	}
	return fixes, ctx.Err()
}

// repair returns the edit that mends a link, with no text if there is none.
func (r *repairer) repair(ctx context.Context, c citation) (edit Edit, err error) {
	written := c.link.Written
	if c.from.Site != nil && c.link.Kind == scan.WikiLink {
		c.from = c.from.OffSite()
	}
	var followed *resolve.Link
	wasValid := false
	if r.history != nil {
		followed, wasValid = r.history.Follow(ctx, c.from, c.link)
	}
	c.link = cmp.Or(followed, c.link)
	if c.link.Flaw == scan.Spaced {
		c.link = c.link.With(scan.SplitDestination(scan.EncodeSpaces(c.link.Written), c.link.Kind))
	}
	if c.link.Kind != scan.PathLink { // It may name a file that is yet to be written.
		if c.link, err = r.guess(ctx, c, wasValid); err != nil {
			return Edit{}, err
		}
	}
	if c.link.Written == written {
		return Edit{}, nil
	}
	if mend, ok := change.Edit(c.from, c.link); ok {
		edit = Edit{parser.Span(mend.Span), mend.Text}
	}
	return edit, nil
}

// guess mends a link's path and its fragment, if it then resolves. Of a link that
// was valid the meaning is known, so only its spelling may be mended.
func (r *repairer) guess(ctx context.Context, c citation, wasValid bool) (*resolve.Link, error) {
	given := c.link
	before, err := r.engine.Judge(ctx, c.from, given)
	if err != nil || before.Code == "" || wasValid && (!before.Resolved || before.Landing.Fallback) {
		return given, err
	}
	for _, mend := range []func(context.Context, citation) (*resolve.Link, error){r.mendPath, r.mendFragment} {
		better, err := mend(ctx, c)
		if err != nil {
			return nil, err
		}
		c.link = cmp.Or(better, c.link)
	}
	if after, err := r.engine.Judge(ctx, c.from, c.link); err != nil || !after.Resolved && after.Status != resolve.Unchecked {
		return given, err
	}
	return c.link, nil
}

// mendPath returns the link with the path of the file that it means, or nil.
func (r *repairer) mendPath(ctx context.Context, c citation) (*resolve.Link, error) {
	verdict, err := r.engine.Judge(ctx, c.from, c.link)
	if err != nil || verdict.Status == resolve.Unchecked || scan.HasDrive(c.link.Written) {
		return nil, err
	}
	if verdict.Code == resolve.FileNotFound || verdict.Landing.Fallback {
		if mended, ok := r.engine.WithSlashes(ctx, c.from, c.link); ok {
			return mended, nil
		}
	}
	entry, err := r.movedTo(ctx, c)
	if err != nil || entry.Path == "" {
		return nil, err
	}
	parts := c.link.Parts()
	parts.Path = c.from.Profile.Paths.Spell(c.lookup(), entry, flavor.AsWritten)
	mended := c.link.With(parts)
	if landing, err := r.engine.Locate(ctx, c.from, c.from.Lookup(mended)); err != nil || parts.Path == "" || landing.Real != entry.Real || landing.Fallback {
		return nil, ctx.Err()
	}
	return mended, nil
}

// mendFragment returns the link with its own flavour's spelling of an anchor
// that it spells as another flavour does, or nil.
func (r *repairer) mendFragment(ctx context.Context, c citation) (*resolve.Link, error) {
	verdict, err := r.engine.Judge(ctx, c.from, c.link)
	if err != nil || verdict.Code != resolve.AnchorNotFound && verdict.Code != resolve.BrokenOnSite ||
		strings.HasPrefix(c.link.Fragment, "^") || c.link.Kind == scan.IncludeLink {
		return nil, err
	}
	doc, _ := r.engine.Open(ctx, verdict.Target.Entry) // A folder has no anchors.
	if doc == nil || doc.Index == nil || doc.Profile.Anchors.Mistaken == nil || doc.Site != c.from.Site || c.link.Parts().Fragment == "" {
		return nil, nil
	}
	anchors, err := r.engine.Anchors(ctx, doc)
	if err != nil {
		return nil, err
	}
	anchor, ok := doc.Profile.Anchors.Mistaken(anchors.Table, c.link.Fragment, c.link.Kind)
	if !ok && verdict.Code == resolve.BrokenOnSite { // The other rules have found the heading.
		anchor = slices.IndexFunc(anchors.Anchors, func(a scan.Anchor) bool { return a.Kind == scan.HeadingAnchor && a.Target == verdict.Target.Span })
		ok = anchor >= 0 && anchors.Home(doc, anchor) == doc
	}
	if !ok {
		return nil, nil
	}
	fragment, err := r.engine.FragmentFor(ctx, doc, anchors, anchor)
	if err != nil || fragment == "" {
		return nil, err
	}
	parts := c.link.Parts()
	parts.Fragment = c.link.SpellFragment(fragment)
	mended := c.link.With(parts)
	if verdict, err := r.engine.Judge(ctx, c.from, mended); err != nil || !verdict.Resolved || verdict.Code == resolve.BrokenOnSite {
		return nil, err
	}
	return mended, nil
}
