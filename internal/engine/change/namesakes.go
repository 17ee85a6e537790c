package change

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/engine/routes"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// intendedFile returns the file that a link should name. It returns the zero entry if
// that is not certain, or if the link names it already.
func (r *repairer) intendedFile(
	ctx context.Context, from *resolve.Document, link *resolve.Link,
) (entry tree.Entry, err error) {
	if link.Path == "" {
		return entry, nil
	}
	landing, missing := r.snapshot.Locate(ctx, from, from.Lookup(link))
	isExact := missing == nil && !landing.Fallback
	if r.mayBeOnUnknownSite(ctx, from, link.Kind) {
		return r.inOtherCase(from.Lookup(link)), nil
	}
	known := false
	if r.history == nil {
		entry, known = r.targetBeforeMove(ctx, from, link)
	} else if !isExact {
		if entry, known, err = r.history.renamedTarget(ctx, from, link); err != nil {
			return entry, err
		}
	}
	if !known {
		entry, _ = r.onlyMeaning(ctx, from, from.Lookup(link))
	}
	if isExact && landing.Real == entry.Real {
		return tree.Entry{}, nil
	}
	return entry, nil
}

// inOtherCase returns the one file whose path differs from a link's in letter case
// alone, or the zero entry. An address is not taken for a file's name.
func (r *repairer) inOtherCase(l flavor.Lookup) tree.Entry {
	files := r.snapshot.Tree()
	spellings := files.Spellings(l.FromFolder())
	if len(spellings) != 1 || spellings[0] == l.FromFolder() || routes.LooksLikeRoute(l.Path) {
		return tree.Entry{}
	}
	entry, _ := files.Stat(spellings[0])
	return entry
}

// onlyMeaning returns the one file that a path can mean: the file at that path, or in
// another letter case, or else the only file of that name.
func (r *repairer) onlyMeaning(ctx context.Context, from *resolve.Document, l flavor.Lookup) (tree.Entry, bool) {
	files := r.snapshot.Tree()
	landing, err := r.snapshot.Locate(ctx, from, l)
	isMissing := errors.Is(err, fs.ErrNotExist) || errors.Is(err, tree.ErrOutside) && r.history != nil
	if !isMissing && !landing.Fallback {
		return certain(landing.Entry, err == nil && !landing.Ambiguous)
	}
	if spellings := r.snapshot.OtherCases(from.Profile, l); len(spellings) > 0 {
		entry, err := files.Stat(spellings[0])
		return certain(entry, err == nil && len(spellings) == 1)
	}
	if err != nil && !l.NeedsItsFolder() {
		landing = flavor.Landing{}
		landing.Entry, err = files.Only(ctx, baseNames(from.Profile, l)...)
	}
	return certain(landing.Entry, err == nil && landing.Rivals == 0 && r.trustsNamesake(from, l, landing.Entry))
}

func certain(entry tree.Entry, ok bool) (tree.Entry, bool) {
	if !ok {
		return tree.Entry{}, false
	}
	return entry, true
}

// baseNames returns the file names that a link may mean, wherever they are.
func baseNames(profile *flavor.Profile, l flavor.Lookup) []string {
	if !profile.Paths.ByName(l.Kind) {
		return []string{path.Base(l.Path)}
	}
	return []string{path.Base(l.Name()), path.Base(l.Name()) + ".md"}
}

// expectedPath returns the path from the root at which a link looks first.
func expectedPath(from *resolve.Document, l flavor.Lookup) string {
	if from.Profile.Paths.ByName(l.Kind) && !tree.IsRelative(l.Path) {
		return tree.Join(".", l.Path)
	}
	return l.FromFolder()
}

// trustsNamesake reports whether a file of the same name is the one that a broken
// link means. Anything that speaks against that decides.
func (r *repairer) trustsNamesake(from *resolve.Document, l flavor.Lookup, namesake tree.Entry) bool {
	missing := expectedPath(from, l)
	switch {
	case !r.mayBeTarget(from, namesake),
		isOtherName(from, l, missing, namesake.Path),
		isNoPathOfTheTree(l.Path, namesake.Path),
		isVendored(from.Path) && !tree.Holds(path.Dir(from.Path), namesake.Path),
		r.mayBeURLOf(from, l, namesake.Path),
		isFallbackOfTranslation(from.At, missing, namesake.Path),
		r.isAbsentByDesign(from, missing):
		return false
	case r.history != nil: // History knows of no move, so the link must only have left out folders.
		return hasFoldersOf(namesake.Path, l.Path)
	}
	// A namesake that is cited where it is has not moved. The missing file was then
	// one of those in the folder that the link names, if that still has any.
	return !r.citedByPath[namesake.Path] || !hasOtherFiles(r.snapshot.Tree(), path.Dir(missing), from.Path)
}

// mayBeTarget is false for the linking file itself, an ignored file, and a file of
// another repository.
func (r *repairer) mayBeTarget(from *resolve.Document, file tree.Entry) bool {
	return file.Real != from.Path && !r.snapshot.IsIgnored(file.Path, false) && r.isInRepositoryOf(from, file.Real)
}

func (r *repairer) isInRepositoryOf(from *resolve.Document, name string) bool {
	return r.snapshot.Tree().Top(path.Dir(name)) == from.Top
}

// isOtherName reports whether a namesake differs from a link's path in both its
// folder and the letter case of its name.
func isOtherName(from *resolve.Document, l flavor.Lookup, missing, namesake string) bool {
	hasSameCase := strings.HasPrefix(path.Base(namesake), path.Base(l.Path)) || from.Profile.Paths.ByName(l.Kind)
	return !hasSameCase && !strings.EqualFold(path.Dir(missing), path.Dir(namesake))
}

// foreignPath matches a host name, a home folder, and the usual folders of builds.
var foreignPath = memo.Regexp(`^(?:~|(?:[a-z0-9-]+\.)+[a-z]{2,})/` +
	`|(?:^|/)(?:node_modules|dist|_site|_build|target|vendor)/`)

// isNoPathOfTheTree reports whether a link's path is a placeholder, or leads somewhere
// foreign while the namesake does not.
func isNoPathOfTheTree(link, namesake string) bool {
	isPlaceholder := strings.ContainsAny(link, "{}<>$*")
	return isPlaceholder || foreignPath().MatchString(link) && !foreignPath().MatchString(namesake)
}

// isVendored reports whether a file is part of a copy of another project. Such a copy often
// lacks files, and a namesake outside it is none of them.
func isVendored(name string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(folder string) bool {
		return folder == "vendor" || folder == "third_party"
	})
}

// isAbsentByDesign reports whether a missing file may be generated, or may belong to
// another repository.
func (r *repairer) isAbsentByDesign(from *resolve.Document, missing string) bool {
	if tree.Escapes(missing) {
		return false
	}
	isGenerated := r.snapshot.IsIgnored(missing, false) && !r.snapshot.IsIgnored(from.Path, false)
	return isGenerated || !r.isInRepositoryOf(from, missing)
}

// hasFoldersOf reports whether a file's path has each folder of a link's path, in order.
func hasFoldersOf(file, link string) bool {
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
