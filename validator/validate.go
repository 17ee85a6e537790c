package validator

import (
	"context"
	"errors"

	"github.com/mdpluck/mdpluck/internal/engine/change"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Request says what to validate. The zero value is the whole root.
type Request struct {
	// Paths are files, folders and globs such as "docs/**/*.md". A file that is
	// named is always checked. Folders and globs are swept for Markdown files,
	// less dot folders, node_modules, what .gitignore files exclude, and Ignore.
	// See [WithHidden] for dot folders. The navigation and the redirects of a site are
	// checked if a folder or a glob holds its config, or if that is named.
	Paths []string
	// Ignore has globs, from the root, to leave out of sweeps.
	Ignore []string
	// NoIgnore makes sweeps disregard .gitignore files, and read likely secrets.
	NoIgnore bool

	// Content, if not nil, is checked in place of the one file in Paths, which
	// need not exist.
	Content []byte

	// FindingsOnly leaves Report.Links and Report.Unchecked empty. The summary and the
	// findings are the same, and take less time. [Validator.Validate] then also needs
	// far less memory, since it frees most files as soon as they are checked. A
	// [Snapshot] keeps what it reads, and so does a request with Fix or WarnStale.
	FindingsOnly bool

	// Explain asks for Report.Sites.
	Explain bool

	// Fix asks for Report.Fixes.
	Fix bool
	// Past, if not nil, tells what links meant. Fixes then follow files, sections and
	// lines by their content.
	Past *Past
	// WarnStale asks for the warnings [CodeTargetChanged] and [CodeTargetMoved], on the
	// links whose paragraph, item or row has not been edited since Past.
	WarnStale bool
	// Progress, if not nil, is called as files are read, one call at a time.
	Progress func(done, total int)

	// Diagnose asks for Report.Diagnostics.
	Diagnose bool
	// OnlyNew leaves out of the report, and out of its fixes, the faults that Past had too. A
	// fault stays old when its line or its file moves. A link that was valid, and is now found
	// only by a fallback, is an error unless its code has a severity of the caller's.
	OnlyNew bool
}

// Validate checks every local link in the requested files, on all cores. The
// same files always give the same report, except where Hugo publishes pages by date.
//
// It fails if a requested path does not exist. A file that cannot be read is a
// finding, and does not stop the others.
func (s *Snapshot) Validate(ctx context.Context, request Request) (*Report, error) {
	s, swept, err := s.sources(ctx, request)
	if err != nil {
		return nil, err
	}
	collection, err := s.collect(ctx, swept, request)
	if err == nil {
		err = s.engine().CollectEntries(ctx, collection, request.selection())
	}
	if err != nil {
		return nil, err
	}
	history, err := s.compare(ctx, request)
	if err != nil {
		return nil, err
	}
	checked := s.engine().Conclude(ctx, collection)
	stale, oldFaults, err := applyHistory(ctx, history, checked, request)
	if err != nil {
		return nil, err
	}
	report, findings := newReport(checked)
	report.OldFaults = oldFaults
	if request.Explain {
		if report.Sites, err = s.sitesOf(ctx, collection.Read); err != nil {
			return nil, err
		}
	}
	report.Summary.Hidden = s.engine().CountHidden(ctx, request.selection(), swept)
	if request.Fix {
		repairs, err := change.Repair(ctx, s.engine(), history, checked.Citations)
		if err != nil {
			return nil, err
		}
		report.Fixes = newFixes(repairs)
	}
	if history != nil && history.Err() != nil {
		return nil, history.Err()
	}
	publish := func(c *resolve.Citation) Link { return s.reportedLink(c, stale[c], request.NoIgnore) }
	if !request.FindingsOnly {
		report.addLinks(checked.Citations, publish)
	}
	if request.Diagnose {
		report.Diagnostics = s.diagnose(ctx, findings, publish)
	}
	return report, ctx.Err()
}

// needsNoLinks reports whether counts and findings are all that the request needs.
func (r Request) needsNoLinks() bool {
	return r.FindingsOnly && !r.Fix && !r.WarnStale && !r.Diagnose && !r.OnlyNew
}

func (s *Snapshot) collect(ctx context.Context, swept []tree.Swept, request Request) (*resolve.Collection, error) {
	options := resolve.ReadOptions{AllowSecrets: request.NoIgnore, Progress: request.Progress}
	if request.needsNoLinks() {
		return s.engine().Skim(ctx, swept, options)
	}
	return s.engine().Collect(ctx, swept, options, resolve.Followable|resolve.NearMisses)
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
	swept, err := s.engine().Sweep(ctx, request.selection())
	return s, swept, err
}

func (r Request) selection() tree.Selection {
	return tree.Selection{Paths: r.Paths, Ignore: r.Ignore, NoIgnore: r.NoIgnore, Wanted: tree.Entry.IsMarkdown}
}
