package data

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/mdpluck/mdpluck/internal/source"
)

// maxTOMLKeys bounds the time of decoding: go-toml compares each key with those before it.
const maxTOMLKeys = 30_000

var errTOMLKeys = fmt.Errorf("%w of %d keys, tables and arrays in TOML", source.ErrLimit, maxTOMLKeys)

// DecodeTOML is toml.Unmarshal into a map, but refuses a text with too many keys.
func DecodeTOML(text string) (map[string]any, error) {
	if len(text) > maxTOMLKeys && outlineTOML(text).keys > maxTOMLKeys {
		return nil, errTOMLKeys
	}
	decoded := map[string]any{}
	err := toml.Unmarshal([]byte(text), &decoded)
	return decoded, err
}

// TOML reads a text. The values have no Line and no Place. Its error is an *Error.
func TOML(text string) (*Value, error) {
	decoded, err := DecodeTOML(text)
	if err == nil {
		return valueOf(decoded, func(text string) (*Value, *Place) { return scalar(text), nil }), nil
	}
	fault := &Error{Message: strings.TrimPrefix(err.Error(), "toml: "), cause: err}
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		fault.Line, _ = placed.Position()
	}
	return nil, fault
}

// placedTOML is like TOML, but gives places to strings and their keys. go-toml's stable
// API reports no positions, so the text is decoded with a number added to each string
// value: "a.md" becomes "a.md:7". The number then tells where a decoded string is written.
func placedTOML(file, text string) (*Value, error) {
	literals := outlineTOML(text).strings
	var numbered strings.Builder
	copied := 0
	for i, literal := range literals {
		closer := literal.End - literal.quotes
		numbered.WriteString(text[copied:closer] + ":" + strconv.Itoa(i))
		copied = closer
	}
	numbered.WriteString(text[copied:])
	decoded, err := DecodeTOML(numbered.String())
	if err != nil {
		return TOML(text) // The error should describe the text as its author wrote it.
	}
	return valueOf(decoded, func(withNumber string) (value *Value, key *Place) {
		colon := strings.LastIndexByte(withNumber, ':')
		number, _ := strconv.Atoi(withNumber[colon+1:])
		literal := literals[number]
		value = scalar(withNumber[:colon])
		if literal.quotes == 1 {
			value.Place = placeOf(file, text, literal.Span)
		}
		if value.Place == nil {
			value.File = file
		}
		return value, placeOf(file, text, literal.key)
	}), nil
}

// stringReader converts a decoded string, and returns the place of its key if that is known.
type stringReader func(decoded string) (value *Value, key *Place)

// valueOf converts what go-toml decoded. A table's keys are sorted.
func valueOf(decoded any, readString stringReader) *Value {
	switch decoded := decoded.(type) {
	case map[string]any:
		table := &Value{Kind: Map}
		for _, name := range slices.Sorted(maps.Keys(decoded)) {
			key := scalar(name)
			var item *Value
			if text, ok := decoded[name].(string); ok {
				item, key.Place = readString(text)
			} else {
				item = valueOf(decoded[name], readString)
			}
			table.add(key, item)
		}
		return table
	case []any:
		list := &Value{Kind: List}
		for _, item := range decoded {
			list.Items = append(list.Items, valueOf(item, readString))
		}
		return list
	case string:
		value, _ := readString(decoded)
		return value
	case time.Time:
		return scalar(decoded.Format(time.RFC3339))
	}
	return scalar(fmt.Sprint(decoded))
}
