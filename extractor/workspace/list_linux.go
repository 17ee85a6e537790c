//go:build !android

package workspace

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"path"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

type recordBuffer [32 << 10]byte

var recordBuffers = sync.Pool{New: func() any { return new(recordBuffer) }}

func (d diskFS) ListDirectly(dir string, visit func(name []byte, kind fs.FileMode)) bool {
	fd, ok := d.open(dir, unix.O_DIRECTORY)
	if !ok {
		return false
	}
	defer func() { _ = unix.Close(fd) }()
	buffer := recordBuffers.Get().(*recordBuffer)
	defer recordBuffers.Put(buffer)
	for {
		n, err := unix.Getdents(fd, buffer[:])
		if err != nil || n == 0 {
			return err == nil
		}
		if !visitRecords(buffer[:n], visit) {
			return false
		}
	}
}

// visitRecords reads what getdents returns. It reports false at an entry whose type the
// file system does not tell.
func visitRecords(records []byte, visit func(name []byte, kind fs.FileMode)) bool {
	var layout unix.Dirent
	for len(records) > 0 {
		length := binary.NativeEndian.Uint16(records[unsafe.Offsetof(layout.Reclen):])
		name, _, _ := bytes.Cut(records[unsafe.Offsetof(layout.Name):length], []byte{0})
		if string(name) != "." && string(name) != ".." {
			kind, ok := kindOfRecord(records[unsafe.Offsetof(layout.Type)])
			if !ok {
				return false
			}
			visit(name, kind)
		}
		records = records[length:]
	}
	return true
}

func kindOfRecord(recordType byte) (kind fs.FileMode, ok bool) {
	switch recordType {
	case unix.DT_REG:
		return 0, true
	case unix.DT_DIR:
		return fs.ModeDir, true
	case unix.DT_LNK:
		return fs.ModeSymlink, true
	case unix.DT_FIFO:
		return fs.ModeNamedPipe, true
	case unix.DT_SOCK:
		return fs.ModeSocket, true
	case unix.DT_BLK:
		return fs.ModeDevice, true
	case unix.DT_CHR:
		return fs.ModeDevice | fs.ModeCharDevice, true
	}
	return 0, false
}

// ReadDir lists what ListDirectly does. os.Root cannot list a folder that may be read but not entered.
func (d diskFS) ReadDir(dir string) ([]fs.DirEntry, error) {
	var entries []fs.DirEntry
	add := func(name []byte, kind fs.FileMode) {
		entries = append(entries, &diskEntry{root: d.rootFS, dir: dir, name: string(name), kind: kind})
	}
	if !d.ListDirectly(dir, add) {
		return d.rootFS.ReadDir(dir)
	}
	slices.SortFunc(entries, byName)
	return entries, nil
}

// diskEntry is an entry of a folder. Its Info stays inside the root.
type diskEntry struct {
	root      rootFS
	dir, name string
	kind      fs.FileMode
}

func (e *diskEntry) Name() string               { return e.name }
func (e *diskEntry) IsDir() bool                { return e.kind.IsDir() }
func (e *diskEntry) Type() fs.FileMode          { return e.kind }
func (e *diskEntry) Info() (fs.FileInfo, error) { return e.root.Lstat(path.Join(e.dir, e.name)) }
