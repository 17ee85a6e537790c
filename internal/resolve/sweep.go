package resolve

import (
	"context"
	"slices"
	"sync"

	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Sweep returns the selected files, less those that the config leaves out.
func (s *Snapshot) Sweep(ctx context.Context, selection tree.Selection) ([]tree.Swept, error) {
	selection.Ignore = slices.Concat(s.config.Ignore, selection.Ignore)
	return s.files.Sweep(ctx, selection)
}

// Reader is Snapshot.Markdown, Snapshot.Text or the like.
type Reader func(context.Context, tree.Entry) (*Document, error)

// ReadAll reads swept files on all cores. Each that cannot be read is nil in
// docs, and has a finding. progress, if not nil, is called one call at a time.
func (s *Snapshot) ReadAll(
	ctx context.Context, swept []tree.Swept, read Reader, progress func(done, total int),
) (docs []*Document, findings []Finding, err error) {
	docs, failures := make([]*Document, len(swept)), make([]error, len(swept))
	var mu sync.Mutex
	done := 0
	err = parallel.Each(ctx, len(swept), func(i int) error {
		failures[i] = swept[i].Err
		if failures[i] == nil {
			docs[i], failures[i] = read(ctx, swept[i].Entry)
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
	for i, doc := range docs {
		if failures[i] != nil {
			findings = append(findings, unreadFile(swept[i].Path, failures[i]))
		} else {
			findings = append(findings, s.Warnings(swept[i].Path, doc)...)
		}
	}
	return docs, findings, nil
}
