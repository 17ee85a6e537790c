// Package data reads configs and front matter into one kind of tree, in which a
// scalar is the text that its author wrote: the tag "no" is not false.
package data

import (
	"cmp"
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
	// Place is where a scalar is written, or nil if that is not certain. See Config.
	Place *Place
	// File names the config or module of a scalar that has no Place, if that is known.
	File string
	// Bounds is where a list or a map is written in YAML, JSON or a script, or nil.
	Bounds *Bounds
	// Module is set if a script has a function here, and names the file that declares it.
	Module string
	// Package is set if a script imports the value from a package, and names that.
	Package string
	// Call is set if a script gets the value from a call.
	Call *Call
	// Returned is the list that a function seems to return. Code may yet change that
	// list, so the value itself is Computed.
	Returned *Value

	Items []*Value // of a list, or a map's values
	Keys  []*Value // of a map; one may be repeated
}

// Call is a call in a script, such as plugin({option: true}).
type Call struct {
	Function *Value
	Argument *Value // the first, or nil
}

// Rest is the key under which a map has a Computed value if code may add more keys to it,
// by a spread or by a key in brackets.
const Rest = "..."

func scalar(text string) *Value { return &Value{Kind: Scalar, Text: text} }

// add appends a key and its value to a map.
func (v *Value) add(key, item *Value) {
	v.Keys = append(v.Keys, key)
	v.Items = append(v.Items, item)
}

// Error says why a text could not be read.
type Error struct {
	Line    int // from 1, or 0 if it is not known
	Message string

	cause error
}

func (e *Error) Unwrap() error { return e.cause }

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

// Is reports whether the value is of that kind. A missing one is Null.
func (v *Value) Is(kind Kind) bool { return v == nil && kind == Null || v != nil && v.Kind == kind }

// HasCode reports whether the value, or one of its own items, is Computed.
func (v *Value) HasCode() bool {
	isComputed := func(v *Value) bool { return v.Is(Computed) }
	return v != nil && (isComputed(v) || slices.ContainsFunc(v.Items, isComputed))
}

// Lookup is like Get, but returns a Computed value where code hides whether a key is there.
func (v *Value) Lookup(keys ...string) *Value {
	for _, key := range keys {
		if v.Is(Computed) {
			return v
		}
		v = cmp.Or(v.Get(key), v.Get(Rest))
	}
	return v
}

// IsFunction reports whether a script has a function here. The value itself is then the
// object that the function returns, or else Computed.
func (v *Value) IsFunction() bool { return v != nil && v.Module != "" }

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

// Maps that are nested deeper, or have more pairs of keys to compare, are replaced, not merged.
const (
	maxMergeDepth = 8
	maxMergePairs = 1 << 16
)

// Over returns base with v's settings in place of its own. Maps are merged key by key,
// and any other value replaces the one in base. Neither v nor base is changed.
func (v *Value) Over(base *Value) *Value { return v.over(base, maxMergeDepth) }

func (v *Value) over(base *Value, levels int) *Value {
	if v == nil {
		return base
	}
	if !v.Is(Map) || !base.Is(Map) || levels == 0 || len(v.Keys)*len(base.Keys) > maxMergePairs {
		return v
	}
	merged := &Value{Kind: Map, Keys: slices.Clone(base.Keys), Items: slices.Clone(base.Items), Bounds: v.Bounds}
	for i, key := range v.Keys {
		sameKey := func(other *Value) bool { return strings.EqualFold(other.Text, key.Text) }
		if n := slices.IndexFunc(base.Keys, sameKey); n >= 0 {
			merged.Items[n] = v.Items[i].over(base.Items[n], levels-1)
		} else {
			merged.add(key, v.Items[i])
		}
	}
	return merged
}

// Under returns a map whose only key has v as its value.
func (v *Value) Under(key string) *Value {
	return &Value{Kind: Map, Keys: []*Value{scalar(key)}, Items: []*Value{v}}
}

// Bool reads true, yes, on and their opposites. For any other value it returns fallback.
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
