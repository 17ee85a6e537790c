package tree

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// GitFS is a file system that knows what Git reads beyond the files in it. On any
// other, only the ignore files within the root count.
type GitFS interface {
	fs.FS
	// Repository describes the repository that a folder from the root lies in.
	// It returns false if there is none.
	Repository(dir string) (Repository, bool)
}

// Repository is a repository as seen from one of its folders.
type Repository struct {
	// Prefix is the folder's path from the top of the work tree, or ".".
	Prefix string
	// Outer has the ignore files that are not in the folder or below it, weakest first.
	Outer []IgnoreFile
	// Err is set if one of those could not be read.
	Err        error
	IgnoreCase bool
	// Gitmodules is the text of that file, if it lies above the folder.
	Gitmodules string
	// Tracked lists, from the folder, the files that are in the index. It fails if Git will not tell.
	Tracked func() ([]string, error)
	// Sparse lists, from the folder, the tracked files that a sparse checkout leaves out.
	Sparse func() []string
}

// IgnoreFile has patterns for a folder, which is from the top of the work tree.
type IgnoreFile struct {
	Dir, Patterns string
}

// repository is a Repository at a folder from the root.
type repository struct {
	Repository
	dir     string
	tracked func() ([]string, error) // Tracked as key spells them, sorted
	leftOut func() *LeftOut
}

func (t *Tree) repositoryAt(dir string) *repository {
	r, _ := t.repositories.Get(dir, func() (*repository, error) {
		r := &repository{dir: dir}
		found := false
		if git, ok := t.fsys.(GitFS); ok {
			r.Repository, found = git.Repository(dir)
		}
		if !found {
			return nil, nil
		}
		r.tracked = sync.OnceValues(func() ([]string, error) {
			names, err := r.Tracked()
			keys := make([]string, len(names))
			for i, name := range names {
				keys[i] = r.key(join(dir, name))
			}
			slices.Sort(keys)
			return keys, err
		})
		r.leftOut = sync.OnceValue(func() *LeftOut { return newLeftOut(dir, r.Sparse()) })
		return r, nil
	})
	return r
}

// key returns a path from the root as the repository's patterns see it.
func (r *repository) key(name string) string {
	if name = Relative(r.dir, name); r.Prefix != "." {
		name = path.Join(r.Prefix, name)
	}
	return r.fold(name)
}

// tracks reports whether a key is that of a tracked file, or of a folder that holds one.
func (r *repository) tracks(key string) bool {
	keys, _ := r.tracked()
	_, isFile := slices.BinarySearch(keys, key)
	below, _ := slices.BinarySearch(keys, key+"/")
	return isFile || below < len(keys) && Holds(key, keys[below])
}

// fold lowers ASCII letters if Git would, and no others.
func (r *repository) fold(text string) string {
	if !r.IgnoreCase {
		return text
	}
	return strings.Map(func(c rune) rune {
		if c > unicode.MaxASCII {
			return c
		}
		return unicode.ToLower(c)
	}, text)
}

// Top returns the innermost nested repository at or above a folder, or else ".". The
// folder need not exist.
func (t *Tree) Top(dir string) string {
	existing := t.deepestFolder(dir)
	top := t.topOfFolder(existing)
	if existing == dir {
		return top
	}
	for _, submodule := range t.submodulesOf(top) {
		if Holds(submodule, dir) && !Holds(submodule, existing) && !Escapes(dir) {
			return submodule // Not even its empty folder is there.
		}
	}
	return top
}

// topOfFolder is Top for a folder that exists.
func (t *Tree) topOfFolder(dir string) string {
	if dir == "." {
		return "."
	}
	top, _ := t.tops.Get(dir, func() (string, error) {
		outer := t.topOfFolder(Dir(dir))
		if t.hasGit(dir) || slices.Contains(t.submodulesOf(outer), dir) {
			return dir, nil
		}
		return outer, nil
	})
	return top
}

func (t *Tree) hasGit(dir string) bool { return t.Has(dir, ".git") }

// FromWorkTree returns the path of a folder from the top of its repository. The
// root is taken for that top unless it is known to lie deeper.
func (t *Tree) FromWorkTree(dir string) string {
	top := t.Top(dir)
	if r := t.repositoryAt("."); top == "." && r != nil {
		return path.Join(r.Prefix, dir)
	}
	return Relative(top, dir)
}

// AbsentSubmodule returns the submodule that a path lies in, if it is not checked out.
func (t *Tree) AbsentSubmodule(name string) (dir string, ok bool) {
	dir = t.Top(name)
	if dir == "." {
		return "", false
	}
	return dir, len(t.namesIn(dir)) == 0
}

// SubmoduleIn returns a submodule, of the repository around a path, that lies at or below it.
func (t *Tree) SubmoduleIn(name string) (dir string, ok bool) {
	for _, dir := range t.submodulesOf(t.Top(path.Dir(name))) {
		if Holds(name, dir) && t.IsFolder(dir) {
			return dir, true
		}
	}
	return "", false
}

// submodulesOf returns the folders, from the root, that a repository's
// .gitmodules lists.
func (t *Tree) submodulesOf(top string) []string {
	dirs, _ := t.submodules.Get(top, func() (dirs []string, _ error) {
		text, prefix := "", "."
		if file, err := t.ReadUnguarded(join(top, ".gitmodules")); err == nil {
			text = file.Text
		} else if top == "." && !t.hasGit(top) && t.repositoryAt(top) != nil {
			text = t.repositoryAt(top).Gitmodules
			prefix = t.repositoryAt(top).Prefix
		}
		for line := range strings.Lines(text) {
			if key, value, _ := strings.Cut(line, "="); strings.EqualFold(strings.TrimSpace(key), "path") {
				dir := path.Clean(strings.Trim(value, " \t\r\n\""))
				dirs = append(dirs, path.Join(top, Relative(prefix, dir)))
			}
		}
		return dirs, nil
	})
	return dirs
}

// InRepository reports whether the root lies in a Git repository.
func (t *Tree) InRepository() bool { return t.hasGit(".") || t.repositoryAt(".") != nil }

// vaultMarkers show a folder of notes, whose program follows wikilinks.
var vaultMarkers = []string{".obsidian", ".foam", "dendron.yml", "logseq"}

// InVault reports whether a folder is a vault, or lies in one within the root.
func (t *Tree) InVault(dir string) bool {
	for ; ; dir = Dir(dir) {
		if content := t.folderAt(dir).content; content != nil && slices.ContainsFunc(vaultMarkers, content.has) {
			return true
		}
		if dir == Dir(dir) {
			return false
		}
	}
}
