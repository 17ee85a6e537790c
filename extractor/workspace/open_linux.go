//go:build !android

package workspace

import (
	"io/fs"
	"os"
	"path"
	"slices"

	"golang.org/x/sys/unix"
)

// files returns the root's files. On Linux it uses openat2, which opens a path and keeps
// it inside a folder in one system call. os.Root is slower: it opens every folder on
// the way to a file, and stats every entry that it lists.
func (w *Workspace) files() rootFS {
	return beneathFS{w.root.FS().(rootFS), w.folder, w.dir}
}

// beneathFS opens files with openat2. If that fails for any reason it asks os.Root
// instead, so that the errors are the same on every system.
type beneathFS struct {
	rootFS
	folder *os.File // the root, open
	dir    string   // its absolute path
}

// open returns nil if openat2 fails.
func (b beneathFS) open(name string, flags uint64) (file *os.File) {
	conn, err := b.folder.SyscallConn()
	if err != nil || !fs.ValidPath(name) {
		return nil
	}
	_ = conn.Control(func(dir uintptr) {
		how := unix.OpenHow{
			Flags:   unix.O_RDONLY | unix.O_CLOEXEC | flags,
			Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_MAGICLINKS,
		}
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
	slices.SortFunc(entries, byName)
	for i, entry := range entries {
		entries[i] = entryBeneath{entry, b.rootFS, name}
	}
	return entries, err
}

// entryBeneath is a folder's entry whose Info stays inside the root. The one from package
// os would look up an absolute path, and follow any symlink on the way.
type entryBeneath struct {
	fs.DirEntry
	root rootFS
	dir  string
}

func (e entryBeneath) Info() (fs.FileInfo, error) { return e.root.Lstat(path.Join(e.dir, e.Name())) }
