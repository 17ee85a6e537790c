package validator

import (
	"context"
	"fmt"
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
// as for Find, it returns those that cite that span or a part of it. It looks in the
// same files as PlanMove.
func (s *Snapshot) Backlinks(ctx context.Context, path, fragment string) (*Backlinks, error) {
	entry, err := s.engine().Named(ctx, path, true)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	target := resolve.Target{Entry: entry}
	if fragment != "" {
		if target, _, err = s.find(ctx, path, fragment); err != nil {
			return nil, err
		}
	}
	links, findings, err := s.allLinks(ctx)
	if err != nil {
		return nil, err
	}
	found := &Backlinks{Links: []Link{}, Findings: findings}
	for i := range links {
		cited := &links[i].Target
		inside := target.Type == resolve.WholeFile || cited.AnchorType != "" && target.Span.Contains(source.Span(cited.Span))
		if inside && cited.Path != "" && tree.Holds(target.Real, s.realPath(cited.Path)) {
			found.Links = append(found.Links, links[i])
		}
	}
	return found, nil
}

// Orphans is the outcome of [Snapshot.Orphans]. Its JSON form is what the CLI prints.
type Orphans struct {
	// Paths are sorted.
	Paths []string `json:"orphans"`
	// Findings names the files that could not be read.
	Findings []Finding `json:"-"`
}

// Orphans returns the Markdown and media files that no other file links to, less the
// pages of folders, such as README.md. It sweeps the paths, or else the root.
func (s *Snapshot) Orphans(ctx context.Context, paths ...string) (*Orphans, error) {
	swept, err := s.engine().Sweep(ctx, tree.Selection{Paths: paths, Wanted: func(entry tree.Entry) bool {
		return entry.IsMarkdown() && !source.IsFolderPage(entry.Path) && path.Base(entry.Path) != "_index.md" || source.IsMedia(entry.Path)
	}})
	if err != nil {
		return nil, err
	}
	links, findings, err := s.allLinks(ctx)
	if err != nil {
		return nil, err
	}
	cited := map[string]bool{}
	for i := range links {
		if !links[i].SameFile && links[i].Target.Path != "" {
			cited[s.realPath(links[i].Target.Path)] = true
		}
	}
	orphans := &Orphans{Paths: []string{}, Findings: findings}
	for _, file := range swept {
		if file.Err == nil && !cited[file.Real] {
			orphans.Paths = append(orphans.Paths, file.Path)
		}
	}
	return orphans, nil
}

func (s *Snapshot) realPath(name string) string {
	entry, _ := s.engine().Tree().Stat(name)
	return entry.Real
}

// allLinks returns the links of the whole tree, unchecked ones too.
func (s *Snapshot) allLinks(ctx context.Context) ([]Link, []Finding, error) {
	swept, err := s.engine().Sweep(ctx, tree.Selection{Paths: s.engine().Everywhere(), Wanted: tree.Entry.IsMarkdown})
	if err != nil {
		return nil, nil, err
	}
	read, err := s.readAll(ctx, swept, resolve.Reading{})
	if err != nil {
		return nil, nil, err
	}
	c, err := s.checkAll(ctx, &read)
	return c.links, newFindings(slices.DeleteFunc(read.findings, func(f resolve.Finding) bool { return f.Code == resolve.Encoding })), err
}
