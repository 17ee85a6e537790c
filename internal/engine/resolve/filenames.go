package resolve

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// fileNames finds files by the end of their path, or by a pattern. Unlike tree.Names it has
// the root's own dot folders and no ignored file, so that a build's copy is no rival.
type fileNames struct {
	all       memo.Cell[*tree.Namesakes]
	byTail    memo.Map[string, []string]
	byPattern memo.Map[string, []string]
}

func (s *Snapshot) allFiles(ctx context.Context) (*tree.Namesakes, error) {
	return s.fileNames.all.Get(func() (*tree.Namesakes, error) {
		swept, err := s.files.Sweep(ctx, tree.Selection{
			Hidden: true,
			Ignore: s.config.Ignore,
			Wanted: func(tree.Entry) bool { return true },
		})
		all := new(tree.Namesakes)
		for _, file := range swept {
			if file.Err == nil {
				all.Paths = append(all.Paths, file.Path)
			}
		}
		return all, err
	})
}

// FilesCalled returns the files whose path ends with exactly tail, on a folder boundary.
// They are sorted, and the caller must not change the list.
func (s *Snapshot) FilesCalled(ctx context.Context, tail string) ([]string, error) {
	return memo.GetByText(&s.fileNames.byTail, tail, func(tail string) ([]string, error) {
		all, err := s.allFiles(ctx)
		if err != nil {
			return nil, err
		}
		inAnyCase := slices.Clone(all.EndingWith(tail).Paths)
		return slices.DeleteFunc(inAnyCase, func(name string) bool { return !strings.HasSuffix(name, tail) }), nil
	})
}

// FilesMeant returns the files that a person may have meant by a path, if the error of looking
// for it says that it does not exist. It tries ever shorter ends of the path, and then similar names.
func (s *Snapshot) FilesMeant(ctx context.Context, name string, failure error) []string {
	if !errors.Is(failure, fs.ErrNotExist) || len(name) > tree.MaxPath {
		return nil
	}
	all, err := s.allFiles(ctx)
	if err != nil {
		return nil
	}
	name = path.Clean(name)
	for tail, more := name, true; more; _, tail, more = strings.Cut(tail, "/") {
		if found := all.EndingWith(tail).Paths; len(found) > 0 {
			return slices.Clone(found)
		}
	}
	names, err := s.files.Names(ctx)
	if err != nil {
		return nil
	}
	return append([]string(nil), names.Similar(name)...)
}

// filesMatching returns the files whose path from the root matches a glob of LinkPattern.
func (s *Snapshot) filesMatching(ctx context.Context, glob string) ([]string, error) {
	return memo.GetByText(&s.fileNames.byPattern, glob, func(glob string) (found []string, err error) {
		all, err := s.allFiles(ctx)
		if err != nil {
			return nil, err
		}
		pattern, err := LinkPattern([]string{glob})
		if err != nil {
			return nil, err
		}
		// Looking for its longest plain piece is far quicker than trying the pattern.
		pieces := strings.Split(strings.ReplaceAll(glob, "**/", "*"), "*")
		piece := slices.MaxFunc(pieces, func(a, b string) int { return len(a) - len(b) })
		for _, name := range all.Paths {
			if strings.Contains(name, piece) && pattern.MatchString(name) {
				found = append(found, name)
			}
		}
		return found, nil
	})
}
