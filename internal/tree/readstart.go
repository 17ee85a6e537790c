package tree

import (
	"bytes"
	"io"
	"io/fs"
	"sync"

	"github.com/mdpluck/mdpluck/internal/source"
)

// BorrowStartUnguarded is like BorrowUnguarded, but the file's text may be just its first
// lines, if isEnough accepts them.
func (t *Tree) BorrowStartUnguarded(name string, isEnough func(start string) bool) (*File, error) {
	if entry, err := t.Stat(name); err == nil && t.dropsAfterUse(entry) {
		if file := loadStart(t.fsys, entry.Real); file != nil && isEnough(file.Text) {
			return file, nil
		}
	}
	file, _, err := t.BorrowUnguarded(name)
	return file, err
}

// head holds the part of a file in which source.Decode looks for NUL bytes.
type head [8 << 10]byte

var heads = sync.Pool{New: func() any { return new(head) }}

// loadStart returns the whole lines in the first kilobyte of a file. It returns nil if that
// fails, or if load might refuse the file as too large or as binary.
func loadStart(fsys fs.FS, name string) *File {
	opened, err := open(fsys, name)
	if err != nil {
		return nil
	}
	defer func() { _ = opened.Close() }()
	info, err := opened.Stat()
	if err != nil || info.Size() <= 0 || info.Size() > source.MaxSize {
		return nil
	}
	buffer := heads.Get().(*head)
	defer heads.Put(buffer)
	start := buffer[:min(len(buffer), int(info.Size()))]
	if _, err := io.ReadFull(opened, start); err != nil || bytes.IndexByte(start, 0) >= 0 {
		return nil
	}
	start = start[:min(len(start), 1<<10)]
	return decode(name, string(start[:bytes.LastIndexByte(start, '\n')+1])).file
}
