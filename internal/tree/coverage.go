package tree

import (
	"path"
	"slices"
)

// Coverage returns a test of whether a selection names a file, or has a folder or a glob
// that holds it and does not ignore it. Unlike a sweep, the test lists no folder, and
// passes over no dot folder. It leaves Git's ignores to the secret guard.
func (t *Tree) Coverage(selection Selection) (covers func(name string) bool, err error) {
	s, err := t.newSweep(selection)
	if err != nil {
		return nil, err
	}
	return func(name string) bool {
		return slices.ContainsFunc(s.Paths, func(selected string) bool {
			selected = path.Clean(selected)
			holdsIt := Holds(selected, name) || MatchesAny([]string{selected}, name)
			obeysGlobs := selected != name && !MatchesAny(s.ignore, selected)
			return holdsIt && (!obeysGlobs || !MatchesAny(s.ignore, name))
		})
	}, nil
}
