//go:build !windows && (!unix || aix)

package workspace

// tryLock has no lock to take on this system, so writers are not kept apart.
func (w *Workspace) tryLock() (unlock func(), ok bool) { return func() {}, true }
