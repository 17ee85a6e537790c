package change

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// part is a named piece of a file: a section, a block, a declaration or a region.
type part struct {
	doc  *resolve.Document
	kind resolve.AnchorType
	name string
	span source.Span
	// body is the part's text without its name, so that it survives a rename.
	body func() bigrams
}

func (p *part) aim() aim {
	first, last := p.doc.Lines().Range(p.span)
	return aim{via: p.doc.At, file: p.doc.Path, kind: p.kind, first: first, last: last}
}

type partsKey struct {
	state *resolve.Snapshot
	path  string
	kind  resolve.AnchorType
}

// parts returns the parts of one kind that a file has in one state.
func (c *Comparison) parts(ctx context.Context, s *resolve.Snapshot, name string, wanted resolve.AnchorType) *partSet {
	set, _ := c.partsOf.Get(partsKey{s, name, wanted}, func() (*partSet, error) {
		doc, err := open(ctx, s, name)
		if err != nil || name == "" {
			return newPartSet(nil), ctx.Err()
		}
		parts, err := partsIn(ctx, s, doc)
		return newPartSet(slices.DeleteFunc(parts, func(p *part) bool { return p.kind != wanted })), err
	})
	return set
}

func partsIn(ctx context.Context, s *resolve.Snapshot, doc *resolve.Document) (parts []*part, err error) {
	if doc.Index != nil {
		for _, a := range doc.Index.Anchors {
			switch a.Kind {
			case scan.HeadingAnchor:
				body := source.Span{Start: min(a.Target.End, doc.Lines().At(a.At).End), End: a.Target.End}
				parts = append(parts, newPart(doc, resolve.Header, a.Name, a.Target, body))
			case scan.BlockAnchor:
				parts = append(parts, newPart(doc, resolve.Block, a.Name, a.Target, a.Target))
			}
		}
	}
	names, err := s.Names(ctx, doc)
	if err != nil {
		return nil, err
	}
	for _, name := range names.All {
		parts = append(parts, newPart(doc, name.Type, name.Name, name.Span, name.Span))
	}
	return parts, nil
}

func newPart(doc *resolve.Document, kind resolve.AnchorType, name string, span, body source.Span) *part {
	return &part{doc: doc, kind: kind, name: name, span: span, body: sync.OnceValue(func() bigrams {
		text := withoutDestinations(doc, body)
		if kind == resolve.Symbol {
			text = strings.ReplaceAll(text, resolve.Tail(name), "_")
		}
		return bigramsOf(text)
	})}
}

// partSet finds parts by name, by span and by their words.
type partSet struct {
	all      []*part
	byName   map[string][]*part
	bySpan   map[source.Span]int // the index of the first part with that span
	byBigram func() map[uint64][]*part
}

func newPartSet(parts []*part) *partSet {
	set := &partSet{all: parts, byName: map[string][]*part{}, bySpan: map[source.Span]int{}}
	for i, p := range parts {
		set.byName[p.name] = append(set.byName[p.name], p)
		if _, taken := set.bySpan[p.span]; !taken {
			set.bySpan[p.span] = i
		}
	}
	set.byBigram = sync.OnceValue(func() map[uint64][]*part {
		byBigram := map[uint64][]*part{}
		for _, p := range parts {
			for _, hash := range p.body() {
				if len(byBigram[hash]) < maxFrequency {
					byBigram[hash] = append(byBigram[hash], p)
				}
			}
		}
		return byBigram
	})
	return set
}

// near returns the wanted parts that share their name or a bigram with another part.
func (set *partSet) near(other *part, wanted func(*part) bool) (found []*part) {
	seen := map[*part]bool{}
	add := func(parts []*part) {
		for _, p := range parts {
			if !seen[p] && wanted(p) {
				found = append(found, p)
			}
			seen[p] = true
		}
	}
	namesakes := set.byName[other.name]
	add(namesakes[:min(len(namesakes), maxFrequency)])
	for _, hash := range other.body() {
		add(set.byBigram()[hash])
	}
	return found
}
