package tree

import (
	"cmp"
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

// File is a text file. It is immutable, and a tree's successors share it for as
// long as it is unchanged.
type File struct {
	Path     string // from the root, with symlinks followed
	Text     string
	Encoding source.Encoding
	Facts    memo.Facts
}

// Whole returns the span of all the text.
func (f *File) Whole() source.Span { return source.Span{End: len(f.Text)} }

type linesFact struct{}

// Lines returns where the file's lines start.
func (f *File) Lines() source.Lines {
	lines, _ := memo.Fact(&f.Facts, linesFact{}, func() (source.Lines, error) { return source.NewLines(f.Text), nil })
	return lines
}

// content is the result of reading a file: its text, or why it has none.
type content struct {
	file  *File
	err   error
	stamp atomic.Pointer[stamp] // nil for a buffer, or if the file could not be opened
}

// Read returns a regular file that is text and within the size limit. It fails
// with a *SecretError if the access does not allow the file.
func (t *Tree) Read(entry Entry, access Access) (*File, error) {
	if err := t.GuardName(entry, access); err != nil {
		return nil, err
	}
	c := t.contentOf(entry)
	if c.err == nil && access == Guarded && c.file.holdsPrivateKey() {
		return nil, errPrivateKey
	}
	return c.file, c.err
}

// ReadUnguarded returns the file at a clean path, even if it may be a secret. It
// is for configs, and for comparing files, where the text reaches no output.
func (t *Tree) ReadUnguarded(name string) (*File, error) {
	entry, err := t.Stat(name)
	if err != nil {
		return nil, err
	}
	return t.Read(entry, Unguarded)
}

// BorrowUnguarded is like ReadUnguarded, for a caller that needs the file only
// briefly. A tree from NewFrugal does not keep the file, unless it has it already.
func (t *Tree) BorrowUnguarded(name string) (file *File, kept bool, err error) {
	entry, err := t.Stat(name)
	if err != nil {
		return nil, false, err
	}
	if t.dropsAfterUse(entry) {
		c := load(t.fsys, entry.Real)
		return c.file, false, c.err
	}
	file, err = t.Read(entry, Unguarded)
	return file, true, err
}

// dropsAfterUse reports whether a borrowed file would not be kept.
func (t *Tree) dropsAfterUse(entry Entry) bool {
	return t.frugal && entry.Type.IsRegular() && !t.hasContent(entry.Real)
}

func (t *Tree) hasContent(name string) bool {
	_, wasRead := t.files.Peek(name)
	return wasRead || t.buffers[name] != nil || t.edited[name] != nil
}

func (t *Tree) contentOf(entry Entry) *content {
	if buffer := t.buffers[entry.Real]; buffer != nil {
		return buffer
	}
	if err := entry.CheckRegular(); err != nil {
		return &content{err: err}
	}
	store := cmp.Or(t.edited[entry.Real], t.files)
	c, _ := store.Get(entry.Real, func() (*content, error) { return load(t.fsys, entry.Real), nil })
	return c
}

func load(fsys fs.FS, name string) *content {
	if planned, ok := fsys.(*plannedFS); ok {
		file, err := planned.read(name)
		return &content{file: file, err: err}
	}
	opened, err := open(fsys, name)
	if err != nil {
		return &content{err: Cause(err)}
	}
	defer func() { _ = opened.Close() }()
	info, err := opened.Stat()
	if err != nil {
		return &content{err: Cause(err)}
	}
	before := newStamp(info)
	raw, err := readAll(opened, info.Size())
	if err != nil {
		return &content{err: err}
	}
	c := decode(name, raw)
	c.stamp.Store(before)
	return c
}

func readAll(file io.Reader, size int64) (string, error) {
	if size > source.MaxSize {
		return "", source.ErrTooLarge
	}
	data := make([]byte, 0, max(0, size)+1)
	for {
		n, err := file.Read(data[len(data):cap(data)])
		data = data[:len(data)+n]
		cameWhole := err == nil && n == len(data) && n > 0 && int64(n) == size // It left the spare byte.
		switch {
		case len(data) > source.MaxSize:
			return "", source.ErrTooLarge
		case errors.Is(err, io.EOF), cameWhole:
			// Nothing else holds data, so it need not be copied.
			return unsafe.String(unsafe.SliceData(data), len(data)), nil
		case err != nil:
			return "", Cause(err)
		}
		data = slices.Grow(data, 1)
	}
}

func decode(name, raw string) *content {
	text, encoding, err := source.Decode(raw)
	if err != nil {
		return &content{err: err}
	}
	return &content{file: &File{Path: name, Text: text, Encoding: encoding}}
}
