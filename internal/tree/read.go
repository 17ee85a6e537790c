package tree

import (
	"errors"
	"io"
	"path"
	"slices"
	"strings"
	"unsafe"

	"github.com/mdpluck/mdpluck/internal/source"
)

var (
	errFolder    = errors.New("is a folder")
	errIrregular = errors.New("not a regular file")
)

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

// Read returns the bytes of a regular file that is within the size limit.
func (t *Tree) Read(entry Entry) (string, error) {
	if err := entry.CheckRegular(); err != nil {
		return "", err
	}
	file, err := t.fsys.Open(entry.Real)
	if err != nil {
		return "", Cause(err)
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return "", Cause(err)
	}
	if info.Size() > source.MaxSize {
		return "", source.ErrTooLarge
	}
	data := make([]byte, 0, max(0, info.Size())+1)
	for {
		n, err := file.Read(data[len(data):cap(data)])
		switch data = data[:len(data)+n]; {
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

// IsMarkdown reports whether a file's name makes it Markdown.
func IsMarkdown(name string) bool {
	extension := path.Ext(name)
	return strings.EqualFold(extension, ".md") || strings.EqualFold(extension, ".markdown") || strings.EqualFold(extension, ".mdx")
}

// IsMarkdown reports whether the entry is called like a Markdown file.
func (e Entry) IsMarkdown() bool { return IsMarkdown(e.Path) }

// IsMedia reports whether a file's name makes it an image, a recording or some
// other thing that is not read as text, even if its bytes could be.
func IsMedia(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".apng", ".avif", ".bmp", ".gif", ".heic", ".ico", ".jpeg", ".jpg", ".png", ".svg", ".tif", ".tiff", ".webp",
		".3gp", ".flac", ".m4a", ".mkv", ".mov", ".mp3", ".mp4", ".ogg", ".ogv", ".wav", ".webm",
		".pdf", ".docx", ".pptx", ".xlsx", ".gz", ".zip":
		return true
	}
	return false
}
