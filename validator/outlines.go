package validator

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// OutlineRequest says what [Snapshot.Outlines] lists.
type OutlineRequest struct {
	// Path is a file, a folder or a glob such as "specs/**/tasks.md", from the root.
	Path string
	// Fragment, if not empty, keeps the headings in that part of the file; see [Snapshot.Find].
	Fragment string
	// MaxLevel, if not 0, leaves out the headings of a deeper level.
	MaxLevel int
}

// Outlines is like Outline for a part of a file, or for each Markdown file that a sweep of a
// folder or a glob takes, in the order of their paths. Such a file that cannot be read has no
// headings, and a finding.
func (s *Snapshot) Outlines(ctx context.Context, request OutlineRequest) (outlines []*Outline, err error) {
	entry, err := s.engine().Stat(ctx, request.Path)
	isSweep := err == nil && entry.Type.IsDir() || errors.Is(err, fs.ErrNotExist) && tree.IsGlob(request.Path)
	switch {
	case request.MaxLevel < 0:
		return nil, fmt.Errorf("OutlineRequest.MaxLevel is negative: %d", request.MaxLevel)
	case isSweep && request.Fragment == "":
		outlines, err = s.outlineSweep(ctx, request.Path)
	default:
		outlines, err = s.outlinePart(ctx, request.Path, request.Fragment)
	}
	isTooDeep := func(h Heading) bool { return request.MaxLevel > 0 && h.Level > request.MaxLevel }
	for _, outline := range outlines {
		outline.Headings = slices.DeleteFunc(outline.Headings, isTooDeep)
	}
	return outlines, err
}

func (s *Snapshot) outlinePart(ctx context.Context, path, fragment string) ([]*Outline, error) {
	target, findings, err := s.find(ctx, path, fragment)
	if err != nil {
		return nil, err
	}
	outline, err := s.outline(ctx, target.Entry, target.Doc)
	if err != nil {
		return nil, err
	}
	for _, finding := range findings {
		if !slices.Contains(outline.Findings, finding) {
			outline.Findings = append(outline.Findings, finding)
		}
	}
	first, last := target.Lines()
	isOutside := func(h Heading) bool { return fragment != "" && (h.StartLine < first || h.StartLine > last) }
	outline.Headings = slices.DeleteFunc(outline.Headings, isOutside)
	return []*Outline{outline}, nil
}

func (s *Snapshot) outlineSweep(ctx context.Context, path string) ([]*Outline, error) {
	swept, err := s.engine().Sweep(ctx, tree.Selection{Paths: []string{path}, Wanted: tree.Entry.IsMarkdown})
	if err != nil {
		return nil, err
	}
	docs, findings, err := s.engine().ReadAll(ctx, swept, resolve.ReadOptions{})
	if err != nil {
		return nil, err
	}
	byPath := map[string][]Finding{}
	for _, finding := range newFindings(findings) {
		byPath[finding.Path] = append(byPath[finding.Path], finding)
	}
	outlines := make([]*Outline, len(swept))
	for i, file := range swept {
		outlines[i] = &Outline{Path: file.Path, Headings: []Heading{}}
		if docs[i] != nil {
			if outlines[i], err = s.outline(ctx, file.Entry, docs[i]); err != nil {
				return nil, err
			}
		}
		outlines[i].Findings = byPath[file.Path]
	}
	return outlines, nil
}
