package tree

import (
	"fmt"

	"github.com/mdpluck/mdpluck/internal/source"
)

// MaxPath is the most bytes that the path of a link or of a new file may have. It is
// Linux's own limit.
const MaxPath = 4096

// ErrLongPath refuses a path of more than MaxPath bytes.
var ErrLongPath = fmt.Errorf("%w of 4,096 bytes for a path", source.ErrLimit)

// deepestFolder returns the longest start of a clean path that is a folder, or ".".
//
// What is remembered by folder is keyed by its result. An entry for each missing
// folder of a path would take memory by the square of the path's length.
func (t *Tree) deepestFolder(name string) string {
	if t.IsFolder(name) {
		return name
	}
	found := "."
	for i := range len(name) {
		if name[i] != '/' {
			continue
		}
		if !t.IsFolder(name[:i]) {
			break
		}
		found = name[:i]
	}
	return found
}
