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
	selection.Ignore = slices.Concat(s.config.Ignore, selection.Ignore)
	swept, err := s.files.Sweep(ctx, selection)
	if err != nil {
		return nil, err
	}
	return swept, s.NeedSite(ctx, swept...)
}

// Everywhere returns the paths for a sweep that misses no link: the root, and those
// dot folders in it that people write in, such as .github.
func (s *Snapshot) Everywhere() []string {
	paths := []string{"."}
	for name, isFolder := range s.files.Children(".") {
		if isFolder && name[0] == '.' && !slices.Contains([]string{".git", ".obsidian", ".trash", ".compilations"}, name) &&
			!s.IsIgnored(name, true) && s.files.CheckSecret(tree.Entry{Path: name, Real: name}) == nil {
			paths = append(paths, name)
		}
	}
	return paths
}

// IsIgnored reports whether Git or the config leaves a path out of sweeps.
func (s *Snapshot) IsIgnored(name string, isFolder bool) bool {
	ignored, _ := s.files.Ignored(name, isFolder)
	return ignored || slices.ContainsFunc(s.config.Ignore, func(glob string) bool {
		return tree.MatchesAny([]string{strings.TrimPrefix(path.Clean(glob), "/")}, name)
	})
}

// Reading says how ReadAll reads.
type Reading struct {
	// AnyText takes every text file as it is, and passes over the others. Without
	// it, every file is parsed as Markdown.
	AnyText bool
	// AllowSecrets lifts the secret guard.
	AllowSecrets bool
	// Progress, if not nil, is called one call at a time.
	Progress func(done, total int)

	markdown func(context.Context, tree.Entry) (*Document, error) // in place of Snapshot.Markdown
}

// passedOver is why a file is left out, which is no failure.
type passedOver string

func (p passedOver) Error() string { return string(p) }

// ReadAll reads swept files on all cores. Each that is not read is nil in docs,
// and has a finding; those that a sweep passes over for one reason share one.
func (s *Snapshot) ReadAll(ctx context.Context, swept []tree.Swept, how Reading) (docs []*Document, findings []Finding, err error) {
	docs, failures := make([]*Document, len(swept)), make([]error, len(swept))
	var mu sync.Mutex
	done := 0
	err = parallel.Each(ctx, len(swept), func(i int) error {
		docs[i], failures[i] = s.readSwept(ctx, swept[i], how)
		if how.Progress != nil {
			mu.Lock()
			defer mu.Unlock()
			done++
			how.Progress(done, len(swept))
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	met := map[passedOver][]string{}
	for i, file := range swept {
		reason, isPassedOver := errors.AsType[passedOver](failures[i])
		switch {
		case failures[i] == nil:
			findings = append(findings, s.Warnings(file.Path, docs[i])...)
		case !isPassedOver:
			findings = append(findings, unreadFile(file.Path, failures[i]))
		case file.Named:
			findings = append(findings, reason.finding(file.Path))
		default:
			met[reason] = append(met[reason], file.Path)
		}
	}
	for reason, paths := range met {
		findings = append(findings, reason.finding(paths...))
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return strings.Compare(a.Path, b.Path) })
	return docs, s.config.Severity.Weigh(findings), nil
}

func (p passedOver) finding(paths ...string) Finding {
	message := "Skipped: " + string(p)
	if len(paths) > 1 {
		message += fmt.Sprintf(" (and %d more like it)", len(paths)-1)
	}
	return Finding{Path: paths[0], Judgement: Judgement{Status: Warning, Code: SkippedFile, Message: message}}
}

func (s *Snapshot) readSwept(ctx context.Context, file tree.Swept, how Reading) (*Document, error) {
	guard, read := s.files.CheckSecret, s.Markdown
	if file.Named {
		guard = s.checkNamedSecret
	}
	if how.AnyText {
		read = s.Text
	} else if how.markdown != nil {
		read = how.markdown
	}
	switch {
	case file.Err != nil:
		return nil, file.Err
	case how.AnyText && source.IsMedia(file.Real):
		return nil, passedOver("not text: its name is that of an image or other media")
	case !how.AllowSecrets:
		if err := guard(file.Entry); err != nil {
			return nil, passedOver("it may be a secret: " + err.Error())
		}
	}
	doc, err := read(ctx, file.Entry)
	switch {
	case how.AnyText && errors.Is(err, source.ErrBinary):
		return nil, passedOver(err.Error())
	case err == nil && !how.AllowSecrets && !file.Named:
		if err := doc.CheckKeys(); err != nil {
			return nil, passedOver("it may be a secret: " + err.Error())
		}
	}
	return doc, err
}
