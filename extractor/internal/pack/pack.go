// Package pack is what stands behind an extraction's result: its links, the
// documents and spans that they cite, and how those merge into entries.
package pack

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/validator"
)

// Pack is one extraction. It is not changed once it is built.
type Pack struct {
	// Snapshot is for a renderer that must know more of where links lead.
	Snapshot *resolve.Snapshot
	Sources  []Source // see AddSource
	RootDir  string
	Severity resolve.Severity
	MaxDepth int
	Nested   bool // overlapping spans merge
	// Detached is set if the pack was made from a result's contents. It then has no sources,
	// and knows no more of a link than that result does.
	Detached bool

	Visits    []Visit
	Findings  []validator.Finding
	Unchecked []validator.Unchecked
	// OwnEmbeds has the source's embeds of its own parts, which are no links of
	// the result, and which only the inline format expands.
	OwnEmbeds []Visit

	sourcesByFile map[string][]Source
}

// Source is a text whose links are followed.
type Source struct {
	Stretch
	// Anchor has its "#", and is empty for a whole file.
	Path, Anchor string
}

// AddSource adds one, in the place of those that lie in it.
func (p *Pack) AddSource(added Source) {
	if p.sourcesByFile == nil {
		p.sourcesByFile = map[string][]Source{}
	}
	name, at := added.Doc.Path, len(p.Sources)
	isInside := func(s Source) bool { return s.Doc.Path == name && added.Contains(s.Span) }
	if slices.ContainsFunc(p.sourcesByFile[name], isInside) {
		at = slices.IndexFunc(p.Sources, isInside)
		p.Sources = slices.DeleteFunc(p.Sources, isInside)
	}
	p.Sources = slices.Insert(p.Sources, at, added)
	p.sourcesByFile[name] = append(slices.DeleteFunc(p.sourcesByFile[name], isInside), added)
}

// SourceAt returns the document of the source that is a file, or nil.
func (p *Pack) SourceAt(name string) *excerpt.Document {
	if sources := p.sourcesByFile[name]; sources != nil {
		return sources[0].Doc
	}
	return nil
}

// InSource reports whether a span of a file lies in a source.
func (p *Pack) InSource(name string, span source.Span) bool {
	return slices.ContainsFunc(p.sourcesByFile[name], func(s Source) bool { return s.Contains(span) })
}

// Outcome is what became of a link.
type Outcome uint8

// The outcomes.
const (
	Extracted Outcome = iota
	Ineligible
	Broken
	Unreadable
	OverBudget
)

// The words with which the reasons for some outcomes start. They are part of the JSON.
const (
	IneligibleReason = "Link not eligible for extraction"
	BrokenReason     = "Link failed validation"
	OverBudgetReason = "Over token budget"
)

// Visit is a link that an extraction came to, with what became of it.
type Visit struct {
	From     *excerpt.Document
	FromPath string
	Link     *resolve.Link
	Depth    int
	// InSource is set if the link stands in a source, and IsPart if only a part of its target is taken.
	InSource, IsPart bool

	Outcome  Outcome
	Reason   string
	Priority int
	// NeedsFullFiles and SecretCause become the fields of those names in the result.
	NeedsFullFiles bool
	SecretCause    string
	// To and Target are set for a link whose text was taken.
	To     *excerpt.Document
	Target resolve.Target
	// Whole is what the link cites, if Target is a part that a strategy chose. The parts
	// of one link share it.
	Whole *resolve.Target
	// TargetFile is Target.Path from the root's folder on disk, if that is known.
	TargetFile string
}

// Span returns the cited span of To.
func (v *Visit) Span() source.Span { return v.Target.Span }

// Anchor returns the fragment with "#", or with "^" alone for a block, or ""
// for a whole file.
func (v *Visit) Anchor() string {
	switch fragment := v.Link.Fragment; {
	case v.IsPart, v.Target.Part != nil && (v.Target.Part.Lines || fragment == ""):
		return LineAnchor(v.To.LineRange(v.Span()))
	case v.Target.Type == resolve.WholeFile:
		return ""
	case v.Target.Type == resolve.Block && fragment[0] == '^':
		return fragment
	default:
		return "#" + fragment
	}
}

// LineAnchor returns the anchor for a range of lines, or "" if they are not known.
func LineAnchor(first, last int) string {
	if first < 1 {
		return ""
	}
	return fmt.Sprintf("#L%d-L%d", first, last)
}

// ContentID returns the id of a stored text.
func ContentID(text string) string {
	sum := source.Hash(text)
	return hex.EncodeToString(sum[:8])
}

// IsEmbed reports whether the link's target is part of the text that holds it.
func (v *Visit) IsEmbed() bool { return v.Link.IsEmbed(v.From.Flavor) }

// Stretch is a span of one document.
type Stretch struct {
	Doc *excerpt.Document
	source.Span
}

// Text returns the text at the stretch.
func (p Stretch) Text() string { return p.Of(p.Doc.Text) }

// Piece is a stretch that is stored, and the visits that lie in it.
type Piece struct {
	Stretch
	Visits []int // widest first, then as cited
}

// Entry is one stored text, with each stretch that has it.
type Entry []Piece

// Entries merges the extracted spans, and returns them as first cited.
func (p *Pack) Entries() []Entry {
	var entries []Entry
	byText := map[string]int{}
	for _, piece := range p.pieces() {
		i, ok := byText[piece.Text()]
		if !ok {
			i = len(entries)
			byText[piece.Text()], entries = i, append(entries, nil)
		}
		entries[i] = append(entries[i], piece)
	}
	return entries
}

func (p *Pack) pieces() []Piece {
	byDoc := map[*excerpt.Document][]int{}
	for i := range p.Visits {
		if v := &p.Visits[i]; v.Outcome == Extracted {
			byDoc[v.To] = append(byDoc[v.To], i)
		}
	}
	type cited struct {
		Piece
		first int
	}
	var all []cited
	for doc, visits := range byDoc {
		slices.SortFunc(visits, func(i, j int) int {
			a, b := p.Visits[i].Span(), p.Visits[j].Span()
			return cmp.Or(a.Start-b.Start, b.End-a.End)
		})
		for n, i := range visits {
			span := p.Visits[i].Span()
			if n == 0 || !p.Merges(all[len(all)-1].Span, span) {
				all = append(all, cited{Piece{Stretch: Stretch{doc, span}}, i})
			}
			last := &all[len(all)-1]
			last.End, last.first, last.Visits = max(last.End, span.End), min(last.first, i), append(last.Visits, i)
		}
	}
	slices.SortFunc(all, func(a, b cited) int { return a.first - b.first })
	pieces := make([]Piece, len(all))
	for i := range all {
		pieces[i] = all[i].Piece
		slices.SortFunc(pieces[i].Visits, p.WidestFirst)
	}
	return pieces
}

// Merges reports whether two spans of one document are stored as one.
func (p *Pack) Merges(a, b source.Span) bool {
	return a == b || p.Nested && a.Start < b.End && b.Start < a.End
}

// WidestFirst orders visits by the length of their spans, then as cited.
func (p *Pack) WidestFirst(i, j int) int {
	return cmp.Or(p.Visits[j].Span().Len()-p.Visits[i].Span().Len(), i-j)
}
