package workspace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mdpluck/mdpluck/validator"
)

// ErrSeparateRoots refuses paths from different repositories or vaults, whose
// links and configs would be mixed up. Open a workspace for each, or set
// Options.Root to a folder that holds them all.
var ErrSeparateRoots = errors.New("a root of its own, and other paths lie outside it")

// setRoot sets w.dir to the given root, or finds one if that is empty. It then sets
// w.paths to the user's paths, from that root.
func (w *Workspace) setRoot(given string, paths []string) (err error) {
	absolute := make([]string, len(paths))
	for i, name := range paths {
		absolute[i] = w.absolute(name)
	}
	if given != "" {
		w.dir = realPath(w.absolute(given))
	} else if w.dir, err = w.findRoot(absolute); err != nil {
		return err
	}
	if len(paths) == 0 && contains(w.dir, w.cwd) {
		w.paths = []string{relative(w.dir, w.cwd)}
	}
	for i, name := range absolute {
		if !contains(w.dir, name) {
			return fmt.Errorf("%s: %w, %s", paths[i], validator.ErrOutsideRoot, filepath.ToSlash(w.dir))
		}
		w.paths = append(w.paths, relative(w.dir, name))
	}
	return nil
}

// absolute makes a user's path absolute, and follows the symlinks among its folders. A
// symlink to a file stays, so that the resolver can check that it leads into the root.
func (w *Workspace) absolute(name string) string {
	name = startingAt(w.cwd, name)
	if isFolder(name) {
		return realPath(name)
	}
	return filepath.Join(realPath(filepath.Dir(name)), filepath.Base(name))
}

// realPath follows the symlinks in as much of a path as exists.
func realPath(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil || isTop(dir) {
		return filepath.Clean(resolved)
	}
	return filepath.Join(realPath(filepath.Dir(dir)), filepath.Base(dir))
}

// findRoot returns the root for some absolute paths, by the rules that [Open] states.
func (w *Workspace) findRoot(paths []string) (string, error) {
	common := w.cwd
	if len(paths) > 0 {
		common = commonFolder(paths)
	}
	if dir, ok := markedRoot(common); ok {
		return dir, nil
	}
	for _, name := range paths {
		if dir, ok := markedRoot(name); ok {
			return "", fmt.Errorf("%s is %w", relative(w.cwd, dir), ErrSeparateRoots)
		}
	}
	if contains(w.cwd, common) {
		return w.cwd, nil
	}
	return common, nil
}

// commonFolder returns the deepest existing folder that holds all the paths, or is one of them.
func commonFolder(paths []string) string {
	common := paths[0]
	for _, name := range paths {
		for !isTop(common) && (!isFolder(common) || !contains(common, name)) {
			common = filepath.Dir(common)
		}
	}
	return common
}

// markedRoot returns the nearest folder at or above a path that is marked as a root.
func markedRoot(start string) (dir string, ok bool) {
	return nearestWith(start, configName, ".obsidian", ".git")
}

// nearestWith returns the nearest folder at or above a path that has any of the names.
func nearestWith(start string, names ...string) (string, bool) {
	for dir := start; ; dir = filepath.Dir(dir) {
		for _, name := range names {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				return dir, true
			}
		}
		if isTop(dir) {
			return "", false
		}
	}
}

// isTop reports whether a path has no parent, like "/".
func isTop(name string) bool { return filepath.Dir(name) == name }

// startingAt returns the clean absolute form of a path that may be relative to dir.
func startingAt(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// contains reports whether name is dir, or lies below it.
func contains(dir, name string) bool {
	rel, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(rel)
}

// relative returns name as a path from dir, with "/". On another drive it stays absolute.
func relative(dir, name string) string {
	if rel, err := filepath.Rel(dir, name); err == nil {
		name = rel
	}
	return filepath.ToSlash(name)
}
