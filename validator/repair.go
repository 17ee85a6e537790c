package validator

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/load"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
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

func (p *repairer) noteMove(ctx context.Context, l lookup) {
	const mostFormerDirs = 64
	entry, ok := p.meant(ctx, l)
	former := path.Dir(l.fromFolder())
	if l.byName && !tree.IsRelative(l.path) {
		former = path.Dir(joinPath(".", l.path))
	}
	known := p.formerDirs[entry.Real]
	if ok && former != path.Dir(entry.Path) && len(known) < mostFormerDirs && !slices.Contains(known, former) {
		p.formerDirs[entry.Real] = append(known, former)
	}
}

// meant returns the one file that a path can mean, though it may be wrong.
func (p *repairer) meant(ctx context.Context, l lookup) (entry tree.Entry, ok bool) {
	landing, err := p.locate(ctx, l)
	if !errors.Is(err, fs.ErrNotExist) {
		return landing.Entry, err == nil && !landing.Ambiguous && (!landing.Fallback || landing.Rivals == 0)
	}
	if spellings := p.Spellings(l.fromFolder()); len(spellings) > 0 && !l.byName {
		entry, err = p.Stat(spellings[0])
		return entry, err == nil && len(spellings) == 1
	}
	names, err := p.Names(ctx)
	if err != nil || isFolderPage(l.path) {
		return tree.Entry{}, false
	}
	found := names.EndingWith(path.Base(l.path))
	if l.byName {
		found = append(found, names.EndingWith(path.Base(l.name())+".md")...)
	}
	if len(found) != 1 {
		return tree.Entry{}, false
	}
	entry, err = p.Stat(found[0])
	return entry, err == nil
}

// meantBeforeMove returns the one file that a link reached, anchor and all,
// from where its own file used to be.
func (p *repairer) meantBeforeMove(ctx context.Context, from *load.File, link parser.Link) (entry tree.Entry, ok bool) {
	for _, dir := range p.formerDirs[from.Path] {
		candidate, found := p.meant(ctx, p.lookupOf(dir, link))
		if !found {
			continue
		}
		probe := link
		probe.Path = "/" + candidate.Path
		if checked, err := p.Check(ctx, from.Path, from, probe); err != nil || checked.Status != StatusValid {
			continue
		}
		if ok && candidate.Real != entry.Real {
			return tree.Entry{}, false
		}
		entry, ok = candidate, true
	}
	return entry, ok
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
			return err == nil && landing.Real == entry.Real && !landing.Fallback
		})
		if err != nil {
			return Edit{}, err
		}
	}
	if anchor, ok := p.inOtherFlavor(ctx, &now); ok {
		changed := parts
		changed.Fragment = spellFragment(l.Kind, flavorRule(p.flavor).spell(anchor, l.Kind))
		err := attempt(changed, func(checked Link) bool {
			return checked.Status != StatusError && checked.Target.Span == parser.Span(anchor.Target)
		})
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

// movedTo returns the file that a link should name, if it names another.
func (p *repairer) movedTo(ctx context.Context, from *load.File, l *Link) (entry tree.Entry, ok bool) {
	if l.Path == "" {
		return tree.Entry{}, false
	}
	here := p.lookupOf(path.Dir(from.Path), l.Link)
	if entry, ok = p.meantBeforeMove(ctx, from, l.Link); !ok {
		entry, ok = p.meant(ctx, here)
	}
	landing, err := p.locate(ctx, here)
	return entry, ok && (err != nil || landing.Fallback || landing.Real != entry.Real)
}

// inOtherFlavor returns the anchor that a link would find in the other flavour.
func (p *repairer) inOtherFlavor(ctx context.Context, l *Link) (anchor *scan.Anchor, ok bool) {
	if l.Code != CodeAnchorNotFound || p.flavor == parser.Mixed || strings.HasPrefix(l.Fragment, "^") {
		return nil, false
	}
	entry, _ := p.Stat(l.Target.Path)
	file, err := p.Open(ctx, entry)
	if err != nil || file.Index == nil {
		return nil, false
	}
	other := parser.GitHub
	if p.flavor == parser.GitHub {
		other = parser.Obsidian
	}
	i, ok := flavorRule(other).find(file.Index, l.Fragment, l.Kind)
	if !ok {
		return nil, false
	}
	return &file.Index.Anchors[i], true
}
