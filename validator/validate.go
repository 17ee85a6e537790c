package validator

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/mdpluck/mdpluck/internal/load"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Request says what to validate. The zero value is the whole root.
type Request struct {
	// Paths are files, folders and globs such as "docs/**/*.md". A file that is
	// named is always checked. Folders and globs are swept for Markdown files,
	// less dot folders, node_modules, what .gitignore files exclude, and Ignore.
	Paths []string
	// Ignore has globs, from the root, to leave out of sweeps.
	Ignore []string
	// NoIgnore makes sweeps disregard .gitignore files.
	NoIgnore bool

	// Content, if not nil, is checked in place of the one file in Paths, which
	// need not exist.
	Content []byte

	// Fix asks for Report.Fixes.
	Fix bool
	// Progress, if not nil, is called as files are read, one call at a time.
	Progress func(done, total int)
}

// Validate checks every local link in the requested files, on all cores. The
// same files always give the same report.
//
// It fails if a requested path does not exist. A file that cannot be read is a
// finding, and does not stop the others.
func (v *Validator) Validate(ctx context.Context, request Request) (*Report, error) {
	r := v.begin()
	swept, err := r.sources(ctx, request)
	if err != nil {
		return nil, err
	}
	files, findings, err := r.ReadAll(ctx, swept, r.Document, request.Progress)
	if err != nil {
		return nil, err
	}
	report := &Report{Files: findings}
	if report.Links, err = r.checkAll(ctx, swept, files); err != nil {
		return nil, err
	}
	report.summarize(files)
	r.warnAboutTargets(ctx, report, files)
	report.gatherFindings()
	if request.Fix {
		if report.Fixes, err = r.fixes(ctx, report.Links); err != nil {
			return nil, err
		}
	}
	return report, nil
}

// warnAboutTargets adds the warnings about files that were read for an anchor.
func (r *resolver) warnAboutTargets(ctx context.Context, report *Report, sources []*load.File) {
	seen := map[string]bool{}
	for _, file := range sources {
		if file != nil {
			seen[file.Path] = true
		}
	}
	for i := range report.Links {
		l := &report.Links[i]
		if seen[l.Target.Path] || l.Target.StartLine == 0 && l.Code != CodeAnchorNotFound {
			continue
		}
		entry, _ := r.Stat(l.Target.Path)
		if file, err := r.Open(ctx, entry); err == nil && !seen[entry.Real] {
			report.Files = append(report.Files, r.Warnings(entry.Path, file)...)
		}
		seen[entry.Path], seen[entry.Real] = true, true
	}
	slices.SortStableFunc(report.Files, byPath)
}

func (r *resolver) sources(ctx context.Context, request Request) ([]tree.Swept, error) {
	if request.Content == nil {
		return r.Sweep(ctx, tree.Selection{
			Paths: request.Paths, Ignore: request.Ignore, NoIgnore: request.NoIgnore,
			Wanted: tree.Entry.IsMarkdown,
		})
	}
	if len(request.Paths) != 1 {
		return nil, errors.New("a request with Content needs exactly one path")
	}
	entry, err := r.Source(request.Paths[0], request.Content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", request.Paths[0], err)
	}
	return []tree.Swept{{Entry: entry}}, nil
}

// ReadAll reads swept files on all cores. Each that cannot be read is nil in
// files, and has a finding.
func (r *resolver) ReadAll(
	ctx context.Context, swept []tree.Swept,
	read func(context.Context, tree.Entry) (*load.File, error), progress func(done, total int),
) (files []*load.File, findings []Finding, err error) {
	files, failures := make([]*load.File, len(swept)), make([]error, len(swept))
	var mu sync.Mutex
	done := 0
	err = parallel.Each(ctx, len(swept), func(i int) error {
		if failures[i] = swept[i].Err; failures[i] == nil {
			files[i], failures[i] = read(ctx, swept[i].Entry)
		}
		if progress != nil {
			mu.Lock()
			defer mu.Unlock()
			done++
			progress(done, len(swept))
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	findings = []Finding{}
	for i, file := range files {
		if failures[i] != nil {
			findings = append(findings, unreadFinding(swept[i].Path, failures[i]))
		} else {
			findings = append(findings, r.Warnings(swept[i].Path, file)...)
		}
	}
	return files, findings, nil
}

func (r *resolver) checkAll(ctx context.Context, swept []tree.Swept, files []*load.File) ([]Link, error) {
	starts := make([]int, len(files)+1)
	for i, file := range files {
		if starts[i+1] = starts[i]; file != nil {
			starts[i+1] += len(file.Index.Links)
		}
	}
	links := make([]Link, starts[len(files)])
	return links, parallel.Each(ctx, len(files), func(i int) (err error) {
		if files[i] == nil {
			return nil
		}
		for n, link := range files[i].Doc.Links() {
			if links[starts[i]+n], err = r.Check(ctx, swept[i].Path, files[i], link); err != nil {
				return err
			}
		}
		return nil
	})
}
