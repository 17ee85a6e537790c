package site

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Part is the part of a file that an include takes.
type Part struct {
	Span source.Span
	// Pieces, if there are any, are what is taken of the span, in the order of the include.
	Pieces []source.Span
	// Dedent removes the indent that all lines have in common.
	Dedent bool
	// Lines is set if the include names line numbers, and not a region.
	Lines bool
	// Heading is set if no region has the name, and the generator also lets an include
	// name a heading. The caller should then look for the heading with this id.
	Heading string
}

// PartOf returns the part that is made of some pieces. There must be at least one.
func PartOf(pieces []source.Span) Part {
	part := Part{Span: pieces[0]}
	for _, piece := range pieces[1:] {
		part.Span = source.Span{Start: min(part.Span.Start, piece.Start), End: max(part.Span.End, piece.End)}
		part.Pieces = pieces
	}
	return part
}

// Of returns the text that the part takes from the text of its file.
func (p *Part) Of(text string) string {
	taken := p.Span.Of(text)
	if p.Pieces != nil {
		var out strings.Builder
		for i, piece := range p.Pieces {
			if i > 0 && p.Lines {
				out.WriteByte('\n')
			}
			out.WriteString(piece.Of(text))
		}
		taken = out.String()
	}
	if p.Dedent {
		return dedent(taken)
	}
	return taken
}

func dedent(text string) string {
	margin := len(text)
	for line := range strings.Lines(text) {
		if !source.IsBlank(line) {
			margin = min(margin, len(line)-len(strings.TrimLeft(line, " \t")))
		}
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		out.WriteString(line[min(indent, margin):])
	}
	return out.String()
}

// SelectorRules is for a generator whose includes may name a part in their options.
type SelectorRules interface {
	// Selector returns what [PartRules.Part] needs to know about an include, given
	// all of it as written. It returns "" if the options name no part.
	Selector(include string) string
}

// Selector returns what names the part that an include takes, or "" for the whole file.
func (s *Site) Selector(include, fragment string) string {
	if rules, ok := s.rules.(SelectorRules); ok && fragment == "" {
		return rules.Selector(include)
	}
	return fragment
}

// PartRules is for a generator whose includes can take a part of a file.
type PartRules interface {
	// Part is [Site.Part], and need not set Lines. [LineRange] and [Region] do most of it.
	Part(file *tree.File, selector string) (Part, bool)
}

// Part finds the part of a file that an include names after its path. It reports
// whether it found a span; if not, the part may still have a Heading.
func (s *Site) Part(file *tree.File, selector string) (Part, bool) {
	rules, ok := s.rules.(PartRules)
	if !ok {
		return Part{}, false
	}
	part, ok := rules.Part(file, selector)
	part.Lines = IsLineRange(selector)
	return part, ok
}

// IsLineRange reports whether an include's selector names lines rather than a region.
func IsLineRange(selector string) bool { return strings.Trim(selector, "0123456789:,-{} ") == "" }

// LineRange returns the lines of a file from first to last, which count from 1.
// An empty number stands for that end of the file, and -1 for the last line.
// A range may end past the file's end, but must start inside it.
func LineRange(file *tree.File, first, last string) (Part, bool) {
	lines := file.Lines()
	number := func(digits string, fallback int) int {
		digits = strings.TrimSpace(digits)
		n, err := strconv.Atoi(digits)
		switch {
		case digits == "":
			return fallback
		case err != nil:
			return 0
		case n < 0:
			return lines.Count() + 1 + n
		}
		return max(n, 1)
	}
	from, to := number(first, 1), min(number(last, lines.Count()), lines.Count())
	if from < 1 || from > to {
		return Part{}, false
	}
	return Part{Span: lines.Cover(from, to)}, true
}

// Region returns the first region of a file that has the name and is marked in the style.
func Region(file *tree.File, style region.Style, name string) (Part, bool) {
	regions, _ := memo.Fact(&file.Facts, style, func() ([]region.Region, error) {
		return region.Find(file.Text, style|region.Loose), nil
	})
	i := slices.IndexFunc(regions, func(r region.Region) bool { return r.Name == name })
	if i < 0 {
		return Part{}, false
	}
	return Part{Span: regions[i].Span}, true
}
