package data

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
)

// TOML reads a text. The values have no lines. Its error is an *Error.
func TOML(text string) (*Value, error) {
	decoded, err := DecodeTOML(text)
	if err == nil {
		return valueOf(decoded), nil
	}
	if fault, ok := errors.AsType[*Error](err); ok {
		return nil, fault
	}
	fault := &Error{Message: strings.TrimPrefix(err.Error(), "toml: ")}
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		fault.Line, _ = placed.Position()
	}
	return nil, fault
}

func valueOf(decoded any) *Value {
	value := &Value{Kind: Scalar}
	switch decoded := decoded.(type) {
	case map[string]any:
		value.Kind = Map
		for _, key := range slices.Sorted(maps.Keys(decoded)) {
			value.Keys, value.Items = append(value.Keys, valueOf(key)), append(value.Items, valueOf(decoded[key]))
		}
	case []any:
		value.Kind = List
		for _, item := range decoded {
			value.Items = append(value.Items, valueOf(item))
		}
	case time.Time:
		value.Text = decoded.Format(time.RFC3339)
	default:
		value.Text = fmt.Sprint(decoded)
	}
	return value
}
