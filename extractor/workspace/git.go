package workspace

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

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
	rootFS
	dir string // the root's absolute path
}

// Repository returns the ignore rules that reach a folder from outside it, if it is in a
// repository. It reads the ignore files itself, and runs Git only for its settings and its
// index. Without Git, the default settings hold and no file counts as tracked.
func (g gitFS) Repository(dir string) (tree.Repository, bool) {
	dir = filepath.Join(g.dir, filepath.FromSlash(dir))
	top, ok := nearestWith(dir, ".git")
	if !ok {
		return tree.Repository{}, false
	}
	r := tree.Repository{Prefix: relative(top, dir), Tracked: func() []string {
		return gitRecords(dir, "ls-files", "-z", "--cached", "--ignored", "--exclude-standard")
	}}
	read := func(name string) string {
		text, err := readGitFile(name)
		if err != nil {
			r.Err = &fs.PathError{Op: "read", Path: relative(g.dir, name), Err: tree.Cause(err)}
		}
		return text
	}
	var excludes string
	excludes, r.IgnoreCase = ignoreSettings(top)
	for _, name := range []string{excludes, filepath.Join(commonDir(top), "info", "exclude")} {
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

// ignoreSettings returns the path of the user's global ignore file, and whether patterns
// match in any letter case.
func ignoreSettings(top string) (excludes string, ignoreCase bool) {
	home := os.Getenv("HOME") // Git takes this first on Windows too.
	if home == "" {
		home, _ = os.UserHomeDir()
	}
	excludes = filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", "ignore")
	for _, setting := range gitRecords(top, "config", "-z", "--get-regexp", `^core\.(excludesfile|ignorecase)$`) {
		key, value, hasValue := strings.Cut(setting, "\n")
		if key == "core.ignorecase" {
			// To Git, a key that stands alone is true.
			isFalse := hasValue && slices.Contains([]string{"", "false", "no", "off", "0"}, strings.ToLower(value))
			ignoreCase = !isFalse
		} else if below, ok := strings.CutPrefix(value, "~/"); ok {
			excludes = filepath.Join(home, below)
		} else {
			excludes = startingAt(top, value)
		}
	}
	return excludes, ignoreCase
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
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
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

// git returns a command that runs Git in a folder.
func git(ctx context.Context, dir string, args ...string) *exec.Cmd {
	// A repository's own config must not make this run a program.
	command := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	command.Dir = dir
	// Inside a Git hook these name the repository that is committing, which may not be ours.
	command.Env = slices.DeleteFunc(command.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}, name)
	})
	command.Env = append(command.Env, "GIT_NO_LAZY_FETCH=1") // A partial clone would call the network.
	return command
}

// gitRecords runs Git, and splits its output at NUL bytes. It returns nothing if Git
// is missing or refuses.
func gitRecords(dir string, args ...string) []string {
	output, _ := git(context.Background(), dir, args...).Output()
	return splitAtNUL(output)
}

func splitAtNUL(output []byte) []string {
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == 0 })
}
