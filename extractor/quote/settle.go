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

// syncer rewrites quotes in memory, in rounds, until a round changes nothing. Every new
// text has then been parsed again in its place, so a second sync has nothing to do.
type syncer struct {
	saved        *resolve.Snapshot
	allowSecrets bool
	files        []*file
}

// file is a Markdown file with quotes.
type file struct {
	entry  tree.Entry
	saved  *resolve.Document // the file before any round
	places []place           // in saved
	quotes []quote           // one for each place
}

// quote is the state of one quote, which passes from round to round.
type quote struct {
	// text is what the quote's body should be. It is empty until a round writes the quote.
	text string
	// isMarkdown is set if the target is Markdown, and not code.
	isMarkdown bool
	// judgement is a warning about the link, or why the quote stays as it is.
	judgement resolve.Judgement
	// citesSecret is set if the quote stays as it is because its target may be a secret.
	citesSecret bool
	// givenUp is set if the quote failed after it was written. One that fails before that
	// is tried again in each round, since another quote may bring the heading that it cites.
	givenUp bool
}

func (q *quote) failed() bool { return q.judgement.Status == resolve.Error }

// edits returns the edits that bring the quotes of the saved file up to date.
func (f *file) edits() (edits []source.Edit) {
	for i, q := range f.quotes {
		body := f.places[i].body(q.isMarkdown)
		if q.text != "" && !q.failed() && q.text != body.Of(f.saved.Text) {
			edits = append(edits, source.Edit{Span: body, Text: q.text})
		}
	}
	return edits
}

// findings returns the errors and warnings of a file's quotes. The caller's severities
// apply only to the warnings.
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

// secrets returns those of the file's findings that refuse to quote a likely secret.
func (f *file) secrets() (findings []resolve.Finding) {
	for i, q := range f.quotes {
		if q.citesSecret {
			findings = append(findings, q.judgement.At(f.entry.Path, &f.places[i].link))
		}
	}
	return findings
}

// settle runs rounds until every quote is up to date or has failed.
func (s *syncer) settle(ctx context.Context) error {
	for round := 1; ; round++ {
		drafts, err := s.draftAll(ctx)
		if err != nil {
			return err
		}
		findNested(drafts)
		failCycles(drafts)
		ready := slices.DeleteFunc(slices.Clone(drafts), func(d *draft) bool { return !d.isReady() })
		for _, d := range ready {
			if d.text == d.previous.text { // It was written, and is stale all the same.
				d.judgement = notSynced("the text would not read back as a quote in this place")
			} else if round > maxRounds {
				why := fmt.Sprintf("it still changes after %d rounds of quotes that quote quotes", maxRounds)
				d.judgement = notSynced(why)
				d.givenUp = true
			}
		}
		if restart := keepOutcome(drafts, ready); restart {
			round = 0
		} else if len(ready) == 0 {
			return nil
		}
	}
}

// keepOutcome stores the outcome of a round for the next one. If a quote has failed after
// it was written, others may have copied its text, so all must restart from the saved files.
func keepOutcome(drafts, ready []*draft) (restart bool) {
	for _, d := range drafts {
		if d.failed() && d.previous.text != "" {
			d.givenUp = true
			restart = true
		}
		d.previous.judgement = d.judgement
		d.previous.givenUp = d.givenUp
		d.previous.citesSecret = d.citesSecret
	}
	for _, d := range ready {
		d.previous.text = d.text
		d.previous.isMarkdown = d.isMarkdown
	}
	if restart {
		for _, d := range drafts {
			d.previous.text = ""
		}
	}
	return restart
}

// draftAll drafts each quote that has not been given up, in the tree as it would be
// with the edits of the earlier rounds.
func (s *syncer) draftAll(ctx context.Context) (drafts []*draft, err error) {
	texts := map[string]string{}
	for _, f := range s.files {
		if edits := f.edits(); len(edits) > 0 {
			text, err := newFix(f.saved, edits).Apply([]byte(f.saved.Text))
			if err != nil {
				return nil, err
			}
			texts[f.saved.Path] = string(text)
		}
	}
	r := drafter{snapshot: s.saved, allowSecrets: s.allowSecrets}
	if len(texts) > 0 {
		r.snapshot = s.saved.Planned(new(tree.Moves), texts)
	}
	for _, f := range s.files {
		drafts = append(drafts, r.draftFile(ctx, f)...)
	}
	return drafts, ctx.Err()
}

// findNested tells each draft which quotes stand inside its target.
func findNested(drafts []*draft) {
	drafts = withoutFailed(drafts)
	byFile := map[string][]*draft{}
	for _, d := range drafts {
		byFile[d.host.Path] = append(byFile[d.host.Path], d)
	}
	for _, d := range drafts {
		for _, other := range byFile[d.target.Real] {
			if other.body.Start <= d.target.Span.End && d.target.Span.Start < other.body.End {
				d.nested = append(d.nested, other)
			}
		}
	}
}

// failCycles fails each quote that stands inside its own target, directly or through other quotes.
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
		for _, other := range d.nested {
			visit(other, append(trail, d))
		}
	}
	for _, d := range drafts {
		visit(d, nil)
	}
}
