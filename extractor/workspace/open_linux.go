//go:build !android

package workspace

import (
	"io"
	"io/fs"
	"os"
	"path"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/mdpluck/mdpluck/internal/tree"
)

// diskFS is the root's files, and a tree.DirectFS. It uses openat2, which opens a path and keeps
// it inside a folder in one system call. os.Root opens every folder on the way to a file, and
// stats every entry that it lists. Even an os.File adds a system call and a finalizer.
type diskFS struct {
	rootFS
	root *os.File
}

var _ tree.DirectFS = gitFS{}

func (w *Workspace) diskFS() diskFS { return diskFS{w.root.FS().(rootFS), w.folder} }

// open returns a file descriptor. It reports false if openat2 fails for any reason.
func (d diskFS) open(name string, flags uint64) (fd int, ok bool) {
	conn, err := d.root.SyscallConn()
	if err != nil || !fs.ValidPath(name) {
		return 0, false
	}
	fd = -1
	_ = conn.Control(func(dir uintptr) { // It fails if the workspace is closed.
		how := unix.OpenHow{
			Flags:   unix.O_RDONLY | unix.O_CLOEXEC | flags,
			Resolve: unix.RESOLVE_BENEATH | unix.RESOLVE_NO_MAGICLINKS,
		}
		fd, _ = unix.Openat2(int(dir), name, &how)
	})
	return fd, fd >= 0
}

func (d diskFS) OpenDirectly(name string) (fs.File, bool) {
	fd, ok := d.open(name, 0)
	if !ok {
		return nil, false
	}
	return &directFile{fd: fd, name: path.Base(name)}, true
}

// directFile is an open regular file. It is also its own fs.FileInfo, once Stat has been called.
type directFile struct {
	fd     int
	name   string
	status syscall.Stat_t
}

func (f *directFile) Read(buffer []byte) (int, error) {
	for {
		switch n, err := unix.Read(f.fd, buffer); {
		case err == unix.EINTR: //nolint:errorlint // A system call's error is never wrapped.
		case err != nil:
			return 0, err
		case n == 0 && len(buffer) > 0:
			return 0, io.EOF
		default:
			return n, nil
		}
	}
}

func (f *directFile) Stat() (fs.FileInfo, error) { return f, syscall.Fstat(f.fd, &f.status) }
func (f *directFile) Close() error               { return unix.Close(f.fd) }

func (f *directFile) Name() string       { return f.name }
func (f *directFile) Size() int64        { return f.status.Size }
func (f *directFile) Mode() fs.FileMode  { return fs.FileMode(f.status.Mode).Perm() }
func (f *directFile) ModTime() time.Time { return time.Unix(f.status.Mtim.Unix()) }
func (f *directFile) IsDir() bool        { return false }
func (f *directFile) Sys() any           { return &f.status }
