package tree

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

var (
	errFolder    = errors.New("is a folder")
	errIrregular = errors.New("not a regular file")
)

// IsFile reports whether a mode is that of an ordinary file. Windows marks the
// files that a cloud service syncs as irregular.
func IsFile(mode fs.FileMode) bool { return kindOf(mode).IsRegular() }

// IsMarkdown reports whether the entry is called like a Markdown file.
func (e Entry) IsMarkdown() bool { return source.IsMarkdown(e.Path) }

// CheckRegular returns an error unless the entry is a file that may be opened.
// Opening a named pipe would block.
func (e Entry) CheckRegular() error {
	switch {
	case e.Type.IsDir():
		return errFolder
	case !e.Type.IsRegular():
		return errIrregular
	}
	return nil
}

// File is a text file. It is immutable, and outlives its tree if it is unchanged
// in the next.
type File struct {
	Path     string // from the root, with symlinks followed
	Text     string
	Encoding source.Encoding
	Facts    memo.Facts

	stamp atomic.Pointer[stamp]
}

// Whole returns the span of all the text.
func (f *File) Whole() source.Span { return source.Span{End: len(f.Text)} }

type linesFact struct{}

// Lines returns where the file's lines start.
func (f *File) Lines() source.Lines {
	lines, _ := memo.Fact(&f.Facts, linesFact{}, func() (source.Lines, error) { return source.NewLines(f.Text), nil })
	return lines
}

// Read returns a regular file that is text and within the size limit.
func (t *Tree) Read(entry Entry) (*File, error) {
	if b, ok := t.buffers[entry.Real]; ok {
		return b.file, b.err
	}
	if err := entry.CheckRegular(); err != nil {
		return nil, err
	}
	return t.files.Get(entry.Real, func() (*File, error) { return readFile(t.fsys, entry.Real) })
}

// Borrow is like Read, but keeps no file that the tree does not have already.
func (t *Tree) Borrow(entry Entry) (file *File, kept bool, err error) {
	_, kept = t.files.Peek(entry.Real)
	if _, unsaved := t.buffers[entry.Real]; kept || unsaved || entry.CheckRegular() != nil {
		file, err = t.Read(entry)
		return file, true, err
	}
	file, err = readFile(t.fsys, entry.Real)
	return file, false, err
}

// ReadPath is Stat and then Read.
func (t *Tree) ReadPath(name string) (*File, error) {
	entry, err := t.Stat(name)
	if err != nil {
		return nil, err
	}
	return t.Read(entry)
}

func readFile(fsys fs.FS, name string) (*File, error) {
	if planned, ok := fsys.(*plannedFS); ok {
		return planned.read(name)
	}
	opened, err := fsys.Open(name)
	if err != nil {
		return nil, Cause(err)
	}
	defer func() { _ = opened.Close() }()
	info, err := opened.Stat()
	if err != nil {
		return nil, Cause(err)
	}
	seen := newStamp(info)
	raw, err := readAll(opened, info.Size())
	if err != nil {
		return nil, err
	}
	file, err := decode(name, raw)
	if err == nil {
		file.stamp.Store(seen)
	}
	return file, err
}

func readAll(file io.Reader, size int64) (string, error) {
	if size > source.MaxSize {
		return "", source.ErrTooLarge
	}
	data := make([]byte, 0, max(0, size)+1)
	for {
		n, err := file.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		switch {
		case len(data) > source.MaxSize:
			return "", source.ErrTooLarge
		case errors.Is(err, io.EOF):
			// Nothing else holds data, so it need not be copied.
			return unsafe.String(unsafe.SliceData(data), len(data)), nil
		case err != nil:
			return "", Cause(err)
		}
		data = slices.Grow(data, 1)
	}
}

func decode(name, raw string) (*File, error) {
	text, encoding, err := source.Decode(raw)
	if err != nil {
		return nil, err
	}
	return &File{Path: name, Text: text, Encoding: encoding}, nil
}
