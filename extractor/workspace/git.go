package workspace

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// rootFS has the methods of what os.Root.FS returns.
type rootFS interface {
	fs.ReadDirFS
	fs.ReadFileFS
	fs.ReadLinkFS
	fs.StatFS
}

// gitFS is the root's files. It also tells the library which of them Git ignores.
type gitFS struct {
	diskFS
	dir string // the root's absolute path
}

func (w *Workspace) files() gitFS { return gitFS{w.diskFS(), w.dir} }

// Repository returns the ignore rules that reach a folder from outside it, if it is in a
// repository. It reads the ignore files itself, and runs Git only for its settings and its
// index. Without Git, the default settings hold and no file counts as tracked.
func (g gitFS) Repository(dir string) (tree.Repository, bool) {
	dir = filepath.Join(g.dir, filepath.FromSlash(dir))
	top, ok := nearestWith(dir, ".git")
	if !ok {
		return tree.Repository{}, false
	}
	config := readSettings(top)
	r := tree.Repository{
		Prefix:     relative(top, dir),
		IgnoreCase: config.ignoreCase,
		Tracked:    func() ([]string, error) { return tracked(dir) },
		Sparse:     func() []string { return config.leftOut(dir) },
	}
	read := func(name string) string {
		text, err := readGitFile(name)
		if err != nil {
			r.Err = &fs.PathError{Op: "read", Path: relative(g.dir, name), Err: tree.Cause(err)}
		}
		return text
	}
	for _, name := range []string{config.excludes, filepath.Join(commonDir(top), "info", "exclude")} {
		r.Outer = append(r.Outer, tree.IgnoreFile{Dir: ".", Patterns: read(name)})
	}
	// Each folder from the repository's top down to dir's parent may have a .gitignore.
	above := "."
	for step := range strings.SplitSeq(r.Prefix, "/") {
		if step != "." {
			patterns := read(filepath.Join(top, above, ".gitignore"))
			r.Outer = append(r.Outer, tree.IgnoreFile{Dir: above, Patterns: patterns})
			above = path.Join(above, step)
		}
	}
	if top != dir {
		r.Gitmodules, _ = readGitFile(filepath.Join(top, ".gitmodules"))
	}
	return r, true
}

// tracked lists the files below a folder that are in the index. That is far quicker than
// to have Git pick the ignored ones. It fails only with [ErrGitRefuses].
func tracked(dir string) ([]string, error) {
	output, err := gitOutput(git(context.Background(), dir, "ls-files", "-z", "--cached"))
	if errors.Is(err, ErrGitRefuses) {
		return nil, err
	}
	return splitAtNUL(output), nil
}

// settings are those of Git's settings that say which files belong to a work tree.
type settings struct {
	excludes   string // the path of the user's global ignore file
	ignoreCase bool   // whether patterns match in any letter case
	isSparse   bool
}

func readSettings(top string) (s settings) {
	home := os.Getenv("HOME") // Git takes this first on Windows too.
	if home == "" {
		home, _ = os.UserHomeDir()
	}
	s.excludes = filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", "ignore")
	const keys = `^core\.(excludesfile|ignorecase|sparsecheckout)$`
	for _, setting := range gitRecords(top, "config", "-z", "--get-regexp", keys) {
		key, value, hasValue := strings.Cut(setting, "\n")
		// To Git, a key that stands alone is true.
		isTrue := !hasValue || !slices.Contains([]string{"", "false", "no", "off", "0"}, strings.ToLower(value))
		switch below, isInHome := strings.CutPrefix(value, "~/"); {
		case key == "core.ignorecase":
			s.ignoreCase = isTrue
		case key == "core.sparsecheckout":
			s.isSparse = isTrue
		case isInHome:
			s.excludes = filepath.Join(home, below)
		default:
			s.excludes = startingAt(top, value)
		}
	}
	return s
}

// leftOut lists the tracked files below a folder that a sparse checkout keeps off the disk.
func (s settings) leftOut(dir string) (names []string) {
	if !s.isSparse {
		return nil
	}
	for _, record := range gitRecords(dir, "ls-files", "-z", "-t") {
		if name, isSkipped := strings.CutPrefix(record, "S "); isSkipped {
			if _, err := os.Lstat(filepath.Join(dir, name)); err != nil {
				names = append(names, name)
			}
		}
	}
	return names
}

// commonDir returns the Git folder that all work trees of a repository share. In a linked
// work tree, .git is a file that points towards it.
func commonDir(top string) string {
	dir := filepath.Join(top, ".git")
	if pointer, _ := readGitFile(dir); pointer != "" {
		dir = startingAt(top, strings.TrimSpace(strings.TrimPrefix(pointer, "gitdir:")))
	}
	pointer, _ := readGitFile(filepath.Join(dir, "commondir"))
	return startingAt(dir, strings.TrimSpace(pointer))
}

// readGitFile reads one of Git's small text files. It returns "" if there is no such regular file.
func readGitFile(name string) (string, error) {
	info, err := os.Stat(name)
	switch {
	case isAbsent(err):
		return "", nil
	case err != nil:
		return "", err
	case !tree.IsFile(info.Mode()):
		return "", nil
	case info.Size() > source.MaxSize:
		return "", source.ErrTooLarge
	}
	raw, err := os.ReadFile(name)
	if err != nil {
		return "", err
	}
	text, _, err := source.Decode(string(raw))
	return text, err
}
