package change

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// repairer works out the repairs of one call of Repair.
type repairer struct {
	snapshot *resolve.Snapshot
	history  *Comparison // nil if there is none
	// citedByPath has the files whose present path other files' links spell out.
	citedByPath map[string]bool
	// formerDirs has, for a file that moved, the folders in which other files'
	// links still look for it. Its own relative links were written there.
	formerDirs map[string][]string
}

// Repair returns the edits for those links that have one certain repair. The
// citations are those of Merge, and history may be nil.
func Repair(
	ctx context.Context, s *resolve.Snapshot, history *Comparison, citations []*resolve.Citation,
) (EditedFiles, error) {
	r := repairer{
		snapshot:    s,
		history:     history,
		citedByPath: map[string]bool{},
		formerDirs:  map[string][]string{},
	}
	var valid, broken []*resolve.Citation
	for _, c := range citations {
		switch {
		case c.Verdict.Suspicion.Code != "" && history != nil && !c.Shared:
			broken = append(broken, c) // History may know what it cited.
			continue
		case !isRepairable(c):
			continue
		case c.Verdict.Status != resolve.Valid:
			broken = append(broken, c)
			continue
		}
		valid = append(valid, c)
		isBareName := c.From.Profile.Paths.ByName(c.Link.Kind) && !strings.Contains(c.Link.Path, "/")
		// The navigation is often the first thing that is mended after a move.
		if !c.Verdict.SameFile && !isBareName && !c.Link.Kind.IsEntry() {
			r.citedByPath[c.Verdict.Target.Path] = true
		}
	}
	if history == nil {
		r.findFormerDirs(ctx, broken, valid)
	} else {
		broken = append(broken, valid...) // They may have come to cite something else.
	}
	files := EditedFiles{}
	var entries []*mend
	for _, c := range broken {
		repaired, err := r.repair(ctx, c.From, &c.Link)
		if err != nil {
			return nil, err
		}
		// In [Source: a.md#x, #y], to send the first to another file would take the second along.
		takesNextAlong := repaired.Path != c.Link.Path && c.Verdict.Target.Real != "" &&
			c.From.Index.LendsPath(&c.Link.Link)
		if repaired.Written == c.Link.Written || takesNextAlong {
			continue
		}
		if edit, written, ok := editFor(ctx, s, c.From, repaired); ok && edit.Text != "" {
			files.add(c.From, edit)
			if c.From.IsConfig {
				entries = append(entries, &mend{Citation: c, link: written, edit: edit})
			}
		}
	}
	return files, dropMisreadConfigs(ctx, s, files, entries)
}

// dropMisreadConfigs reads the edited configs again, and takes back the edits of each
// that does not have its mended entries.
func dropMisreadConfigs(ctx context.Context, s *resolve.Snapshot, files EditedFiles, entries []*mend) error {
	byConfig := map[*resolve.Document][]*mend{}
	for _, m := range entries {
		byConfig[m.From] = append(byConfig[m.From], m)
	}
	for config, mends := range byConfig {
		file, noMoves := files[config.Path], new(tree.Moves)
		planned := s.Planned(noMoves, map[string]string{config.Path: file.newText()})
		doc, err := planned.Counterpart(ctx, config, noMoves)
		if err != nil {
			return err
		}
		after, err := optionalLinksOf(ctx, planned, doc)
		if err != nil {
			return err
		}
		shift := file.shift()
		isMisread := func(m *mend) bool {
			links := after[shift(m.Link.Start)]
			return len(links) != 1 || links[0].Written != m.link.Written
		}
		if slices.ContainsFunc(mends, isMisread) {
			delete(files, config.Path)
		}
	}
	return ctx.Err()
}

// isRepairable reports whether a link's destination may be edited for its verdict alone.
func isRepairable(c *resolve.Citation) bool {
	switch v := &c.Verdict; {
	case c.Shared: // Other pages may need it as it is.
		return false
	case c.Link.Kind == scan.CustomLink: // Only a plan asks its finder whether the new text is right.
		return false
	case c.Link.Role == resolve.Malformed:
		return v.Code != "" // Otherwise the user has excused it.
	default:
		return c.Link.Role.Has(resolve.Rewritable) && v.Status != resolve.Unchecked && v.Code != resolve.Unreadable
	}
}

// repair returns a link with as much mended as is certain.
func (r *repairer) repair(ctx context.Context, from *resolve.Document, link *resolve.Link) (*resolve.Link, error) {
	if link.Kind == scan.WikiLink || link.Kind.HasOwnPaths() { // No site follows one.
		from = from.OffSite()
	}
	wasValid := false
	if r.history != nil {
		var followed *resolve.Link
		followed, wasValid = r.history.Follow(ctx, from, link)
		link = cmp.Or(followed, link)
	}
	if link.Flaw == scan.Spaced {
		link = link.With(scan.SplitDestination(scan.EncodeSpaces(link.Written), link.Kind))
	}
	if link.Kind.CitesPath() { // It may name a file that is yet to be written.
		return link, nil
	}
	from = r.snapshot.ViewFor(ctx, from, link)
	if link.IsOwnAddress && from.Site != nil { // Its host may serve it as it is.
		return link, nil
	}
	before, err := r.snapshot.Probe(ctx, from, link)
	// If history knows what a link cited and that is gone, a look-alike is not it.
	isLost := wasValid && (!before.Resolved || before.Landing.Fallback)
	if err != nil || before.Code == "" || isLost {
		return link, err
	}
	return r.guess(ctx, from, link)
}
