// Package data reads configs and front matter into one kind of tree, in which a
// scalar is the text that its author wrote: the tag "no" is not false.
package data

import (
	"fmt"
	"iter"
)

// Kind is the kind of a Value.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

// Value is a node of the tree. The methods take nil for a value that is missing.
type Value struct {
	Kind Kind
	Text string // of a scalar
	Tag  string // a YAML tag that is written out, such as !ENV
	Line int    // from 1, or 0 if it is not known

	Items []*Value // of a list, or a map's values
	Keys  []*Value // of a map; one may be repeated
}

// Error is a fault in a text, on a line that counts from 1 or is 0.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

// Is reports whether the value is of that kind. A missing one is Null.
func (v *Value) Is(kind Kind) bool { return v == nil && kind == Null || v != nil && v.Kind == kind }

// Fields yields the keys and values of a map, in order.
func (v *Value) Fields() iter.Seq2[string, *Value] {
	return func(yield func(string, *Value) bool) {
		for i := 0; v != nil && i < len(v.Keys); i++ {
			if !yield(v.Keys[i].Text, v.Items[i]) {
				return
			}
		}
	}
}

// String returns the text of a scalar, or "".
func (v *Value) String() string {
	if !v.Is(Scalar) {
		return ""
	}
	return v.Text
}

// Strings returns a scalar's text, or that of the scalars in a list.
func (v *Value) Strings() (texts []string) {
	for _, item := range v.List() {
		if item.Is(Scalar) {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

// List returns the items of a list. Any other value but null is a list of one.
func (v *Value) List() []*Value {
	switch {
	case v.Is(Null):
		return nil
	case v.Is(List):
		return v.Items
	}
	return []*Value{v}
}
