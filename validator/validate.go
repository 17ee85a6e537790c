package validator

import (
	"context"
	"errors"
	"slices"

	"github.com/mdpluck/mdpluck/internal/resolve"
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
	// NoIgnore makes sweeps disregard .gitignore files, and read likely secrets.
	NoIgnore bool

	// Content, if not nil, is checked in place of the one file in Paths, which
	// need not exist.
	Content []byte

	// Fix asks for Report.Fixes.
	Fix bool
	// Past, if not nil, tells what links meant. Fixes then follow files, sections and
	// lines by their content.
	Past *Past
	// Stale asks for the warnings [CodeTargetChanged] and [CodeTargetMoved], on the
	// links whose paragraph, item or row has not been edited since Past.
	Stale bool
	// Progress, if not nil, is called as files are read, one call at a time.
	Progress func(done, total int)
}

// Validate checks every local link in the requested files, on all cores. The
// same files always give the same report.
//
// It fails if a requested path does not exist. A file that cannot be read is a
// finding, and does not stop the others.
func (s *Snapshot) Validate(ctx context.Context, request Request) (*Report, error) {
	s, swept, err := s.sources(ctx, request)
	if err != nil {
		return nil, err
	}
	docs, findings, err := s.engine().ReadAll(ctx, swept, resolve.Reading{AllowSecrets: request.NoIgnore, Progress: request.Progress})
	if err != nil {
		return nil, err
	}
	swept, docs = s.engine().WithImports(ctx, swept, docs)
	c, err := s.checkAll(ctx, swept, docs)
	if err != nil {
		return nil, err
	}
	history, err := s.compare(ctx, request)
	if err == nil && request.Stale {
		err = s.review(ctx, history, c.links)
	}
	if err != nil {
		return nil, err
	}
	report := &Report{Links: c.links}
	report.setUncheckedApart()
	findings = slices.Concat(findings, c.findings(), s.targetWarnings(ctx, report.Links, docs), s.engine().SiteFaults(docs...))
	report.Files = append([]Finding{}, newFindings(findings)...)
	slices.SortStableFunc(report.Files, byPosition)
	report.summarize(docs)
	report.gatherFindings()
	if request.Fix {
		if report.Fixes, err = s.fixes(ctx, history, report.Links, c.malformed()); err != nil {
			return nil, err
		}
	}
	return report, ctx.Err()
}

// sources returns the files of a request, and a snapshot that has its content.
func (s *Snapshot) sources(ctx context.Context, request Request) (*Snapshot, []tree.Swept, error) {
	if request.Content != nil {
		if len(request.Paths) != 1 {
			return nil, nil, errors.New("a request with Content needs exactly one of Paths")
		}
		var err error
		if s, err = s.WithBuffer(request.Paths[0], request.Content); err != nil {
			return nil, nil, err
		}
	}
	swept, err := s.engine().Sweep(ctx, tree.Selection{
		Paths: request.Paths, Ignore: request.Ignore, NoIgnore: request.NoIgnore, Wanted: tree.Entry.IsMarkdown,
	})
	return s, swept, err
}

// targetWarnings returns the warnings about files that were read for an anchor.
func (s *Snapshot) targetWarnings(ctx context.Context, links []Link, sources []*resolve.Document) (findings []resolve.Finding) {
	seen := map[string]bool{}
	for _, doc := range sources {
		if doc != nil {
			seen[doc.Path] = true
		}
	}
	for i := range links {
		l := &links[i]
		if seen[l.Target.Path] || l.Target.StartLine == 0 && l.Code != CodeAnchorNotFound {
			continue
		}
		entry, _ := s.engine().Tree().Stat(l.Target.Path)
		if doc, err := s.engine().Open(ctx, entry); err == nil && !seen[entry.Real] {
			findings = append(findings, s.engine().Warnings(entry.Path, doc)...)
		}
		seen[entry.Path], seen[entry.Real] = true, true
	}
	return findings
}
