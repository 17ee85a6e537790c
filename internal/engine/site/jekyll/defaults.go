package jekyll

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// defaultSet is one item of the config's "defaults": front matter for the files in a scope.
type defaultSet struct {
	path, kind string
	values     *data.Value
}

// readDefaults sorts the sets so that the first one that applies wins.
func (r *rules) readDefaults() {
	for _, item := range slices.Backward(r.config.Get("defaults").List()) {
		scope := strings.TrimPrefix(item.Get("scope", "path").String(), "/")
		kind := item.Get("scope", "type").String()
		if kind == "page" || kind == "post" { // older names
			kind += "s"
		}
		r.defaults = append(r.defaults, defaultSet{scope, kind, item.Get("values")})
	}
	rank := func(set defaultSet) int { return 2*len(set.path) + min(len(set.kind), 1) }
	slices.SortStableFunc(r.defaults, func(a, b defaultSet) int { return rank(b) - rank(a) })
}

// setting returns a key of a loaded file's front matter, or else its default.
func (r *rules) setting(f siteFile, key string) *data.Value {
	if own := f.front.Get(key); own != nil {
		return own
	}
	for _, set := range r.defaults {
		if value := set.values.Get(key); value != nil && r.applies(set, f) {
			return value
		}
	}
	return nil
}

func (r *rules) applies(set defaultSet, f siteFile) bool {
	if set.kind != "" && set.kind != cmp.Or(f.collection, "pages") {
		return false
	}
	scope := strings.TrimPrefix(set.path, tree.Relative(r.src, r.collections)+"/")
	if scope == "" || scope == "." || r.isVersion4 && strings.HasPrefix(f.path, scope) {
		return true
	}
	for name := f.path; name != path.Dir(name); name = path.Dir(name) {
		if matches, _ := doublestar.Match(strings.TrimSuffix(scope, "/"), name); matches {
			return true
		}
	}
	return false
}
