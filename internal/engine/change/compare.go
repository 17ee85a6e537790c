package change

import (
	"context"
	"io/fs"
	"sync"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Comparison tells what became of links and their targets between two states of a
// tree, called then and now. It reads only what it is asked about. Goroutines may
// share it.
type Comparison struct {
	then, now *resolve.Snapshot
	past      *pastFS // the files of then
	renames   func() (*renameLog, error)

	// The rest caches the results of the methods that have like names.
	rewritten memo.Map[string, bool]
	pairings  memo.Map[string, pairing] // by kind of file
	arrived   memo.Map[arrivalsKey, *partSet]
	partsOf   memo.Map[partsKey, *partSet]
	revisions memo.Map[[2]string, *revision] // by path, then and now
	reworded  memo.Map[[2]targetKey, bool]
	followed  memo.Map[aim, aim]
	earlier   memo.Map[*resolve.Document, *earlierLinks]
}

// Compare returns the comparison of an earlier state's files with a snapshot. renames gives the
// files that were renamed before that state, oldest first; only Repair calls it, and at most once.
func Compare(earlier fs.FS, now *resolve.Snapshot, renames func() ([]tree.Move, error)) *Comparison {
	c := &Comparison{now: now, past: &pastFS{fsys: earlier, failures: map[string]error{}}}
	c.then = now.Over(c.past)
	c.renames = sync.OnceValues(func() (*renameLog, error) {
		moves, err := renames()
		return newRenameLog(moves), err
	})
	return c
}

// Follow returns a link as it must be to cite what it did, or nil if it needs no change
// or can have none. It also reports whether the link was valid; if not, history cannot
// tell what it means.
func (c *Comparison) Follow(
	ctx context.Context, from *resolve.Document, link *resolve.Link,
) (better *resolve.Link, wasValid bool) {
	was, edited := c.before(ctx, from, link)
	if !was.Verdict.Resolved {
		return nil, false
	}
	is, _ := c.now.Probe(ctx, from, link) // The caller sees the end of ctx.
	works := is.Resolved && !is.Landing.Fallback && (edited || was.Verdict.Landing.Route.Allows(is.Landing.Route))
	if works && (edited || isUnchanged(was.Verdict.Target, is.Target)) {
		return nil, true
	}
	a, found := c.follow(ctx, &was.Verdict)
	if !found {
		return nil, true
	}
	a.warning = was.Verdict.Code
	if from.Site != nil {
		a = a.onSite(ctx, c.then, &was)
	}
	if better = respell(ctx, c.now, from, link, a).link; better == link {
		return nil, true
	}
	return better, true
}

// isUnchanged reports whether a link cites the same text in the same file. Equal
// text proves nothing for lines, since a file may hold the same lines twice.
func isUnchanged(was, is resolve.Target) bool {
	if is.Real != was.Real || is.Doc == nil || was.Doc == nil || is.Type == resolve.WholeFile {
		return false
	}
	return is.Doc.Text == was.Doc.Text || is.Type != resolve.Lines && is.UnguardedText() == was.UnguardedText()
}

// open returns a file to compare. Its text reaches no output.
func open(ctx context.Context, s *resolve.Snapshot, name string) (*resolve.Document, error) {
	entry, err := s.Tree().Stat(name)
	if err != nil {
		return nil, err
	}
	return s.Open(ctx, entry, tree.Unguarded)
}
