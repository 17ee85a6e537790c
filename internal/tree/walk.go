package tree

import (
	"context"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/parallel"
)

// walk is like Walk, and passes over dot folders and node_modules.
func (t *Tree) walk(ctx context.Context, dir Entry, fail func(path string, err error), visit func(Entry) bool) error {
	return t.Walk(ctx, dir, fail, func(entry Entry) bool {
		if entry.Type.IsDir() && isHidden(path.Base(entry.Path)) {
			return false
		}
		return visit(entry)
	})
}

// Walk visits what is in dir, and what is in each folder for which visit returns
// true. It follows no symlink. It calls fail for a folder that cannot be listed.
func (t *Tree) Walk(ctx context.Context, dir Entry, fail func(path string, err error), visit func(Entry) bool) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	for entry := range t.entriesIn(dir, fail) {
		if visit(entry) && entry.Type.IsDir() {
			if err := t.Walk(ctx, entry, fail, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

// walkAtOnce is like Walk, but works on all cores, and so in no fixed order.
func (t *Tree) walkAtOnce(
	ctx context.Context, dir Entry, fail func(path string, err error), visit func(Entry) bool,
) error {
	for level := []Entry{dir}; len(level) > 0; {
		below := make([][]Entry, len(level))
		err := parallel.Each(ctx, len(level), func(i int) error {
			for entry := range t.entriesIn(level[i], fail) {
				if visit(entry) && entry.Type.IsDir() {
					below[i] = append(below[i], entry)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		level = slices.Concat(below...)
	}
	return nil
}

// entriesIn yields what is in a folder. It calls fail if the folder cannot be listed.
func (t *Tree) entriesIn(dir Entry, fail func(path string, err error)) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		folder := t.list(dir.Real)
		if folder.err != nil {
			fail(dir.Path, folder.err)
		}
		for _, child := range folder.children {
			entry := Entry{Path: child.path, Real: child.path, Type: child.kind}
			if dir.Real != dir.Path {
				entry.Path = join(dir.Path, child.name())
			}
			if !yield(entry) {
				return
			}
		}
	}
}

func isHidden(folder string) bool {
	return strings.HasPrefix(folder, ".") || folder == "node_modules"
}

// IsPassedOver reports whether a walk from the root would not reach a file.
func IsPassedOver(name string) bool {
	folders := name[:max(0, strings.LastIndexByte(name, '/'))]
	for step := range strings.SplitSeq(folders, "/") {
		if isHidden(step) {
			return true
		}
	}
	return false
}

// Below returns the files in a folder and those below it, less dot folders and
// node_modules. It follows each symlink to a folder once. A folder that is
// missing, or cannot be listed, has none.
func (t *Tree) Below(ctx context.Context, dir string) (files []string, err error) {
	followed := map[string]bool{}
	for pending := []string{dir}; len(pending) > 0 && err == nil; pending = pending[1:] {
		folder, _ := t.Stat(pending[0])
		if !folder.Type.IsDir() || followed[folder.Real] {
			continue
		}
		followed[folder.Real] = true
		err = t.walk(ctx, folder, func(string, error) {}, func(entry Entry) bool {
			if entry.Type&fs.ModeSymlink != 0 && t.IsFolder(entry.Path) {
				pending = append(pending, entry.Path)
			} else if !entry.Type.IsDir() {
				files = append(files, entry.Path)
			}
			return true
		})
	}
	return files, err
}
