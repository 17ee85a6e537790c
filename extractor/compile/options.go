package compile

import (
	"io/fs"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// New returns a compiler for the tree at the root of fsys.
func New(fsys fs.FS, options ...Option) (*Compiler, error) {
	passed := make([]validator.Option, len(options))
	for i, o := range options {
		passed[i] = o.passed
	}
	v, err := validator.New(fsys, passed...)
	if err != nil {
		return nil, err
	}
	return &Compiler{engine: (*resolve.Engine)(v)}, nil
}

// FromSnapshot returns a compiler whose calls all see one snapshot, and take
// their flavour from it.
func FromSnapshot(snapshot *validator.Snapshot) (*Compiler, error) {
	engine, err := public.Engine(snapshot)
	if err != nil {
		return nil, err
	}
	return &Compiler{snapshot: engine}, nil
}

// Option configures [New]. Giving one twice is an error.
type Option struct{ passed validator.Option }

// WithFlavor sets the syntax and the link rules. The default is [parser.Mixed].
func WithFlavor(flavor parser.Flavor) Option { return Option{validator.WithFlavor(flavor)} }

// WithCache sets where parsed documents are kept. The default is a
// [cache.Memory] of the compiler's own.
func WithCache(documents cache.Cache) Option { return Option{validator.WithCache(documents)} }

// WithRootDir gives the absolute path of the root's folder on disk, which is
// needed to rebase links to a folder outside the root.
func WithRootDir(dir string) Option { return Option{validator.WithRootDir(dir)} }
