package workspace

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
)

// configReader converts the config's YAML values to Go's. Its methods go on after a wrong
// value, and it keeps the first error for the caller to check at the end.
type configReader struct {
	err error
}

func (r *configReader) fail(at *data.Value, format string, args ...any) {
	if r.err == nil {
		r.err = &data.Error{Line: at.Line, Message: fmt.Sprintf(format, args...)}
	}
}

// keys returns a map's values by key. A key that is repeated, or is not among known,
// is an error. where names the map in messages, as in " in markers".
func (r *configReader) keys(value *data.Value, where string, known ...string) map[string]*data.Value {
	values := map[string]*data.Value{}
	if value.Is(data.Null) {
		return values
	}
	if !value.Is(data.Map) {
		r.fail(value, `a value of the wrong kind%s: want "key: value", with a space after the colon`, where)
	}
	for i, key := range value.Keys {
		switch {
		case !slices.Contains(known, key.Text):
			r.fail(key, "unknown key %q%s: want one of %s", key.Text, where, strings.Join(known, ", "))
		case values[key.Text] != nil:
			r.fail(key, "key %q is given twice", key.Text)
		}
		values[key.Text] = value.Items[i]
	}
	return values
}

// scalar returns the text of a single value. A list or a map is an error.
func (r *configReader) scalar(value *data.Value) string {
	if value.Is(data.List) || value.Is(data.Map) {
		r.fail(value, "a value of the wrong kind: want one word; a marker or glob may need quotes")
	}
	return value.String()
}

// list returns the texts of a list. A single value counts as a list of one.
func (r *configReader) list(value *data.Value) (texts []string) {
	for _, item := range value.List() {
		text := r.scalar(item)
		if text == "" {
			r.fail(item, "an item is empty; one that starts with a symbol needs quotes")
		}
		texts = append(texts, text)
	}
	return texts
}

// globs is like list, but refuses curly quotes.
func (r *configReader) globs(value *data.Value) []string {
	r.refuseCurlyQuotes(value.List()...)
	return r.list(value)
}

// refuseCurlyQuotes fails on the quotes that a word processor makes. They would become part
// of a glob or a path, which would then silently match nothing.
func (r *configReader) refuseCurlyQuotes(items ...*data.Value) {
	for _, item := range items {
		if strings.HasPrefix(item.String(), "“") || strings.HasPrefix(item.String(), "‘") {
			r.fail(item, "%s is in curly quotes: use straight ones", item.String())
		}
	}
}
