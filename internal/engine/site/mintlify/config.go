package mintlify

import (
	"errors"
	"io/fs"
	"path"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// readConfig returns the config, with each {"$ref": "./file.json"} replaced by that file.
func readConfig(s *site.Site) *data.Value {
	r := refReader{site: s, files: map[string]*data.Value{s.Marker: nil}, seen: map[*data.Value]*data.Value{}}
	return r.expand(s.Config(s.Marker), s.Marker)
}

type refReader struct {
	site  *site.Site
	files map[string]*data.Value      // nil while a file is being read, which ends a cycle
	seen  map[*data.Value]*data.Value // what each value was expanded to
}

// expand changes a value that was read from a file. Keys beside a "$ref" win over its file's.
func (r refReader) expand(value *data.Value, file string) *data.Value {
	if expanded, ok := r.seen[value]; ok || value == nil {
		return expanded
	}
	r.seen[value] = value
	for i, item := range value.Items {
		value.Items[i] = r.expand(item, file)
	}
	ref := value.Get("$ref").String()
	if ref == "" {
		return value
	}
	other := r.load(path.Join(path.Dir(file), ref))
	if other.Is(data.Map) || other == nil {
		other = value.Over(other)
	}
	r.seen[value] = other
	return other
}

func (r refReader) load(name string) *data.Value {
	if value, ok := r.files[name]; ok {
		return value
	}
	r.files[name] = nil
	value, err := r.site.Decode(name)
	if errors.Is(err, fs.ErrNotExist) { // A script may make it.
		r.site.NotUnderstood("$ref to "+name, site.URLs)
	} else if err != nil {
		r.site.SetFault(name, err)
	}
	r.files[name] = r.expand(value, name)
	return r.files[name]
}
