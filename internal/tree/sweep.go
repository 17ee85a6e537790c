package tree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/bmatcuk/doublestar/v4"
)

// Selection says which files a sweep takes.
type Selection struct {
	Paths    []string // files, folders and globs; none means the root
	Ignore   []string // globs to leave out of folders and globs
	NoIgnore bool     // take what Git ignores too
	Hidden   bool     // enter the root's own dot folders too
	Skip     string   // a file that is never taken, even if it is named
	// Wanted chooses among the files in folders and globs. Several goroutines call it.
	Wanted func(Entry) bool
}

// Swept is a file that a sweep took, or a path that it could not read.
type Swept struct {
	Entry
	Err   error
	Named bool // outright, not by a folder or a glob
}

// Skipped is a Swept.Err that is no failure. It says why a path is passed over.
type Skipped string

func (reason Skipped) Error() string { return string(reason) }

// Sweep returns the selected files, sorted by path, each real file once. It
// fails if a path does not exist or a glob matches nothing.
func (t *Tree) Sweep(ctx context.Context, selection Selection) ([]Swept, error) {
	s, err := t.newSweep(selection)
	if err != nil {
		return nil, err
	}
	for _, name := range s.Paths {
		if err := s.addPath(ctx, path.Clean(name)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return s.distinct(), nil
}

func (t *Tree) newSweep(selection Selection) (*sweep, error) {
	ignore, err := CleanGlobs(selection.Ignore)
	if err != nil {
		return nil, fmt.Errorf("ignore %w", err)
	}
	s := &sweep{tree: t, Selection: selection, ignore: ignore, failed: map[string]bool{}}
	if len(s.Paths) == 0 {
		s.Paths = []string{"."}
	}
	return s, nil
}

type sweep struct {
	tree *Tree
	Selection
	ignore []string
	// onlyHidden passes over all in the root but its own dot folders.
	onlyHidden bool

	mu     sync.Mutex
	found  []Swept
	failed map[string]bool
}

func (s *sweep) addPath(ctx context.Context, name string) error {
	entry, err := s.tree.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && IsGlob(name):
		return s.addGlob(ctx, name)
	case errors.Is(err, fs.ErrNotExist) || Escapes(name):
		return err
	case err != nil:
		s.fail(name, err)
		return nil
	case entry.Type.IsDir():
		_, err = s.addFolder(ctx, entry, "")
		return err
	}
	s.take(Swept{Entry: entry, Named: true})
	return nil
}

// IsGlob reports whether a path that names no file is to be taken for a pattern.
func IsGlob(name string) bool { return strings.ContainsAny(name, "*?[{") }

func (s *sweep) addGlob(ctx context.Context, glob string) error {
	// The glob starts at the deepest folder that exists under its literal name.
	base := Entry{Path: ".", Real: ".", Type: fs.ModeDir}
	rest := glob
	for {
		step, tail, more := strings.Cut(rest, "/")
		entry, err := s.tree.Stat(join(base.Path, step))
		if !more || err != nil || !entry.Type.IsDir() {
			break
		}
		base, rest = entry, tail
	}
	if !doublestar.ValidatePattern(rest) {
		return path.ErrBadPattern
	}
	matched, err := s.addFolder(ctx, base, rest)
	if err == nil && !matched {
		return fmt.Errorf("matches nothing: %w", fs.ErrNotExist)
	}
	return err
}

// addFolder takes the files below dir that match glob, or lie in a folder that
// does. A folder that was asked for by name is swept even if it is ignored.
func (s *sweep) addFolder(ctx context.Context, dir Entry, glob string) (matched bool, err error) {
	obeysGit := !s.NoIgnore && !s.ignoredByGit(dir)
	obeysGlobs := dir.Path == "." || !MatchesAny(s.ignore, dir.Path)
	globs := []string{glob}
	matchesIgnore := MatchesAny
	if glob == "" {
		matchesIgnore = matchesOne // The walk has already tried the folders above.
	}
	isIgnored := func(entry Entry) bool {
		return obeysGlobs && matchesIgnore(s.ignore, entry.Path) || obeysGit && s.skipsIgnored(entry)
	}
	var anyMatched atomic.Bool
	err = s.tree.walkAtOnce(ctx, dir, s.fail, func(entry Entry) bool {
		if s.passesOver(entry) {
			return false
		}
		if glob != "" && !MatchesAny(globs, strings.TrimPrefix(entry.Path, dir.Path+"/")) {
			return !obeysGit || !s.ignoredByGit(entry)
		}
		anyMatched.Store(true)
		if !entry.Type.IsDir() && !s.Wanted(entry) || isIgnored(entry) {
			return false
		}
		if !entry.Type.IsDir() {
			s.addFile(entry)
		}
		return true
	})
	return anyMatched.Load(), err
}

func (s *sweep) addFile(entry Entry) {
	if entry.Type&fs.ModeSymlink == 0 {
		s.take(Swept{Entry: entry})
	} else if target, err := s.tree.Stat(entry.Path); err != nil {
		s.fail(entry.Path, err)
	} else if !target.Type.IsDir() && s.Wanted(target) {
		s.take(Swept{Entry: target})
	}
}

func (s *sweep) take(file Swept) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.found = append(s.found, file)
}

// CleanGlobs checks a user's globs from the root, and returns them as MatchesAny needs them.
func CleanGlobs(globs []string) (clean []string, err error) {
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			return nil, fmt.Errorf("pattern %q: %w", glob, path.ErrBadPattern)
		}
		clean = append(clean, strings.TrimPrefix(path.Clean(glob), "/"))
	}
	return clean, nil
}

// MatchesAny reports whether a glob matches name or a folder above it.
func MatchesAny(globs []string, name string) bool {
	for ; len(globs) > 0 && name != "."; name = path.Dir(name) {
		if matchesOne(globs, name) {
			return true
		}
	}
	return false
}

func matchesOne(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, name) })
}

func (s *sweep) ignoredByGit(entry Entry) bool {
	ignored, err := s.tree.Ignored(entry.Path, entry.Type.IsDir())
	if unread, ok := errors.AsType[*fs.PathError](err); ok {
		s.fail(unread.Path, unread.Err)
	}
	return ignored
}

// skipsIgnored is ignoredByGit for an entry that the sweep wants. It records any doubt.
func (s *sweep) skipsIgnored(entry Entry) bool {
	if !s.ignoredByGit(entry) {
		return false
	}
	if err := s.tree.mayBeTracked(entry.Path); err != nil {
		s.fail(entry.Path, err)
	}
	return true
}

func (s *sweep) fail(name string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.failed[name] {
		s.failed[name] = true
		s.found = append(s.found, Swept{Entry: Entry{Path: name, Real: name}, Err: err})
	}
}

// distinct keeps one path to each file: the one that was named, or else its own.
func (s *sweep) distinct() []Swept {
	rank := func(file Swept) int {
		switch {
		case file.Named:
			return 0
		case file.Err != nil:
			return 1
		case file.Path == file.Real:
			return 2
		}
		return 3
	}
	files := slices.DeleteFunc(s.found, func(file Swept) bool { return file.Path == s.Skip || file.Real == s.Skip })
	slices.SortFunc(files, func(a, b Swept) int {
		return cmp.Or(strings.Compare(a.Real, b.Real), rank(a)-rank(b), strings.Compare(a.Path, b.Path))
	})
	files = slices.CompactFunc(files, func(a, b Swept) bool { return a.Real == b.Real })
	slices.SortFunc(files, func(a, b Swept) int { return strings.Compare(a.Path, b.Path) })
	return files
}
