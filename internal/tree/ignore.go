package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"
)

// ignoreRules are the patterns in force in one folder.
type ignoreRules struct {
	files   []ignoreFile // outermost first
	matcher *gitignore.Matcher
}

type ignoreFile struct {
	dir, patterns string
}

// rulesIn returns the rules of a folder. With an error, they lack those of an
// ignore file that could not be read.
func (t *Tree) rulesIn(dir string) (*ignoreRules, error) {
	return t.ignores.Get(dir, func() (*ignoreRules, error) {
		rules, scope, names := &ignoreRules{}, "", []string{".git/info/exclude", ".gitignore"}
		var failure error
		if dir != "." {
			rules, failure = t.rulesIn(path.Dir(dir))
			scope, names = dir, []string{dir + "/.gitignore"}
		}
		files := slices.Clip(rules.files)
		for _, name := range names {
			patterns, err := t.readPatterns(name)
			if err != nil {
				failure = &fs.PathError{Op: "read", Path: name, Err: err}
			} else if patterns != "" {
				files = append(files, ignoreFile{scope, patterns})
			}
		}
		if len(files) > len(rules.files) {
			rules = &ignoreRules{files, gitignore.New("")}
			for _, file := range files {
				rules.matcher.AddPatterns([]byte(file.patterns), file.dir)
			}
		}
		return rules, failure
	})
}

func (t *Tree) readPatterns(name string) (string, error) {
	file, err := t.ReadPath(name)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrOutside): // Git follows no symlink here either.
		return "", nil
	case err != nil:
		return "", err
	}
	return strings.ReplaceAll(file.Text, "\r", "\n"), nil
}

// Ignored reports whether Git ignores a path. The error is an *fs.PathError
// that names an ignore file which could not be read.
func (t *Tree) Ignored(name string, isDir bool) (bool, error) {
	rules, err := t.rulesIn(path.Dir(name))
	return rules.matcher != nil && rules.matcher.MatchPath(name, isDir), err
}

// CheckSecret returns why a file is likely to be a secret, by either of its
// paths, or nil.
func (t *Tree) CheckSecret(entry Entry) error {
	for _, name := range slices.Compact([]string{entry.Path, entry.Real}) {
		lower := strings.ToLower(name)
		if strings.Contains("/"+lower+"/", "/.git/") {
			return errors.New("it is under .git")
		}
		if strings.HasPrefix(path.Base(lower), ".env") {
			return errors.New("its name starts with .env")
		}
		if IsMarkdown(entry.Real) {
			continue
		}
		if ignored, err := t.Ignored(name, false); err != nil {
			return fmt.Errorf("git may ignore it: %w", err)
		} else if ignored {
			return errors.New("git ignores it")
		}
	}
	return nil
}
