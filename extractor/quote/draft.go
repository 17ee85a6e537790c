package quote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// draft is what one round of syncing works out for a quote.
type draft struct {
	quote
	// previous is the quote as the round before left it.
	previous *quote
	// doubt, if not empty, is why the quote's text must stay.
	doubt string

	host   *resolve.Document // the file that holds the quote
	place  place
	body   source.Span // the text of host that the quote replaces
	target resolve.Target
	// nested has the drafts of the quotes that stand inside the target.
	nested []*draft
}

// isStale reports whether the quote's body differs from what it should be.
func (d *draft) isStale() bool { return !d.failed() && d.text != d.body.Of(d.host.Text) }

// isReady reports whether the quote can be written in this round. A stale quote inside
// its target is written first.
func (d *draft) isReady() bool {
	return d.isStale() && !slices.ContainsFunc(d.nested, (*draft).isStale)
}

// drafter makes the drafts of one round, from the tree as it is in that round.
type drafter struct {
	snapshot     *resolve.Snapshot
	allowSecrets bool
}

// draftFile returns a draft for each quote of a file that has not been given up.
func (r drafter) draftFile(ctx context.Context, f *file) (drafts []*draft) {
	var places []place
	host, err := r.snapshot.Markdown(ctx, f.entry, tree.Unguarded) // The sweep has let it through.
	if err == nil {
		if places, _ = findPlaces(ctx, r.snapshot, host); len(places) != len(f.places) {
			err = errors.New("its quotes would not be found again")
		}
	}
	for i := range f.quotes {
		if f.quotes[i].givenUp {
			continue
		}
		d := &draft{previous: &f.quotes[i], host: host, doubt: f.intents[i].doubt}
		if d.previous.isStuck {
			d.doubt = "what it cites has moved, and its link cannot be rewritten"
		}
		if err != nil {
			d.judgement = notSynced(fmt.Sprintf("the file could not be read back: %v", err))
		} else {
			d.place = places[i]
			r.findTarget(ctx, d)
		}
		drafts = append(drafts, d)
	}
	if err == nil {
		r.setTexts(ctx, host, drafts)
	}
	for _, d := range drafts {
		if d.doubt != "" && d.isStale() {
			d.judgement = notSynced(d.doubt)
		}
	}
	return drafts
}

// findTarget sets a draft's target and body, or fails the draft.
func (r drafter) findTarget(ctx context.Context, d *draft) {
	if d.place.fault != "" {
		d.judgement = notSynced(d.place.fault)
		return
	}
	verdict, err := r.snapshot.Judge(ctx, d.host, &d.place.link)
	d.target, d.judgement = verdict.Target, verdict.Judgement
	if err == nil && !verdict.Resolved {
		d.judgement.Status = resolve.Error
		d.judgement.Code = cmp.Or(verdict.Code, resolve.NotSynced)
		return
	}
	if err == nil {
		err = r.read(ctx, d)
	}
	if err != nil {
		d.judgement = notSynced(err.Error())
		return
	}
	d.isMarkdown = d.target.Doc.Index != nil
	d.body = d.place.body(d.isMarkdown)
	if fence := d.place.fence; !d.isMarkdown && fence != nil && !fence.Closed {
		d.judgement = notSynced("its fence is not closed")
	}
}

// read reads a draft's target, unless resolving the link has done so. It fails if the
// target is not text or may be a secret.
func (r drafter) read(ctx context.Context, d *draft) (err error) {
	target := &d.target
	switch {
	case target.Entry.Type.IsDir() || source.IsMedia(target.Real):
		return fmt.Errorf("%s is not text", target.Path)
	case target.Doc == nil && d.place.link.Fragment != "":
		return fmt.Errorf("#%s names no part of %s", d.place.link.Fragment, target.Path)
	}
	access := tree.Guarded.Unless(r.allowSecrets || target.Real == d.host.Path)
	*target, err = r.snapshot.ReadTarget(ctx, &d.place.link, *target, access)
	if secret, ok := errors.AsType[*tree.SecretError](err); ok {
		d.citesSecret = true
		return fmt.Errorf("%s may be a secret: %s", target.Path, secret.Reason)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", target.Path, err)
	}
	return nil
}

// setTexts works out what the body of each draft of one file should be.
func (r drafter) setTexts(ctx context.Context, host *resolve.Document, drafts []*draft) {
	drafts = withoutFailed(drafts)
	w := newWriter(host, drafts)
	sources := map[*resolve.Document]*excerpt.Document{}
	size := 0
	for _, d := range drafts {
		switch doc := d.target.Doc; {
		case size+d.target.Span.Len() > source.MaxSize:
			d.judgement = notSynced("its file would be " + source.ErrTooLarge.Error())
		case d.isMarkdown:
			if sources[doc] == nil {
				sources[doc] = excerpt.NewDocument(doc)
			}
			sources[doc].Learn(ctx, r.snapshot, d.target.Span)
			d.text = d.markdownBody(markdownLines(w, sources[doc], d.target))
		default:
			d.text = d.codeBody(codeLines(d.target.Text()))
		}
		size += len(d.text)
	}
}

// newWriter returns a writer of excerpts into host. The labels that host uses outside
// the bodies of its quotes are kept from the quoted text.
func newWriter(host *resolve.Document, drafts []*draft) *excerpt.Writer {
	folder, _ := excerpt.NewFolder(path.Dir(host.At), "") // It cannot fail for a folder inside the root.
	w := excerpt.NewWriter(excerpt.Options{Folder: folder, Page: host.At})
	doc := excerpt.NewDocument(host)
	start := 0
	for _, d := range drafts {
		w.Claim(doc, source.Span{Start: start, End: d.body.Start})
		start = d.body.End
	}
	w.Claim(doc, source.Span{Start: start, End: len(host.Text)})
	return w
}

func withoutFailed(drafts []*draft) []*draft {
	return slices.DeleteFunc(slices.Clone(drafts), (*draft).failed)
}
