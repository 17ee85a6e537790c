//go:build !linux || android

package workspace

func (w *Workspace) files() rootFS { return w.root.FS().(rootFS) }
