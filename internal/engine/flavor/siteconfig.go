package flavor

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// firstIn returns the path of the first of the names that a folder has.
func firstIn(files *tree.Tree, dir string, names ...string) (string, bool) {
	for _, name := range names {
		if files.Has(dir, name) {
			return path.Join(dir, name), true
		}
	}
	return "", false
}

// readConfig reads a config by its extension. A fault is noted, and gives nil.
func (s *Site) readConfig(name string) *data.Value {
	if name == "" {
		return nil
	}
	value, err := s.readData(name)
	if err == nil && !value.Is(data.Map) && !value.Is(data.Null) && !value.Is(data.Computed) {
		err = &data.Error{Line: value.Line, Message: "want keys with values"}
	}
	if err != nil {
		s.Fault = cmp.Or(s.Fault, &fs.PathError{Op: "read", Path: name, Err: err})
		return nil
	}
	return value
}

func (s *Site) readData(name string) (*data.Value, error) {
	const maxConfig = 4 << 20
	file, err := s.files.ReadPath(name)
	if err != nil {
		return nil, err
	}
	if len(file.Text) > maxConfig {
		return nil, fmt.Errorf("%w of 4 MiB for a site's config", source.ErrLimit)
	}
	switch path.Ext(name) {
	case ".toml":
		return data.TOML(file.Text)
	case ".yml", ".yaml":
		documents, err := data.YAML(file.Text)
		return cmp.Or(documents...), err
	}
	return data.Script(name, file.Text, s.loadModule)
}

func (s *Site) loadModule(from, given string) (name, text string, ok bool) {
	stem := path.Join(path.Dir(from), given)
	for _, ending := range []string{"", ".ts", ".mts", ".js", ".mjs", ".cjs", ".json", "/index.ts", "/index.js"} {
		for _, name := range []string{stem + ending, strings.TrimSuffix(stem, ".js") + ending} {
			if file, err := s.files.ReadPath(name); err == nil {
				return name, file.Text, true
			}
		}
	}
	return "", "", false
}

// mentions reports whether a file holds any of the words.
func (s *Site) mentions(name string, words ...string) bool {
	file, err := s.files.ReadPath(name)
	return err == nil && containsAny(file.Text, words...)
}

func containsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
