package site

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Spell lists the paths that might reach the target, tries those that look most
// like the link's present path first, and returns the first that the generator's
// rules resolve to the target. So a generator needs no rules for writing links.
func (s pathRule) Spell(link flavor.Lookup, target tree.Entry, _ flavor.Manner) string {
	ctx := context.Background() // Judging the link has usually built the table already.
	if target.Type.IsDir() {
		page, ok := FirstIn(s.Files, target.Path, "index.md", "_index.md", "README.md", "index.mdx")
		if !ok {
			return ""
		}
		target.Path = page
	}
	spellings := append([]string{link.Path}, s.urlSpellings(ctx, link, target.Path)...)
	spellings = append(spellings, s.fileSpellings(link, target.Path)...)
	present := s.styleOf(link.Path)
	slices.SortStableFunc(spellings, func(a, b string) int {
		return present.distance(s.styleOf(a)) - present.distance(s.styleOf(b))
	})
	for _, spelling := range spellings {
		link.Path = spelling
		if landing, err := s.rules.Find(ctx, link); err == nil && landing.Path == target.Path && spelling != "" {
			return scan.Encode(spelling, link.Kind)
		}
	}
	return ""
}

// urlSpellings returns the addresses that might reach a file by one of its URLs.
func (s *Site) urlSpellings(ctx context.Context, link flavor.Lookup, file string) (all []string) {
	table, err := s.Table(ctx)
	if err != nil || link.Kind == scan.RefLink || link.Kind == scan.IncludeLink {
		return nil
	}
	page, known := table.URL(link.Page)
	for _, url := range table.URLs(file) {
		bare := strings.TrimSuffix(strings.TrimSuffix(url, ".html"), "index")
		forms := []string{url, bare, cmp.Or(strings.TrimSuffix(bare, "/"), "/"), Folder(bare)}
		if stem, ok := strings.CutSuffix(url, ".html"); ok {
			forms = append(forms, stem+".md")
		}
		for _, form := range forms {
			all = append(all, s.Base.Prefix(form), form)
			if known {
				all = appendRelative(all, relativeURL(page, form))
			}
		}
	}
	return all
}

// fileSpellings returns the paths that might reach a file by its name.
func (s *Site) fileSpellings(link flavor.Lookup, file string) (all []string) {
	names := []string{file}
	if source.IsMarkdown(file) {
		names = append(names, TrimExt(file))
	}
	if stem := TrimExt(path.Base(file)); link.Kind == scan.RefLink && (stem == "index" || stem == "_index") {
		names = []string{path.Dir(file), file}
	}
	for _, name := range names {
		all = appendRelative(all, tree.Relative(link.Dir, name))
		all = appendRelative(all, tree.Relative(path.Dir(link.Page), name))
		for _, start := range s.Starts {
			if rest := tree.Relative(start, name); !tree.Escapes(start) {
				all = append(all, rest, "/"+rest, "@site/"+rest, "@/"+rest)
			}
		}
	}
	return all
}

// appendRelative appends a relative path, and the same after "./" if it starts with a name.
func appendRelative(all []string, name string) []string {
	if tree.IsRelative(name) {
		return append(all, name)
	}
	return append(all, name, "./"+name)
}

// style is how a path is written, apart from the names in it.
type style struct {
	start   string // "/", an alias such as "@site", or "" if the path is relative
	hasDot  bool   // it starts with "./"
	hasBase bool   // it starts with the site's base
	climbs  bool   // "../" follows its start
	ending  string // "/", ".html", or the kind of file
}

func (s *Site) styleOf(name string) style {
	found := style{
		hasDot:  strings.HasPrefix(name, "./"),
		hasBase: s.Base != "/" && strings.HasPrefix(name, string(s.Base)),
		ending:  source.KindOf(name),
	}
	if strings.HasPrefix(name, "/") || strings.HasPrefix(name, "@") {
		alias, rest, _ := strings.Cut(name, "/")
		found.start = cmp.Or(alias, "/")
		found.climbs = strings.HasPrefix(rest, "../")
	}
	switch {
	case strings.HasSuffix(name, "/"):
		found.ending = "/"
	case strings.HasSuffix(name, ".html"):
		found.ending = ".html"
	}
	return found
}

// distance is larger the more an author who wrote in one style would mind the other.
func (s style) distance(other style) (distance int) {
	differences := [...]bool{ // Each outweighs all those before it.
		s.hasDot != other.hasDot,
		s.hasBase != other.hasBase,
		s.ending != other.ending,
		s.start != other.start,
		other.climbs && !s.climbs,
	}
	for rank, differs := range differences {
		if differs {
			distance += 1 << rank
		}
	}
	return distance
}
