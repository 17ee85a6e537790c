package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/mdpluck/mdpluck/internal/tree"
)

// replaceFile writes a file whole or not at all, and keeps its mode.
func replaceFile(root *os.Root, name string, data []byte) error {
	catchInterrupts()
	writing.Lock()
	defer writing.Unlock()
	mode := fs.FileMode(0o666)
	old, err := root.Lstat(name)
	keepMode := err == nil && old.Mode().IsRegular()
	if keepMode {
		mode = 0o600 // The old mode may be as private.
	}
	temporary := path.Join(path.Dir(name), ".mdpluck-"+rand.Text())
	file, err := root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return tree.Cause(err)
	}
	if _, err = file.Write(data); err == nil && keepMode {
		err = file.Chmod(old.Mode())
	}
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = root.Rename(temporary, name)
	}
	if err != nil {
		return errors.Join(tree.Cause(err), root.Remove(temporary))
	}
	return nil
}

// output is the file of an -o flag. The zero value is stdout.
type output struct {
	name string // as given
	path string // absolute, with symlinks followed
}

func (w *workspace) output(name string) output {
	if name == "" || name == "-" {
		return output{}
	}
	return output{name, realFolder(w.absolute(name))}
}

// spare fails if the output is one of the files, which are paths from the root.
func (o output) spare(w *workspace, files []string) error {
	target, err := os.Stat(o.path)
	if err != nil {
		return nil // There is nothing to overwrite.
	}
	for _, name := range files {
		if info, err := os.Stat(w.onDisk(name)); err == nil && os.SameFile(info, target) {
			return fmt.Errorf("-o %s: refusing to overwrite %s, which this run takes text from", o.name, w.display(name))
		}
	}
	return nil
}

func (a *app) write(o output, text string) error {
	if o.path == "" {
		_, err := a.stdout.WriteString(text)
		return err
	}
	if err := o.write([]byte(text)); err != nil {
		return fmt.Errorf("cannot write %s: %w", o.name, tree.Cause(err))
	}
	return nil
}

func (o output) write(data []byte) error {
	if info, err := os.Stat(o.path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(o.path, data, 0o666) // A device or pipe must not be replaced.
	}
	dir, err := os.OpenRoot(filepath.Dir(o.path))
	if err != nil {
		return err
	}
	return errors.Join(replaceFile(dir, filepath.Base(o.path), data), dir.Close())
}
