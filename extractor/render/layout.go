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
)

// layout is a format that lists excerpts and then what was left out.
type layout interface {
	excerpt(w *excerpt.Writer, s section) string
	omission(c *pack.Citation) string
	brief(c *pack.Citation) string
	counts(broken, overBudget int) string
	// join puts the parts together. Either list may be empty.
	join(excerpts, omissions []string) string
}

// section is an excerpt with the name that it is shown under.
type section struct {
	pack.Stretch
	path, anchor string
	isSource     bool
	// twins has the other stretches with the same text.
	twins []section
}

// lines returns the section's line numbers, as "3-9".
func (s section) lines() string {
	first, last := s.Doc.Lines().Range(s.Span)
	return fmt.Sprintf("%d-%d", first, last)
}

// sectionOf names a stretch after the citation that is all of it, or else after
// its lines.
func sectionOf(stretch pack.Stretch, widest *pack.Citation) section {
	s := section{Stretch: stretch, path: widest.Target.Path, anchor: widest.Anchor()}
	if widest.Span() != stretch.Span {
		s.anchor = "#L" + strings.Replace(s.lines(), "-", "-L", 1)
	}
	return s
}

// detail says how to show what was left out: in full, or as counts after brief
// notes on that many excerpts.
type detail int

const (
	inFull   detail = -1
	asCounts detail = 0
)

// showingOf returns the argument by which the CLI's show prints a target, and its code points.
func showingOf(c *pack.Citation) (reference string, size int) {
	anchor := c.Anchor()
	if strings.HasPrefix(anchor, "^") {
		anchor = "#" + anchor
	}
	return c.Target.Path + anchor, utf8.RuneCountInString(c.Target.Text())
}

func (r *renderer) write(ctx context.Context, p *pack.Pack, omitted detail) (string, error) {
	var sections []section
	for i := 0; r.IncludeSource && i < len(p.Sources); i++ {
		sections = append(sections, section{Stretch: p.Sources[i].Stretch, path: p.Sources[i].Path, anchor: p.Sources[i].Anchor, isSource: true})
	}
	for _, entry := range p.Entries() {
		if r.showsAnyway(entry[0].Stretch) {
			continue
		}
		stretches := make([]section, len(entry))
		for i, piece := range entry {
			stretches[i] = sectionOf(piece.Stretch, &p.Citations[piece.Citations[0]])
		}
		stretches[0].twins = stretches[1:]
		sections = append(sections, stretches[0])
	}
	return r.join(ctx, sections, r.omissions(p, omitted))
}

func (r *renderer) join(ctx context.Context, sections []section, omissions []string) (string, error) {
	w := r.newWriter()
	for _, s := range sections {
		w.Reserve(s.Doc, s.Span)
		w.Expect(s.Doc, s.Span)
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

// showsAnyway reports whether a stretch is in the output as part of a source.
func (r *renderer) showsAnyway(stretch pack.Stretch) bool {
	return r.IncludeSource && r.layout != nil && r.pack.InSource(stretch.Doc.Path, stretch.Span)
}

func (r *renderer) omissions(p *pack.Pack, omitted detail) []string {
	var lines []string
	var broken, overBudget int
	for i := range p.Citations {
		c := &p.Citations[i]
		switch c.Outcome {
		case pack.Broken, pack.Unreadable:
			broken++
		case pack.OverBudget:
			overBudget++
		default:
			continue
		}
		if omitted == inFull {
			lines = append(lines, r.layout.omission(c))
		}
	}
	if omitted == inFull || broken+overBudget == 0 {
		return lines
	}
	for _, c := range r.leftOut(p, int(omitted)) {
		lines = append(lines, r.layout.brief(c))
	}
	return append(lines, r.layout.counts(broken, overBudget))
}

// leftOut returns at most n distinct excerpts that are over the budget, the best first.
func (r *renderer) leftOut(p *pack.Pack, n int) (left []*pack.Citation) {
	seen := map[pack.Stretch]bool{}
	for i := 0; n > 0 && i < len(p.Citations); i++ {
		c := &p.Citations[i]
		if stretch := (pack.Stretch{Doc: c.To, Span: c.Span()}); c.Outcome == pack.OverBudget && !seen[stretch] {
			left, seen[stretch] = append(left, c), true
		}
	}
	slices.SortStableFunc(left, func(a, b *pack.Citation) int { return cmp.Compare(r.scores[b.Link], r.scores[a.Link]) })
	return left[:min(n, len(left))]
}
