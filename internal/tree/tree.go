// Package tree is one state of the files under a root: look-ups, reading, ignore
// files and sweeps.
//
// Whether a path exists is answered from folder listings, each made once. That
// is cheaper than a stat, gives exact letter case on every file system, and
// shows symlinks, which are followed here so that none can lead out of the root.
package tree

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

const maxSymlinks = 40

var (
	// ErrOutside refuses a path or symlink that leaves the root.
	ErrOutside = errors.New("leads outside the root")

	errSymlinkLoop = errors.New("too many levels of symbolic links")
)

// Tree lists each folder and reads each file once, when it is first needed, and
// never sees a later change to it. Goroutines may share it.
type Tree struct {
	fsys   fs.FS
	frugal bool // see NewFrugal

	// A file's content comes from the first of these three that has its real path.
	// A successor shares files whole, and so costs the same however large the tree is.
	buffers map[string]*content      // unsaved text
	edited  map[string]*contentStore // saved files that changed after files was made
	files   *contentStore

	// shape includes the buffers that have no file yet, and savedShape does not.
	shape, savedShape *shape

	ignores    memo.Map[string, *ignoreRules] // by folder
	tops       memo.Map[string, string]       // by folder; see Top
	submodules memo.Map[string, []string]     // by the top of their repository
	// repositories is shared with successors that differ only in their buffers.
	repositories *memo.Map[string, *repository]
}

// contentStore has the files that were read, by real path.
type contentStore = memo.Map[string, *content]

// shape is what is known of which paths exist. Trees that differ only in the
// text of files share one.
type shape struct {
	listings *memo.Map[string, *listing] // by folder
	symlinks *memo.Map[string, string]   // where each points
	folders  memo.Map[string, folder]    // by the path that was asked about
	entries  memo.Map[string, Entry]     // those that a folder's listing alone does not give
	names    memo.Cell[*Names]
	// unsaved has, by folder, the names and types that the buffers add to it.
	unsaved map[string]map[string]fs.FileMode
}

// New returns the tree at the root of fsys. It reads nothing yet.
func New(fsys fs.FS) *Tree {
	s := &shape{listings: new(memo.Map[string, *listing]), symlinks: new(memo.Map[string, string])}
	return &Tree{
		fsys:         fsys,
		files:        new(contentStore),
		shape:        s,
		savedShape:   s,
		repositories: new(memo.Map[string, *repository]),
	}
}

// NewFrugal is like New, but the tree does not keep the files that are borrowed
// from it. It may therefore read a file twice, and see a change in between, so it
// must serve only one call.
func NewFrugal(fsys fs.FS) *Tree {
	t := New(fsys)
	t.frugal = true
	return t
}

// HasSamePaths reports whether one tree is a successor of the other in which only
// the text of files has changed.
func (t *Tree) HasSamePaths(other *Tree) bool { return t.shape == other.shape }

// Entry is a file or folder that exists.
type Entry struct {
	Path string      // from the root, as it was asked for
	Real string      // the same with symlinks followed
	Type fs.FileMode // of Real
}

// Cause strips the operation and path from a file system error, for a caller
// that names the file in its own words.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// Escapes reports whether a clean path starts above the root.
func Escapes(name string) bool {
	return name == ".." || strings.HasPrefix(name, "../") || strings.HasPrefix(name, "/")
}

// Stat finds a clean path from the root, in its exact letter case. The error
// is fs.ErrNotExist, ErrOutside, or why a folder or symlink could not be read.
func (t *Tree) Stat(name string) (Entry, error) {
	if Escapes(name) {
		return Entry{}, ErrOutside
	}
	dir, base := Split(name)
	if !isName(base) {
		return memo.GetByText(&t.shape.entries, name, t.follow)
	}
	if above := t.folderAt(dir); above.isReal && above.content.err == nil {
		child, ok := above.content.find(base)
		if !ok {
			return Entry{}, fs.ErrNotExist
		}
		if child.kind&fs.ModeSymlink == 0 {
			return Entry{Path: child.path, Real: child.path, Type: child.kind}, nil
		}
	}
	return memo.GetByText(&t.shape.entries, name, t.follow)
}

