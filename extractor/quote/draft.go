package quote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
)

// draft is a quote as one round sees it.
type draft struct {
	quote
	known *quote // from the round before

	host   *resolve.Document
	place  place
	body   source.Span
	target resolve.Target
	quotes []*draft // those in its target
}

func (d *draft) isStale() bool { return !d.failed() && d.text != d.body.Of(d.host.Text) }

// drafter works in one state of the tree.
type drafter struct {
	snapshot     *resolve.Snapshot
	allowSecrets bool
}

func (r drafter) draftFile(ctx context.Context, f *file) (drafts []*draft) {
	var places []place
	host, err := r.snapshot.Markdown(ctx, f.entry)
	if err == nil {
		if places, _ = findPlaces(host); len(places) != len(f.places) {
			err = errors.New("its quotes would not be found again")
		}
	}
	for i := range f.quotes {
		d := &draft{known: &f.quotes[i], host: host}
		switch {
		case d.known.givenUp:
			continue
		case err != nil:
			d.judgement = notSynced(fmt.Sprintf("the file could not be read back: %v", err))
		default:
			d.place = places[i]
			r.findTarget(ctx, d)
		}
		drafts = append(drafts, d)
	}
	if err == nil {
		r.write(ctx, host, drafts)
	}
	return drafts
}

// findTarget gives a draft its target and body, or an error.
func (r drafter) findTarget(ctx context.Context, d *draft) {
	if d.place.fault != "" {
		d.judgement = notSynced(d.place.fault)
		return
	}
	verdict, err := r.snapshot.Judge(ctx, d.host, &d.place.link)
	d.target, d.judgement = verdict.Target, verdict.Judgement
	if err == nil && !verdict.Resolved {
		d.judgement.Status, d.judgement.Code = resolve.Error, cmp.Or(verdict.Code, resolve.NotSynced)
		return
	}
	if err == nil {
		err = r.read(ctx, d)
	}
	if err != nil {
		d.judgement = notSynced(err.Error())
		return
	}
	d.markdown = d.target.Doc.Index != nil
	d.body = d.place.body(d.markdown)
	if fence := d.place.fence; !d.markdown && fence != nil && !fence.Closed {
		d.judgement = notSynced("its fence is not closed")
	}
}

// read makes sure that a target is text that may be quoted, and has been read.
func (r drafter) read(ctx context.Context, d *draft) (err error) {
	target := &d.target
	switch {
	case target.Entry.Type.IsDir() || source.IsMedia(target.Real):
		return fmt.Errorf("%s is not text", target.Path)
	case target.Doc == nil && d.place.link.Fragment != "":
		return fmt.Errorf("#%s names no part of %s", d.place.link.Fragment, target.Path)
	case target.Doc == nil:
		if target.Doc, err = r.snapshot.Open(ctx, target.Entry); err != nil {
			return fmt.Errorf("%s: %w", target.Path, err)
		}
		target.Span = target.Doc.Whole()
	}
	if r.allowSecrets || target.Real == d.host.Path {
		return nil
	}
	if secret := cmp.Or(r.snapshot.Tree().CheckSecret(target.Entry), target.Doc.CheckKeys()); secret != nil {
		return fmt.Errorf("%s may be a secret: %w (Request.NoIgnore allows it)", target.Path, secret)
	}
	return nil
}

// write gives the drafts of one file their text.
func (r drafter) write(ctx context.Context, host *resolve.Document, drafts []*draft) {
	folder, _ := excerpt.NewFolder(path.Dir(host.At), "") // It lies in the root.
	w, own, at := excerpt.NewWriter(excerpt.Options{Folder: folder, Page: host.At}), excerpt.NewDocument(host), 0
	for _, d := range drafts {
		if !d.failed() {
			w.Claim(own, source.Span{Start: at, End: d.body.Start})
			at = d.body.End
		}
	}
	w.Claim(own, source.Span{Start: at, End: len(host.Text)})
	sources, size := map[*resolve.Document]*excerpt.Document{}, 0
	for _, d := range drafts {
		switch doc := d.target.Doc; {
		case d.failed():
		case size+d.target.Span.Len() > source.MaxSize:
			d.judgement = notSynced("its file would be " + source.ErrTooLarge.Error())
		case d.markdown:
			if sources[doc] == nil {
				sources[doc] = excerpt.NewDocument(doc)
			}
			sources[doc].Learn(ctx, r.snapshot, d.target.Span)
			d.text = d.betweenMarkers(markdownOf(w, sources[doc], d.target))
		default:
			d.text = d.inFence(codeOf(d.target.Text()))
		}
		size += len(d.text)
	}
}
