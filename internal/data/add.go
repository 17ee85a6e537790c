package data

import (
	"slices"

	"github.com/mdpluck/mdpluck/internal/source"
)

// NewList returns a list of texts.
func NewList(texts ...string) *Value {
	list := &Value{Kind: List}
	for _, text := range texts {
		list.Items = append(list.Items, scalar(text))
	}
	return list
}

// NewMap returns a map of texts, which are keys and values by turns.
func NewMap(texts ...string) *Value {
	table := &Value{Kind: Map}
	for pair := range slices.Chunk(texts, 2) {
		table.add(scalar(pair[0]), scalar(pair[1]))
	}
	return table
}

// Addition is some items for the list or map that stands under some keys of a config. If
// the last key is missing, it is added too. A lone text there becomes a list.
type Addition struct {
	// Into is the map in which the keys start. It comes from Config, and in TOML is the whole config.
	Into *Value
	Keys []string
	// Items is a list of texts, a list of maps of texts, or a map of texts.
	Items *Value
}

// File returns the config or module that gets the items. It is the given one if the
// values do not tell, as in TOML.
func (a Addition) File(config string) string {
	for n := len(a.Keys); n >= 0; n-- {
		if value := a.Into.Get(a.Keys[:n]...); value != nil && value.Bounds != nil {
			return value.Bounds.File
		}
	}
	return config
}

// Edit returns the edit of that file's text which adds the items, in the file's own style.
// It fails if code makes the collection, or if YAML, TOML or JSON would not read back as
// what it was, with the items.
func (a Addition) Edit(name, text string) (edit source.Edit, ok bool) {
	w := newWriter(name, text)
	last := len(a.Keys) - 1
	parent, key := a.Into.Get(a.Keys[:last]...), a.Keys[last]
	switch present := parent.Lookup(key); {
	case present.Is(Scalar) && present.Place != nil && a.Items.Is(List):
		all := NewList(append([]string{present.Text}, a.Items.Strings()...)...)
		edit, ok = source.Edit{Span: present.Place.Literal(), Text: w.inline(all)}, true
	case !present.Is(Null) && !present.Is(a.Items.Kind):
	case w.format == inTOML:
		edit, ok = w.addToTOML(a.Keys, present, a.Items)
	case present.Is(a.Items.Kind):
		edit, ok = w.add(present, a.Items)
	case present != nil:
		edit, ok = w.fill(parent.Keys[slices.Index(parent.Items, present)].Place, a.Items)
	case parent.Is(Map):
		edit, ok = w.add(parent, a.Items.Under(key))
	case parent == nil && last == 0 && w.format == inYAML: // The text is empty.
		edit, ok = w.atEnd(w.block(a.Items.Under(key), "")), true
	}
	return edit, ok && a.makes(name, text, text[:edit.Start]+edit.Text+text[edit.End:])
}

// makes reports whether a file's edited text has all the items' texts besides its own, and lacks nothing.
func (a Addition) makes(name, text, edited string) bool {
	noModules := func(_, _ string) (name, text string, ok bool) { return "", "", false }
	before, errBefore := Config(name, text, noModules)
	after, err := Config(name, edited, noModules)
	if errBefore != nil || err != nil {
		return false
	}
	if formatOf(name) == inScript { // The collection need not be among what the module exports by default.
		return true
	}
	missing := map[string]int{}
	seen := map[*Value]bool{}
	countTexts(before, 1, missing, seen)
	countTexts(a.Items, 1, missing, seen)
	countTexts(after, -1, missing, seen)
	for text, count := range missing {
		if count > 0 || count < 0 && !slices.Contains(a.Keys, text) {
			return false
		}
	}
	return true
}

// countTexts adds step to the count of each key and scalar in a value.
func countTexts(value *Value, step int, counts map[string]int, seen map[*Value]bool) {
	if value == nil || seen[value] {
		return
	}
	seen[value] = true
	if value.Is(Scalar) {
		counts[value.Text] += step
	}
	for _, part := range slices.Concat(value.Keys, value.Items) {
		countTexts(part, step, counts, seen)
	}
}
