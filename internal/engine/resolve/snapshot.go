package resolve

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Snapshot is one state of a tree. Goroutines may share it.
//
// What depends on one file alone is kept with that file, and so passes to a
// successor. The rest is kept here, and is worked out again when it is needed.
type Snapshot struct {
	config *Config
	files  *tree.Tree

	documents memo.Map[documentKey, *Document]
	sites     *site.Finder
	hosts     memo.Map[*site.Site, map[string][]Segment]
	guesses   memo.Map[flavor.Lookup, string]
	absolutes memo.Map[string, string]
	// aliases is of the saved files, so a new buffer does not spoil it.
	aliases *memo.Cell[aliasIndex]
}

// Tree returns the snapshot's files.
func (s *Snapshot) Tree() *tree.Tree { return s.files }

// RootDir returns Config.RootDir.
func (s *Snapshot) RootDir() string { return s.config.RootDir }

// Absolute returns a path from the root's folder on disk, if that is known.
func (s *Snapshot) Absolute(name string) string {
	if s.config.RootDir == "" {
		return name
	}
	absolute, _ := s.absolutes.Get(name, func() (string, error) {
		if name == "." {
			return s.config.RootDir, nil
		}
		return strings.TrimSuffix(s.config.RootDir, "/") + "/" + name, nil
	})
	return absolute
}

// WithBuffer returns a successor in which a file has that content. Nil content
// stands for the file as it is saved.
func (s *Snapshot) WithBuffer(name string, content []byte) (*Snapshot, error) {
	if name == "" {
		return nil, errNoPath
	}
	files, err := s.files.WithBuffer(path.Clean(name), content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	next := s.after(files)
	next.aliases = s.aliases
	return next, nil
}

// Changed returns a successor that has forgotten the paths.
func (s *Snapshot) Changed(names []string) *Snapshot {
	clean := make([]string, len(names))
	for i, name := range names {
		clean[i] = path.Clean(name)
	}
	return s.after(s.files.Changed(clean...))
}

// Refresh returns a successor that has forgotten whatever has changed.
func (s *Snapshot) Refresh(ctx context.Context) (*Snapshot, error) {
	files, err := s.files.Refresh(ctx)
	if err != nil {
		return nil, err
	}
	return s.after(files), nil
}

// Planned returns the snapshot as it would be; see tree.Tree.Planned.
func (s *Snapshot) Planned(moves *tree.Moves, texts map[string]string) *Snapshot {
	return s.after(s.files.Planned(moves, texts))
}

// Over returns a snapshot of another file system, with the same config and cache.
func (s *Snapshot) Over(fsys fs.FS) *Snapshot { return s.after(tree.New(fsys)) }

func (s *Snapshot) after(files *tree.Tree) *Snapshot { return newSnapshot(s.config, files) }

func newSnapshot(config *Config, files *tree.Tree) *Snapshot {
	sites := site.NewFinder(files, generatorsOf(config.Flavor), config.Sites)
	return &Snapshot{config: config, files: files, sites: sites, aliases: new(memo.Cell[aliasIndex])}
}
