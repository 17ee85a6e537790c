//go:build !linux || android

package workspace

// directAccess is empty where the system has no quicker way than os.Root's.
type directAccess struct{}

func (w *Workspace) directAccess() directAccess { return directAccess{} }
