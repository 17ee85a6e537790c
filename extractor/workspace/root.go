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

// placeRoot sets the root's folder, and the paths from there.
func (w *Workspace) placeRoot(given string, paths []string) (err error) {
	inputs := make([]string, len(paths))
	for i, name := range paths {
		inputs[i] = w.absolute(name)
	}
	if given != "" {
		w.dir = realPath(w.absolute(given))
	} else if w.dir, err = w.findRoot(inputs); err != nil {
		return err
	}
	if len(paths) == 0 && holds(w.dir, w.cwd) {
		w.paths = []string{relative(w.dir, w.cwd)}
	}
	for i, input := range inputs {
		if !holds(w.dir, input) {
			return fmt.Errorf("%s: %w, %s", paths[i], validator.ErrOutsideRoot, filepath.ToSlash(w.dir))
		}
		w.paths = append(w.paths, relative(w.dir, input))
	}
	return nil
}

// absolute follows the symlinks among the folders of a path that the user gave.
// A symlink to a file is left for the library, which keeps it inside the root.
func (w *Workspace) absolute(name string) string {
	name = startingAt(w.cwd, name)
	if isFolder(name) {
		return realPath(name)
	}
	return filepath.Join(realPath(filepath.Dir(name)), filepath.Base(name))
}

// realPath follows the symlinks in as much of a path as exists.
func realPath(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil || filepath.Dir(dir) == dir {
		return filepath.Clean(resolved)
	}
	return filepath.Join(realPath(filepath.Dir(dir)), filepath.Base(dir))
}

func (w *Workspace) findRoot(inputs []string) (string, error) {
	common := w.cwd
	if len(inputs) > 0 {
		common = inputs[0]
	}
	for _, input := range inputs {
		for (!isFolder(common) || !holds(common, input)) && filepath.Dir(common) != common {
			common = filepath.Dir(common)
		}
	}
	if dir, ok := markedRoot(common); ok {
		return dir, nil
	}
	for _, input := range inputs {
		if dir, ok := markedRoot(input); ok {
			return "", fmt.Errorf("%s is %w", relative(w.cwd, dir), ErrSeparateRoots)
		}
	}
	if holds(w.cwd, common) {
		return w.cwd, nil
	}
	return common, nil
}

// markedRoot returns the nearest folder at or above a path that is marked as a root.
func markedRoot(input string) (dir string, ok bool) {
	return nearestWith(input, configName, ".obsidian", ".git")
}

// nearestWith returns the nearest folder at or above a path that has any of the names.
func nearestWith(input string, names ...string) (dir string, ok bool) {
	for dir, last := input, ""; dir != last; dir, last = filepath.Dir(dir), dir {
		for _, name := range names {
			if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
				return dir, true
			}
		}
	}
	return "", false
}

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

func holds(dir, name string) bool {
	way, err := filepath.Rel(dir, name)
	return err == nil && filepath.IsLocal(way)
}

// relative returns the way from dir to name with "/", or name if there is none.
func relative(dir, name string) string {
	if way, err := filepath.Rel(dir, name); err == nil {
		name = way
	}
	return filepath.ToSlash(name)
}
