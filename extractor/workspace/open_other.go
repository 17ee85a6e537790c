//go:build !linux || android

package workspace

// diskFS is the root's files. This system has no quicker way to them than os.Root's.
type diskFS struct{ rootFS }

func (w *Workspace) diskFS() diskFS { return diskFS{w.root.FS().(rootFS)} }
