// Package private is the one back door: through it an extractor's Result hands
// its documents to package render, with no exported name to keep for good.
package private

// Box holds a value for the type that embeds it.
type Box[T any] struct {
	value T
}

// Wrap returns a box that holds value.
func Wrap[T any](value T) Box[T] { return Box[T]{value} }

func (b Box[T]) unwrap() T { return b.value }

// Holder is a type that embeds a Box.
type Holder[T any] interface {
	unwrap() T
}

// Unwrap returns the value in the box that holder embeds.
func Unwrap[T any](holder Holder[T]) T { return holder.unwrap() }
