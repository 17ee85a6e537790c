package validator

import (
	"context"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Backlinks is the outcome of [Snapshot.Backlinks]. Its JSON form is what the CLI prints.
type Backlinks struct {
	// Links are by file and then by position.
	Links []Link `json:"links"`
	// Findings names the files that could not be read.
	Findings []Finding `json:"-"`
}

// Backlinks returns the links to a file, or to a folder and all in it. With a fragment,
// as for Find, it returns those that cite that span or a part of it.
//
// It sees the links that PlanMove does, so a definition that no link uses counts too.
// The first call reads the whole tree. Later calls, on this snapshot or on a successor
// with edited Markdown, look only at the files concerned.
func (s *Snapshot) Backlinks(ctx context.Context, path, fragment string) (*Backlinks, error) {
	entry, err := s.engine().Stat(ctx, path)
	if err != nil {
		return nil, s.pathError(ctx, path, err)
	}
	target := resolve.Target{Entry: entry}
	if fragment != "" {
		if target, _, err = s.find(ctx, path, fragment); err != nil {
			return nil, err
		}
	}
	swept, err := s.engine().SweepCiters(ctx, target.Entry)
	if err != nil {
		return nil, err
	}
	inside, err := s.engine().Tree().Below(ctx, target.Path)
	if err != nil {
		return nil, err
	}
	citations, findings, err := s.citationsIn(ctx, swept, append(inside, target.Path)...)
	if err != nil {
		return nil, err
	}
	found := &Backlinks{Links: []Link{}, Findings: findings}
	for _, c := range citations {
		if liesIn(c.Verdict.Target, target) {
			found.Links = append(found.Links, s.newLink(c))
		}
	}
	return found, nil
}

// liesIn reports whether what a link cites is a target, or a part of it.
func liesIn(cited, target resolve.Target) bool {
	if cited.Real == "" || !tree.Holds(target.Real, cited.Real) {
		return false
	}
	return target.Type == resolve.WholeFile || cited.Type != resolve.WholeFile && target.Span.Contains(cited.Span)
}

// Orphans is the outcome of [Snapshot.Orphans]. Its JSON form is what the CLI prints.
type Orphans struct {
	// Paths are sorted.
	Paths []string `json:"orphans"`
	// Findings names the files that could not be read.
	Findings []Finding `json:"-"`
}

// Orphans returns the Markdown and media files that have no backlink from another file,
// less the pages of folders, such as README.md. It sweeps the paths, or else the root.
func (s *Snapshot) Orphans(ctx context.Context, paths ...string) (*Orphans, error) {
	candidates, err := s.engine().Sweep(ctx, tree.Selection{Paths: paths, Wanted: needsBacklink})
	if err != nil {
		return nil, err
	}
	swept, err := s.engine().SweepAll(ctx)
	if err != nil {
		return nil, err
	}
	citations, findings, err := s.citationsIn(ctx, swept)
	if err != nil {
		return nil, err
	}
	cited := map[string]bool{}
	var listed []string // the folders whose pages a sidebar lists
	for _, c := range citations {
		if c.Link.Kind.IsEntry() && c.Verdict.Target.Entry.Type.IsDir() {
			listed = append(listed, c.Verdict.Target.Real)
		}
		if !c.Verdict.SameFile {
			cited[c.Verdict.Target.Real] = true
		}
	}
	orphans := &Orphans{Paths: []string{}, Findings: findings}
	for _, file := range candidates {
		isListed := func(dir string) bool { return file.IsMarkdown() && tree.Holds(dir, file.Real) }
		if file.Err == nil && !cited[file.Real] && !slices.ContainsFunc(listed, isListed) {
			orphans.Paths = append(orphans.Paths, file.Path)
		}
	}
	return orphans, nil
}

// needsBacklink reports whether a reader can come to a file only by a link.
func needsBacklink(entry tree.Entry) bool {
	isFolderPage := source.IsFolderPage(entry.Path) || path.Base(entry.Path) == "_index.md"
	return entry.IsMarkdown() && !isFolderPage || source.IsMedia(entry.Path)
}

// citationsIn returns all that names a file in the swept files, and in the configs of the sites
// near them or near some targets. It also returns a finding for each file whose links could not be seen.
func (s *Snapshot) citationsIn(
	ctx context.Context, swept []tree.Swept, targets ...string,
) ([]*resolve.Citation, []Finding, error) {
	collection, err := s.engine().Collect(ctx, swept, resolve.ReadOptions{}, resolve.Citing)
	if err == nil {
		err = s.engine().CollectEntries(ctx, collection, tree.Selection{}, targets...)
	}
	if err != nil {
		return nil, nil, err
	}
	unread := slices.DeleteFunc(collection.Findings, func(f resolve.Finding) bool { return f.Code == resolve.Encoding })
	return s.engine().Merge(collection), newFindings(unread), nil
}
