// Package passage has what the jobs on any text files share: which files they read,
// and how they cite a passage of one.
package passage

import (
	"context"

	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// File is a text file that the secret guard let through. Doc is not parsed.
type File struct {
	Entry tree.Entry
	Doc   *resolve.Document
}

// ReadFiles reads the selected files that are text, sorted by path. The findings name
// those that were skipped or could not be read. A sweep leaves out media silently.
func ReadFiles(
	ctx context.Context, snapshot *validator.Snapshot, selection tree.Selection,
) ([]File, []validator.Finding, error) {
	engine, err := public.Engine(snapshot)
	if err != nil {
		return nil, nil, err
	}
	selection.Wanted = func(entry tree.Entry) bool { return !source.IsMedia(entry.Path) }
	swept, err := engine.Sweep(ctx, selection)
	if err != nil {
		return nil, nil, err
	}
	options := resolve.ReadOptions{AnyText: true, AllowSecrets: selection.NoIgnore}
	docs, findings, err := engine.ReadAll(ctx, swept, options)
	if err != nil {
		return nil, nil, err
	}
	files := make([]File, 0, len(docs))
	for i, doc := range docs {
		if doc != nil {
			files = append(files, File{swept[i].Entry, doc})
		}
	}
	return files, public.Findings(findings), nil
}
