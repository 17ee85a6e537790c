// Package workspace opens a folder on disk as the CLI does: it finds the root,
// reads .mdpluck.yaml, asks Git, and gives a validator and an extractor that follow
// them. It also writes files, each whole or not at all.
//
// It is the only package of the library that touches the operating system.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// Options change how a workspace is opened. The zero value is what [Open] uses.
type Options struct {
	// Root is the folder outside which nothing is read. If it is empty, the root
	// is found from the paths.
	Root string
	// Dir, if not empty, stands for the working folder. It is for a server, which may have
	// been started anywhere.
	Dir string
	// Flavor, CitePaths, Hidden and OwnURLs, if not nil, win over the config's.
	Flavor    *parser.Flavor
	CitePaths *bool
	Hidden    *bool
	OwnURLs   *bool
	// Validator has further options for the validator, such as a cache or an anchor
	// rule. WithIgnore adds to the config's globs, and WithSeverity wins over its severity
	// for the codes that it names. It must not repeat the others that the workspace sets
	// itself: WithRootDir, WithRepositories, and the option behind each key of the config.
	Validator []validator.Option
}

// Workspace is a root folder with its config. Goroutines may share it.
//
// Its methods take two kinds of path. A path "from the root" uses "/", as in the rest
// of the library. "A user's path" is one from a command line: absolute, or relative to
// the folder that was the working one when the workspace was opened.
type Workspace struct {
	root     *os.Root
	folder   *os.File // the root as an open file, for system calls that start there
	dir, cwd string   // the root and the working folder: absolute, with symlinks followed
	paths    []string // see Paths
	blobs    blobReaders
	// repositories has the answers of repositoriesAt.
	repositories memo.Map[string, []validator.Repository]
	// volumeOf returns what files are written through. Tests replace it to inject failures.
	volumeOf func(*os.Root) volume

	validator *validator.Validator
	strategy  strategy.Strategy
	extractor extractor.Extractor
}

// Open opens the workspace that holds a user's files, folders or globs. No paths
// stand for the working folder. The root is the first of these that exists:
//
//   - the nearest folder at or above the paths with .mdpluck.yaml, .obsidian or .git
//   - the working folder, if it holds the paths
//   - the deepest folder that holds them all
func Open(paths ...string) (*Workspace, error) { return Options{}.Open(paths...) }

// Open is like the function [Open]. It fails if a path lies outside the root, and
// with [ErrSeparateRoots] if the paths have no root in common.
func (o Options) Open(paths ...string) (*Workspace, error) {
	cwd, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	w := &Workspace{cwd: realPath(startingAt(cwd, o.Dir)), volumeOf: newRootVolume}
	w.blobs.byDir = map[string]*blobReader{}
	if err := w.setRoot(o.Root, paths); err != nil {
		return nil, err
	}
	if w.root, err = os.OpenRoot(w.dir); err != nil {
		return nil, fmt.Errorf("cannot open the root: %w", err)
	}
	if w.folder, err = w.root.Open("."); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the root: %w", err), w.root.Close())
	}
	if err := w.configure(o); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// configure reads the config, and makes the validator and the extractor that follow it.
func (w *Workspace) configure(o Options) error {
	c, err := loadConfig(w.root)
	if err != nil {
		return fmt.Errorf("%s: %w", w.Display(configName), err)
	}
	if o.Flavor != nil {
		c.flavor = *o.Flavor
	}
	if o.CitePaths != nil {
		c.citePaths = *o.CitePaths
	}
	if o.Hidden != nil {
		c.hidden = *o.Hidden
	}
	if o.OwnURLs != nil {
		c.ownURLs = *o.OwnURLs
	}
	w.strategy = strategy.Chain(c.strategies...)
	options := append(c.options(), validator.WithRootDir(w.dir), validator.WithRepositories(w.repositoriesAt))
	w.validator, err = validator.New(w.FS(), append(options, o.Validator...)...)
	if err != nil {
		return err
	}
	w.extractor, err = extractor.New(w.FS(), extractor.WithValidator(w.validator), extractor.WithStrategies(w.strategy))
	return err
}

// Close releases the root. Nothing that came from the workspace can read files
// afterwards.
func (w *Workspace) Close() error {
	return errors.Join(w.blobs.close(), w.folder.Close(), w.root.Close())
}

// Root returns the root's absolute path, with symlinks followed.
func (w *Workspace) Root() string { return w.dir }

// FS returns the files under the root. With it, every package of this module ignores
// exactly the files that Git does. Unlike a plain fs.FS, it knows the ignore files
// above the root, the user's global one, and which files are tracked despite a pattern.
func (w *Workspace) FS() fs.FS { return w.files() }

// Paths returns the paths that were given to Open, as paths from the root. If none
// were given it returns the working folder, or nothing if that lies outside the root.
func (w *Workspace) Paths() []string { return slices.Clone(w.paths) }

// Validator returns a validator with the config's settings. To compile or locate
// with them too, take its Snapshot.
func (w *Workspace) Validator() *validator.Validator { return w.validator }

// Extractor returns an extractor with the config's settings and strategies.
func (w *Workspace) Extractor() extractor.Extractor { return w.extractor }

// Strategy returns the config's chain of strategies. Use it to make another extractor,
// such as one on a snapshot, or one that asks a strategy of your own first.
func (w *Workspace) Strategy() strategy.Strategy { return w.strategy }

// FromRoot turns a user's path into one from the root. It starts with ".." if it
// lies outside.
func (w *Workspace) FromRoot(name string) string { return relative(w.dir, w.absolute(name)) }

// Display turns a path from the root into one from the working folder, with "/",
// which an editor that was started there can open.
func (w *Workspace) Display(name string) string { return relative(w.cwd, w.onDisk(name)) }

// onDisk turns a path from the root into an absolute one.
func (w *Workspace) onDisk(name string) string { return filepath.Join(w.dir, filepath.FromSlash(name)) }
