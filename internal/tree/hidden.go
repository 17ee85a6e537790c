package tree

import (
	"context"
	"path"
	"slices"
	"strings"
)

// toolFolders are the folders that programs write, and people do not.
var toolFolders = []string{
	"node_modules", ".obsidian", ".trash", ".compilations",
	".git", ".hg", ".svn", ".jj", ".bzr", ".venv", ".tox", ".yarn", ".terraform",
}

// IsToolFolder reports whether a folder of that name is written by programs, and not by people.
func IsToolFolder(name string) bool { return slices.Contains(toolFolders, name) }

// isOwnDotFolder reports whether a folder is one of the root's own dot folders: one
// that stands in the root, and that people write in, such as .github or .kiro.
func isOwnDotFolder(dir string) bool {
	return dir != "." && strings.HasPrefix(dir, ".") && !strings.Contains(dir, "/") &&
		!IsToolFolder(dir) && whySecretName(strings.ToLower(dir)) == ""
}

// passesOver reports whether a sweep neither takes nor enters something that it comes upon.
func (s *sweep) passesOver(entry Entry) bool {
	switch {
	case entry.Type.IsDir() && isOwnDotFolder(entry.Path):
		return !s.Hidden
	case s.onlyHidden && !strings.Contains(entry.Path, "/"):
		return true
	}
	return entry.Type.IsDir() && isHidden(path.Base(entry.Path))
}

// CountHidden returns how many more files a sweep would take with Selection.Hidden.
// swept is what it took. It looks only in the root's own dot folders.
func (t *Tree) CountHidden(ctx context.Context, selection Selection, swept []Swept) int {
	if selection.Hidden {
		return 0
	}
	selection.Hidden = true
	s, err := t.newSweep(selection)
	if err != nil {
		return 0
	}
	s.onlyHidden = true
	for _, name := range s.Paths {
		// Only the root, or a glob whose first step is a pattern, leads to those folders unnamed.
		if first, _, _ := strings.Cut(path.Clean(name), "/"); first == "." || !t.Has(".", first) {
			_ = s.addPath(ctx, path.Clean(name)) // A glob may match nothing there.
		}
	}
	left := map[string]bool{}
	for _, file := range s.found {
		if file.Err == nil {
			left[file.Real] = true
		}
	}
	for _, file := range swept {
		delete(left, file.Real)
	}
	return len(left)
}
