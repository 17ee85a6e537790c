package change

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// MovesTo returns the moves that mv makes of its arguments.
func MovesTo(files *tree.Tree, from []string, to string) (moves []tree.Move) {
	if len(from) == 0 || to == "" {
		return nil
	}
	// A last "/" makes a new folder for a file, and is just a new name for a folder.
	namesNewFolder := strings.HasSuffix(to, "/") && !files.IsFolder(path.Clean(from[0]))
	into := len(from) > 1 || files.IsFolder(path.Clean(to)) || namesNewFolder
	for _, name := range from {
		move := tree.Move{From: name, To: to}
		if into {
			move.To = path.Join(to, path.Base(path.Clean(name)))
		}
		moves = append(moves, move)
	}
	return moves
}

// Move plans to make some moves together. Their paths need not be clean.
func Move(ctx context.Context, s *resolve.Snapshot, moves []tree.Move, options Options) (*Plan, error) {
	if len(moves) == 0 {
		return nil, errors.New("a move needs a path to move, and one to move it to")
	}
	files := s.Tree()
	p := newPlan(s)
	var moved []string // less the symlinks that lead nowhere
	for _, given := range moves {
		move, err := checkMove(files, tree.Move{From: path.Clean(given.From), To: path.Clean(given.To)}, &p.Moves)
		if err != nil {
			return nil, fmt.Errorf("cannot move %s: %w", given.From, err)
		}
		p.Moves.Add(move)
		if _, err := files.Stat(move.From); err == nil {
			moved = append(moved, move.From)
		}
	}
	swept, err := s.SweepAll(ctx, moved...)
	if err == nil && !options.FindLeftovers { // That search must know every link, to pass it over.
		swept, err = s.WithoutBystanders(ctx, swept, &p.Moves)
	}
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
	return p, p.finishMove(ctx, groups, moved, options)
}

// finishMove sees to all that a move bears on: links, URLs, and other text.
func (p *Plan) finishMove(ctx context.Context, groups []*resolve.Group, moved []string, options Options) error {
	var files []string
	for _, name := range moved {
		below, err := p.now.Tree().Below(ctx, name)
		if err != nil {
			return err
		}
		files = append(append(files, name), below...)
	}
	sites := p.bySite(files)
	if err := p.removeLoops(ctx, sites); err != nil {
		return err
	}
	if err := p.complete(ctx, groups); err != nil {
		return err
	}
	lost, err := p.lostURLs(ctx, sites)
	if err == nil && options.Redirect {
		err = p.redirect(ctx, groups, sites, lost)
	}
	if err == nil {
		err = p.nameBrokenAddresses(ctx, groups)
	}
	if err != nil {
		return err
	}
	for _, url := range lost {
		p.URLs = append(p.URLs, url.URLChange)
	}
	if !options.FindLeftovers {
		return nil
	}
	return p.findLeftovers(ctx, groups, p.oldNamesOfMoved(ctx, files, sites, lost))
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
	case utf8.ValidString(move.From) && !utf8.ValidString(move.To):
		return move, fmt.Errorf("%q is not UTF-8, so no link could name it", move.To)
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
