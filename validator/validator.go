package validator

import (
	"context"
	"errors"
	"io/fs"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/option"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// ErrOutsideRoot is wrapped by the error of a call that was given a path or a
// symlink which leads out of the root.
var ErrOutsideRoot = tree.ErrOutside

// Validator resolves links within one root. Goroutines may share it. Each call
// sees the files as they are then: only the cache outlives it. To let many calls
// share what they read, use a [Snapshot].
type Validator resolve.Engine

// New returns a validator for the tree at the root of fsys.
func New(fsys fs.FS, options ...Option) (*Validator, error) {
	if fsys == nil {
		return nil, errors.New("the file system is nil")
	}
	c := config{Cache: new(cache.Memory)}
	if err := option.Apply(&c, options, Option.inside); err != nil {
		return nil, err
	}
	return (*Validator)(resolve.New(fsys, c)), nil
}

// Snapshot returns a new snapshot of the tree. It reads nothing yet.
func (v *Validator) Snapshot() *Snapshot { return (*Snapshot)((*resolve.Engine)(v).Snapshot()) }

// Validate is [Snapshot.Validate] on the files as they are now.
func (v *Validator) Validate(ctx context.Context, request Request) (*Report, error) {
	return (*Snapshot)((*resolve.Engine)(v).FrugalSnapshot()).Validate(ctx, request)
}

// Find is [Snapshot.Find] on the files as they are now.
func (v *Validator) Find(ctx context.Context, path, fragment string) (*Found, error) {
	return v.Snapshot().Find(ctx, path, fragment)
}

// Outline is [Snapshot.Outline] on the files as they are now.
func (v *Validator) Outline(ctx context.Context, path string) (*Outline, error) {
	return v.Snapshot().Outline(ctx, path)
}
