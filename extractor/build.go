package extractor

import (
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/extractor/internal/private"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/validator"
)

// origin is what a Result keeps for package render.
type origin struct {
	Pack *pack.Pack
}

// ResultOf returns the result of a changed copy of the pack.
func (origin) ResultOf(p *pack.Pack) *Result { return newResult(p) }

// Matches reports whether a result still has the pack's entries and links, in any order, and
// nothing else. Only then may it be rendered from the pack, without undoing a caller's edit.
func (o origin) Matches(r *Result) bool {
	return o.Pack != nil && !o.Pack.Detached && o.hasEntries(r.ContentIndex) && o.hasLinks(r.Links)
}

func (o origin) hasEntries(index ContentIndex) bool {
	byText := map[string]pack.Entry{}
	for _, merged := range o.Pack.Entries() {
		byText[merged[0].Text()] = merged
	}
	for _, entry := range index {
		merged, ok := byText[entry.Content]
		if !ok || !slices.Equal(entry.Sources, sourcesOf(o.Pack, merged)) {
			return false
		}
		delete(byText, entry.Content)
	}
	return len(byText) == 0
}

func (o origin) hasLinks(links []Link) bool {
	if len(links) != len(o.Pack.Visits) {
		return false
	}
	surplus := map[Link]int{} // of the links that are not in their place
	for i, link := range links {
		link.ContentID = ""
		link.Range = nil
		if own := newLink(&o.Pack.Visits[i]); link != own {
			surplus[link]++
			surplus[own]--
		}
	}
	maps.DeleteFunc(surplus, func(_ Link, n int) bool { return n == 0 })
	return len(surplus) == 0
}

// checkSize refuses overlapping spans that, stored apart, would be out of all
// proportion to the files that they come from.
func checkSize(p *pack.Pack) error {
	const maxExactBytes = 256 << 20
	if p.Nested {
		return nil
	}
	size, counted := 0, map[pack.Stretch]bool{}
	for i := range p.Visits {
		if stretch := (pack.Stretch{Doc: p.Visits[i].To, Span: p.Visits[i].Span()}); !counted[stretch] {
			size += stretch.Len()
			counted[stretch] = true
		}
	}
	if size > maxExactBytes {
		return fmt.Errorf("the cited text is %w of 256 MiB for exact de-duplication", source.ErrLimit)
	}
	return nil
}

func newResult(p *pack.Pack) *Result {
	r := &Result{
		ContentIndex: ContentIndex{}, Links: make([]Link, len(p.Visits)), Findings: slices.Clone(p.Findings),
		Unchecked: slices.Clone(p.Unchecked),
		inside:    private.Wrap(origin{p}),
	}
	for i := range p.Visits {
		r.Links[i] = newLink(&p.Visits[i])
	}
	var successes, cited, stored int
	for _, merged := range p.Entries() {
		entry := newEntry(p, merged)
		for _, piece := range merged {
			for n, part := range rangesIn(p, piece) {
				link := &r.Links[piece.Visits[n]]
				link.ContentID = entry.ID
				if part != (Range{0, entry.ContentLength}) {
					link.Range = &part
					r.Stats.NestedContent++
				}
				successes++
				cited += part.End - part.Start
			}
		}
		stored += entry.ContentLength
		r.ContentIndex = append(r.ContentIndex, entry)
	}
	r.Stats.TotalLinks = len(r.Links)
	r.Stats.UniqueContent = len(r.ContentIndex)
	r.Stats.DuplicateContentDetected = successes - len(r.ContentIndex)
	r.Stats.TokensSaved = cited - stored
	if cited > 0 {
		r.Stats.CompressionRatio = float64(cited-stored) / float64(cited)
	}
	return r
}

var skipCauses = [...]SkipCause{
	pack.Broken:     SkipBroken,
	pack.Ineligible: SkipIneligible,
	pack.OverBudget: SkipOverBudget,
}

func newLink(v *pack.Visit) Link {
	link := Link{
		SourceFile: v.FromPath, SourceLine: v.Link.Line, SourceColumn: v.Link.Column,
		Depth: v.Depth, LinkText: v.Link.Label,
	}
	switch v.Outcome {
	case pack.Extracted:
		link.Status = StatusSuccess
		link.DecisionReason = v.Reason
		link.Content = v.Target.Text()
	case pack.Unreadable:
		link.Status = StatusError
		link.Reason = v.Reason
	default:
		link.Status = StatusSkipped
		link.SkipCause = skipCauses[v.Outcome]
		link.Reason = v.Reason
		link.NeedsFullFiles = v.NeedsFullFiles
		link.SecretCause = v.SecretCause
	}
	return link
}

func newEntry(p *pack.Pack, merged pack.Entry) Entry {
	content := merged[0].Text()
	return Entry{
		ID: ContentID(pack.ContentID(content)), Content: content, ContentLength: utf8.RuneCountInString(content),
		Sources: sourcesOf(p, merged),
	}
}

func sourcesOf(p *pack.Pack, merged pack.Entry) (sources []Source) {
	var visits []int
	for _, piece := range merged {
		visits = append(visits, piece.Visits...)
	}
	slices.SortFunc(visits, p.WidestFirst)
	listed := map[pack.Stretch]bool{}
	for _, i := range visits {
		v := &p.Visits[i]
		if stretch := (pack.Stretch{Doc: v.To, Span: v.Span()}); !listed[stretch] {
			listed[stretch] = true
			first, last := v.To.LineRange(v.Span())
			anchorType := validator.AnchorType(v.Target.Type)
			sources = append(sources, Source{v.TargetFile, v.Target.Path, v.Anchor(), anchorType, first, last})
		}
	}
	return sources
}

// rangesIn returns where each visit of a piece lies in it, reading the text
// once however many there are.
func rangesIn(p *pack.Pack, piece pack.Piece) []Range {
	offsets := []int{piece.Start}
	for _, i := range piece.Visits {
		offsets = append(offsets, p.Visits[i].Span().Start, p.Visits[i].Span().End)
	}
	slices.Sort(offsets)
	points := make([]int, len(offsets))
	for n := 1; n < len(offsets); n++ {
		points[n] = points[n-1] + utf8.RuneCountInString(piece.Doc.Text[offsets[n-1]:offsets[n]])
	}
	ranges := make([]Range, len(piece.Visits))
	for n, i := range piece.Visits {
		start, _ := slices.BinarySearch(offsets, p.Visits[i].Span().Start)
		end, _ := slices.BinarySearch(offsets, p.Visits[i].Span().End)
		ranges[n] = Range{points[start], points[end]}
	}
	return ranges
}
