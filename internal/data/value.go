// Package data reads configs and front matter into one kind of tree, in which a
// scalar is the text that its author wrote: the tag "no" is not false.
package data

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Kind is the kind of a Value.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Scalar
	List
	Map
	// Computed is code whose value only running it would tell.
	Computed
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

// Get follows keys, in any letter case, through maps. The last of a repeated key wins.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		var found *Value
		for name, value := range v.Fields() {
			if strings.EqualFold(name, key) {
				found = value
			}
		}
		v = found
	}
	return v
}

// Over returns the value laid over another: two maps are merged, at any depth.
func (v *Value) Over(base *Value) *Value { return v.over(base, 8) }

func (v *Value) over(base *Value, levels int) *Value {
	if v == nil {
		return base
	}
	if !v.Is(Map) || !base.Is(Map) || levels == 0 || len(v.Keys)*len(base.Keys) > 1<<16 {
		return v
	}
	merged := &Value{Kind: Map, Keys: slices.Clone(base.Keys), Items: slices.Clone(base.Items)}
	for i, key := range v.Keys {
		if n := slices.IndexFunc(base.Keys, func(other *Value) bool { return strings.EqualFold(other.Text, key.Text) }); n >= 0 {
			merged.Items[n] = v.Items[i].over(base.Items[n], levels-1)
		} else {
			merged.Keys, merged.Items = append(merged.Keys, key), append(merged.Items, v.Items[i])
		}
	}
	return merged
}

// Under returns a map that has the value at one key.
func (v *Value) Under(key string) *Value {
	return &Value{Kind: Map, Keys: []*Value{{Kind: Scalar, Text: key}}, Items: []*Value{v}}
}

// Bool returns the value of a switch, or fallback if it is not set.
func (v *Value) Bool(fallback bool) bool {
	switch strings.ToLower(v.String()) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
		return false
	}
	return fallback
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
