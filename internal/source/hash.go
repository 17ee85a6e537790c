package source

import (
	"crypto/sha256"
	"unsafe"
)

// Hash returns the SHA-256 of text. That only reads the bytes, so they are not
// copied.
func Hash(text string) [sha256.Size]byte {
	return sha256.Sum256(unsafe.Slice(unsafe.StringData(text), len(text)))
}
