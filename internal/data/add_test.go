package data_test

import (
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/internal/source"
)

// listsOfOne has configs in which the key "a" has a list of one text.
var listsOfOne = [][2]string{
	{"c.yml", "a:\n  - x\n"}, {"c.yml", "a: [x]"}, {"c.yml", "a: ['x']"}, {"c.toml", "a = ['x']"},
	{"c.json", `{"a": ["x"]}`}, {"c.js", "export default {a: ['x']}"}, {"c.js", "export default {a: [\n`x`,\n]}"},
}

func edited(text string, edit source.Edit) string {
	return text[:edit.Start] + edit.Text + text[edit.End:]
}

func FuzzWrittenTextStaysText(f *testing.F) {
	for _, text := range []string{
		"", "no", "1e3", "2020-01-01", "a: b", "a #b", "- a", "a, b]", `it's "x" \`, "${x}`", "a\nb\u2028", "~", " a",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		for _, config := range listsOfOne {
			name := config[0]
			list := func(content string) []string {
				return read(t, map[string]string{name: content}, name).Get("a").Strings()
			}
			value := read(t, map[string]string{name: config[1]}, name)
			replaced := edited(config[1], value.Get("a").Items[0].Place.Write(text))
			fixture.Equal(t, replaced, list(replaced), []string{text})

			edit, ok := data.Addition{Into: value, Keys: []string{"a"}, Items: data.NewList(text)}.Edit(name, config[1])
			fixture.Equal(t, "added to "+config[1], ok, true)
			fixture.Equal(t, edit.Text, list(edited(config[1], edit)), []string{"x", text})
		}
	})
}

// An addition to any config is refused, or keeps what the list had.
func FuzzAddition(f *testing.F) {
	for _, config := range listsOfOne {
		f.Add(config[0], config[1])
	}
	f.Add("c.yml", "b: &b [x]\na: *b\n")
	f.Add("c.yml", "a:\n- |\n  x\n")
	f.Fuzz(func(t *testing.T, name, text string) {
		noModules := func(_, _ string) (name, text string, ok bool) { return "", "", false }
		before, err := data.Config(name, text, noModules)
		if err != nil || !utf8.ValidString(text) {
			return
		}
		edit, ok := data.Addition{Into: before, Keys: []string{"a"}, Items: data.NewList("new")}.Edit(name, text)
		if !ok {
			return
		}
		after, err := data.Config(name, edited(text, edit), noModules)
		fixture.NoError(t, err)
		for _, item := range before.Get("a").Strings() {
			if !slices.Contains(after.Get("a").Strings(), item) {
				t.Errorf("%q is lost from %q", item, edited(text, edit))
			}
		}
	})
}
