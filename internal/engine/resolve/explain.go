package resolve

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// FoundSite is validator.FoundSite.
type FoundSite struct {
	Dir, Marker, Generator string
	Known                  bool
	Pages                  int
	NotUnderstood          []string
}

// SitesOf returns the sites that have any of some files as a page, sorted by folder.
func (s *Snapshot) SitesOf(ctx context.Context, files []tree.Entry) ([]FoundSite, error) {
	type identity struct{ dir, marker, generator string }
	var sites []FoundSite
	places := map[identity]int{}
	for _, file := range files {
		found, ok, err := s.siteOf(ctx, file)
		if err != nil {
			return nil, err
		}
		if !ok {
			continue
		}
		id := identity{found.Dir, found.Marker, found.Generator}
		if _, seen := places[id]; !seen {
			places[id] = len(sites)
			sites = append(sites, found)
		}
		sites[places[id]].Pages++
	}
	slices.SortFunc(sites, func(a, b FoundSite) int {
		return cmp.Or(strings.Compare(a.Dir, b.Dir), strings.Compare(a.Generator, b.Generator))
	})
	return sites, nil
}

func (s *Snapshot) siteOf(ctx context.Context, file tree.Entry) (found FoundSite, ok bool, err error) {
	key := s.keyOf(file, false)
	if known := key.site; known != nil {
		return FoundSite{
			Dir:           known.Dir(),
			Marker:        known.Marker,
			Generator:     flavorOf(known.Declared.Generator).String(),
			Known:         known.Fault == nil,
			NotUnderstood: slices.Clone(known.Unread),
		}, true, nil
	}
	if !flavors[s.config.Flavor].findsAllSites {
		return found, false, nil
	}
	likely, err := s.routes.Of(ctx, key.at)
	if likely == nil {
		return found, false, err
	}
	return FoundSite{Dir: likely.Dir, Marker: likely.Marker, Generator: likely.Generator()}, true, nil
}

// flavorOf reverses GeneratorOf.
func flavorOf(generator *site.Generator) parser.Flavor {
	for f := range flavors {
		if flavors[f].generator == generator {
			return parser.Flavor(f)
		}
	}
	return parser.Mixed
}
