package validator

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
)

// merger gives each link one verdict, although its file may be read both alone
// and as a part of several pages. The worst verdict stands.
type merger struct {
	links   map[position]Link
	misses  map[position]miss
	covered map[string]map[source.Span]bool // by file, what pages include of it
}

type position struct {
	path               string
	start, destination int
}

func newMerger() *merger {
	return &merger{map[position]Link{}, map[position]miss{}, map[string]map[source.Span]bool{}}
}

func (m *merger) has(name string) bool { return m.covered[name] != nil }

func (m *merger) add(c checked) {
	for _, segment := range c.segments {
		if !m.has(segment.Doc.Path) {
			m.covered[segment.Doc.Path] = map[source.Span]bool{}
		}
		m.covered[segment.Doc.Path][segment.Span] = true
	}
	for _, link := range c.links {
		m.addLink(link.SourceFile, link)
	}
	for _, miss := range c.misses {
		m.misses[position{miss.doc.Path, miss.Start, 0}] = miss
	}
}

func (m *merger) addLink(name string, link Link) {
	badness := []Status{"", StatusValid, StatusUnchecked, StatusWarning, StatusError}
	at := position{name, link.Span.Start, link.Destination.Start}
	if slices.Index(badness, link.Status) > slices.Index(badness, m.links[at].Status) {
		link.shared = true
		m.links[at] = link
	}
}

// merge adds the verdicts on the files as they are read alone. Text that is only
// ever published as a part of other pages is judged as that alone. inPlace has
// the links of own, unless a file has more than its index.
func (m *merger) merge(ctx context.Context, inPlace []Link, own []checked, docs []*resolve.Document) (all checked) {
	count := 0
	for i, doc := range docs {
		if doc != nil && m.has(doc.Path) {
			own[i] = m.uncovered(own[i], doc, doc.IsPublished(ctx))
		}
		all.misses, count = append(all.misses, own[i].misses...), count+len(own[i].links)
		all.skimmed = append(all.skimmed, own[i].skimmed...)
	}
	all.misses = slices.AppendSeq(all.misses, maps.Values(m.misses))
	if len(m.covered) == 0 && count == len(inPlace) {
		all.links = inPlace
		return all
	}
	all.links = slices.AppendSeq(make([]Link, 0, count+len(m.links)), maps.Values(m.links))
	for i := range own {
		all.links = append(all.links, own[i].links...)
	}
	slices.SortFunc(all.links, func(a, b Link) int {
		return cmp.Or(strings.Compare(a.SourceFile, b.SourceFile), a.Span.Start-b.Span.Start, a.Destination.Start-b.Destination.Start)
	})
	return all
}

// uncovered returns the verdicts on what no page includes of a file. The others
// count beside those of the pages, if the file is a page itself.
func (m *merger) uncovered(own checked, doc *resolve.Document, isPage bool) (rest checked) {
	spans := slices.SortedFunc(maps.Keys(m.covered[doc.Path]), func(a, b source.Span) int { return a.Start - b.Start })
	for i := 1; i < len(spans); i++ {
		spans[i].End = max(spans[i].End, spans[i-1].End)
	}
	isCovered := func(offset int) bool {
		_, after := source.StartingIn(spans, source.Span{End: offset + 1})
		return after > 0 && offset < spans[after-1].End
	}
	for _, link := range own.links {
		if !isCovered(link.Span.Start) {
			rest.links = append(rest.links, link)
		} else if isPage {
			m.addLink(doc.Path, link)
		}
	}
	for _, miss := range own.misses {
		if !isCovered(miss.Start) {
			rest.misses = append(rest.misses, miss)
		} else if isPage {
			m.misses[position{doc.Path, miss.Start, 0}] = miss
		}
	}
	return rest
}
