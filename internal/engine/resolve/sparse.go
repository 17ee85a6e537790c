package resolve

import (
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

const errLeftOut = flavor.Unknowable("It may lead to a file that this sparse checkout leaves out")

// mayBeLeftOut reports whether a look-up that found no file, or found one only by a
// fallback, might succeed in a full checkout.
func (c *check) mayBeLeftOut(lookup flavor.Lookup, landing flavor.Landing, err error) bool {
	if !landing.Fallback && !errors.Is(err, fs.ErrNotExist) {
		return false
	}
	leftOut := c.snapshot.files.LeftOut(lookup.Dir)
	if leftOut == nil {
		return false
	}
	for _, name := range flavor.NoteFiles(lookup.FromFolder()) {
		if leftOut.Holds(name) || c.startsElsewhere(lookup) && leftOut.HasNamesake(name) {
			return true
		}
	}
	// A page's own text may give it any URL.
	mayBeURL := c.from.Site != nil && !source.IsMarkdown(lookup.Path) && !source.IsMedia(lookup.Path)
	return mayBeURL && c.lacksPages(leftOut)
}

// startsElsewhere reports whether a path may start at another folder than its file's.
func (c *check) startsElsewhere(lookup flavor.Lookup) bool {
	if tree.IsRelative(lookup.Path) {
		return false
	}
	return c.from.Site != nil || lookup.Kind.HasOwnPaths() || c.from.Profile.Paths.ByName(lookup.Kind)
}

// lacksPages reports whether some pages of the link's site are left out.
func (c *check) lacksPages(leftOut *tree.LeftOut) bool {
	lacks, _ := c.snapshot.sparseSites.Get(c.from.Site, func() (bool, error) {
		return slices.ContainsFunc(leftOut.Markdown, c.from.Site.Holds), nil
	})
	return lacks
}

// leftOutBeside returns, as skipped, the Markdown files that a sparse checkout leaves out
// of the root's repository, or of that of a swept file.
func (s *Snapshot) leftOutBeside(swept []tree.Swept) (skipped []tree.Swept) {
	const reason = tree.Skipped("this sparse checkout leaves it out, so its links cannot be seen")
	tops := []string{"."}
	for _, file := range swept {
		tops = append(tops, s.files.Top(path.Dir(file.Real)))
	}
	for _, top := range union(tops, nil) {
		leftOut := s.files.LeftOut(top)
		if leftOut == nil {
			continue
		}
		for _, name := range leftOut.Markdown {
			if !s.IsIgnored(name, false) {
				skipped = append(skipped, tree.Swept{Entry: tree.Entry{Path: name, Real: name}, Err: reason})
			}
		}
	}
	return skipped
}
