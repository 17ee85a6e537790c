//go:build unix

package workspace

import (
	"io/fs"
	"syscall"
)

func copyOwner(file newFile, old fs.FileInfo) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	want, known := old.Sys().(*syscall.Stat_t)
	have, _ := info.Sys().(*syscall.Stat_t)
	if !known || have != nil && have.Uid == want.Uid && have.Gid == want.Gid {
		return nil
	}
	return file.Chown(int(want.Uid), int(want.Gid))
}
