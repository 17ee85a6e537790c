//go:build !unix

package workspace

import "io/fs"

// copyOwner does nothing here: a new file has the rights that it inherits from its folder.
func copyOwner(newFile, fs.FileInfo) error { return nil }
