package load

import "github.com/mdpluck/mdpluck/internal/tree"

// Landing is where the path of a link leads, whatever its fragment.
type Landing struct {
	tree.Entry
	// Fallback is set if the path is wrong, and the file was found all the same.
	Fallback bool
	// Rivals counts the other files that the path could mean.
	Rivals int
	// Ambiguous is set if nothing in the link or its place prefers this one.
	Ambiguous bool
}
