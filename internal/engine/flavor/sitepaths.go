package flavor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// NotServed says why a link fails although its file exists.
type NotServed string

func (n NotServed) Error() string { return string(n) }

// Unwrap makes it a file that does not exist, as it is for a reader.
func (NotServed) Unwrap() error { return fs.ErrNotExist }

const leavesSite Unknowable = "It leaves the site, perhaps for a neighbour on the same host"

// sitePaths is the path rule of a site.
type sitePaths struct{ *Site }

func (sitePaths) ByName(scan.LinkKind) bool { return false }

func (s sitePaths) Find(ctx context.Context, _ *tree.Tree, link Lookup) (Landing, error) {
	landing, err := s.find(ctx, link)
	if _, explained := errors.AsType[NotServed](err); explained || !errors.Is(err, fs.ErrNotExist) || path.IsAbs(link.Path) {
		return landing, err
	}
	if strings.HasPrefix(link.Path, "$") {
		return Landing{}, Unknowable("It starts with a variable")
	}
	if entry, err := s.files.Stat(link.FromFolder()); err == nil && link.Kind != scan.IncludeLink {
		return Landing{}, NotServed(fmt.Sprintf("the site does not serve %s at this address", entry.Path))
	}
	return Landing{}, cmp.Or(s.excuse(link, link.FromFolder()), err)
}

// excuse returns why a build may have one of the files, which are missing here, or nil.
func (s *Site) excuse(link Lookup, missing ...string) error {
	for _, name := range missing {
		if _, err := s.files.Stat(name); !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if dir, ok := s.files.AbsentSubmodule(name); ok {
			return InAbsentSubmodule(dir)
		}
		if ignored, _ := s.files.Ignored(name, false); !ignored {
			continue
		}
		if all, _ := s.files.Ignored(link.From, false); !all {
			return Unknowable("Its file is missing and Git ignores it, so a build may make it")
		}
	}
	return nil
}

// file returns the first of the paths that is a file.
func (s *Site) file(link Lookup, names ...string) (Landing, error) {
	failure := fs.ErrNotExist
	for _, name := range names {
		entry, err := s.files.Stat(name)
		if err == nil && !entry.Type.IsDir() {
			return Landing{Entry: entry}, nil
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) && len(names) == 1 {
			failure = err
		}
	}
	return Landing{}, cmp.Or(s.excuse(link, names...), failure)
}

// browse finds what a browser gets for an address on the link's page.
func (s *Site) browse(ctx context.Context, link Lookup, address string) (Landing, error) {
	table, err := s.Table(ctx)
	if err != nil {
		return Landing{}, err
	}
	page, known := table.URL(link.Page)
	if !known && !path.IsAbs(address) {
		return Landing{}, Unknowable("It starts at the URL of its page, which only a build can tell")
	}
	url, inside := s.base.Follow(page, address)
	if !inside && source.IsMarkdown(address) {
		return Landing{}, fs.ErrNotExist // No neighbour serves Markdown.
	} else if !inside {
		return Landing{}, leavesSite
	}
	route, ok := table.Serve(url)
	switch {
	case !ok:
		return Landing{}, cmp.Or(s.excuse(link, table.LikelySources(url)...), fs.ErrNotExist)
	case route.NoSource != "":
		return Landing{}, Unknowable("It has no source file, and may be " + route.NoSource)
	}
	entry, err := s.files.Stat(route.File)
	return Landing{Entry: entry, ByURL: true}, err
}

// withBase returns an address as a generator that adds the base to it would.
func (s *Site) withBase(address string) string {
	if !path.IsAbs(address) {
		return address
	}
	return s.base.Prefix(address)
}

// redirect returns the route for a redirect from a URL to an address.
func (s *Site) redirect(from, address string) site.Route {
	address, _, _ = strings.Cut(address, "#")
	if url, inside := s.base.Follow(from, address); inside && !scan.IsExternal(address) {
		return site.Route{Redirect: url}
	}
	return site.Route{NoSource: "a redirect to another site"}
}
