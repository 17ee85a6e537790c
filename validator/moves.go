package validator

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/flavor"
	"github.com/mdpluck/mdpluck/internal/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// movedTo returns the file that a link should name, if it names another.
func (r *repairer) movedTo(ctx context.Context, c citation) (entry tree.Entry, ok bool) {
	if c.link.Path == "" {
		return tree.Entry{}, false
	}
	if entry, ok = r.meantBeforeMove(ctx, c); !ok {
		entry, ok = r.meant(ctx, c.from, c.lookup())
	}
	landing, err := r.engine.Locate(ctx, c.from, c.lookup())
	return entry, ok && (err != nil || landing.Fallback || landing.Real != entry.Real)
}

// meant returns the one file that a path can mean, though it may be wrong.
func (r *repairer) meant(ctx context.Context, from *resolve.Document, l flavor.Lookup) (entry tree.Entry, ok bool) {
	files := r.engine.Tree()
	landing, err := r.engine.Locate(ctx, from, l)
	if !landing.Fallback && !errors.Is(err, fs.ErrNotExist) {
		return landing.Entry, err == nil && !landing.Ambiguous
	}
	if spellings := r.engine.OtherCases(from.Profile, l); len(spellings) > 0 {
		entry, err = files.Stat(spellings[0])
		return entry, err == nil && len(spellings) == 1
	}
	if err != nil && !l.NeedsItsFolder() {
		landing = flavor.Landing{}
		landing.Entry, err = files.Only(ctx, baseNames(from.Profile, l)...)
	}
	if err != nil || landing.Rivals > 0 {
		return tree.Entry{}, false
	}
	// A file that Git ignores is likely to be a built or vendored namesake.
	ignored, _ := files.Ignored(landing.Path, false)
	return landing.Entry, !ignored
}

// baseNames returns the file names that a link may mean, wherever they are.
func baseNames(profile *flavor.Profile, l flavor.Lookup) []string {
	if !profile.Paths.ByName(l.Kind) {
		return []string{path.Base(l.Path)}
	}
	return []string{path.Base(l.Name()), path.Base(l.Name()) + ".md"}
}

// noteMove takes a broken link with a certain target as a sign that the target
// used to be where the link looks for it.
func (r *repairer) noteMove(ctx context.Context, c citation) {
	const mostFormerDirs = 64
	if c.link.Path == "" || c.from.Site != nil { // On a site a path need not start at a folder.
		return
	}
	l := c.lookup()
	entry, ok := r.meant(ctx, c.from, l)
	former := path.Dir(l.FromFolder())
	if c.from.Profile.Paths.ByName(l.Kind) && !tree.IsRelative(l.Path) {
		former = path.Dir(tree.Join(".", l.Path))
	}
	known := r.formerDirs[entry.Real]
	if ok && former != path.Dir(entry.Path) && len(known) < mostFormerDirs && !slices.Contains(known, former) {
		r.formerDirs[entry.Real] = append(known, former)
	}
}

// dropDisprovedMoves forgets a former folder if the file has a link that works
// where it is now and would not have worked there.
func (r *repairer) dropDisprovedMoves(ctx context.Context, valid []citation) {
	for _, c := range valid {
		if c.link.Path == "" || len(r.formerDirs[c.from.Path]) == 0 {
			continue
		}
		there := c.lookup()
		r.formerDirs[c.from.Path] = slices.DeleteFunc(r.formerDirs[c.from.Path], func(dir string) bool {
			there.Dir = dir
			_, err := r.engine.Locate(ctx, c.from, there)
			_, moved := r.meant(ctx, c.from, there) // The target may have moved with it.
			return err != nil && !moved
		})
	}
}

// meantBeforeMove returns the one file that a link reached, anchor and all,
// from where its own file used to be.
func (r *repairer) meantBeforeMove(ctx context.Context, c citation) (entry tree.Entry, ok bool) {
	if c.from.Site != nil {
		return tree.Entry{}, false
	}
	there := c.lookup()
	for _, there.Dir = range r.formerDirs[c.from.Path] {
		candidate, found := r.meant(ctx, c.from, there)
		if !found {
			continue
		}
		probe := *c.link
		probe.Path, probe.Flaw = "./"+tree.Relative(path.Dir(c.from.Path), candidate.Path), scan.Sound
		if verdict, err := r.engine.Judge(ctx, c.from, &probe); err != nil || verdict.Status != resolve.Valid {
			continue
		}
		if ok && candidate.Real != entry.Real {
			return tree.Entry{}, false
		}
		entry, ok = candidate, true
	}
	return entry, ok
}
