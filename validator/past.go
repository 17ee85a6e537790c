package validator

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/aymanbagabas/go-udiff"

	"github.com/mdpluck/mdpluck/internal/engine/change"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Past is an earlier state of a tree. A workspace makes one from a Git revision.
type Past struct {
	// Files has the same root as the present tree. Only what is needed is read, and
	// the call fails if that cannot be.
	Files fs.FS
	// Renames, if not nil, returns the files that were renamed before that state,
	// oldest first, and with an empty To those that were deleted. It is called at
	// most once a call, and only for a fix.
	Renames func(context.Context) ([]Move, error)
}

// compare returns the comparison with the request's past, or nil if it has none.
func (s *Snapshot) compare(ctx context.Context, request Request) (*change.Comparison, error) {
	past := request.Past
	switch {
	case past == nil && !request.WarnStale && !request.OnlyNew:
		return nil, nil
	case past == nil || past.Files == nil:
		return nil, errors.New("Request.Past needs the files of an earlier state")
	}
	return change.Compare(past.Files, s.engine(), func() (moves []tree.Move, err error) {
		if past.Renames == nil {
			return nil, nil
		}
		renames, err := past.Renames(ctx)
		for _, move := range renames {
			moves = append(moves, tree.Move(move))
		}
		return moves, err
	}), nil
}

// applyHistory changes the outcome of a check as a request asks. It returns what the stale
// links cited, and how many old faults it took out.
func applyHistory(
	ctx context.Context, history *change.Comparison, checked *resolve.Outcome, request Request,
) (stale change.Stale, oldFaults int, err error) {
	if request.OnlyNew {
		history.RaiseFallbacks(ctx, checked.Citations)
	}
	if request.WarnStale {
		stale, err = history.Review(ctx, checked.Citations)
	}
	if err == nil && request.OnlyNew {
		oldFaults, err = history.DropOldFaults(ctx, checked)
	}
	return stale, oldFaults, err
}

// Diff returns how the cited text has changed, as a unified diff. It is empty unless
// the code is [CodeTargetChanged], and for a file that may be a secret.
func (l Link) Diff() string {
	if l.Code != CodeTargetChanged {
		return ""
	}
	name := fmt.Sprintf("%s#%s", l.Target.Path, l.Fragment)
	return udiff.Unified(name+" then", name+" now", l.earlier+"\n", l.Target.Text+"\n")
}
