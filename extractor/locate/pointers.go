package locate

import (
	"container/heap"
	"context"
	"slices"

	"github.com/mdpluck/mdpluck/validator"
)

const (
	maxSections = 10
	// maxSectionTries bounds the work where many candidates lead to one declaration.
	maxSectionTries = 1000
)

// Section is a place to read next: a section or a declaration that ranked well, and gave no passage.
type Section struct {
	Path string `json:"path"`
	// Anchor cites the section, or else its lines. It has no "#".
	Anchor string `json:"anchor"`
	// Headings are its own heading and those above it or, in code, the declarations around it.
	Headings Trail `json:"headings"`
	// StartLine and EndLine count from 1, and both are inclusive. They leave out subsections.
	StartLine int `json:"startLine"`
	EndLine   int `json:"endLine"`
}

// leaders returns the best unit of each section. It must be called before any unit is chosen.
func (c *chooser) leaders() candidates {
	leaders := make(candidates, len(c.queue))
	for i, section := range c.queue {
		leaders[i] = section.best() // They are in the order of a heap.
	}
	return leaders
}

// nextSections returns the sections of the best leaders, less those that have a passage.
func (c *citer) nextSections(
	ctx context.Context, documents []*document, leaders candidates, passages []Passage,
) []Section {
	sections := []Section{}
	for tries := 0; len(leaders) > 0 && len(sections) < maxSections && tries < maxSectionTries; tries++ {
		best := heap.Pop(&leaders).(candidate).id
		d := documents[best.document]
		line, _ := d.lines.Range(d.units[best.unit].span())
		outline := c.outline(ctx, d.Path)
		s := Section{Path: d.Path}
		s.StartLine, s.EndLine = d.withoutBlankLines(sectionAround(outline.Headings, line, d.lines.Count()))
		s.Headings, s.Anchor = placeOf(outline, s.StartLine, s.EndLine)
		overlaps := func(p Passage) bool {
			return p.Path == s.Path && p.StartLine <= s.EndLine && p.EndLine >= s.StartLine
		}
		if !slices.ContainsFunc(passages, overlaps) && !slices.Contains(sections, s) {
			sections = append(sections, s)
		}
	}
	return sections
}

// sectionAround returns the lines around a line in which no entry of an outline starts or ends.
func sectionAround(outline []validator.Heading, line, lineCount int) (first, last int) {
	first, last = 1, lineCount
	for _, h := range outline {
		for _, border := range []int{h.StartLine, h.EndLine + 1} {
			if border <= line {
				first = max(first, border)
			} else {
				last = min(last, border-1)
			}
		}
	}
	return first, last
}

// withoutBlankLines narrows a range of lines, which has a unit, to those from its first unit to its last.
func (d *document) withoutBlankLines(first, last int) (int, int) {
	from, to := d.unitsIn(d.lines.Cover(first, last))
	start, end := d.lines.Range(unit{d.units[from].start, d.units[to-1].end}.span())
	return max(first, start), min(last, end)
}
