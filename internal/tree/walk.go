package tree

import (
	"context"
	"io/fs"
	"strings"
)

// walk visits what is in dir, and what is in each folder for which visit
// returns true. It follows no symlink.
func (t *Tree) walk(ctx context.Context, dir Entry, fail func(path string, err error), visit func(Entry) bool) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	folder := t.list(dir.Real)
	if folder.err != nil {
		fail(dir.Path, folder.err)
	}
	for _, child := range folder.children {
		if child.kind.IsDir() && isHidden(child.name) {
			continue
		}
		entry := Entry{Path: join(dir.Path, child.name), Type: child.kind}
		entry.Real = entry.Path
		if dir.Real != dir.Path {
			entry.Real = join(dir.Real, child.name)
		}
		if visit(entry) && entry.Type&fs.ModeDir != 0 {
			if err := t.walk(ctx, entry, fail, visit); err != nil {
				return err
			}
		}
	}
	return nil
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
