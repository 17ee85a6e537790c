package render

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
)

// layout is a format that lists excerpts and then what was left out.
type layout interface {
	excerpt(w *excerpt.Writer, s section) string
	// omission says which link was left out, and why.
	omission(v *pack.Visit) string
	// briefOmission gives only the target and size of an excerpt that is over the budget.
	briefOmission(v *pack.Visit) string
	// counts says how many links were left out.
	counts(broken, overBudget int) string
	// join puts the parts together. Either list may be empty.
	join(excerpts, omissions []string) string
}

// section is an excerpt with the name that it is shown under.
type section struct {
	pack.Stretch
	path, anchor string
	isSource     bool
	// duplicates has the other sections with the same text, which are not shown.
	duplicates []section
	// If isPartial is set, only parts are shown of the stretch.
	isPartial bool
	parts     []source.Span
	// under names the headings above a part, since its own text need not say what it is about.
	under string
}

// lines returns the section's line numbers, as "3-9", or "" if they are not known.
func (s section) lines() string {
	first, last := s.Doc.LineRange(s.Span)
	if first < 1 {
		return ""
	}
	return fmt.Sprintf("%d-%d", first, last)
}

// sectionOf returns the section for a stretch. It has the anchor of the widest visit in
// the stretch if that covers all of it, and else its line numbers as an anchor.
func sectionOf(stretch pack.Stretch, widest *pack.Visit) section {
	s := section{Stretch: stretch, path: widest.Target.Path, anchor: widest.Anchor()}
	if widest.Span() != stretch.Span {
		s.anchor = pack.LineAnchor(s.Doc.LineRange(s.Span))
	}
	if widest.IsPart || widest.Target.Type == resolve.ItemLabel {
		s.under = trailOf(headingsAbove(stretch))
	}
	return s
}

// detail says how much to show of what was left out. A positive value asks for a brief
// note on that many excerpts, and then the counts.
type detail int

const (
	inFull   detail = -1 // a line for each link
	asCounts detail = 0  // only how many links there are
)

// referenceTo joins a path and an anchor as a link would. A block's anchor lacks its "#".
func referenceTo(path, anchor string) string {
	if strings.HasPrefix(anchor, "^") {
		anchor = "#" + anchor
	}
	return path + anchor
}

// showArgument returns the argument with which the CLI's show command prints a visit's
// target, and the size of that target in code points.
func showArgument(v *pack.Visit) (reference string, size int) {
	v = v.Unshaped()
	return referenceTo(v.Target.Path, v.Anchor()), utf8.RuneCountInString(v.Target.Text())
}

// write renders a pack in the request's layout.
func (r *renderer) write(ctx context.Context, p *pack.Pack, omitted detail) (string, error) {
	var sections []section
	if r.IncludeSource {
		for _, s := range p.Sources {
			sections = append(sections, section{Stretch: s.Stretch, path: s.Path, anchor: s.Anchor, isSource: true})
		}
	}
	return r.join(ctx, append(sections, r.sectionsOf(p)...), r.omissions(p, omitted))
}

// sectionsOf returns the sections for a pack's entries, as first cited.
func (r *renderer) sectionsOf(p *pack.Pack) (sections []section) {
	partial := map[pack.Stretch]int{} // the index of the section for each target's parts
	for _, entry := range p.Entries() {
		first := -1 // the index of the section that shows the entry's text by itself
		for _, piece := range entry {
			widest := &p.Visits[piece.Visits[0]]
			target, isPart := r.shapedTarget(piece.Stretch, widest)
			i, isStarted := partial[target]
			switch {
			case isPart && r.isShownAsSource(piece.Stretch), !isPart && r.isShownAsSource(entry[0].Stretch):
				// The reader has it.
			case !isPart && first >= 0:
				sections[first].duplicates = append(sections[first].duplicates, sectionOf(piece.Stretch, widest))
			case !isPart:
				first = len(sections)
				sections = append(sections, sectionOf(piece.Stretch, widest))
			case isStarted:
				sections[i].parts = append(sections[i].parts, piece.Span)
			default:
				partial[target] = len(sections)
				sections = append(sections, sectionOfParts(widest, piece.Span))
			}
		}
	}
	for _, i := range partial {
		sections[i].tidy()
	}
	return sections
}

// join renders sections into one output, with the lines on what was left out after them.
func (r *renderer) join(ctx context.Context, sections []section, omissions []string) (string, error) {
	w := r.newWriter()
	for _, s := range sections {
		for _, span := range s.spans() {
			w.Reserve(s.Doc, span)
			w.Expect(s.Doc, span)
		}
	}
	excerpts := make([]string, len(sections))
	for i, s := range sections {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		excerpts[i] = r.layout.excerpt(w, s)
	}
	return r.layout.join(excerpts, omissions), nil
}

// isShownAsSource reports whether a stretch is in the output as part of a source.
func (r *renderer) isShownAsSource(stretch pack.Stretch) bool {
	return r.IncludeSource && r.layout != nil && r.pack.InSource(stretch.Doc.Path, stretch.Span)
}

// omissions returns the lines that say what a pack leaves out.
func (r *renderer) omissions(p *pack.Pack, omitted detail) []string {
	if p.Detached && omitted == inFull {
		// A link's destination and reason could repeat text that the caller has taken out.
		omitted = detail(len(p.Visits))
	}
	var lines []string
	var broken, overBudget int
	listed := map[*resolve.Target]bool{} // A link is listed once, however many of its parts are left out.
	for i := range p.Visits {
		v := &p.Visits[i]
		switch v.Outcome {
		case pack.Broken, pack.Unreadable:
			broken++
		case pack.OverBudget:
			if v.Whole != nil && listed[v.Whole] {
				continue
			}
			listed[v.Whole] = true
			overBudget++
		default:
			continue
		}
		if omitted == inFull {
			lines = append(lines, r.layout.omission(v))
		}
	}
	if omitted == inFull || broken+overBudget == 0 {
		return lines
	}
	for _, v := range r.bestOverBudget(p, int(omitted)) {
		lines = append(lines, r.layout.briefOmission(v))
	}
	return append(lines, r.layout.counts(broken, overBudget))
}

// bestOverBudget returns the visits of at most n distinct excerpts that are over the
// budget, by the ranker's score and then as cited.
func (r *renderer) bestOverBudget(p *pack.Pack, n int) (over []*pack.Visit) {
	seen := map[pack.Stretch]bool{}
	for i := 0; n > 0 && i < len(p.Visits); i++ {
		v := &p.Visits[i]
		if stretch := citedStretch(v.Unshaped()); v.Outcome == pack.OverBudget && v.To != nil && !seen[stretch] {
			seen[stretch] = true
			over = append(over, v)
		}
	}
	slices.SortStableFunc(over, func(a, b *pack.Visit) int {
		return cmp.Compare(r.scores[b.Link], r.scores[a.Link])
	})
	return over[:min(n, len(over))]
}