// isName reports whether a step of a path could stand in a listing.
func isName(step string) bool { return step != "" && step != "." && step != ".." }

// follow walks a path step by step, through any symlinks.
func (t *Tree) follow(name string) (Entry, error) {
	at := Entry{Path: name, Real: ".", Type: fs.ModeDir}
	outside := ErrOutside // becomes the error that names the last symlink
	rest := name
	// A folder that was reached without a symlink need not be followed again.
	if slash := strings.LastIndexByte(name, '/'); slash > 0 {
		if above, _ := t.shape.folders.Peek(name[:slash]); above.isReal {
			at.Real = name[:slash]
			rest = name[slash+1:]
		}
	}
	for symlinks := 0; rest != ""; {
		var step string
		step, rest, _ = strings.Cut(rest, "/")
		switch {
		case !at.Type.IsDir():
			return Entry{}, fs.ErrNotExist
		case step == "." || step == "":
			continue
		case step == ".." && at.Real == ".":
			return Entry{}, outside
		case step == "..":
			at.Real = Dir(at.Real)
			continue
		}
		content := t.list(at.Real)
		if content.err != nil {
			return Entry{}, content.err
		}
		child, ok := content.find(step)
		if !ok {
			return Entry{}, fs.ErrNotExist
		}
		if child.kind&fs.ModeSymlink == 0 {
			at.Real, at.Type = child.path, child.kind
			continue
		}
		symlinks++
		if symlinks > maxSymlinks {
			return Entry{}, errSymlinkLoop
		}
		symlink := child.path
		target, err := t.readSymlink(symlink)
		if err != nil {
			return Entry{}, Cause(err)
		}
		outside = &SymlinkError{Path: symlink}
		if path.IsAbs(target) || filepath.VolumeName(target) != "" {
			return Entry{}, &SymlinkError{Path: symlink, Absolute: true}
		}
		rest = target + "/" + rest
	}
	return at, nil
}

func (t *Tree) readSymlink(name string) (string, error) {
	return t.savedShape.symlinks.Get(name, func() (string, error) {
		target, err := fs.ReadLink(t.fsys, name)
		return filepath.ToSlash(target), err
	})
}

// SymlinkError is ErrOutside, with the symlink that leads there.
type SymlinkError struct {
	Path     string
	Absolute bool // so it is not followed, wherever it leads
}

func (e *SymlinkError) Error() string {
	if e.Absolute {
		return "the symlink " + e.Path + " is absolute, and so counts as outside the root"
	}
	return "the symlink " + e.Path + " " + ErrOutside.Error()
}

func (e *SymlinkError) Unwrap() error { return ErrOutside }

// join is path.Join for a clean folder and one name.
func join(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}

// Spellings returns the existing paths that equal a clean path but for letter
// case and Unicode form.
func (t *Tree) Spellings(name string) []string {
	const maxSpellings = 16 // Symlink loops could multiply them without end.
	found := []string{"."}
	for step := range strings.SplitSeq(source.Fold(name), "/") {
		var next []string
		for _, dir := range found {
			for _, spelling := range t.namesIn(dir)[step] {
				next = append(next, join(dir, spelling))
			}
		}
		found = next[:min(len(next), maxSpellings)]
		if len(found) == 0 {
			break
		}
	}
	return found
}

// namesIn maps the folded names in a folder to their spellings.
func (t *Tree) namesIn(dir string) map[string][]string {
	content := t.folderAt(dir).content
	if content == nil {
		return nil
	}
	return content.folded()
}

// Readme returns the path of the file that GitHub shows for a folder.
func (t *Tree) Readme(dir string) (name string, ok bool) {
	folders := []string{dir}
	if dir == t.Top(dir) {
		folders = []string{join(dir, ".github"), dir, join(dir, "docs")}
	}
	for _, folder := range folders {
		names := t.namesIn(folder)
		for _, extension := range append(source.MarkdownExtensions[:], "", ".txt", ".rst", ".adoc") {
			if spellings := names["readme"+extension]; len(spellings) > 0 {
				return join(folder, spellings[0]), true
			}
		}
	}
	return "", false
}
