//go:build unix

package workspace

import (
	"io/fs"
	"syscall"
)

// copyOwner gives a new file the owner and group of an old one.
func copyOwner(file newFile, old fs.FileInfo) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	want, known := old.Sys().(*syscall.Stat_t)
	have, _ := info.Sys().(*syscall.Stat_t)
	if !known {
		return nil
	}
	if have != nil && have.Uid == want.Uid && have.Gid == want.Gid {
		return nil // Some file systems refuse even a Chown that changes nothing.
	}
	return file.Chown(int(want.Uid), int(want.Gid))
}
