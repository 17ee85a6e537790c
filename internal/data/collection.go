package data

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// collection reads the object or array that token i opens.
func (s *script) collection(i int) *Value {
	value := &Value{Kind: List, Line: s.lines.Number(s.tokens[i].Start)}
	if s.word(i) == "{" {
		value.Kind = Map
	}
	last := s.tokens[i].After - 1
	value.Bounds = &Bounds{File: s.name, Span: source.Span{Start: s.tokens[i].Start, End: s.tokens[max(i, last-1)].End}}
	for at := i + 1; at < last; at++ {
		if s.word(at) == "async" && value.Kind == Map && s.word(at+2) == "(" {
			at++
		}
		key := scalar(unquote(s.word(at)))
		switch {
		case strings.HasPrefix(s.text[s.tokens[at].Start:], "..."):
			s.spread(value, at+len("..."))
		case value.Kind == List:
			value.Items = append(value.Items, s.value(at))
		case s.word(at) == "[":
			s.addComputedKey(value, at)
		case s.word(at+1) == ":":
			key.Place = s.place(at)
			value.add(key, s.value(at+2))
		case s.word(at+1) != "," && at+1 != last: // a method
			value.add(key, &Value{Kind: Computed, Module: s.name})
		default: // {name}, which is short for {name: name}
			value.add(key, s.value(at))
		}
		for at < last && s.word(at) != "," {
			at = s.tokens[at].After
		}
	}
	return value
}

// addComputedKey adds an entry such as "[name]: value", whose bracket is token i.
func (s *script) addComputedKey(object *Value, i int) {
	colon := s.tokens[i].After
	if key := s.value(i + 1); key.Is(Scalar) && s.word(colon) == ":" {
		object.add(scalar(key.Text), s.value(colon+1))
	} else {
		object.add(scalar(Rest), &Value{Kind: Computed})
	}
}

// spread adds the items of the expression at token i, which follows a "...".
func (s *script) spread(into *Value, i int) {
	const maxSpread = 1 << 20
	other := s.value(i)
	switch {
	case other.Kind == into.Kind && s.spreadItems < maxSpread:
		s.spreadItems += len(other.Items)
		into.Keys = append(into.Keys, other.Keys...)
		into.Items = append(into.Items, other.Items...)
	case into.Kind == List:
		into.Items = append(into.Items, &Value{Kind: Computed, Returned: other.Returned})
	case !s.spreadBranches(into, i):
		into.add(scalar(Rest), &Value{Kind: Computed})
	}
}

// spreadBranches reads a spread such as ...(test ? {a: 1} : {}), which can only set the
// keys that it shows. It adds those as Computed, and reports whether it found an object.
func (s *script) spreadBranches(into *Value, i int) (found bool) {
	if s.word(i) != "(" {
		return false
	}
	for at := i + 1; at < s.tokens[i].After; at = s.tokens[at].After {
		if s.word(at) != "{" {
			continue
		}
		found = true
		for key := range s.value(at).Fields() {
			s.spreadItems++
			into.add(scalar(key), &Value{Kind: Computed})
		}
	}
	return found
}
