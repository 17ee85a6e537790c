package scan

import (
	"cmp"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Properties returns the values of the wanted keys, which are in lower case,
// each as the strings that the author wrote: YAML would read the tag "no" as
// false. A fault elsewhere in the front matter does not hide them.
func (f FrontMatter) Properties(wanted ...string) (map[string][]string, error) {
	properties, folded := make(map[string][]string, len(wanted)), strings.ToLower(f.text)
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
	inside := false
	for rest := f.text; rest != "" && !f.TOML; {
		var line string
		if line, _, rest = source.CutLine(rest); line != "" && strings.IndexByte(" \t-#]", line[0]) < 0 {
			name, _, _ := strings.Cut(line, ":")
			inside = strings.EqualFold(name, key)
		}
		if inside {
			own.WriteString(line + "\n")
		}
	}
	return FrontMatter{text: own.String()}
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
		words[i] = strings.TrimPrefix(strings.TrimSpace(word), "- ")
		if words[i] == "" || words[i] == "null" || strings.ContainsFunc(words[i], func(r rune) bool { return !IsTagRune(r) }) {
			return nil, false
		}
	}
	return words, true
}

// Values decodes the front matter afresh. It is nil if there is none.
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
