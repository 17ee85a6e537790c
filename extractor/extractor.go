package extractor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// Extractor extracts what a document cites.
type Extractor interface {
	// Extract fails if the source cannot be read, the request is invalid, a
	// strategy or an anchor rule fails, or ctx ends.
	Extract(context.Context, Request) (*Result, error)
}

// Func adapts a function to [Extractor].
type Func func(context.Context, Request) (*Result, error)

// Extract calls f.
func (f Func) Extract(ctx context.Context, request Request) (*Result, error) { return f(ctx, request) }

// Request says what to extract. Only Path is required.
type Request struct {
	// Path is the source document, from the root, with "/".
	Path string
	// Fragment, if not empty, makes that part of it the source, as validator.Snapshot.Find
	// takes it. Its links to the rest of its file are then followed too.
	Fragment string
	// MoreSources go in the same result, in which each text still stands once.
	MoreSources []Reference
	// Content, if not nil, stands in for the file at Path, which need not exist.
	Content []byte

	// FullFiles makes the default strategies take links without an anchor too.
	FullFiles bool
	// Depth is how many links away from the source to go; 0 means 1. An embed
	// in extracted text is part of that text, and is followed at any depth.
	Depth int
	// Dedupe is DedupeNested if it is empty.
	Dedupe Dedupe
	// NoIgnore allows targets that are likely to be secrets: credential files,
	// private keys, and files that Git ignores and that are not Markdown.
	NoIgnore bool
}

// Dedupe says which texts are stored as one.
type Dedupe string

// The ways to de-duplicate. A link's own text is the same under both.
const (
	DedupeNested Dedupe = "nested" // equal texts, and spans of one file that overlap
	DedupeExact  Dedupe = "exact"  // equal texts only
)

// New returns an extractor for the tree at the root of fsys, outside which it
// opens nothing. Goroutines may share it. Each call sees the files as they are
// then: only the cache outlives it.
func New(fsys fs.FS, options ...Option) (Extractor, error) {
	c, err := configure(options)
	if err != nil {
		return nil, err
	}
	v, err := validator.New(fsys, c.forValidator...)
	if err != nil {
		return nil, err
	}
	engine := (*resolve.Engine)(cmp.Or(c.validator, v)).Over(fsys)
	return &extractor{engine.FrugalSnapshot, c.strategy}, nil
}

// FromSnapshot returns an extractor whose calls all see one snapshot, and so
// read each file once between them. It costs next to nothing to make. The
// snapshot brings the flavour and the like, so the only option is
// [WithStrategies].
func FromSnapshot(snapshot *validator.Snapshot, options ...Option) (Extractor, error) {
	c, err := configure(options)
	if err != nil {
		return nil, err
	}
	if c.validator != nil || len(c.forValidator) > 0 {
		return nil, errors.New("a snapshot takes no option but WithStrategies: give the others to its validator")
	}
	engine, err := public.Engine(snapshot)
	if err != nil {
		return nil, err
	}
	return &extractor{func() *resolve.Snapshot { return engine }, c.strategy}, nil
}

type extractor struct {
	snapshot func() *resolve.Snapshot // for one call
	strategy strategy.Strategy
}

func (e *extractor) Extract(ctx context.Context, request Request) (*Result, error) {
	if request.Depth < 0 {
		return nil, fmt.Errorf("Request.Depth is negative: %d", request.Depth)
	}
	if request.Dedupe != "" && request.Dedupe != DedupeNested && request.Dedupe != DedupeExact {
		return nil, fmt.Errorf("unknown Request.Dedupe %q: want nested or exact", request.Dedupe)
	}
	request.Depth = max(request.Depth, 1)
	snapshot := e.snapshot()
	if request.Content != nil {
		var err error
		if snapshot, err = snapshot.WithBuffer(request.Path, request.Content); err != nil {
			return nil, err
		}
	}
	w := newWalk(snapshot, e.strategy, request)
	if err := w.run(ctx); err != nil {
		return nil, err
	}
	if err := checkSize(w.pack); err != nil {
		return nil, fmt.Errorf("%s: %w", request.Path, err)
	}
	return newResult(w.pack), nil
}
