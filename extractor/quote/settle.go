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
	// together is set if the edits of one file follow those of another.
	together bool
}

// file is a Markdown file with quotes.
type file struct {
	entry  tree.Entry
	saved  *resolve.Document // the file before any round
	places []place           // in saved
	// intents and quotes have one item for each place.
	intents []intent
	quotes  []quote

	// edits and shifts are what the rounds so far do to saved. Both are in order.
	edits  []source.Edit
	shifts []shift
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
	// destination, if not empty, is what the quote's link must say to keep its target.
	destination string
	// isStuck is set if the link needs another destination, and cannot be given it.
	isStuck bool
}

func (q *quote) failed() bool { return q.judgement.Status == resolve.Error }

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
		failOversized(drafts)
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
	s.planEdits()
	texts := map[string]string{}
	for _, f := range s.files {
		if len(f.edits) > 0 {
			text, err := newFix(f.saved, f.edits).Apply([]byte(f.saved.Text))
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
