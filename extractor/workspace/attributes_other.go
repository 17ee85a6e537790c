//go:build !linux && !darwin

package workspace

// copyAttributes knows the extended attributes of Linux and macOS only.
func copyAttributes(newFile, volume, string) error { return nil }
