package site

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// ErrLeavesSite is the answer for an address outside the site's base.
const ErrLeavesSite flavor.Unknowable = "It leaves the site, perhaps for a neighbour on the same host"

// pathRule is the [flavor.PathRule] of a site's pages.
type pathRule struct{ *Site }

func (pathRule) ByName(scan.LinkKind) bool { return false }

// Find asks the generator's rules. If a relative path reaches nothing, it adds
// what can be said about the reason on any site.
func (s pathRule) Find(ctx context.Context, _ *tree.Tree, link flavor.Lookup) (flavor.Landing, error) {
	landing, err := s.follow(ctx, link)
	_, isExplained := errors.AsType[flavor.NotServed](err)
	if isExplained || !errors.Is(err, fs.ErrNotExist) || path.IsAbs(link.Path) || link.Kind.IsEntry() {
		return landing, err
	}
	if strings.HasPrefix(link.Path, "$") {
		return flavor.Landing{}, flavor.Unknowable("It starts with a variable")
	}
	if entry, err := s.Files.Stat(link.FromFolder()); err == nil && link.Kind != scan.IncludeLink {
		return flavor.Landing{}, flavor.NotServed(fmt.Sprintf("the site does not serve %s at this address", entry.Path))
	}
	return flavor.Landing{}, cmp.Or(s.MayBeBuilt(link, link.FromFolder()), err)
}

// follow asks the generator's rules, except about what every bundler does alike.
func (s pathRule) follow(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	switch {
	case link.Kind.IsEntry():
		return s.findEntry(ctx, link)
	case link.Kind == scan.ModuleLink && tree.IsRelative(link.Path):
		return s.FindFile(link, link.FromFolder())
	case link.Kind != scan.ModuleLink, strings.HasPrefix(link.Path, "@"), s.Profile.Syntax.Has(scan.AliasedImports):
		return s.rules.Find(ctx, link)
	}
	return flavor.Landing{}, fs.ErrNotExist
}

// MayBeBuilt returns a [flavor.Unknowable] if one of the files is missing here but
// may be there in a build, because Git ignores it or its submodule is not checked
// out. Otherwise it returns nil.
func (s *Site) MayBeBuilt(link flavor.Lookup, names ...string) error {
	for _, name := range names {
		if _, err := s.Files.Stat(name); !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if dir, ok := s.Files.AbsentSubmodule(name); ok {
			return flavor.InAbsentSubmodule(dir)
		}
		if IsGenerated(s.Files, name, link.From) {
			return ErrGenerated
		}
	}
	return nil
}

// ErrGenerated is the answer for a link to a missing file for which [IsGenerated] holds.
const ErrGenerated flavor.Unknowable = "Its file is missing and Git ignores it, so a build may make it"

// IsGenerated reports whether a file, which need not exist, looks like the output of a build
// to a page that links to it: Git ignores the file. That is no sign if Git ignores the page too.
func IsGenerated(files *tree.Tree, name, page string) bool {
	if ignored, _ := files.Ignored(name, false); !ignored {
		return false
	}
	pageIsIgnored, _ := files.Ignored(page, false)
	return !pageIsIgnored
}

// FindFile lands a link on the first of the names that is a file.
func (s *Site) FindFile(link flavor.Lookup, names ...string) (flavor.Landing, error) {
	failure := fs.ErrNotExist
	for _, name := range names {
		entry, err := s.Files.Stat(name)
		if err == nil && !entry.Type.IsDir() {
			return flavor.Landing{Entry: entry}, nil
		}
		// Among several guesses, one that cannot be looked up is just a wrong guess.
		if err != nil && !errors.Is(err, fs.ErrNotExist) && len(names) == 1 {
			failure = err
		}
	}
	return flavor.Landing{}, cmp.Or(s.MayBeBuilt(link, names...), failure)
}

// FindByName lands a link on the file that has its name, in whichever folder, as
// Obsidian does.
func (s *Site) FindByName(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	named, err := flavor.Obsidian.Paths.Find(ctx, s.Files, link)
	return flavor.Landing{Entry: named.Entry}, err
}

// Browse lands a link on the source of what a browser gets for an address, when it
// starts from the link's page.
func (s *Site) Browse(ctx context.Context, link flavor.Lookup, address string) (flavor.Landing, error) {
	table, err := s.Table(ctx)
	if err != nil {
		return flavor.Landing{}, err
	}
	page, known := table.URL(link.Page)
	if !known && !path.IsAbs(address) {
		return flavor.Landing{}, flavor.Unknowable("It starts at the URL of its page, which only a build can tell")
	}
	if s.KnowsBase {
		address = s.Base.onHost(page, address)
	}
	url, inside := s.Base.Follow(page, address)
	if !inside {
		if source.MayBePage(address) {
			return flavor.Landing{}, fs.ErrNotExist // No neighbouring site would serve Markdown.
		}
		return flavor.Landing{}, ErrLeavesSite
	}
	route, ok := table.Serve(url)
	if !ok {
		return flavor.Landing{}, cmp.Or(s.MayBeBuilt(link, table.likelySources(url)...), fs.ErrNotExist)
	}
	if route.NoSource != "" {
		return flavor.Landing{}, route.Unknowable()
	}
	entry, err := s.Files.Stat(route.File)
	return flavor.Landing{Entry: entry, ByURL: true}, err
}

// WithBase puts the site's base before an address that starts with "/", as some
// generators do. A relative address is returned as it is.
func (s *Site) WithBase(address string) string {
	if !path.IsAbs(address) {
		return address
	}
	return s.Base.Prefix(address)
}

// Redirect returns the route that sends a reader from a URL to an address, which may have percent escapes.
func (s *Site) Redirect(from, address string) Route {
	address, _, _ = strings.Cut(address, "#")
	if url, inside := s.Base.Follow(from, scan.PercentDecode(address)); inside && !scan.IsExternal(address) {
		return Route{Redirect: url}
	}
	return Route{NoSource: "a redirect to another site"}
}
