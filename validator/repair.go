package validator

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/load"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// repairer works out the certain repairs of one report.
type repairer struct {
	*resolver
	// formerDirs has, for a file that moved, the folders in which other files'
	// links still look for it. Its own relative links were written there.
	formerDirs map[string][]string
}

func (r *resolver) fixes(ctx context.Context, links []Link) ([]Fix, error) {
	p := repairer{r, map[string][]string{}}
	var broken []*Link
	var sources []*load.File
	for i := range links {
		if l := &links[i]; l.Status != StatusValid && l.Code != CodeUnreadable {
			entry, _ := r.Stat(l.SourceFile)
			from, err := r.Document(ctx, entry)
			if err != nil {
				return nil, err
			}
			broken, sources = append(broken, l), append(sources, from)
			p.noteMove(ctx, r.lookupOf(path.Dir(from.Path), l.Link))
		}
	}
	p.dropDisprovedMoves(ctx, links)
	var fixes []Fix
	for i, l := range broken {
		edit, err := p.repair(ctx, sources[i], l)
		if err != nil {
			return nil, err
		}
		if edit.Text == "" {
			continue
		}
		if len(fixes) == 0 || fixes[len(fixes)-1].Path != sources[i].Path {
			fixes = append(fixes, Fix{Path: sources[i].Path, content: sources[i].Text})
		}
		fixes[len(fixes)-1].Edits = append(fixes[len(fixes)-1].Edits, edit)
	}
	for i := range fixes {
		// The uses of one definition all ask for the same edit.
		slices.SortFunc(fixes[i].Edits, func(a, b Edit) int { return a.Span.Start - b.Span.Start })
		fixes[i].Edits = slices.Compact(fixes[i].Edits)
	}
	return fixes, ctx.Err()
}

// repair returns the edit that mends a link, with no text if there is none.
func (p *repairer) repair(ctx context.Context, from *load.File, l *Link) (Edit, error) {
	written := source.Span(l.Destination).Of(from.Text)
	parts := scan.SplitDestination(written, syntaxOf(l.Kind))
	now := *l
	// attempt checks the link as it would be, and keeps it if that is better.
	attempt := func(changed scan.Destination, better func(Link) bool) error {
		link := l.Link
		link.Path, link.Query, link.Fragment = scan.DecodeDestination(changed.String(), syntaxOf(l.Kind))
		checked, err := p.Check(ctx, l.SourceFile, from, link)
		if err == nil && better(checked) {
			parts, now = changed, checked
		}
		return err
	}

	if entry, ok := p.movedTo(ctx, from, l); ok {
		changed := parts
		changed.Path = p.spellPath(path.Dir(from.Path), l.Link, entry)
		err := attempt(changed, func(checked Link) bool {
			landing, err := p.Locate(ctx, from, checked.Link)
			return err == nil && changed.Path != "" && landing.Real == entry.Real && !landing.Fallback
		})
		if err != nil {
			return Edit{}, err
		}
	}
	if file, anchor, ok := p.inOtherFlavor(ctx, &now); ok {
		fragment, err := p.fragmentFor(ctx, file, anchor)
		if changed := parts; err == nil && fragment != "" {
			changed.Fragment = spellFragment(l.Kind, fragment)
			err = attempt(changed, func(checked Link) bool { return checked.Status != StatusError })
		}
		if err != nil {
			return Edit{}, err
		}
	}
	if parts.String() == written {
		return Edit{}, nil
	}
	text, _ := from.Index.Respell(source.Span(l.Destination), syntaxOf(l.Kind), parts.String())
	return Edit{l.Destination, text}, nil
}

// inOtherFlavor returns the file and the anchor that a link would certainly find
// in the other flavour.
func (p *repairer) inOtherFlavor(ctx context.Context, l *Link) (file *load.File, anchor int, ok bool) {
	if l.Code != CodeAnchorNotFound || p.flavor == parser.Mixed || strings.HasPrefix(l.Fragment, "^") {
		return nil, scan.None, false
	}
	entry, _ := p.Stat(l.Target.Path)
	file, err := p.Open(ctx, entry)
	if err != nil || file.Index == nil {
		return nil, scan.None, false
	}
	if p.flavor == parser.Obsidian {
		anchor, ok = flavorRule(parser.GitHub).find(file.Index, l.Fragment, l.Kind)
		return file, anchor, ok && file.Index.Anchors[anchor].Kind == scan.HeadingAnchor
	}
	anchor, ok = flavorRule(parser.Obsidian).find(file.Index, l.Fragment, l.Kind)
	return file, anchor, ok && (file.Index.Anchors[anchor].Name == l.Fragment || !file.Index.Confuses(scan.ByLooseText, l.Fragment))
}
