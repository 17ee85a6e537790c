package flavor

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Spell tries the spellings of a target, those most like the link's first, and
// returns one that the site resolves to it.
func (s sitePaths) Spell(link Lookup, target tree.Entry, _ Manner) string {
	ctx := context.Background() // The table has been built for the link's own verdict, or is now.
	if target.Type.IsDir() {
		page, ok := firstIn(s.files, target.Path, "index.md", "_index.md", "README.md", "index.mdx")
		if !ok {
			return ""
		}
		target.Path = page
	}
	spellings, like := append([]string{link.Path}, s.spellings(ctx, link, target.Path)...), s.shapeOf(link.Path)
	slices.SortStableFunc(spellings, func(a, b string) int { return like.distance(s.shapeOf(a)) - like.distance(s.shapeOf(b)) })
	for _, link.Path = range spellings {
		if landing, err := s.find(ctx, link); err == nil && landing.Path == target.Path && link.Path != "" {
			return scan.Encode(link.Path, link.Kind)
		}
	}
	return ""
}

// spellings returns the paths and addresses that might lead to a file.
func (s *Site) spellings(ctx context.Context, link Lookup, file string) (all []string) {
	addRelative := func(name string) {
		if !tree.IsRelative(name) {
			all = append(all, name, "./"+name)
		} else {
			all = append(all, name)
		}
	}
	if table, err := s.Table(ctx); err == nil && link.Kind != scan.RefLink && link.Kind != scan.IncludeLink {
		page, known := table.URL(link.Page)
		for _, url := range table.URLs(file) {
			bare := strings.TrimSuffix(strings.TrimSuffix(url, ".html"), "index")
			forms := []string{url, bare, cmp.Or(strings.TrimSuffix(bare, "/"), "/"), site.Folder(bare)}
			if stem, ok := strings.CutSuffix(url, ".html"); ok {
				forms = append(forms, stem+".md")
			}
			for _, url := range forms {
				all = append(all, s.base.Prefix(url), url)
				if known {
					addRelative(site.Relative(page, url))
				}
			}
		}
	}
	names := []string{file}
	if source.IsMarkdown(file) {
		names = append(names, withoutExtension(file))
	}
	if stem := withoutExtension(path.Base(file)); link.Kind == scan.RefLink && (stem == "index" || stem == "_index") {
		names = []string{path.Dir(file), file}
	}
	for _, name := range names {
		addRelative(tree.Relative(link.Dir, name))
		addRelative(tree.Relative(path.Dir(link.Page), name))
		for _, start := range s.starts {
			if rest := tree.Relative(start, name); !tree.Escapes(start) {
				all = append(all, rest, "/"+rest, "@site/"+rest, "@/"+rest)
			}
		}
	}
	return all
}

// shape is the look of a path.
type shape struct {
	start  string // "/" or an alias such as "@site", or "" if it is relative
	dot    bool   // it starts with "./"
	based  bool   // it starts with the site's base
	climbs bool   // from its start
	ending string
}

func (s *Site) shapeOf(name string) shape {
	look := shape{dot: strings.HasPrefix(name, "./"), based: s.base != "/" && strings.HasPrefix(name, string(s.base)), ending: source.KindOf(name)}
	if strings.HasPrefix(name, "/") || strings.HasPrefix(name, "@") {
		alias, rest, _ := strings.Cut(name, "/")
		look.start, look.climbs = cmp.Or(alias, "/"), strings.HasPrefix(rest, "../")
	}
	switch {
	case strings.HasSuffix(name, "/"):
		look.ending = "/"
	case strings.HasSuffix(name, ".html"):
		look.ending = ".html"
	}
	return look
}

func (s shape) distance(other shape) (d int) {
	for weight, differs := range [...]bool{s.dot != other.dot, s.based != other.based, s.ending != other.ending, s.start != other.start, other.climbs && !s.climbs} {
		if differs {
			d += 1 << weight
		}
	}
	return d
}
