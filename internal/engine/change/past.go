package change

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// pastFS is the files of the earlier state, and remembers which of them could not be read.
// To a comparison such a file looks as if it had not existed, which would hide its changes.
type pastFS struct {
	fsys fs.FS

	mu       sync.Mutex
	failures map[string]error // by path
}

func (p *pastFS) Open(name string) (fs.File, error) {
	file, err := p.fsys.Open(name)
	return file, p.record(name, err)
}

func (p *pastFS) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(p.fsys, name)
	return entries, p.record(name, err)
}

func (p *pastFS) ReadLink(name string) (string, error) {
	target, err := fs.ReadLink(p.fsys, name)
	return target, p.record(name, err)
}

func (p *pastFS) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(p.fsys, name) }

func (p *pastFS) Repository(dir string) (tree.Repository, bool) {
	if git, ok := p.fsys.(tree.GitFS); ok {
		return git.Repository(dir)
	}
	return tree.Repository{}, false
}

func (p *pastFS) record(name string, err error) error {
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, source.ErrTooLarge) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.failures[name] = err
	}
	return err
}

// Err says what the comparison has needed of the earlier state, and could not read. If it is
// not nil, no answer so far can be trusted.
func (c *Comparison) Err() error {
	c.past.mu.Lock()
	defer c.past.mu.Unlock()
	names := slices.Sorted(maps.Keys(c.past.failures))
	if len(names) == 0 {
		return nil
	}
	err := fmt.Errorf("cannot compare %s: %w", names[0], tree.Cause(c.past.failures[names[0]]))
	if len(names) > 1 {
		err = fmt.Errorf("%w (and %d more like it)", err, len(names)-1)
	}
	return err
}
