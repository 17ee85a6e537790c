package workspace

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"

	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// ErrReadOnly refuses to replace a file that has no write bit.
var ErrReadOnly = errors.New("the file is read-only")

var errNotRegular = errors.New("not a regular file")

// volume has the operations on a folder that writing needs. Tests wrap it to make any of them fail.
type volume interface {
	Lstat(name string) (fs.FileInfo, error)
	Open(name string) (*os.File, error)
	ReadFile(name string) ([]byte, error)
	Create(name string, mode fs.FileMode) (newFile, error)
	Rename(from, to string) error
	Remove(name string) error
	Link(old, name string) error
	MkdirAll(name string, mode fs.FileMode) error
}

// newFile is a file that is being written.
type newFile interface {
	io.WriteCloser
	Stat() (fs.FileInfo, error)
	Chown(uid, gid int) error
	Chmod(fs.FileMode) error
	Sync() error
	Fd() uintptr
}

type rootVolume struct{ *os.Root }

func newRootVolume(root *os.Root) volume { return rootVolume{root} }

func (v rootVolume) Create(name string, mode fs.FileMode) (newFile, error) {
	return v.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// replacement writes one file, whole or not at all. The new text goes to a temporary
// file in the same folder, which is then renamed over the old one.
type replacement struct {
	volume  volume
	name    string
	oldInfo fs.FileInfo // nil if there is no such file
	oldData []byte      // nil until readOld
}

// newReplacement records the file's present state. If that has changed by the time of
// the rename, the replacement fails.
func newReplacement(v volume, name string) (*replacement, error) {
	old, err := v.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &replacement{volume: v, name: name}, nil
	case err != nil:
		return nil, tree.Cause(err)
	case !tree.IsFile(old.Mode()):
		return nil, errNotRegular
	case old.Mode().Perm()&0o222 == 0:
		return nil, ErrReadOnly
	}
	return &replacement{volume: v, name: name, oldInfo: old}, nil
}

func (r *replacement) readOld() (err error) {
	r.oldData, err = r.volume.ReadFile(r.name)
	return tree.Cause(err)
}

// commit replaces the file with data.
func (r *replacement) commit(data []byte) error {
	return r.commitThrough(path.Join(path.Dir(r.name), ".mdpluck-"+rand.Text()+".new"), bytes.NewReader(data))
}

// commitThrough is commit with a given name for the temporary file.
func (r *replacement) commitThrough(temporary string, content io.Reader) error {
	if err := r.writeTemporary(temporary, content); err != nil {
		return err
	}
	if err := r.swapIn(temporary); err != nil {
		return errors.Join(err, r.volume.Remove(temporary))
	}
	return nil
}

// writeTemporary writes a file that can take the old one's place.
func (r *replacement) writeTemporary(temporary string, content io.Reader) error {
	mode := fs.FileMode(0o666)
	if r.oldInfo != nil {
		mode = 0o600 // The old file may be private, so nobody else may read this one yet.
	}
	file, err := r.volume.Create(temporary, mode)
	if err != nil {
		return tree.Cause(err)
	}
	if err := cmp.Or(r.fill(file, content), file.Close()); err != nil {
		return errors.Join(tree.Cause(err), r.volume.Remove(temporary))
	}
	return nil
}

// swapIn renames a temporary file over the old one, unless that has been saved in the meantime.
func (r *replacement) swapIn(temporary string) error {
	if !r.isUntouched() {
		return validator.ErrChanged
	}
	return tree.Cause(r.volume.Rename(temporary, r.name))
}

// fill writes a new file through to the disk, with the old one's owner, attributes and mode.
func (r *replacement) fill(file newFile, content io.Reader) error {
	if _, err := io.Copy(file, content); err != nil {
		return err
	}
	if r.oldInfo != nil {
		if err := copyOwner(file, r.oldInfo); err != nil {
			return fmt.Errorf("cannot keep its owner and group: %w", tree.Cause(err))
		}
		if err := copyAttributes(file, r.volume, r.name); err != nil {
			return fmt.Errorf("cannot keep its extended attributes: %w", tree.Cause(err))
		}
		if err := file.Chmod(r.oldInfo.Mode()); err != nil {
			return err
		}
	}
	return file.Sync()
}

// isUntouched reports whether nobody has saved the file since newReplacement.
func (r *replacement) isUntouched() bool {
	if r.oldData != nil {
		if now, err := r.volume.ReadFile(r.name); err != nil || !bytes.Equal(now, r.oldData) {
			return false
		}
	}
	now, err := r.volume.Lstat(r.name)
	if r.oldInfo == nil || err != nil {
		return r.oldInfo == nil && errors.Is(err, fs.ErrNotExist)
	}
	old := r.oldInfo
	return os.SameFile(now, old) && now.Size() == old.Size() && now.Mode() == old.Mode() &&
		now.ModTime().Equal(old.ModTime())
}
