//go:build unix && !aix

package workspace

import (
	"errors"

	"golang.org/x/sys/unix"
)

// tryLock locks the root folder itself, and fails only if somebody else has. On a file
// system without such locks, writers are not kept apart.
func (w *Workspace) tryLock() (unlock func(), ok bool) {
	folder, err := w.root.Open(".")
	if err != nil {
		return func() {}, true
	}
	fd := int(folder.Fd())
	if err := unix.Flock(fd, unix.LOCK_EX|unix.LOCK_NB); errors.Is(err, unix.EWOULDBLOCK) {
		_ = folder.Close()
		return nil, false
	}
	return func() { _ = folder.Close() }, true
}
