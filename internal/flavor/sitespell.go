package flavor

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/site"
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
	spellings, like := append([]string{link.Path}, s.spellings(ctx, link, target.Path)...), shapeOf(link.Path)
	slices.SortStableFunc(spellings, func(a, b string) int { return like.distance(shapeOf(a)) - like.distance(shapeOf(b)) })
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
	start  byte // '/' or '@', or 0 if it is relative
	dot    bool // it starts with "./"
	ending string
}

func shapeOf(name string) shape {
	s := shape{dot: strings.HasPrefix(name, "./"), ending: source.KindOf(name)}
	if name != "" && (name[0] == '/' || name[0] == '@') {
		s.start = name[0]
	}
	switch {
	case strings.HasSuffix(name, "/"):
		s.ending = "/"
	case strings.HasSuffix(name, ".html"):
		s.ending = ".html"
	}
	return s
}

func (s shape) distance(other shape) (d int) {
	for weight, differs := range [...]bool{s.dot != other.dot, s.ending != other.ending, s.start != other.start} {
		if differs {
			d += 1 << weight
		}
	}
	return d
}
