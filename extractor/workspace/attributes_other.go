//go:build !linux && !darwin

package workspace

// copyAttributes does nothing here: extended attributes are kept only on Linux and macOS.
func copyAttributes(newFile, volume, string) error { return nil }
