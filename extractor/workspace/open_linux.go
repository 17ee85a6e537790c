//go:build !android

package workspace

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// files returns the root's files. os.Root opens every folder on the way to a file,
// and stats all that it lists. Linux can keep a path below a folder in one call.
func (w *Workspace) files() rootFS {
	return beneathFS{w.root.FS().(rootFS), w.folder, w.dir}
}

// beneathFS leaves to the root whatever that call does not open, for any reason,
// so the two give the same errors.
type beneathFS struct {
	rootFS
	folder *os.File
	dir    string
}

func (b beneathFS) open(name string, flags uint64) (file *os.File) {
	conn, err := b.folder.SyscallConn()
	if err != nil || !fs.ValidPath(name) {
		return nil
	}
	_ = conn.Control(func(dir uintptr) {
		how := unix.OpenHow{Flags: unix.O_RDONLY | unix.O_CLOEXEC | flags, Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_MAGICLINKS}
		if fd, err := unix.Openat2(int(dir), name, &how); err == nil {
			file = os.NewFile(uintptr(fd), b.dir+"/"+name)
		}
	})
	return file
}

func (b beneathFS) Open(name string) (fs.File, error) {
	if file := b.open(name, 0); file != nil {
		return file, nil
	}
	return b.rootFS.Open(name)
}

func (b beneathFS) ReadDir(name string) ([]fs.DirEntry, error) {
	folder := b.open(name, unix.O_DIRECTORY)
	if folder == nil {
		return b.rootFS.ReadDir(name)
	}
	defer func() { _ = folder.Close() }()
	entries, err := folder.ReadDir(-1)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	for i, entry := range entries {
		entries[i] = entryBeneath{entry, b.rootFS, name}
	}
	return entries, err
}

// entryBeneath asks the root about an entry, where os would follow its whole path.
type entryBeneath struct {
	fs.DirEntry
	root rootFS
	dir  string
}

func (e entryBeneath) Info() (fs.FileInfo, error) { return e.root.Lstat(path.Join(e.dir, e.Name())) }
