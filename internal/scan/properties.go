package scan

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Properties returns the values of the wanted keys, which must be in lower case. A value
// is the text that its author wrote, so the tag "no" does not become false. A syntax error
// under another key does not hide a value.
func (f FrontMatter) Properties(wanted ...string) (map[string][]string, error) {
	properties := make(map[string][]string, len(wanted))
	folded := strings.ToLower(f.text)
	var failure error
	for _, key := range wanted {
		if !strings.Contains(folded, key) {
			continue
		}
		entry := f.entry(key)
		if words, ok := plainWords(entry.text); ok {
			properties[key] = words
			continue
		}
		decoded, err := f.Values()
		if err != nil && entry.text != "" {
			if own, ownErr := entry.Values(); ownErr == nil {
				decoded, err = own, nil
			}
		}
		failure = cmp.Or(failure, err)
		for spelling, value := range decoded.Fields() {
			if strings.EqualFold(spelling, key) {
				properties[key] = append(properties[key], value.Strings()...)
			}
		}
	}
	return properties, failure
}

// entry returns the lines of YAML that belong to a key at the top level.
func (f FrontMatter) entry(key string) FrontMatter {
	var own strings.Builder
	for name, entry := range f.entries() {
		if strings.EqualFold(name, key) {
			own.WriteString(lineFeeds.Replace(entry))
		}
	}
	return FrontMatter{text: own.String()}
}

// entries yields each key at the top level of YAML, with its lines.
func (f FrontMatter) entries() iter.Seq2[string, string] {
	return func(yield func(name, entry string) bool) {
		if f.TOML || f.JSON {
			return
		}
		var name string // of the entry being read
		var start int
		for rest := f.text; ; {
			at := len(f.text) - len(rest)
			var line string
			line, _, rest = source.CutLine(rest)
			ended := at == len(f.text)
			continuesEntry := line == "" || strings.IndexByte(" \t-#]", line[0]) >= 0
			if continuesEntry && !ended {
				continue
			}
			if name != "" && !yield(name, f.text[start:at]) || ended {
				return
			}
			name, _, _ = strings.Cut(line, ":")
			start = at
		}
	}
}

// plainWords reads an entry such as "tags: [a, b]", a list of dashes or a date,
// whose words need no YAML decoder. Nearly all are of this kind, and decoding
// one would cost more than parsing its note.
func plainWords(entry string) (words []string, ok bool) {
	_, value, _ := strings.Cut(entry, ":")
	if value == "" || !source.IsSpace(value[0]) {
		return nil, false
	}
	value = strings.TrimSpace(value)
	switch {
	case strings.HasPrefix(value, "[") && strings.HasSuffix(value, "]"):
		words = strings.Split(value[1:len(value)-1], ",")
	case strings.HasPrefix(value, "- "):
		words = strings.Split(value, "\n")
	default:
		words = []string{value}
	}
	for i, word := range words {
		word = strings.TrimPrefix(strings.TrimSpace(word), "- ")
		if word == "" || word == "null" || strings.ContainsFunc(word, func(r rune) bool { return !IsTagRune(r) }) {
			return nil, false
		}
		words[i] = word
	}
	return words, true
}

// Values decodes the front matter into a new tree, which is nil if there is none.
func (f FrontMatter) Values() (values *data.Value, err error) {
	err = f.decodeWith(func(body []byte) error {
		if f.TOML {
			values, err = data.TOML(string(body))
			return err
		}
		documents, err := data.YAML(string(body))
		if len(documents) > 0 {
			values = documents[0]
		}
		if err == nil && !values.Is(data.Map) && !values.Is(data.Null) {
			return &data.Error{Line: values.Line, Message: "want keys with values"}
		}
		return err
	})
	return values, err
}

// Pick decodes only the wanted keys of YAML, which is far cheaper than decoding all of it.
// TOML and JSON are decoded whole. A value with a syntax error is missing from the result.
func (f FrontMatter) Pick(wanted ...string) *data.Value {
	hasKeysAtMargin := f.text == "" || f.text[0] != ' ' && f.text[0] != '{'
	if f.TOML || f.JSON || !hasKeysAtMargin {
		if values, err := f.Values(); err == nil || f.TOML || f.JSON {
			return values
		}
	}
	picked := &data.Value{Kind: data.Map}
	for name, entry := range f.entries() {
		if !slices.ContainsFunc(wanted, func(key string) bool { return strings.EqualFold(key, name) }) {
			continue
		}
		_, value, _ := strings.Cut(entry, ":")
		// A line break before the value stays, since it may start a nested block.
		value = strings.TrimLeft(strings.TrimRight(value, " \t\r\n"), " \t")
		item := &data.Value{Kind: data.Scalar, Text: value}
		if value == "" || value == "null" || strings.ContainsAny(value, "\"'[{#&*!|>~\r\n") {
			own, _ := FrontMatter{text: entry}.Values()
			item = own.Get(name)
		}
		picked.Keys = append(picked.Keys, &data.Value{Kind: data.Scalar, Text: name})
		picked.Items = append(picked.Items, item)
	}
	return picked
}
