package workspace

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/mdpluck/mdpluck/internal/tree"
)

// isStream reports whether an absolute path names something that is written to
// and never replaced: a device, a pipe, or a file that this process has open.
func isStream(name string) bool {
	info, err := os.Stat(name)
	if err != nil || info.IsDir() {
		return false
	}
	return !tree.IsFile(info.Mode()) || isDescriptor(name)
}

// isDescriptor reports whether a path leads to an open file descriptor, as /dev/fd/3 and
// /dev/stdout do. Behind it may be a regular file that the shell opened, which must not be replaced.
func isDescriptor(name string) bool {
	const maxSymlinks = 40
	for range maxSymlinks {
		dir := realPath(filepath.Dir(name))
		if dir == "/dev/fd" || strings.HasPrefix(dir, "/proc/") && filepath.Base(dir) == "fd" {
			return true
		}
		target, err := os.Readlink(name)
		if err != nil {
			return false
		}
		name = startingAt(dir, target)
	}
	return false
}

// appendTo writes to the end of a stream.
func appendTo(name string, data []byte) error {
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	// Stdout and stderr are not opened again: the two positions in the file would overwrite each other.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := stream.Stat(); err == nil && os.SameFile(info, open) {
			_, err = stream.Write(data)
			return err
		}
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Close())
}
