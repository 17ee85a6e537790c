package render

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// Excerpt is a span of a file, such as a passage that was located.
type Excerpt struct {
	// Path is from the root. Anchor, if not empty, is shown after it, and has no "#".
	Path, Anchor string
	Span         parser.Span
}

// Excerpts renders spans of a snapshot's files as a Markdown or XML pack, in their order.
// It takes no budget, and an empty OutputDir is the root.
func Excerpts(ctx context.Context, snapshot *validator.Snapshot, excerpts []Excerpt, request Request) (string, error) {
	engine, err := public.Engine(snapshot)
	if err != nil {
		return "", err
	}
	if request.Format != Markdown && request.Format != XML || request.MaxTokens != 0 {
		return "", errors.New("excerpts are rendered as markdown or xml, with no budget")
	}
	r, err := newRenderer(&pack.Pack{RootDir: engine.RootDir()}, request)
	if err != nil {
		return "", err
	}
	docs := map[string]*excerpt.Document{}
	sections := make([]section, len(excerpts))
	for i, e := range excerpts {
		if docs[e.Path] == nil {
			if docs[e.Path], err = openDocument(ctx, engine, e.Path); err != nil {
				return "", fmt.Errorf("%s: %w", e.Path, err)
			}
		}
		doc, span := docs[e.Path], source.Span(e.Span)
		if span.Len() < 0 || !doc.Whole().Contains(span) {
			return "", fmt.Errorf("%s: bytes %d to %d are no span of the file", e.Path, span.Start, span.End)
		}
		doc.Learn(ctx, engine, span)
		anchor := strings.TrimSuffix("#"+e.Anchor, "#")
		sections[i] = section{Stretch: pack.Stretch{Doc: doc, Span: span}, path: e.Path, anchor: anchor}
	}
	return r.join(ctx, sections, nil)
}

func openDocument(ctx context.Context, engine *resolve.Snapshot, name string) (*excerpt.Document, error) {
	entry, err := engine.Stat(ctx, name)
	if err != nil {
		return nil, err
	}
	doc, err := engine.Open(ctx, entry, tree.Named)
	if err != nil {
		return nil, err
	}
	return excerpt.NewDocument(doc), nil
}
