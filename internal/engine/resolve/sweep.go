package resolve

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Sweep returns the selected files, less those that the config leaves out.
func (s *Snapshot) Sweep(ctx context.Context, selection tree.Selection) ([]tree.Swept, error) {
	swept, err := s.files.Sweep(ctx, s.withConfig(selection))
	if err != nil {
		return nil, err
	}
	return swept, s.needSite(ctx, swept...)
}

func (s *Snapshot) withConfig(selection tree.Selection) tree.Selection {
	selection.Ignore = slices.Concat(s.config.Ignore, selection.Ignore)
	selection.Hidden = selection.Hidden || s.config.Hidden
	return selection
}

// CountHidden returns how many files a sweep leaves in the root's own dot folders.
// swept is what it took.
func (s *Snapshot) CountHidden(ctx context.Context, selection tree.Selection, swept []tree.Swept) int {
	return s.files.CountHidden(ctx, s.withConfig(selection), swept)
}

// SweepAll is the sweep that misses no link. It returns the Markdown files of the root, with its
// own dot folders, and of more files and folders. Those that a sparse checkout leaves out are
// among them, as skipped.
func (s *Snapshot) SweepAll(ctx context.Context, more ...string) ([]tree.Swept, error) {
	paths := append([]string{"."}, more...)
	swept, err := s.Sweep(ctx, tree.Selection{Paths: paths, Hidden: true, Wanted: tree.Entry.IsMarkdown})
	swept = slices.DeleteFunc(swept, func(file tree.Swept) bool { return file.Err == nil && !file.IsMarkdown() })
	return append(swept, s.leftOutBeside(swept)...), err
}

// IsIgnored reports whether Git or the config leaves a path out of sweeps.
func (s *Snapshot) IsIgnored(name string, isFolder bool) bool {
	ignored, _ := s.files.Ignored(name, isFolder)
	return ignored || slices.ContainsFunc(s.config.Ignore, func(glob string) bool {
		return tree.MatchesAny([]string{strings.TrimPrefix(path.Clean(glob), "/")}, name)
	})
}

// ReadOptions says how swept files are read.
type ReadOptions struct {
	// AnyText takes every text file as it is, and skips the others. Without it, every
	// file is parsed as Markdown.
	AnyText bool
	// AllowSecrets lifts the secret guard.
	AllowSecrets bool
	// Progress, if not nil, is called after each file, one call at a time.
	Progress func(done, total int)
}

// ReadAll reads swept files on all cores. A file that is not read is nil in docs,
// and has a finding. Files that are skipped for the same reason share one.
func (s *Snapshot) ReadAll(
	ctx context.Context, swept []tree.Swept, options ReadOptions,
) (docs []*Document, findings []Finding, err error) {
	docs = make([]*Document, len(swept))
	findings, err = s.readEach(ctx, swept, options, func(i int, access tree.Access) (_ source.Encoding, err error) {
		if options.AnyText {
			docs[i], err = s.anyText(swept[i].Entry, access)
		} else {
			docs[i], err = s.Markdown(ctx, swept[i].Entry, access)
		}
		if err != nil {
			return "", err
		}
		return docs[i].Encoding, nil
	})
	return docs, findings, err
}

func (s *Snapshot) anyText(entry tree.Entry, access tree.Access) (*Document, error) {
	if source.IsMedia(entry.Real) {
		return nil, tree.Skipped("not text: its name is that of an image or other media")
	}
	doc, err := s.Text(entry, access)
	if errors.Is(err, source.ErrBinary) {
		return nil, tree.Skipped(err.Error())
	}
	return doc, err
}

// readEach calls read for each swept file on all cores, with the access that the
// file is due. It returns the findings about the files, sorted by path.
func (s *Snapshot) readEach(
	ctx context.Context, swept []tree.Swept, options ReadOptions,
	read func(i int, access tree.Access) (source.Encoding, error),
) ([]Finding, error) {
	results := make([]readResult, len(swept))
	var mu sync.Mutex
	done := 0
	err := parallel.Each(ctx, len(swept), func(i int) error {
		access := tree.Guarded
		if swept[i].Named {
			access = tree.Named
		}
		result := &results[i]
		if result.err = swept[i].Err; result.err == nil {
			result.encoding, result.err = read(i, access.Unless(options.AllowSecrets))
		}
		if options.Progress != nil {
			mu.Lock()
			defer mu.Unlock()
			done++
			options.Progress(done, len(swept))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s.Severity().Weigh(findingsOf(swept, results)), nil
}

type readResult struct {
	encoding source.Encoding
	err      error
}

func findingsOf(swept []tree.Swept, results []readResult) (findings []Finding) {
	byReason := map[tree.Skipped][]string{}
	for i, file := range swept {
		err := results[i].err
		reason, isSkipped := errors.AsType[tree.Skipped](err)
		if secret, ok := errors.AsType[*tree.SecretError](err); ok {
			reason, isSkipped = tree.Skipped(secret.Error()), true
		}
		switch {
		case err == nil:
			findings = append(findings, encodingWarnings(file.Path, results[i].encoding)...)
		case !isSkipped:
			findings = append(findings, UnreadFile(file.Path, err))
		case file.Named:
			findings = append(findings, skippedFiles(reason, file.Path))
		default:
			byReason[reason] = append(byReason[reason], file.Path)
		}
	}
	for reason, paths := range byReason {
		findings = append(findings, skippedFiles(reason, paths...))
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return strings.Compare(a.Path, b.Path) })
	return findings
}

func skippedFiles(reason tree.Skipped, paths ...string) Finding {
	finding := Finding{Path: paths[0], Judgement: warningf(SkippedFile, "Skipped: %s", reason)}
	if len(paths) > 1 {
		finding.Message += fmt.Sprintf(" (and %d more like it)", len(paths)-1)
	}
	return finding
}
