package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/mdpluck/mdpluck/validator"
)

// workspace is the root of a run, with its config.
type workspace struct {
	*os.Root
	dir, cwd string // absolute, with symlinks followed
	config   config
	// inputs are the command's paths, from the root.
	inputs []string
}

// open finds the root for a command's paths. With none, the input is the
// working folder, or the root if that lies elsewhere.
func (a *app) open(paths ...string) (*workspace, error) {
	cwd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	w := &workspace{cwd: realFolder(cwd)}
	places := make([]string, len(paths))
	for i, name := range paths {
		places[i] = w.absolute(name)
	}
	if w.dir = realFolder(w.absolute(a.scope)); a.scope == "" {
		if w.dir, err = w.findRoot(places); err != nil {
			return nil, err
		}
	}
	if len(paths) == 0 && holds(w.dir, w.cwd) {
		paths, places = []string{"."}, []string{w.cwd}
	}
	if w.Root, err = os.OpenRoot(w.dir); err != nil {
		return nil, fmt.Errorf("cannot open the root: %w", err)
	}
	for i, place := range places {
		if !holds(w.dir, place) {
			return nil, fmt.Errorf("%s: outside the root, %s", paths[i], filepath.ToSlash(w.dir))
		}
		w.inputs = append(w.inputs, relative(w.dir, place))
	}
	if w.config, err = loadConfig(w.Root); err != nil {
		return nil, fmt.Errorf("%s: %w", w.display(configName), err)
	}
	if a.flavor.given {
		w.config.flavor = a.flavor.Flavor
	}
	return w, nil
}

func (a *app) openValidator(paths ...string) (*workspace, *validator.Validator, error) {
	w, err := a.open(paths...)
	if err != nil {
		return nil, nil, err
	}
	v, err := validator.New(w.FS(), validator.WithFlavor(w.config.flavor), validator.WithRootDir(w.dir))
	return w, v, err
}

// absolute follows the symlinks among the folders of a path that the user gave.
// A symlink to a file is left for the library, which keeps it inside the root.
func (w *workspace) absolute(name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(w.cwd, name)
	}
	if name = filepath.Clean(name); isFolder(name) {
		return realFolder(name)
	}
	return filepath.Join(realFolder(filepath.Dir(name)), filepath.Base(name))
}

// realFolder follows the symlinks in as much of a path as exists.
func realFolder(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil || filepath.Dir(dir) == dir {
		return filepath.Clean(resolved)
	}
	return filepath.Join(realFolder(filepath.Dir(dir)), filepath.Base(dir))
}

func (w *workspace) findRoot(places []string) (string, error) {
	common := w.cwd
	if len(places) > 0 {
		common = places[0]
	}
	for _, place := range places {
		for (!isFolder(common) || !holds(common, place)) && filepath.Dir(common) != common {
			common = filepath.Dir(common)
		}
	}
	if dir, ok := markedRoot(common); ok {
		return dir, nil
	}
	for _, place := range places {
		if dir, ok := markedRoot(place); ok {
			return "", fmt.Errorf("%s is a root of its own, and other paths lie outside it: run once for each, or give --scope", relative(w.cwd, dir))
		}
	}
	if holds(w.cwd, common) {
		return w.cwd, nil
	}
	return common, nil
}

// markedRoot returns the nearest folder at or above a place that is marked as a root.
func markedRoot(place string) (dir string, ok bool) {
	for dir, last := place, ""; dir != last; dir, last = filepath.Dir(dir), dir {
		for _, marker := range []string{configName, ".obsidian", ".git"} {
			if _, err := os.Lstat(filepath.Join(dir, marker)); err == nil {
				return dir, true
			}
		}
	}
	return "", false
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

// onDisk returns the absolute form of a path from the root.
func (w *workspace) onDisk(name string) string { return filepath.Join(w.dir, filepath.FromSlash(name)) }

// display returns a path from the root as an editor or a CI job started in the
// working folder would open it.
func (w *workspace) display(name string) string { return relative(w.cwd, w.onDisk(name)) }
