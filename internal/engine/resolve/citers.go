package resolve

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// citerIndex says which files could cite a given one, so that a search for
// backlinks need not judge every link. It goes by paths, and not by anchors, so
// the edit of a file changes only that file's own entries. All paths are real.
type citerIndex struct {
	swept map[string]tree.Swept
	// citers has, by target, the swept files that have a link which may lead there.
	// The links in the parts of a page count as the page's.
	citers map[string][]string
	// hosts has, by included file, the swept pages that include it.
	hosts map[string][]string
	// always has the files that are looked at whatever the target: those that could
	// not be read, for their findings, and those that import others.
	always []string
	// unsteady has the files with a link that the move of some other file than its target
	// may affect; see isSteady.
	unsteady []string
	// linkedHeadings has the files in which a move may edit a heading, and so change its id.
	linkedHeadings []string
}

// SweepCiters is like SweepAll, but leaves out files that are known to have no link
// to a file, or to a folder and all in it. The first call reads the whole tree.
func (s *Snapshot) SweepCiters(ctx context.Context, target tree.Entry) ([]tree.Swept, error) {
	index, stale, err := s.citers.get(s, func() (*citerIndex, error) { return s.indexCiters(ctx) })
	if err != nil {
		return nil, err
	}
	files := []string{target.Real}
	if target.Type.IsDir() {
		for name := range index.citers {
			if tree.Holds(target.Real, name) {
				files = append(files, name)
			}
		}
	}
	return s.citersOf(ctx, index, stale, files), ctx.Err()
}

// citersOf returns the swept files that may cite any of some files. The index may be wrong
// about the stale ones.
func (s *Snapshot) citersOf(ctx context.Context, index *citerIndex, stale, files []string) []tree.Swept {
	var targets []string
	for _, name := range files { // A link to a page may cite a heading in one of the page's parts.
		targets = append(append(targets, name), index.hosts[name]...)
	}
	chosen := slices.Concat(index.always, stale)
	for _, name := range stale {
		if parts := s.partsOfSwept(ctx, index.swept[name]); len(parts) > 0 || index.hosts[name] != nil {
			// It may have gained the target as a part.
			targets = slices.Concat(targets, []string{name}, index.hosts[name])
		}
	}
	for _, name := range targets {
		chosen = append(chosen, index.citers[name]...)
	}
	return index.withHosts(chosen)
}

// withHosts returns the swept files among the names, and the pages that include
// any, since those decide how a part's links are read.
func (x *citerIndex) withHosts(names []string) []tree.Swept {
	files := map[string]tree.Swept{}
	for _, name := range union(names, nil) {
		for _, name := range append([]string{name}, x.hosts[name]...) {
			if file, ok := x.swept[name]; ok {
				files[name] = file
			}
		}
	}
	return slices.SortedFunc(maps.Values(files), func(a, b tree.Swept) int { return strings.Compare(a.Path, b.Path) })
}

// partsOfSwept returns what a file includes, or nothing if it cannot be read.
func (s *Snapshot) partsOfSwept(ctx context.Context, file tree.Swept) []Segment {
	if file.Path == "" {
		return nil
	}
	doc, err := s.Markdown(ctx, file.Entry, tree.Guarded)
	if err != nil {
		return nil
	}
	parts, _ := s.partsOf(ctx, doc) // The caller sees the end of ctx.
	return parts
}

func (s *Snapshot) indexCiters(ctx context.Context) (*citerIndex, error) {
	swept, err := s.SweepAll(ctx)
	if err != nil {
		return nil, err
	}
	docs, _, err := s.ReadAll(ctx, swept, ReadOptions{})
	if err != nil {
		return nil, err
	}
	targets, parts := make([][]string, len(docs)), make([][]Segment, len(docs))
	areSteady := make([]bool, len(docs))
	err = parallel.Each(ctx, len(docs), func(i int) (err error) {
		if docs[i] == nil {
			return nil
		}
		if parts[i], err = s.partsOf(ctx, docs[i]); err != nil {
			return err
		}
		targets[i], areSteady[i], err = s.targetsIn(ctx, append([]Segment{docs[i].All()}, parts[i]...))
		return err
	})
	index := &citerIndex{swept: map[string]tree.Swept{}, citers: map[string][]string{}, hosts: map[string][]string{}}
	for i, file := range swept {
		index.swept[file.Real] = file
		if docs[i] == nil || s.isAgentFile(file.Entry) {
			index.always = append(index.always, file.Real)
		}
		if !areSteady[i] {
			index.unsteady = append(index.unsteady, file.Real)
		}
		if docs[i] != nil && slices.ContainsFunc(docs[i].Index.Anchors, mayHoldLink) {
			index.linkedHeadings = append(index.linkedHeadings, file.Real)
		}
		for _, target := range targets[i] {
			index.citers[target] = append(index.citers[target], file.Real)
		}
		for _, part := range parts[i] {
			index.hosts[part.Doc.Path] = append(index.hosts[part.Doc.Path], file.Real)
		}
	}
	return index, err
}

// targetsIn returns the real paths that the links of some segments may lead to,
// whether on their site or off it, and whether all those links are steady.
func (s *Snapshot) targetsIn(ctx context.Context, segments []Segment) (targets []string, steady bool, err error) {
	steady = len(segments) == 1 && segments[0].Doc.Site == nil
	for _, in := range segments {
		views := slices.Compact([]*Document{in.Doc, in.Doc.OffSite()})
		err := s.EachLink(ctx, in, Citing, func(link *Link) error {
			for _, from := range views {
				from = s.ViewFor(ctx, from, link)
				landing, err := s.Locate(ctx, from, from.Lookup(link))
				steady = steady && err == nil && isSteady(landing)
				if err == nil {
					file, _ := s.FileOf(landing.Entry)
					targets = append(targets, landing.Real, file.Real)
				}
				if landing, ok := s.labelOf(ctx, from, link); ok {
					targets = append(targets, landing.Real)
					steady = false
				}
			}
			return ctx.Err()
		})
		if err != nil {
			return nil, false, err
		}
	}
	return union(targets, nil), steady, nil
}

// isSteady reports whether a link that is on no known site keeps its landing for as long as
// neither file moves, and no other file comes to have the target's name.
func isSteady(landing flavor.Landing) bool {
	isIndirect := landing.Type.IsDir() || landing.Path != landing.Real
	isInexact := landing.Fallback || landing.Route.IsGuess()
	return !isIndirect && !isInexact
}

func mayHoldLink(a scan.Anchor) bool { return strings.ContainsAny(a.Name, "[<`@") }
