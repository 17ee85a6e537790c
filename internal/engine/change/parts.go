package change

import (
	"context"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// part is a section, a block, a declaration or a region.
type part struct {
	doc  *resolve.Document
	kind resolve.AnchorType
	name string
	span source.Span
	// body leaves out a heading's own line.
	body func() gist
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

// parts returns those of one kind in a file in one state.
func (c *Comparison) parts(ctx context.Context, s *resolve.Snapshot, name string, wanted resolve.AnchorType) *partSet {
	set, _ := c.partsOf.Get(partsKey{s, name, wanted}, func() (*partSet, error) {
		doc, err := open(ctx, s, name)
		if err != nil || name == "" {
			return newPartSet(nil), ctx.Err()
		}
		var parts []*part
		add := func(kind resolve.AnchorType, name string, span, body source.Span) {
			if kind != wanted {
				return
			}
			parts = append(parts, &part{doc, kind, name, span, sync.OnceValue(func() gist {
				text := essence(doc, body)
				if kind == resolve.Symbol { // It is the same under another name.
					text = strings.ReplaceAll(text, resolve.Tail(name), "_")
				}
				return gistOf(text)
			})})
		}
		for i := 0; doc.Index != nil && i < len(doc.Index.Anchors); i++ {
			switch a := doc.Index.Anchors[i]; a.Kind {
			case scan.HeadingAnchor:
				add(resolve.Header, a.Name, a.Target, source.Span{Start: min(a.Target.End, doc.Lines().At(a.At).End), End: a.Target.End})
			case scan.BlockAnchor:
				add(resolve.Block, a.Name, a.Target, a.Target)
			}
		}
		names, err := s.Names(ctx, doc)
		for i := 0; err == nil && i < len(names.All); i++ {
			add(names.All[i].Type, names.All[i].Name, names.All[i].Span, names.All[i].Span)
		}
		return newPartSet(parts), err
	})
	return set
}

// partSet finds parts by name, by span and by their words.
type partSet struct {
	all    []*part
	byName map[string][]*part
	bySpan map[source.Span]int // the first
	byPair func() map[uint64][]*part
}

func newPartSet(parts []*part) *partSet {
	set := &partSet{all: parts, byName: map[string][]*part{}, bySpan: map[source.Span]int{}}
	for i, p := range parts {
		set.byName[p.name] = append(set.byName[p.name], p)
		if _, taken := set.bySpan[p.span]; !taken {
			set.bySpan[p.span] = i
		}
	}
	set.byPair = sync.OnceValue(func() map[uint64][]*part {
		byPair := map[uint64][]*part{}
		for _, p := range parts {
			for _, hash := range p.body() {
				if len(byPair[hash]) < commonest {
					byPair[hash] = append(byPair[hash], p)
				}
			}
		}
		return byPair
	})
	return set
}

// near returns the parts that have another's name or some of its words, and that are wanted.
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
	add(namesakes[:min(len(namesakes), commonest)])
	for _, hash := range other.body() {
		add(set.byPair()[hash])
	}
	return found
}
