package validator

import (
	"context"
	"errors"
	"fmt"

	"github.com/mdpluck/mdpluck/internal/engine/change"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Plan is a change to a tree after which every link cites what it cited before. That
// has been checked, by resolving each link in the planned tree. It holds only if all
// of the plan is carried out, as workspace.Workspace.ApplyPlan does.
type Plan struct {
	// Fixes come first, so their paths are those from before the moves.
	Fixes []Fix
	Moves []Move
	// Findings names the files that were not read, and what the plan cannot keep. See
	// [CodeBrokenOnGitHub], [CodeBrokenSymlink], [CodeNotMended] and [CodeLeftover].
	Findings []Finding
	// URLs has the addresses that the moves take away from the pages and files of known sites.
	URLs []URLChange
}

// Move gives a file or a folder another path. Both are from the root.
type Move struct {
	From, To string
}

// URLChange says what becomes of the URL of a file that moves.
type URLChange struct {
	// Path is the file's before the move.
	Path string
	// Old and New start at the host's root, and have no percent escapes. New is empty if the
	// site no longer serves the file.
	Old, New string
	// Redirected is set if the plan keeps Old alive.
	Redirected bool
}

// PlanRequest says what to plan: some moves, or else a rename.
type PlanRequest struct {
	// Moves are made together. Each To is the new path itself, and not a folder to move
	// into. No move may start or end inside what another moves.
	Moves []Move
	// Redirect keeps the old URL of each moved page alive, in its generator's own way. If
	// that cannot be done, there is no plan, and the error says what the site needs.
	Redirect bool

	// Rename, if not zero, is planned in place of moves. It is an error to set Moves or Redirect too.
	Rename Rename

	// FindLeftovers searches every text file for the old paths and URLs, and adds a
	// [CodeLeftover] finding for each line that the plan leaves with one.
	FindLeftovers bool
}

// Rename gives a heading other text, or a block another id.
type Rename struct {
	// Path and Fragment name the heading or the block, as for [Snapshot.Find].
	Path, Fragment string
	// Text is the new title or id.
	Text string
	// Relabel also gives the new title to the links that cite the heading and bear exactly its old one.
	Relabel bool
}

// Plan works out the edits that some moves or a rename need, and writes nothing. It fails with
// fs.ErrExist if a move would overwrite. It also fails if some link has no spelling that would
// keep its target, if a file that may have such a link cannot be read, if a submodule would
// move, or if a site would lose the folder of its pages.
//
// It keeps the links of all that a sweep of the root takes, of the root's own dot folders
// such as .github, of the configs of sites, and of all that is moved. A link to a missing
// file keeps pointing at the same place.
func (s *Snapshot) Plan(ctx context.Context, request PlanRequest) (*Plan, error) {
	options := change.Options{
		Redirect:      request.Redirect,
		Relabel:       request.Rename.Relabel,
		FindLeftovers: request.FindLeftovers,
	}
	switch {
	case request.Rename == Rename{}:
		moves := make([]tree.Move, len(request.Moves))
		for i, move := range request.Moves {
			moves[i] = tree.Move(move)
		}
		return newPlan(change.Move(ctx, s.engine(), moves, options))
	case len(request.Moves) > 0:
		return nil, errors.New("a request has moves or a rename, and not both")
	case request.Redirect:
		return nil, errors.New("a rename changes no page's URL, so it takes no redirect")
	}
	return s.planRename(ctx, request.Rename, options)
}

// PlanMove is [Snapshot.Plan] for files or folders that move to a new path, or into a folder as with mv.
func (s *Snapshot) PlanMove(ctx context.Context, from []string, to string) (*Plan, error) {
	return newPlan(change.Move(ctx, s.engine(), change.MovesTo(s.engine().Tree(), from, to), change.Options{}))
}

// PlanRename is [Snapshot.Plan] for a [Rename].
func (s *Snapshot) PlanRename(ctx context.Context, path, fragment, text string) (*Plan, error) {
	return s.planRename(ctx, Rename{Path: path, Fragment: fragment, Text: text}, change.Options{})
}

func (s *Snapshot) planRename(ctx context.Context, r Rename, options change.Options) (*Plan, error) {
	target, _, err := s.find(ctx, r.Path, r.Fragment)
	if err != nil {
		return nil, err
	}
	plan, err := newPlan(change.Rename(ctx, s.engine(), target, scan.PercentDecode(r.Fragment), r.Text, options))
	if err != nil {
		return nil, fmt.Errorf("cannot rename %s#%s: %w", r.Path, r.Fragment, err)
	}
	return plan, nil
}

func newPlan(inner *change.Plan, err error) (*Plan, error) {
	if err != nil {
		return nil, err
	}
	plan := &Plan{Fixes: newFixes(inner.Files), Findings: newFindings(inner.Findings)}
	for _, move := range inner.Moves.All {
		plan.Moves = append(plan.Moves, Move(move))
	}
	for _, url := range inner.URLs {
		plan.URLs = append(plan.URLs, URLChange(url))
	}
	return plan, nil
}
