package workspace

import (
	"errors"

	"golang.org/x/sys/windows"
)

// tryLock opens a file that nobody else can open meanwhile, and that Windows deletes once
// it is closed. It fails only if somebody else has it open.
func (w *Workspace) tryLock() (unlock func(), ok bool) {
	name, err := windows.UTF16PtrFromString(w.onDisk(".mdpluck-lock"))
	if err != nil {
		return func() {}, true
	}
	const flags = windows.FILE_FLAG_DELETE_ON_CLOSE | windows.FILE_FLAG_OPEN_REPARSE_POINT
	handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, 0, nil, windows.OPEN_ALWAYS, flags, 0)
	if err != nil {
		return func() {}, !errors.Is(err, windows.ERROR_SHARING_VIOLATION)
	}
	return func() { _ = windows.CloseHandle(handle) }, true
}
