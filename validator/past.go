package validator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/aymanbagabas/go-udiff"

	"github.com/mdpluck/mdpluck/internal/engine/change"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Past is an earlier state of a tree. A workspace makes one from a Git revision.
type Past struct {
	// Files has the same root as the present tree. Only what is needed is read.
	Files fs.FS
	// Renames, if not nil, returns the files that were renamed before that state,
	// oldest first, and with an empty To those that were deleted. It is called at
	// most once a call, and only for a fix.
	Renames func(context.Context) ([]Move, error)
}

// compare returns nil if the request has no past.
func (s *Snapshot) compare(ctx context.Context, request Request) (*change.Comparison, error) {
	past := request.Past
	switch {
	case past == nil && !request.WarnStale:
		return nil, nil
	case past == nil || past.Files == nil:
		return nil, errors.New("Request.Past needs the files of an earlier state")
	}
	return change.Compare(s.engine().Over(past.Files), s.engine(), func() (moves []tree.Move, err error) {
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

// review gives the links that have gone stale their warning.
func (s *Snapshot) review(ctx context.Context, history *change.Comparison, links []Link) error {
	var byFile [][]Link // A worker to a file, since the first link of each does most of the work.
	for start, i := 0, 1; i <= len(links); i++ {
		if i == len(links) || links[i].SourceFile != links[start].SourceFile {
			byFile, start = append(byFile, links[start:i]), i
		}
	}
	return parallel.Each(ctx, len(byFile), func(n int) error {
		entry, _ := s.engine().Tree().Stat(byFile[n][0].SourceFile)
		from, err := s.engine().Open(ctx, entry)
		for i := 0; err == nil && from.Index != nil && i < len(byFile[n]); i++ {
			if link := &byFile[n][i]; !link.hosted && (link.Status == StatusValid || link.Status == StatusWarning) {
				s.weighStale(link, history.Review(ctx, from, link.inner()))
			}
		}
		return ctx.Err()
	})
}

func (s *Snapshot) weighStale(link *Link, stale change.Stale) {
	if status := cmp.Or(s.engine().Severity()[stale.Code], stale.Status); stale.Code != "" && status != resolve.Valid {
		link.Status, link.Code, link.Message, link.Suggestion = Status(status), Code(stale.Code), stale.Message, stale.Suggestion
		link.earlier = stale.Text
	}
}

// Diff returns how the cited text has changed, as a unified diff. It is empty unless
// the code is [CodeTargetChanged].
func (l Link) Diff() string {
	if l.Code != CodeTargetChanged {
		return ""
	}
	name := fmt.Sprintf("%s#%s", l.Target.Path, l.Fragment)
	return udiff.Unified(name+" then", name+" now", l.earlier+"\n", l.Target.Text+"\n")
}
