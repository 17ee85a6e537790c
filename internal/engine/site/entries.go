package site

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// NavigationRules is for a generator whose config names pages, in its navigation or its redirects.
type NavigationRules interface {
	// ListEntries adds each such value.
	ListEntries(ctx context.Context, entries *Entries) error
	// FindEntry is [Rules.Find] for an entry, by the scope that it was listed with.
	// It is not asked about folders.
	FindEntry(ctx context.Context, link flavor.Lookup) (flavor.Landing, error)
}

// IDRules is for a generator whose entries may know a file by a name that is neither
// the end of its path nor that of its URL.
type IDRules interface {
	// IDOf returns that name, or "".
	IDOf(file string) string
}

// Entry is a text in a config that names a page.
type Entry struct {
	*data.Value
	Scope flavor.Scope
	// Label is what a reader sees for it, or nil.
	Label *data.Value
}

// Entries gathers the entries of a site.
type Entries struct {
	byFile map[string][]Entry
	added  map[use]bool
	walked map[use]bool
}

// use is a value in a scope. An alias of YAML or a constant may repeat one without end.
type use struct {
	value *data.Value
	scope flavor.Scope
}

// Add adds a value, unless it is no text or does not lead into the site. The label may be nil.
func (e *Entries) Add(value, label *data.Value, scope flavor.Scope) {
	text := value.String()
	if text == "" || value.Tag != "" || scan.IsExternal(text) || text[0] == '#' || text[0] == '?' {
		return
	}
	file := value.File
	if value.Place != nil {
		file = value.Place.File
	}
	if file != "" && !e.added[use{value, scope}] {
		e.added[use{value, scope}] = true
		e.byFile[file] = append(e.byFile[file], Entry{value, scope, label})
	}
}

// Each visits the items of a list, or else the value itself. It takes in the lists that
// functions seem to return, and passes over what it has visited in the same scope.
func (e *Entries) Each(list *data.Value, scope flavor.Scope, visit func(item *data.Value)) {
	const maxWalked = 1 << 20
	if list == nil || e.walked[use{list, scope}] || len(e.walked) > maxWalked {
		return
	}
	e.walked[use{list, scope}] = true
	switch list.Kind {
	case data.Computed:
		e.Each(list.Returned, scope, visit)
	case data.List:
		for _, item := range list.Items {
			e.Each(item, scope, visit)
		}
	default:
		visit(list)
	}
}

// Entries returns the entries of the site's config, by the file that holds them.
func (s *Site) Entries(ctx context.Context) (map[string][]Entry, error) {
	return s.entries.Get(func() (map[string][]Entry, error) {
		rules, ok := s.rules.(NavigationRules)
		if !ok || s.Fault != nil {
			return nil, nil
		}
		entries := &Entries{byFile: map[string][]Entry{}, added: map[use]bool{}, walked: map[use]bool{}}
		return entries.byFile, rules.ListEntries(ctx, entries)
	})
}

func (s *Site) findEntry(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	if rules, ok := s.rules.(NavigationRules); ok && link.Scope.Names != flavor.NamesFolder {
		return rules.FindEntry(ctx, link)
	}
	dir := path.Join(link.Scope.Dir, link.Path)
	if entry, err := s.Files.Stat(dir); err == nil && entry.Type.IsDir() {
		return flavor.Landing{Entry: entry}, nil
	}
	return flavor.Landing{}, cmp.Or(s.MayBeBuilt(link, dir, path.Join(dir, "index.md")), fs.ErrNotExist)
}

// ErrRelativeEntry is the answer for a relative address that reaches nothing from the top of the site.
const ErrRelativeEntry flavor.Unknowable = "It is relative, and only the theme can tell where it starts"

// BrowseFromTop follows an entry's address, to which the generator adds the base. One that
// has no leading "/" is taken to start at the top too, though a theme may start it elsewhere.
func (s *Site) BrowseFromTop(ctx context.Context, link flavor.Lookup, address string) (flavor.Landing, error) {
	landing, err := s.Browse(ctx, link, s.Base.Prefix(address))
	if errors.Is(err, fs.ErrNotExist) && !path.IsAbs(address) {
		err = ErrRelativeEntry
	}
	return landing, err
}

// entrySpellings returns the texts by which an entry might name a file or a folder: each
// end of its path, of its id and of its addresses.
func (s *Site) entrySpellings(ctx context.Context, link flavor.Lookup, target tree.Entry) (all []string) {
	table, err := s.Table(ctx)
	switch {
	case err != nil:
		return nil
	case target.Type.IsDir():
		return endsOf(target.Path)
	}
	names := []string{s.idOf(target.Path)}
	if !link.Scope.Names.IsURL() {
		names = append(names, namesOf(target.Path, scan.RefLink)...)
	}
	for _, url := range table.URLs(target.Path) {
		names = append(names, s.Addresses("", url)...)
		if link.Scope.Names == flavor.NamesRedirect && link.Scope.Within != "" {
			all = appendRelative(all, RelativeURL(link.Scope.Within, url))
		}
	}
	for _, name := range names {
		all = append(all, endsOf(name)...)
	}
	return append(all, "index")
}

// endsOf returns a path and each of its ends, in each way that they may start and end.
func endsOf(name string) (ends []string) {
	steps := strings.Split(strings.TrimPrefix(name, "/"), "/")
	for i := range slices.Backward(steps) {
		end := strings.Join(steps[i:], "/")
		ends = append(ends, end, "/"+end, "./"+end)
		if end != "" && path.Ext(end) == "" && !strings.HasSuffix(end, "/") {
			ends = append(ends, end+"/", "/"+end+"/")
		}
	}
	return ends
}

// NamesOf returns the names by which the site's own files may know a file or a folder:
// its path from each of [Site.Starts], and its id or else that path without the extension.
func (s *Site) NamesOf(name string) (names []string) {
	id := s.idOf(name)
	for _, start := range s.Starts {
		if start != name && tree.Holds(start, name) {
			rest := tree.Relative(start, name)
			names = append(names, rest)
			if source.MayBePage(name) {
				names = append(names, cmp.Or(id, TrimExt(rest)))
			}
		}
	}
	return names
}

func (s *Site) idOf(file string) string {
	if rules, ok := s.rules.(IDRules); ok {
		return rules.IDOf(file)
	}
	return ""
}
