package site

import (
	"cmp"
	"context"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Spell lists the paths that might reach the target, and asks the generator's rules
// which of them do. Of those it returns the one that is most like the link's present
// path. So a generator needs no rules for writing links.
func (s pathRule) Spell(link flavor.Lookup, target tree.Entry, manner flavor.Manner) string {
	ctx := context.Background() // Judging the link has usually built the table already.
	if target.Type.IsDir() && !link.Kind.IsEntry() {
		page, ok := FirstIn(s.Files, target.Path, "index.md", "_index.md", "README.md", "index.mdx")
		if !ok {
			return ""
		}
		target.Path = page
	}
	spellings := append([]string{link.Path}, distinct(s.spellings(ctx, link, target))...)
	present := s.styleOf(link.Path, manner)
	best, least := "", math.MaxInt
	for i, spelling := range spellings {
		link.Path = spelling
		landing, err := s.follow(ctx, link)
		if err != nil || landing.Path != target.Path || spelling == "" {
			continue
		}
		followed := flavor.MannerOf(s.Files, link, landing)
		if i == 0 { // The present path need not change just because it is found from elsewhere.
			followed = followed&^flavor.Searched | manner&flavor.Searched
		}
		distance := present.distance(s.styleOf(spelling, followed))
		if distance < least {
			best, least = spelling, distance
		}
		if distance == 0 {
			break
		}
	}
	return scan.Encode(best, link.Kind)
}

// distinct drops the repeats in a list, in place.
func distinct(all []string) []string {
	seen := make(map[string]bool, len(all))
	return slices.DeleteFunc(all, func(name string) bool {
		isRepeat := seen[name]
		seen[name] = true
		return isRepeat
	})
}

// spellings returns the paths that might reach a target.
func (s *Site) spellings(ctx context.Context, link flavor.Lookup, target tree.Entry) []string {
	if link.Kind.IsEntry() {
		return s.entrySpellings(ctx, link, target)
	}
	all := s.gatheredSpellings(link, target.Path)
	if rules, ok := s.rules.(AliasRules); ok {
		all = append(all, rules.Aliases(ctx, link, target.Path)...)
	}
	return slices.Concat(all, s.urlSpellings(ctx, link, target.Path), s.fileSpellings(link, target.Path))
}

// urlSpellings returns the addresses that might reach a file by one of its URLs.
func (s *Site) urlSpellings(ctx context.Context, link flavor.Lookup, file string) (all []string) {
	table, err := s.Table(ctx)
	if err != nil || link.Kind.IsDirective() && !link.Kind.IsURL() {
		return nil
	}
	page, _ := table.URL(link.Page)
	for _, url := range table.URLs(file) {
		all = append(all, s.Addresses(page, url)...)
	}
	return all
}

// Addresses returns the ways to write a URL on the page at another, which is "" if it is not known.
func (s *Site) Addresses(page, url string) (all []string) {
	bare := strings.TrimSuffix(strings.TrimSuffix(url, ".html"), "index")
	forms := []string{url, bare, cmp.Or(strings.TrimSuffix(bare, "/"), "/"), Folder(bare)}
	if stem, ok := strings.CutSuffix(url, ".html"); ok {
		forms = append(forms, stem+".md")
	}
	for _, form := range forms {
		all = append(all, s.Base.Prefix(form), form)
		if page != "" {
			all = appendRelative(all, RelativeURL(page, form))
		}
	}
	return all
}

// fileSpellings returns the paths that might reach a file by its name.
func (s *Site) fileSpellings(link flavor.Lookup, file string) (all []string) {
	alias, _, _ := strings.Cut(link.Path, "/")
	for _, name := range namesOf(file, link.Kind) {
		all = appendRelative(all, tree.Relative(link.Dir, name))
		all = appendRelative(all, tree.Relative(path.Dir(link.Page), name))
		for _, start := range s.startsFor(link, name) {
			if tree.Escapes(start) {
				continue
			}
			rest := tree.Relative(start, name)
			if strings.HasPrefix(alias, "@") {
				all = append(all, alias+"/"+rest)
			}
			if !tree.Escapes(rest) {
				all = append(all, rest, path.Join("/", rest))
			} else if link.Kind == scan.IncludeLink {
				all = append(all, rest)
			}
		}
		if link.Kind == scan.RefLink {
			all = append(all, path.Base(name))
		}
	}
	if link.Kind == scan.RefLink && strings.HasSuffix(link.Path, "/") {
		for _, name := range all {
			if !source.MayBePage(name) {
				all = append(all, strings.TrimSuffix(name, "/")+"/")
			}
		}
	}
	return all
}

// gatheredSpellings returns the paths that might reach a file where a build puts it.
func (s *Site) gatheredSpellings(link flavor.Lookup, file string) (all []string) {
	if rules, ok := s.rules.(GatheringRules); ok {
		for _, name := range rules.PathsTo(link, file) {
			all = appendRelative(all, name)
		}
	}
	return all
}

// startsFor returns those of [Site.Starts] from which a link may name a file, in their order.
// Only an include, or a path after an alias, may climb out of its start.
func (s *Site) startsFor(link flavor.Lookup, name string) (starts []string) {
	if link.Kind == scan.IncludeLink || strings.HasPrefix(link.Path, "@") {
		return s.Starts
	}
	for _, i := range slices.Sorted(s.startIndexes.matching(path.Join("/", name) + "/")) {
		starts = append(starts, s.Starts[i])
	}
	return starts
}

// namesOf returns the paths from the root by which a link may name a file. For a page
// they may lack the extension, or the language before it, as in a.fr.md.
func namesOf(file string, kind scan.LinkKind) (names []string) {
	if !source.MayBePage(file) {
		return []string{file}
	}
	for _, stem := range slices.Compact([]string{TrimExt(file), TrimExt(TrimExt(file))}) {
		names = append(names, stem+path.Ext(file), stem)
		if kind == scan.RefLink && isIndex(stem) {
			names = append(names, path.Dir(file))
		}
	}
	return names
}

// appendRelative appends a relative path, and the same after "./" if it starts with a name.
func appendRelative(all []string, name string) []string {
	if tree.IsRelative(name) {
		return append(all, name)
	}
	return append(all, name, "./"+name)
}
