package resolve

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/ownurl"
	"github.com/mdpluck/mdpluck/internal/engine/routes"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Snapshot is one state of a tree. Goroutines may share it.
//
// What it works out is kept in one of three places. What depends on one file is
// kept with that file, and passes to every successor in which the file is
// unchanged. What takes a pass over many files is in treeFacts. The rest is cheap,
// and each snapshot works it out again.
type Snapshot struct {
	config *Config
	files  *tree.Tree

	*treeFacts
	// edited has the real paths of the files whose text may have changed since the
	// snapshot that started treeFacts. It is sorted.
	edited []string

	documents     memo.Map[documentKey, *Document]
	summaries     memo.Map[string, *summary] // by real path; filled by Skim
	hostedParts   memo.Map[*site.Site, map[string][]Segment]
	guesses       memo.Map[guessKey, guess] // for links to missing files
	absolutes     memo.Map[string, string]
	usesWikilinks memo.Cell[bool]
	sparseSites   memo.Map[*site.Site, bool] // whether a sparse checkout leaves out some of its pages
}

// treeFacts is what takes a pass over many files to work out. Successors share it
// while the same paths exist, and the only edits are to Markdown and leave the
// sites as they are.
type treeFacts struct {
	sites        *site.Finder
	routes       *routes.Finder
	ownURLs      *ownurl.Finder
	wikilinkUser sharedIndex[string] // some file whose wikilink resolves
	aliases      sharedIndex[aliasIndex]
	fileNames    fileNames
	citers       sharedIndex[*citerIndex]
	assemblers   memo.Map[*site.Site, *sharedIndex[[]string]] // the pages that include other files
}

// sharedIndex is an index of many files' contents. The first snapshot that needs it
// builds it, and no edit updates it. Instead, its user looks at the edited files.
type sharedIndex[T any] struct {
	cell   memo.Cell[T]
	edited []string // of the snapshot that built it
}

// get returns the index, and the files about which it may be wrong for s.
func (x *sharedIndex[T]) get(s *Snapshot, build func() (T, error)) (index T, stale []string, err error) {
	index, err = x.cell.Get(func() (T, error) {
		x.edited = s.edited
		return build()
	})
	if err != nil {
		return index, nil, err
	}
	return index, union(x.edited, s.edited), nil
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}

func newSnapshot(config *Config, files *tree.Tree) *Snapshot {
	facts := &treeFacts{sites: site.NewFinder(files, generatorsOf(config.Flavor), config.Sites)}
	facts.routes = routes.NewFinder(files, facts.unreadConfig)
	facts.ownURLs = ownurl.NewFinder(config.Addresses, files, facts.sites)
	return &Snapshot{config: config, files: files, treeFacts: facts}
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
	files, realPath, err := s.files.WithBuffer(path.Clean(name), content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s.successor(files, []string{realPath}), nil
}

// Changed returns a successor that has forgotten the paths.
func (s *Snapshot) Changed(names []string) *Snapshot {
	clean := make([]string, len(names))
	for i, name := range names {
		clean[i] = path.Clean(name)
	}
	return s.successor(s.files.Changed(clean...))
}

// Refresh returns a successor that has forgotten whatever has changed.
func (s *Snapshot) Refresh(ctx context.Context) (*Snapshot, error) {
	files, edited, err := s.files.Refresh(ctx)
	if err != nil {
		return nil, err
	}
	return s.successor(files, edited), nil
}

// Planned returns the snapshot as it would be after a plan; see tree.Tree.Planned.
func (s *Snapshot) Planned(moves *tree.Moves, texts map[string]string) *Snapshot {
	planned := s.successor(s.files.Planned(moves, texts), slices.Collect(maps.Keys(texts)))
	if planned.treeFacts != s.treeFacts {
		planned.routes.Inherit(s.routes, moves)
	}
	return planned
}

// WithCitePaths returns a snapshot of the same files, with another Config.CitePaths.
func (s *Snapshot) WithCitePaths(on bool) *Snapshot {
	if on == s.config.CitePaths {
		return s
	}
	config := *s.config
	config.CitePaths = on
	return newSnapshot(&config, s.files)
}

// Over returns a snapshot of another file system, with the same config and cache.
func (s *Snapshot) Over(fsys fs.FS) *Snapshot { return newSnapshot(s.config, tree.New(fsys)) }

// maxEdited is how many edited files each use of a shared index looks at, before
// building the indexes again is cheaper.
const maxEdited = 256

func (s *Snapshot) successor(files *tree.Tree, edited []string) *Snapshot {
	all := union(s.edited, edited)
	isOther := func(name string) bool { return !source.IsMarkdown(name) }
	keepsFacts := files.HasSamePaths(s.files) && len(all) <= maxEdited &&
		!slices.ContainsFunc(edited, isOther) && s.sites.HoldsAfter(files, edited) &&
		(!flavors[s.config.Flavor].findsAllSites || s.routes.HoldsAfter(files, all))
	if !keepsFacts {
		return newSnapshot(s.config, files)
	}
	return &Snapshot{config: s.config, files: files, treeFacts: s.treeFacts, edited: all}
}
