//go:build !unix

package workspace

import "io/fs"

// copyOwner leaves a new file with the rights that its folder hands down.
func copyOwner(newFile, fs.FileInfo) error { return nil }
