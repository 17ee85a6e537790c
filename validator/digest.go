package validator

import (
	"context"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// digest is what a report needs of some verdicts, but for the links themselves.
type digest struct {
	Summary
	atLinks, misses []Finding
	// read has the files that were read for an anchor.
	read []string
}

// count adds a verdict. wasRead says that its target was read for an anchor.
func (d *digest) count(status Status, code Code, target string, wasRead bool) (isFinding bool) {
	if status == StatusUnchecked {
		d.Unchecked++
		return false
	}
	if (wasRead || code == CodeAnchorNotFound) && (len(d.read) == 0 || d.read[len(d.read)-1] != target) {
		d.read = append(d.read, target)
	}
	d.Total++
	switch status {
	case StatusValid:
		d.Valid++
	case StatusWarning:
		d.Warnings++
	case StatusError:
		d.Errors++
	}
	return status != StatusValid
}

func (d *digest) add(other *digest) {
	d.Total, d.Valid, d.Unchecked = d.Total+other.Total, d.Valid+other.Valid, d.Unchecked+other.Unchecked
	d.Warnings, d.Errors = d.Warnings+other.Warnings, d.Errors+other.Errors
	d.atLinks, d.misses, d.read = append(d.atLinks, other.atLinks...), append(d.misses, other.misses...), append(d.read, other.read...)
}

// digest returns that of the links and the near misses, with those of skimmed files.
func (c checked) digest() *digest {
	d := new(digest)
	for i := range c.links {
		if l := &c.links[i]; d.count(l.Status, l.Code, l.Target.Path, l.Target.StartLine > 0) {
			d.atLinks = append(d.atLinks, l.Finding())
		}
	}
	for _, m := range c.misses {
		d.misses = append(d.misses, newFinding(m.At(m.name, &m.Link)))
	}
	for _, skimmed := range c.skimmed {
		d.add(skimmed)
	}
	return d
}

// skim reads and checks the swept files, and keeps only a digest of those that it can.
func (s *Snapshot) skim(ctx context.Context, swept []tree.Swept, how resolve.Reading) (read reading, err error) {
	digests := make([]*digest, len(swept))
	read.docs, read.findings, err = s.engine().Skim(ctx, swept, how, func(i int, doc *resolve.Document) error {
		d := new(digest)
		digests[i] = d
		misses, err := s.judge(ctx, resolve.Segment{Doc: doc, Span: doc.Whole()}, func(link *resolve.Link, v *resolve.Verdict) {
			if d.count(Status(v.Status), Code(v.Code), v.Target.Path, v.Target.Doc != nil && v.Target.Doc != doc) {
				d.atLinks = append(d.atLinks, detached(v.At(doc.Path, link)))
			}
		})
		for _, m := range misses {
			d.misses = append(d.misses, detached(m.At(doc.Path, &m.Link)))
		}
		return err
	})
	read.swept, read.digests = swept, map[*resolve.Document]*digest{}
	for i, doc := range read.docs {
		if doc != nil && doc.IsHusk() {
			read.digests[doc] = digests[i]
		}
	}
	return read, err
}

// detached returns a finding that keeps no document's text alive.
func detached(f resolve.Finding) Finding {
	f.Suggestion = strings.Clone(f.Suggestion)
	return newFinding(f)
}
