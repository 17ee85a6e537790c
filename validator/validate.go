package validator

import (
	"context"
	"errors"
	"slices"

	"github.com/mdpluck/mdpluck/internal/parallel"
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
	report := &Report{}
	if report.Links, err = s.checkAll(ctx, swept, docs); err != nil {
		return nil, err
	}
	report.setUncheckedApart()
	findings = append(findings, s.targetWarnings(ctx, report.Links, docs)...)
	var malformed []citation
	for i, doc := range docs {
		for _, miss := range s.engine().Misses(doc) {
			findings = append(findings, miss.At(swept[i].Path, &miss.Link))
			if miss.Code == resolve.MalformedLink {
				malformed = append(malformed, citation{doc, &miss.Link})
			}
		}
	}
	report.Files = append([]Finding{}, newFindings(findings)...)
	slices.SortStableFunc(report.Files, byPosition)
	report.summarize(docs)
	report.gatherFindings()
	if request.Fix {
		if report.Fixes, err = s.fixes(ctx, report.Links, malformed); err != nil {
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

func (s *Snapshot) checkAll(ctx context.Context, swept []tree.Swept, docs []*resolve.Document) ([]Link, error) {
	starts := make([]int, len(docs)+1)
	for i, doc := range docs {
		starts[i+1] = starts[i]
		if doc != nil {
			starts[i+1] += len(doc.Index.Links)
		}
	}
	links := make([]Link, starts[len(docs)])
	return links, parallel.Each(ctx, len(docs), func(i int) error {
		if docs[i] == nil {
			return nil
		}
		for n, link := range docs[i].Links() {
			verdict, err := s.engine().Check(ctx, docs[i], &link)
			if err != nil {
				return err
			}
			links[starts[i]+n] = s.newLink(swept[i].Path, &link, &verdict)
		}
		return nil
	})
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
