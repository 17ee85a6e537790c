package quote

import (
	"context"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// maxRounds is how long a chain of quotes of quotes may be.
const maxRounds = 64

// syncer syncs in memory again and again, until a round changes nothing. So what
// it returns has been read back, and a second run has nothing to do.
type syncer struct {
	saved        *resolve.Snapshot
	allowSecrets bool
	files        []*file
}

// file is one that has quotes.
type file struct {
	entry  tree.Entry
	saved  *resolve.Document
	places []place // in saved
	quotes []quote
}

// quote is what is known so far of one quote.
type quote struct {
	// text, if not empty, is what its body should be.
	text     string
	markdown bool
	// judgement is a warning about the link, or why the quote stays as it is.
	judgement resolve.Judgement
	// givenUp is set if it failed once it was written. Until then it is tried in each
	// round, since another quote may bring the heading that it cites.
	givenUp bool
}

func (q *quote) failed() bool { return q.judgement.Status == resolve.Error }

// edits returns those that make the saved file what it should be.
func (f *file) edits() (edits []source.Edit) {
	for i, q := range f.quotes {
		if body := f.places[i].body(q.markdown); q.text != "" && !q.failed() && q.text != body.Of(f.saved.Text) {
			edits = append(edits, source.Edit{Span: body, Text: q.text})
		}
	}
	return edits
}

func (f *file) findings(severity resolve.Severity) (findings []resolve.Finding) {
	for i, q := range f.quotes {
		if finding := q.judgement.At(f.entry.Path, &f.places[i].link); q.failed() {
			findings = append(findings, finding)
		} else if finding.Code != "" {
			findings = append(findings, severity.Weigh([]resolve.Finding{finding})...)
		}
	}
	return findings
}

func (s *syncer) settle(ctx context.Context) error {
	for round := 1; ; round++ {
		drafts, err := s.draftAll(ctx)
		if err != nil {
			return err
		}
		connect(drafts)
		failCycles(drafts)
		var ready []*draft // What a stale quote quotes is synced first.
		for _, d := range drafts {
			if d.isStale() && !slices.ContainsFunc(d.quotes, (*draft).isStale) {
				ready = append(ready, d)
			}
		}
		for _, d := range ready {
			if d.text == d.known.text {
				d.judgement = notSynced("the text would not read back as a quote in this place")
			} else if round > maxRounds {
				d.judgement, d.givenUp = notSynced(fmt.Sprintf("it still changes after %d rounds of quotes that quote quotes", maxRounds)), true
			}
		}
		if adopt(drafts, ready) {
			round = 0
		} else if len(ready) == 0 {
			return nil
		}
	}
}

// adopt keeps the outcome of a round. If a quote that was written has failed, others
// may have quoted it, so all start again from the saved files.
func adopt(drafts, ready []*draft) (again bool) {
	for _, d := range drafts {
		if d.failed() && d.known.text != "" {
			d.givenUp, again = true, true
		}
		d.known.judgement, d.known.givenUp = d.judgement, d.givenUp
	}
	for _, d := range ready {
		d.known.text, d.known.markdown = d.text, d.markdown
	}
	for _, d := range drafts {
		if again {
			d.known.text = ""
		}
	}
	return again
}

// draftAll drafts each quote that has not been given up, in the tree as it would be
// with what is known so far.
func (s *syncer) draftAll(ctx context.Context) (drafts []*draft, err error) {
	snapshot, texts := s.saved, map[string]string{}
	for _, f := range s.files {
		if edits := f.edits(); len(edits) > 0 {
			text, err := newFix(f.saved, edits).Apply([]byte(f.saved.Text))
			if err != nil {
				return nil, err
			}
			texts[f.saved.Path] = string(text)
		}
	}
	if len(texts) > 0 {
		snapshot = s.saved.Planned(new(tree.Moves), texts)
	}
	for _, f := range s.files {
		drafts = append(drafts, drafter{snapshot, s.allowSecrets}.draftFile(ctx, f)...)
	}
	return drafts, ctx.Err()
}

// connect tells each draft which quotes its target holds.
func connect(drafts []*draft) {
	drafts = slices.DeleteFunc(slices.Clone(drafts), (*draft).failed)
	byFile := map[string][]*draft{}
	for _, d := range drafts {
		byFile[d.host.Path] = append(byFile[d.host.Path], d)
	}
	for _, d := range drafts {
		for _, other := range byFile[d.target.Real] {
			if other.body.Start <= d.target.Span.End && d.target.Span.Start < other.body.End {
				d.quotes = append(d.quotes, other)
			}
		}
	}
}

// failCycles fails the quotes that would come to hold themselves.
func failCycles(drafts []*draft) {
	done := map[*draft]bool{}
	var visit func(d *draft, trail []*draft)
	visit = func(d *draft, trail []*draft) {
		if i := slices.Index(trail, d); i >= 0 {
			for _, member := range trail[i:] {
				member.judgement = notSynced("its target holds the quote itself, directly or through other quotes")
			}
		}
		if done[d] {
			return
		}
		done[d] = true
		for _, other := range d.quotes {
			visit(other, append(trail, d))
		}
	}
	for _, d := range drafts {
		visit(d, nil)
	}
}
