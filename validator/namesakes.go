package validator

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// movedTo returns the file that a link should name, or the zero entry if that is
// not certain or is the one that it names.
func (r *repairer) movedTo(ctx context.Context, c citation) (entry tree.Entry, err error) {
	if c.link.Path == "" {
		return entry, nil
	}
	landing, missing := r.engine.Locate(ctx, c.from, c.lookup())
	known := false
	if r.history == nil {
		entry, known = r.meantBeforeMove(ctx, c)
	} else if missing != nil || landing.Fallback {
		if entry, known, err = r.history.Renamed(ctx, c.from, c.link); err != nil {
			return entry, err
		}
	}
	if !known {
		entry, _ = r.meant(ctx, c.from, c.lookup())
	}
	if missing == nil && !landing.Fallback && landing.Real == entry.Real {
		return tree.Entry{}, nil
	}
	return entry, nil
}

// meant returns the one file that a path can mean, though it may be wrong.
func (r *repairer) meant(ctx context.Context, from *resolve.Document, l flavor.Lookup) (entry tree.Entry, ok bool) {
	files := r.engine.Tree()
	landing, err := r.engine.Locate(ctx, from, l)
	if landing.Fallback || errors.Is(err, fs.ErrNotExist) || errors.Is(err, tree.ErrOutside) && r.history != nil {
		switch spellings := r.engine.OtherCases(from.Profile, l); {
		case len(spellings) > 0:
			landing.Entry, err = files.Stat(spellings[0])
			landing.Ambiguous = len(spellings) > 1
		case err != nil && !l.NeedsItsFolder():
			landing = flavor.Landing{}
			landing.Entry, err = files.Only(ctx, baseNames(from.Profile, l)...)
			fallthrough
		default:
			landing.Ambiguous = err != nil || landing.Rivals > 0 || r.doubts(from, l, landing.Entry)
		}
	}
	if err != nil || landing.Ambiguous {
		return tree.Entry{}, false
	}
	return landing.Entry, true
}

// elsewhere matches an address, a home folder, and the usual folders of builds.
var elsewhere = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:~|(?:[a-z0-9-]+\.)+[a-z]{2,})/|(?:^|/)(?:node_modules|dist|_site|_build|target|vendor)/`)
})

// doubts reports whether anything speaks against a file of the same name being the
// one that a broken link means.
func (r *repairer) doubts(from *resolve.Document, l flavor.Lookup, namesake tree.Entry) bool {
	files, missing := r.engine.Tree(), l.FromFolder()
	if from.Profile.Paths.ByName(l.Kind) && !tree.IsRelative(l.Path) {
		missing = tree.Join(".", l.Path)
	}
	top := files.Top(path.Dir(from.Path))
	switch {
	case namesake.Real == from.Path, r.engine.IsIgnored(namesake.Path, false), files.Top(path.Dir(namesake.Real)) != top:
	case !strings.HasPrefix(path.Base(namesake.Path), path.Base(l.Path)) && !from.Profile.Paths.ByName(l.Kind) && !strings.EqualFold(path.Dir(missing), path.Dir(namesake.Path)):
	case elsewhere().MatchString(l.Path) && !elsewhere().MatchString(namesake.Path), strings.ContainsAny(l.Path, "{}<>$*"):
	case !tree.Escapes(missing) && (r.engine.IsIgnored(missing, false) && !r.engine.IsIgnored(from.Path, false) || files.Top(path.Dir(missing)) != top):
	case r.history != nil:
		return !namesNoOtherFolder(l.Path, namesake.Path)
	default:
		// It was there all along, and the missing file was one of those in the other folder.
		return r.cited[namesake.Path] && hasOtherFiles(files, path.Dir(missing), from.Path)
	}
	return true
}

// namesNoOtherFolder reports whether the folders in a link's path are among a file's, in order.
func namesNoOtherFolder(link, file string) bool {
	folders := strings.Split(source.Fold(path.Dir(file)), "/")
	for step := range strings.SplitSeq(source.Fold(path.Dir(link)), "/") {
		i := slices.Index(folders, step)
		if i < 0 && strings.Trim(step, ".") != "" {
			return false
		}
		folders = folders[i+1:]
	}
	return true
}

func hasOtherFiles(files *tree.Tree, dir, linking string) bool {
	for name, isFolder := range files.Children(dir) {
		if !isFolder && name[0] != '.' && path.Join(dir, name) != linking {
			return true
		}
	}
	return false
}

// baseNames returns the file names that a link may mean, wherever they are.
func baseNames(profile *flavor.Profile, l flavor.Lookup) []string {
	if !profile.Paths.ByName(l.Kind) {
		return []string{path.Base(l.Path)}
	}
	return []string{path.Base(l.Name()), path.Base(l.Name()) + ".md"}
}

// findFormerDirs works out, with no history, where files used to be.
func (r *repairer) findFormerDirs(ctx context.Context, broken, valid []citation) {
	for _, c := range broken {
		r.noteMove(ctx, c)
	}
	r.dropDisprovedMoves(ctx, valid)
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
