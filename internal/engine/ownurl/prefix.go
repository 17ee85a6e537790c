package ownurl

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Prefix is the start of an own address. It stands for a folder, or for the host of some sites.
// It is also the [flavor.PathRule] of that address, and keeps the start in every new spelling.
type Prefix struct {
	// IsOnGitHub is set if github.com shows the files.
	IsOnGitHub bool

	written string // with no "/" at its end
	dir     string
	isRaw   bool         // only files are served, and no folders
	sites   []*site.Site // those whose base fits the address, the longest base first
}

// Site returns the site that the address leads to, or nil if it names a file by its path.
func (p *Prefix) Site() *site.Site { return cmp.Or(p.sites...) }

// Lookup returns a link's look-up with the prefix taken off. Its path then starts with "/",
// which stands for the prefix. written is the link's path as it is written.
func (p *Prefix) Lookup(link flavor.Lookup, written string) flavor.Lookup {
	link.Path = cmp.Or(decode(strings.TrimPrefix(written, p.written), link.Kind), "/")
	link.Dir = p.dir
	link.Top = p.dir
	return link
}

// ByName is false: an address is never the name of a note.
func (*Prefix) ByName(scan.LinkKind) bool { return false }

// Find takes a look-up that [Prefix.Lookup] has made.
func (p *Prefix) Find(ctx context.Context, files *tree.Tree, link flavor.Lookup) (flavor.Landing, error) {
	if p.sites != nil {
		return p.browse(ctx, link)
	}
	landing, err := flavor.GitHub.Paths.Find(ctx, files, link)
	if err == nil && p.isRaw && landing.Type.IsDir() {
		return flavor.Landing{}, flavor.NotServed("a folder has no raw text")
	}
	return landing, err
}

// browse asks each site. The address is missing only if all of them say so.
func (p *Prefix) browse(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	failure := fs.ErrNotExist
	for _, s := range p.sites {
		landing, err := s.Browse(ctx, link, link.Path)
		if err == nil {
			return landing, nil
		}
		if errors.Is(err, fs.ErrNotExist) && mayBeCopiedIn(ctx, s, link.Path) {
			err = flavor.Unknowable("The site's files have no such page, and a script may add it before the build")
		}
		if errors.Is(failure, fs.ErrNotExist) {
			failure = err
		}
	}
	return flavor.Landing{}, failure
}

// mayBeCopiedIn reports whether a path on a site's host is one that no deployed site would lack:
// that of its home page, or any if it has no page at all.
func mayBeCopiedIn(ctx context.Context, s *site.Site, onHost string) bool {
	table, err := s.Table(ctx)
	return site.Folder(onHost) == string(s.Base) || err == nil && table.IsEmpty()
}

// Spell returns a whole address, or "" if none with this prefix leads to the target.
func (p *Prefix) Spell(link flavor.Lookup, target tree.Entry, _ flavor.Manner) string {
	rest := ""
	switch {
	case p.sites != nil:
		rest = scan.Encode(p.urlOf(link, target.Path), link.Kind)
	case tree.Holds(p.dir, target.Path):
		rest = flavor.GitHub.Paths.Spell(link, target, flavor.AsWritten)
	}
	if !strings.HasPrefix(rest, "/") {
		return ""
	}
	return p.written + rest
}

// urlOf returns a path on the host that serves a file, or "". It prefers one that ends as
// the link's does.
func (p *Prefix) urlOf(link flavor.Lookup, file string) (first string) {
	ctx := context.Background() // Judging the link has usually built the tables already.
	for _, s := range p.sites {
		table, err := s.Table(ctx)
		if err != nil {
			continue
		}
		for _, url := range table.URLs(file) {
			for _, form := range s.Addresses("", url) {
				if landing, err := s.Browse(ctx, link, form); err != nil || landing.Path != file {
					continue
				}
				if endingOf(form) == endingOf(link.Path) {
					return form
				}
				first = cmp.Or(first, form)
			}
		}
	}
	return first
}

func endingOf(url string) string {
	for _, ending := range []string{"/", ".html", ".md"} {
		if strings.HasSuffix(url, ending) {
			return ending
		}
	}
	return ""
}
