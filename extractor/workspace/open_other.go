//go:build !linux || android

package workspace

// files returns the root's files.
func (w *Workspace) files() rootFS { return w.root.FS().(rootFS) }
