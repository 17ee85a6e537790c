package change

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Move plans to move files and folders, as mv does.
func Move(ctx context.Context, s *resolve.Snapshot, from []string, to string) (*Plan, error) {
	if len(from) == 0 || to == "" {
		return nil, errors.New("a move needs a path to move, and one to move it to")
	}
	files := s.Tree()
	p := newPlan(s)
	// A last "/" makes a new folder for a file, and is just a new name for a folder.
	namesNewFolder := strings.HasSuffix(to, "/") && !files.IsFolder(path.Clean(from[0]))
	into := len(from) > 1 || files.IsFolder(path.Clean(to)) || namesNewFolder
	var moved []string // less the symlinks that lead nowhere
	for _, name := range from {
		move := tree.Move{From: path.Clean(name), To: path.Clean(to)}
		if into {
			move.To = path.Join(to, path.Base(move.From))
		}
		move, err := checkMove(files, move, &p.Moves)
		if err != nil {
			return nil, fmt.Errorf("cannot move %s: %w", name, err)
		}
		p.Moves.Add(move)
		if _, err := files.Stat(move.From); err == nil {
			moved = append(moved, move.From)
		}
	}
	// Any link may be affected: a moved note can take over a name from another.
	swept, err := s.SweepAll(ctx, moved...)
	if err != nil {
		return nil, err
	}
	hidden, symlinks, err := p.lookAround(ctx)
	if err != nil {
		return nil, err
	}
	groups, err := p.linksToKeep(ctx, withUnswept(swept, hidden), moved...)
	if err != nil {
		return nil, err
	}
	p.addFindings(p.brokenSymlinks(symlinks))
	if err := p.complete(ctx, groups); err != nil {
		return nil, err
	}
	return p, p.nameBrokenAddresses(ctx, groups)
}

// checkMove returns a move with the symlinks among its folders followed, if it can be
// made beside the others.
func checkMove(files *tree.Tree, move tree.Move, others *tree.Moves) (tree.Move, error) {
	for _, name := range []*string{&move.From, &move.To} {
		if len(*name) > tree.MaxPath {
			return move, tree.ErrLongPath
		}
		dir, err := files.RealPath(path.Dir(*name))
		switch {
		case tree.Escapes(*name) || err != nil:
			return move, fmt.Errorf("%s %w", *name, tree.ErrOutside)
		case *name == ".":
			return move, errors.New("it is the root")
		}
		*name = path.Join(dir, path.Base(*name))
		if slices.Contains(strings.Split(strings.ToLower(*name), "/"), ".git") {
			return move, fmt.Errorf("%s is Git's own", *name)
		}
	}
	exists := func(name string) bool { return files.Has(path.Dir(name), path.Base(name)) }
	switch {
	case !exists(move.From):
		return move, fs.ErrNotExist
	case exists(move.To):
		return move, fmt.Errorf("%s: %w", move.To, fs.ErrExist)
	case files.LeftOut(move.From).Holds(move.From):
		return move, errors.New("this sparse checkout leaves out some of its files")
	case files.LeftOut(move.To).Holds(move.To):
		return move, fmt.Errorf("%s: %w, though this sparse checkout leaves it out", move.To, fs.ErrExist)
	case tree.Holds(move.From, move.To):
		return move, fmt.Errorf("%s lies inside it", move.To)
	}
	if submodule, ok := files.SubmoduleIn(move.From); ok {
		const format = `the path of the submodule %s is recorded by Git; use "git mv", and then repair the links`
		return move, fmt.Errorf(format, submodule)
	}
	for dir := path.Dir(move.To); dir != "."; dir = path.Dir(dir) {
		if exists(dir) && !files.IsFolder(dir) {
			return move, fmt.Errorf("%s is not a folder", dir)
		}
	}
	if other := others.Colliding(move); other != "" {
		return move, fmt.Errorf("it collides with the move of %s", other)
	}
	return move, nil
}

// checkContentFolder refuses to move the folder in which a site's config looks for its
// pages. Their links would be rewritten for files on no site, although the user will
// next point the config at the new folder.
func (p *Plan) checkContentFolder(page *resolve.Document) error {
	for dir := path.Dir(page.At); dir != "." && p.Moves.After(dir) != dir; dir = path.Dir(dir) {
		if !page.Site.Holds(path.Join(path.Dir(dir), "index.md")) {
			const format = "cannot move %s: the config of the site in %s looks for its pages there; " +
				"move it by hand, and change the config"
			return fmt.Errorf(format, dir, page.Site.Dir())
		}
	}
	return nil
}
