package tree

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"
)

// ignoreRules are the patterns in force in one folder.
type ignoreRules struct {
	repository *repository  // nil on a plain file system, and outside a repository
	files      []IgnoreFile // weakest first
	matcher    *gitignore.Matcher
	// all is set in a nested repository that the outer one ignores.
	all bool
}

// rulesIn returns the rules of a folder. With an error, they lack those of an
// ignore file that could not be read.
func (t *Tree) rulesIn(dir string) (*ignoreRules, error) {
	return t.ignores.Get(dir, func() (*ignoreRules, error) {
		rules, failure := t.inheritedRules(dir)
		var names []string
		if dir == "." && rules.repository == nil && !t.lacks(".git/info", "exclude") {
			names = append(names, ".git/info/exclude")
		}
		if !t.lacks(dir, ".gitignore") {
			names = append(names, join(dir, ".gitignore"))
		}
		for _, name := range names {
			patterns, err := t.readPatterns(name)
			if err != nil {
				failure = &fs.PathError{Op: "read", Path: name, Err: err}
			} else if patterns != "" {
				rules = rules.with(IgnoreFile{rules.key(dir), patterns})
			}
		}
		return rules, failure
	})
}

// inheritedRules returns the rules that a folder has before its own ignore file.
// A repository starts afresh.
func (t *Tree) inheritedRules(dir string) (*ignoreRules, error) {
	if dir != "." && (!t.hasGit(dir) || t.repositoryAt(dir) == nil) {
		return t.rulesIn(Dir(dir))
	}
	rules := &ignoreRules{repository: t.repositoryAt(dir)}
	if rules.repository == nil {
		return rules, nil
	}
	var err error
	if dir != "." {
		rules.all, err = t.Ignored(dir, true)
	}
	return rules.with(rules.repository.Outer...), cmp.Or(rules.repository.Err, err)
}

func (r ignoreRules) with(more ...IgnoreFile) *ignoreRules {
	r.files = slices.Concat(r.files, more)
	r.matcher = gitignore.New("")
	for _, file := range r.files {
		if r.repository != nil {
			file = IgnoreFile{r.repository.fold(file.Dir), r.repository.fold(file.Patterns)}
		}
		if file.Dir == "." {
			file.Dir = ""
		}
		r.matcher.AddPatterns([]byte(file.Patterns), file.Dir)
	}
	return &r
}

// key returns a path from the root as the patterns see it.
func (r *ignoreRules) key(name string) string {
	if r.repository == nil {
		return name
	}
	return r.repository.key(name)
}

func (t *Tree) readPatterns(name string) (string, error) {
	file, err := t.ReadUnguarded(name)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, ErrOutside):
		return "", nil // Git does not follow a symlink here either.
	case err != nil:
		return "", err
	}
	return strings.ReplaceAll(file.Text, "\r", "\n"), nil
}

// Ignored reports whether Git ignores a path, which need not exist. A tracked
// file is not ignored, nor is a folder that holds one. The error is an
// *fs.PathError that names an ignore file which could not be read.
func (t *Tree) Ignored(name string, isDir bool) (bool, error) {
	rules, err := t.rulesIn(t.deepestFolder(Dir(name)))
	if rules.matcher == nil {
		return rules.all, err
	}
	key := rules.key(name)
	matches := key != "." && rules.matcher.MatchPath(key, isDir)
	if rules.all || !matches || rules.repository == nil {
		return rules.all || matches, err
	}
	return !rules.repository.tracks(key), err
}

// mayBeTracked returns why Git would not tell whether an ignored path is tracked, or nil.
func (t *Tree) mayBeTracked(name string) error {
	rules, _ := t.rulesIn(path.Dir(name))
	if rules.all || rules.repository == nil {
		return nil
	}
	if _, err := rules.repository.tracked(); err != nil {
		return Skipped("an ignore file matches it, but it may be tracked: " + err.Error())
	}
	return nil
}
