// Package cache lets each distinct text be parsed once.
//
// A [Key] comes from the text itself, not from a path or a time stamp, so a
// cache is never stale, needs no invalidation, and can be shared by any number
// of validators and extractors, whatever their roots and flavours.
package cache

import (
	"context"
	"crypto/sha256"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// Cache keeps parsed documents. It opens no file. An implementation must be
// safe for concurrent use.
type Cache interface {
	// Load returns the document for key, calling parse if it does not have it.
	Load(ctx context.Context, key Key, parse func() (parser.ParsedDocument, error)) (parser.ParsedDocument, error)
}

// Func adapts a function to [Cache].
type Func func(ctx context.Context, key Key, parse func() (parser.ParsedDocument, error)) (parser.ParsedDocument, error)

// Load calls f.
func (f Func) Load(
	ctx context.Context, key Key, parse func() (parser.ParsedDocument, error),
) (parser.ParsedDocument, error) {
	return f(ctx, key, parse)
}

// Key identifies a text parsed in one flavour. Keys are comparable, and mean
// nothing outside the process.
type Key struct {
	sum    [sha256.Size]byte
	flavor parser.Flavor
}

// NewKey returns the key of text in flavor.
func NewKey(text string, flavor parser.Flavor) Key {
	return Key{source.Hash(text), flavor}
}
