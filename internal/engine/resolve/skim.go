package resolve

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Skim is like ReadAll, but lets go of each file that stands alone as soon as visit
// has judged its links. In docs such a file is then a husk. Pages of sites, and files
// that include or import others, are kept and not visited.
//
// A link to an anchor in another skimmed file is taken on trust, and is held
// against that file's packed anchors once all have been read. If the trust was
// wrong, the linking file is visited again, and that visit counts.
func (s *Snapshot) Skim(ctx context.Context, swept []tree.Swept, how Reading, visit func(i int, doc *Document) error) ([]*Document, []Finding, error) {
	k := skimmer{snapshot: s, files: make(map[string]*skimmed, len(swept))}
	files := make([]skimmed, len(swept))
	for i, file := range swept {
		if file.Err == nil && file.Path == file.Real && file.IsMarkdown() && s.siteOf(file.Real) == nil && !s.isAgentFile(file.Entry) {
			files[i] = skimmed{Entry: file.Entry, skimmer: &k, visit: func(doc *Document) error { return visit(i, doc) }}
			k.files[file.Path] = &files[i]
		}
	}
	how.markdown = k.read
	docs, findings, err := s.ReadAll(ctx, swept, how)
	if err == nil {
		err = answerAll(ctx, files)
	}
	if err != nil {
		return nil, nil, err
	}
	return docs, findings, parallel.Each(ctx, len(files), func(i int) error {
		if file := &files[i]; file.err == nil && file.wasMisled() {
			file.answered = true
			if _, err := k.read(ctx, file.Entry); err != nil {
				return fmt.Errorf("%s: %w", file.Path, err)
			}
		}
		return files[i].err
	})
}

// IsHusk reports whether Skim has let go of a document's text and index.
func (d *Document) IsHusk() bool { return d.isHusk }

type skimmer struct {
	snapshot *Snapshot
	files    map[string]*skimmed // by path
}

// skimmed is what is kept of a file that may stand alone.
type skimmed struct {
	tree.Entry
	skimmer *skimmer
	visit   func(*Document) error
	err     error // of visit

	profile *flavor.Profile // nil unless anchors is filled
	anchors anchor.Packed
	// trusted has what its links take on trust, and asked what others take of it.
	trusted  map[question]*bool
	asked    []answer
	answered bool
}

// question is whether a file has an anchor.
type question struct {
	target   *skimmed
	fragment string
	kind     scan.LinkKind
}

type answer struct {
	question
	found *bool
}

func (k *skimmer) read(ctx context.Context, entry tree.Entry) (*Document, error) {
	s, file := k.snapshot, k.files[entry.Path]
	if file == nil {
		return s.Markdown(ctx, entry)
	}
	text, kept, err := s.files.Borrow(entry)
	if err != nil {
		return nil, err
	}
	doc, includes := s.unparsed(text), false
	visit := func() error {
		includes = slices.ContainsFunc(doc.Index.Links, func(link scan.Link) bool { return link.Kind == scan.IncludeLink })
		if !includes {
			doc.skimmed = file
			file.profile, file.anchors, file.err = doc.Profile, anchor.Pack(doc.Index.Anchors), file.visit(doc)
		}
		return nil
	}
	if !kept && s.config.Match == nil { // A caller's rule may keep the document.
		err = s.lend(doc, entry.Real, visit)
	} else if err = s.parseAs(ctx, doc, documentKey{at: entry.Real}, nil); err == nil {
		err = visit()
	}
	switch {
	case err != nil:
		return nil, err
	case includes:
		return s.Markdown(ctx, entry)
	}
	return &Document{File: &tree.File{Path: text.Path, Encoding: text.Encoding}, At: doc.At, isHusk: true}, nil
}

// trusts reports whether a link's fragment may be taken to be in another file.
func (from *skimmed) trusts(entry tree.Entry, link *Link) bool {
	q := question{from.skimmer.files[entry.Path], link.Fragment, link.Kind}
	if q.target == nil || from.skimmer.snapshot.config.Match != nil || WrittenType(link.Fragment) == Lines {
		return false
	}
	found, asked := from.trusted[q]
	switch {
	case from.answered:
		return asked && *found
	case from.trusted == nil:
		from.trusted = map[question]*bool{}
	}
	if !asked {
		q.fragment = strings.Clone(q.fragment)
		from.trusted[q] = new(bool)
	}
	return true
}

// answerAll looks up all that was taken on trust, with one table at a time for each core.
func answerAll(ctx context.Context, files []skimmed) error {
	for i := range files {
		for q, found := range files[i].trusted {
			q.target.asked = append(q.target.asked, answer{q, found})
		}
	}
	return parallel.Each(ctx, len(files), func(i int) error {
		if file := &files[i]; len(file.asked) > 0 && file.profile != nil {
			table := file.anchors.Table(file.profile.Slugs)
			for _, a := range file.asked {
				*a.found = MatchIn(table, file.profile.Anchors, a.fragment, a.kind).Found
			}
		}
		return nil
	})
}

func (from *skimmed) wasMisled() bool {
	for _, found := range from.trusted {
		if !*found {
			return true
		}
	}
	return false
}
