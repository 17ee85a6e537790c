package workspace

import (
	"cmp"
	"io/fs"
	"os"
)

// Intercept calls hook with the name of each step of a write, before that step. If hook
// returns an error, the step fails with it. A failed "write" leaves half of the text in its file.
func (w *Workspace) Intercept(hook func(step string) error) {
	w.volumeOf = func(root *os.Root) volume { return hookedVolume{rootVolume{root}, hook} }
}

type hookedVolume struct {
	volume
	hook func(step string) error
}

func (v hookedVolume) Create(name string, mode fs.FileMode) (newFile, error) {
	if err := v.hook("create"); err != nil {
		return nil, err
	}
	file, err := v.volume.Create(name, mode)
	return hookedFile{file, v.hook}, err
}

func (v hookedVolume) Rename(from, to string) error {
	if err := v.hook("rename"); err != nil {
		return err
	}
	return v.volume.Rename(from, to)
}

func (v hookedVolume) MkdirAll(name string, mode fs.FileMode) error {
	if err := v.hook("mkdir"); err != nil {
		return err
	}
	return v.volume.MkdirAll(name, mode)
}

func (v hookedVolume) Remove(name string) error {
	if err := v.hook("remove"); err != nil {
		return err
	}
	return v.volume.Remove(name)
}

func (v hookedVolume) Link(old, name string) error {
	if err := v.hook("link"); err != nil {
		return err
	}
	return v.volume.Link(old, name)
}

type hookedFile struct {
	newFile
	hook func(step string) error
}

func (f hookedFile) Write(data []byte) (int, error) {
	if err := f.hook("write"); err != nil {
		n, _ := f.newFile.Write(data[:len(data)/2])
		return n, err
	}
	return f.newFile.Write(data)
}

func (f hookedFile) Chmod(mode fs.FileMode) error {
	return cmp.Or(f.hook("chmod"), f.newFile.Chmod(mode))
}
func (f hookedFile) Sync() error  { return cmp.Or(f.hook("sync"), f.newFile.Sync()) }
func (f hookedFile) Close() error { return cmp.Or(f.hook("close"), f.newFile.Close()) }
