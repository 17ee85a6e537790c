package change

import (
	"context"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// fileNow returns where an earlier file or folder is now.
func (c *Comparison) fileNow(ctx context.Context, name string) (string, bool) {
	entry, err := c.now.Tree().Stat(name)
	if err == nil && (entry.Type.IsDir() || !c.isRewritten(name)) {
		return name, true
	}
	if c.then.Tree().IsFolder(name) {
		return c.folderNow(ctx, name)
	}
	p := c.pair(ctx, source.KindOf(name))
	if moved, ok := p.to[name]; ok {
		return moved, true
	}
	return name, err == nil && p.from[name] == ""
}

// fileThen returns where a present file was, if it is not new.
func (c *Comparison) fileThen(ctx context.Context, name string) (string, bool) {
	_, err := c.then.Tree().Stat(name)
	if err == nil && !c.isRewritten(name) {
		return name, true
	}
	p := c.pair(ctx, source.KindOf(name))
	if moved, ok := p.from[name]; ok {
		return moved, true
	}
	return name, err == nil && p.to[name] == ""
}

// folderNow follows a folder whose files all went to one other.
func (c *Comparison) folderNow(ctx context.Context, dir string) (found string, ok bool) {
	files, _ := c.then.Tree().Below(ctx, dir)
	for _, name := range files {
		moved, exists := c.fileNow(ctx, name)
		if place, whole := strings.CutSuffix(moved, name[len(dir):]); exists && whole {
			if found != "" && place != found {
				return "", false
			}
			found = place
		}
	}
	return found, found != ""
}

// isRewritten reports whether the text file at a path is so unlike the earlier one
// that it may be another.
func (c *Comparison) isRewritten(name string) bool {
	rewritten, _ := c.rewritten.Get(name, func() (bool, error) {
		if source.IsMedia(name) {
			return false, nil
		}
		before, after, ok := c.textsOf(name, name)
		return ok && before != after && similarity(bigramsOf(before), bigramsOf(after)) < minSimilarity, nil
	})
	return rewritten
}

// hasSameText is false if either file cannot be read.
func (c *Comparison) hasSameText(then, now string) bool {
	before, after, ok := c.textsOf(then, now)
	return ok && before == after
}

// textsOf reads a file of each state, and reports whether it could.
func (c *Comparison) textsOf(then, now string) (before, after string, ok bool) {
	earlier, errThen := c.then.Tree().ReadUnguarded(then)
	present, errNow := c.now.Tree().ReadUnguarded(now)
	if errThen != nil || errNow != nil {
		return "", "", false
	}
	return earlier.Text, present.Text, true
}

// pair matches the files of one kind that are gone with those that have come.
func (c *Comparison) pair(ctx context.Context, kind string) pairing {
	p, _ := c.pairings.Get(kind, func() (pairing, error) {
		gone := c.onlyIn(ctx, c.then, c.now, kind)
		if len(gone) == 0 {
			return pairing{}, ctx.Err()
		}
		return bestPairs(candidates(gone, c.onlyIn(ctx, c.now, c.then, kind))), ctx.Err()
	})
	return p
}

// onlyIn returns the files of a kind that one state has, and the other has not.
func (c *Comparison) onlyIn(ctx context.Context, has, lacks *resolve.Snapshot, kind string) (versions []version) {
	swept, _ := has.Tree().Sweep(ctx, tree.Selection{
		Hidden:   true,
		NoIgnore: has == c.then, // All of that state is tracked.
		Wanted:   func(entry tree.Entry) bool { return source.KindOf(entry.Path) == kind },
	})
	for _, file := range swept {
		if _, err := lacks.Tree().Stat(file.Real); file.Err == nil && (err != nil || c.isRewritten(file.Real)) {
			versions = append(versions, versionOf(has, file.Real))
		}
	}
	return versions
}
