package validator

import (
	"context"
	"fmt"

	"github.com/mdpluck/mdpluck/internal/engine/change"
	"github.com/mdpluck/mdpluck/internal/scan"
)

// Plan is a change to a tree after which every link cites what it cited before. That
// has been checked, by resolving each link in the planned tree. It holds only if all
// of the plan is carried out, as workspace.Workspace.ApplyPlan does.
type Plan struct {
	// Fixes come first, so their paths are those from before the moves.
	Fixes []Fix
	Moves []Move
	// Findings names the files that were not read, and what the plan cannot keep: symlinks,
	// links that will work on their site but no longer on GitHub, and a [LinkFinder]'s links
	// that it cannot respell.
	Findings []Finding
}

// Move gives a file or a folder another path. Both are from the root.
type Move struct {
	From, To string
}

// PlanMove plans to move files or folders to a new path, or into a folder as mv does.
// It fails with fs.ErrExist rather than overwrite. It also fails if some link has no
// spelling that would keep its target, if a file that may have such a link cannot be
// read, if a submodule would move, or if a site would lose the folder of its pages.
//
// It keeps the links of all that a sweep of the root takes, of the root's own dot
// folders such as .github, and of all that is moved. A link to a missing file keeps
// pointing at the same place.
func (s *Snapshot) PlanMove(ctx context.Context, from []string, to string) (*Plan, error) {
	return newPlan(change.Move(ctx, s.engine(), from, to))
}

// PlanRename plans to give a heading other text, or a block another id. The path and
// the fragment are as for Find, and links are kept as by PlanMove.
func (s *Snapshot) PlanRename(ctx context.Context, path, fragment, text string) (*Plan, error) {
	target, _, err := s.find(ctx, path, fragment)
	if err != nil {
		return nil, err
	}
	plan, err := newPlan(change.Rename(ctx, s.engine(), target, scan.PercentDecode(fragment), text))
	if err != nil {
		return nil, fmt.Errorf("cannot rename %s#%s: %w", path, fragment, err)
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
	return plan, nil
}
