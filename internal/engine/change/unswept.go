package change

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// lookAround finds what a move bears on and a sweep may pass over: all the notes in the
// moved folders, even hidden and ignored ones, and the tree's symlinks.
func (p *Plan) lookAround(ctx context.Context) (notes []tree.Swept, symlinks []string, err error) {
	isMoved := func(name string) bool { return p.Moves.After(name) != name }
	fail := func(name string, err error) {
		if isMoved(name) {
			notes = append(notes, tree.Swept{Entry: tree.Entry{Path: name, Real: name}, Err: err})
		}
	}
	root := tree.Entry{Path: ".", Real: ".", Type: fs.ModeDir}
	err = p.now.Tree().Walk(ctx, root, fail, func(entry tree.Entry) bool {
		switch {
		case entry.Type&fs.ModeSymlink != 0:
			symlinks = append(symlinks, entry.Path)
		case entry.Type.IsRegular() && entry.IsMarkdown() && isMoved(entry.Path):
			notes = append(notes, tree.Swept{Entry: entry})
		case !entry.Type.IsDir():
		case p.Moves.TakesFrom(entry.Path):
			return true
		case !tree.IsToolFolder(path.Base(entry.Path)):
			return isMoved(entry.Path) || !p.now.IsIgnored(entry.Path, true)
		}
		return false
	})
	return notes, symlinks, err
}

// withUnswept adds those of more files that a sweep has not taken.
func withUnswept(swept, more []tree.Swept) []tree.Swept {
	taken := map[string]bool{}
	for _, file := range swept {
		taken[file.Real] = true
	}
	swept = append(swept, slices.DeleteFunc(more, func(file tree.Swept) bool { return taken[file.Real] })...)
	slices.SortFunc(swept, func(a, b tree.Swept) int { return strings.Compare(a.Path, b.Path) })
	return swept
}

// brokenSymlinks returns a warning for each symlink that the moves turn from its target.
func (p *Plan) brokenSymlinks(symlinks []string) (warnings []resolve.Finding) {
	planned := p.planned().Tree()
	for _, name := range symlinks {
		newName := p.Moves.After(name)
		before, err := p.now.Tree().Stat(name)
		after, _ := planned.Stat(newName)
		outside, leavesRoot := errors.AsType[*tree.SymlinkError](err)
		message := "The move breaks this symlink"
		switch {
		case err == nil && after.Real != p.Moves.After(before.Real):
			message += ", which should then point to " + tree.Relative(path.Dir(newName), p.Moves.After(before.Real))
		case leavesRoot && !outside.Absolute && strings.Count(name, "/") != strings.Count(newName, "/"):
			message += ", which points out of the root from its present depth"
		default:
			continue
		}
		judgement := resolve.Judgement{Status: resolve.Warning, Code: resolve.BrokenSymlink, Message: message}
		warnings = append(warnings, resolve.Finding{Path: name, Judgement: judgement})
	}
	return warnings
}
