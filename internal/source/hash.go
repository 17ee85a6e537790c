package source

import (
	"crypto/sha256"
	"unsafe"
)

// Hash returns the SHA-256 of text without copying it. The unsafe conversion is
// sound because Sum256 only reads its argument.
func Hash(text string) [sha256.Size]byte {
	return sha256.Sum256(unsafe.Slice(unsafe.StringData(text), len(text)))
}
