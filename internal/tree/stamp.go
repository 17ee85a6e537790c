package tree

import (
	"io/fs"
	"reflect"
	"time"
)

// stamp is what the file system said of a file just before it was read.
type stamp struct {
	size     int64
	modified time.Time
	system   any // of fs.FileInfo
	// settled is set if any later write must change the file's time. Some file
	// systems keep none, and some count in steps of two seconds.
	settled bool
}

func newStamp(info fs.FileInfo) *stamp {
	const coarsestStep = 2 * time.Second
	return &stamp{info.Size(), info.ModTime(), info.Sys(), !info.ModTime().IsZero() && time.Since(info.ModTime()) > coarsestStep}
}

// isCurrent reports whether the file still has this text. It reads the file
// only if its stamp cannot tell.
func (f *File) isCurrent(fsys fs.FS) bool {
	now, err := fs.Stat(fsys, f.Path)
	if err != nil || !IsFile(now.Mode()) {
		return false
	}
	was := f.stamp.Load()
	// Sys has the inode, which tells apart files that were swapped.
	if was.settled && was.size == now.Size() && was.modified.Equal(now.ModTime()) && reflect.DeepEqual(was.system, now.Sys()) {
		return true
	}
	again, err := readFile(fsys, f.Path)
	if err != nil || again.Text != f.Text || again.Encoding != f.Encoding {
		return false
	}
	f.stamp.Store(again.stamp.Load())
	return true
}
