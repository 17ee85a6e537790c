package validator

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// checked is the verdicts on some text.
type checked struct {
	links  []Link
	misses []miss
	// segments is that text, if pages include it.
	segments []resolve.Segment
	// skimmed stands for the files whose links were not kept.
	skimmed []*digest
}

// reading is the files of a sweep. One that was not read is nil in docs.
type reading struct {
	swept    []tree.Swept
	docs     []*resolve.Document
	findings []resolve.Finding
	digests  map[*resolve.Document]*digest // of the husks among docs
}

// readAll reads and keeps the swept files.
func (s *Snapshot) readAll(ctx context.Context, swept []tree.Swept, how resolve.Reading) (reading, error) {
	docs, findings, err := s.engine().ReadAll(ctx, swept, how)
	return reading{swept: swept, docs: docs, findings: findings}, err
}

// miss is a near miss in the file called name.
type miss struct {
	resolve.Miss
	name string
	doc  *resolve.Document
}

// malformed returns the near misses that a fix can make links of.
func (c checked) malformed() (citations []citation) {
	for _, m := range c.misses {
		if m.Code == resolve.MalformedLink && m.doc.Host == nil {
			citations = append(citations, citation{m.doc, &m.Link})
		}
	}
	return citations
}

// checkAll checks the links of the swept files, and those that they import or their
// pages include. It adds the imported files to read.
func (s *Snapshot) checkAll(ctx context.Context, read *reading) (all checked, err error) {
	read.swept, read.docs = s.engine().WithImports(ctx, read.swept, read.docs)
	swept, docs := read.swept, read.docs
	starts := make([]int, len(docs)+1)
	for i, doc := range docs {
		starts[i+1] = starts[i]
		if doc != nil && !doc.IsHusk() {
			starts[i+1] += len(doc.Index.Links)
		}
	}
	// Nearly all links are in their file's index, and are written in place.
	all.links = make([]Link, starts[len(docs)])
	own, included := make([]checked, len(docs)), make([]checked, len(docs))
	err = parallel.Each(ctx, len(docs), func(i int) (err error) {
		if docs[i] == nil {
			return nil
		}
		if docs[i].IsHusk() {
			own[i].skimmed = []*digest{read.digests[docs[i]]}
			return nil
		}
		own[i].links = all.links[starts[i]:starts[i]:starts[i+1]]
		if err := s.check(ctx, &own[i], swept[i].Path, resolve.Segment{Doc: docs[i], Span: docs[i].Whole()}); err != nil || docs[i].Site == nil {
			return err
		}
		segments, err := s.engine().Segments(ctx, docs[i])
		return cmp.Or(err, s.checkIncluded(ctx, &included[i], segments))
	})
	if err != nil {
		return all, err
	}
	m := newMerger()
	for i := range included {
		m.add(included[i])
	}
	for i, doc := range docs {
		if doc == nil || m.has(doc.Path) || !own[i].hasFindings() || doc.IsPublished(ctx) {
			continue
		}
		// It may be a part of pages that were not asked about.
		segments, err := s.engine().Hosts(ctx, doc)
		if err = cmp.Or(err, s.checkIncluded(ctx, &included[i], segments)); err != nil {
			return all, err
		}
		m.add(included[i])
	}
	for i, doc := range docs {
		if doc != nil && doc.IsHusk() && m.has(doc.Path) { // Merging takes its links.
			own[i] = checked{}
			if docs[i], err = s.engine().Markdown(ctx, swept[i].Entry); err != nil {
				return all, fmt.Errorf("%s: %w", doc.Path, err)
			}
			if err := s.check(ctx, &own[i], doc.Path, resolve.Segment{Doc: docs[i], Span: docs[i].Whole()}); err != nil {
				return all, err
			}
		}
	}
	return m.merge(ctx, all.links, own, docs), nil
}

func (c checked) hasFindings() bool {
	return len(c.misses) > 0 || slices.ContainsFunc(c.links, func(l Link) bool { return l.Code != "" }) ||
		slices.ContainsFunc(c.skimmed, func(d *digest) bool { return len(d.atLinks)+len(d.misses) > 0 })
}

// check adds the verdicts on a segment of the file called name.
func (s *Snapshot) check(ctx context.Context, into *checked, name string, segment resolve.Segment) error {
	misses, err := s.judge(ctx, segment, func(link *resolve.Link, verdict *resolve.Verdict) {
		into.links = append(into.links, s.newLink(name, link, verdict))
		added := &into.links[len(into.links)-1]
		added.hosted, added.shared = segment.Doc.Host != nil, segment.Doc.Host != nil || link.Destination.Len() == 0
	})
	for _, m := range misses {
		into.misses = append(into.misses, miss{m, name, segment.Doc})
	}
	return err
}

// judge shows take each link of a segment with its verdict, and returns the near
// misses. The pointers hold only until take returns.
func (s *Snapshot) judge(ctx context.Context, segment resolve.Segment, take func(*resolve.Link, *resolve.Verdict)) (misses []resolve.Miss, err error) {
	var link resolve.Link
	var verdict resolve.Verdict
	next := func() bool {
		if verdict, err = s.engine().Check(ctx, segment.Doc, &link); err == nil {
			take(&link, &verdict)
		}
		return err == nil
	}
	for _, link = range segment.Doc.Links(segment.Span) {
		if !next() {
			return nil, err
		}
	}
	misses, borrowed := s.engine().Misses(ctx, segment)
	for _, link = range borrowed {
		if !next() {
			return nil, err
		}
	}
	return misses, nil
}

// checkIncluded checks the segments that a page takes from other files.
func (s *Snapshot) checkIncluded(ctx context.Context, into *checked, segments []resolve.Segment) error {
	seen := map[resolve.Segment]bool{}
	for _, segment := range segments {
		doc := segment.Doc
		if doc.Host == nil || seen[segment] || s.engine().Tree().CheckSecret(tree.Entry{Path: doc.At, Real: doc.Path}) != nil {
			continue
		}
		seen[segment] = true
		into.segments = append(into.segments, segment)
		if err := s.check(ctx, into, doc.Path, segment); err != nil {
			return err
		}
	}
	return nil
}
