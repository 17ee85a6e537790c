package validator

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/load"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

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

// meant returns the one file that a path can mean, though it may be wrong.
func (p *repairer) meant(ctx context.Context, l lookup) (entry tree.Entry, ok bool) {
	landing, err := p.locate(ctx, l)
	if !landing.Fallback && !errors.Is(err, fs.ErrNotExist) {
		return landing.Entry, err == nil && !landing.Ambiguous
	}
	if spellings := p.otherCases(l); len(spellings) > 0 {
		entry, err = p.Stat(spellings[0])
		return entry, err == nil && len(spellings) == 1
	}
	if err != nil && !l.hasNoFallback() {
		landing, err = p.findOnly(ctx, l.baseNames()...)
	}
	if err != nil || landing.Rivals > 0 {
		return tree.Entry{}, false
	}
	// A file that Git ignores is likely to be a built or vendored namesake.
	ignored, _ := p.Ignored(landing.Path, false)
	return landing.Entry, !ignored
}

// noteMove takes a broken link with a certain target as a sign that the target
// used to be where the link looks for it.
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

// dropDisprovedMoves forgets a former folder if the file has a link that works
// where it is now and would not have worked there.
func (p *repairer) dropDisprovedMoves(ctx context.Context, links []Link) {
	for i := range links {
		if l := &links[i]; l.Status == StatusValid && l.Path != "" && len(p.formerDirs[l.SourceFile]) > 0 {
			p.formerDirs[l.SourceFile] = slices.DeleteFunc(p.formerDirs[l.SourceFile], func(dir string) bool {
				there := p.lookupOf(dir, l.Link)
				_, err := p.locate(ctx, there)
				_, moved := p.meant(ctx, there) // The target may have moved with it.
				return err != nil && !moved
			})
		}
	}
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
