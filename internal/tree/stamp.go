package tree

import (
	"fmt"
	"io/fs"
	"reflect"
	"time"
)

// stamp is what the file system said of a file just before it was read.
type stamp struct {
	size     int64
	modified time.Time
	system   any // fs.FileInfo.Sys
	// settled is set if any later write must change the file's time. Some file
	// systems keep no time, and some count it in steps of two seconds.
	settled bool
}

func newStamp(info fs.FileInfo) *stamp {
	const coarsestStep = 2 * time.Second
	modified := info.ModTime()
	return &stamp{
		size:     info.Size(),
		modified: modified,
		system:   info.Sys(),
		settled:  !modified.IsZero() && time.Since(modified) > coarsestStep,
	}
}

// provesUnchanged reports whether a file with that info is the one that was stamped.
func (s *stamp) provesUnchanged(now fs.FileInfo) bool {
	if s == nil || !s.settled || s.size != now.Size() || !s.modified.Equal(now.ModTime()) {
		return false
	}
	return equalsButForAccess(s.system, now.Sys()) // It has the inode, which tells swapped files apart.
}

// equalsButForAccess compares two results of fs.FileInfo.Sys. It leaves out the time of the
// last access, which our own read has changed.
func equalsButForAccess(before, now any) bool {
	if reflect.DeepEqual(before, now) {
		return true
	}
	a, b := reflect.Indirect(reflect.ValueOf(before)), reflect.Indirect(reflect.ValueOf(now))
	if a.Kind() != reflect.Struct || b.Kind() != reflect.Struct || a.Type() != b.Type() {
		return false
	}
	for _, name := range []string{"Atim", "Atimespec", "LastAccessTime"} { // Linux, macOS, Windows
		if accessed := b.FieldByName(name); accessed.IsValid() {
			expected := reflect.New(a.Type()).Elem()
			expected.Set(a)
			expected.FieldByName(name).Set(accessed)
			return reflect.DeepEqual(expected.Interface(), b.Interface())
		}
	}
	return false
}

// isCurrent reports whether reading the file again would give the same result.
// It reads the file only if the stamp cannot tell.
func (c *content) isCurrent(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	if err != nil || !IsFile(info.Mode()) {
		return false
	}
	if c.stamp.Load().provesUnchanged(info) {
		return true
	}
	again := load(fsys, name)
	if !c.equals(again) {
		return false
	}
	c.stamp.Store(again.stamp.Load())
	return true
}

func (c *content) equals(other *content) bool {
	if c.err != nil || other.err != nil {
		return fmt.Sprint(c.err) == fmt.Sprint(other.err)
	}
	return c.file.Text == other.file.Text && c.file.Encoding == other.file.Encoding
}
