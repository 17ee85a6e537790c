package render

import (
	"context"
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
)

// layout is a format that lists excerpts and then what was left out.
type layout interface {
	excerpt(w *excerpt.Writer, s section) string
	omission(c *pack.Citation) string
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

// detail says how to show what was left out.
type detail bool

const (
	inFull   detail = true
	asCounts detail = false
)

func (r *renderer) write(ctx context.Context, p *pack.Pack, omitted detail) (string, error) {
	var sections []section
	if r.IncludeSource {
		sections = append(sections, section{Stretch: pack.Stretch{Doc: p.Source, Span: p.Source.Whole()}, path: p.SourcePath, isSource: true})
	}
	for _, entry := range p.Entries() {
		if r.showsAnyway(entry[0].Doc) {
			continue
		}
		stretches := make([]section, len(entry))
		for i, piece := range entry {
			stretches[i] = sectionOf(piece.Stretch, &p.Citations[piece.Citations[0]])
		}
		stretches[0].twins = stretches[1:]
		sections = append(sections, stretches[0])
	}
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
	return r.layout.join(excerpts, r.omissions(p, omitted)), nil
}

// showsAnyway reports whether all of a document is in the output as the source.
func (r *renderer) showsAnyway(doc *excerpt.Document) bool {
	return r.IncludeSource && r.layout != nil && doc == r.pack.Source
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
	if omitted == asCounts && broken+overBudget > 0 {
		return []string{r.layout.counts(broken, overBudget)}
	}
	return lines
}
