// Package region finds the parts of a text file that marker comments name.
package region

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// Style is a set of ways to write markers.
type Style uint8

// The styles, each with its opening and its closing marker.
const (
	EditorFold Style = 1 << iota // #region x, #endregion
	Anchor                       // ANCHOR: x, ANCHOR_END: x
	Scissors                     // --8<-- [start:x], --8<-- [end:x]
	Snippet                      // begin-snippet: x, end-snippet
	Tag                          // tag::x[], end::x[]
	Cloud                        // [START x], [END x]
	// Loose modifies Anchor and Scissors. Their markers are then found anywhere on a
	// line, even outside a comment, as mdBook and MkDocs find them.
	Loose

	All = EditorFold | Anchor | Scissors | Snippet | Tag | Cloud
)

// Region is the text between two markers.
type Region struct {
	Name  string
	Style Style
	// Span is whole lines, without the last line ending. It may be empty.
	Span source.Span
	// Line is the line number of the opening marker.
	Line int
	// Unclosed says that there is no closing marker, so Span runs to the end of the text.
	Unclosed bool
}

// Find returns the named regions of the given styles, in the order of their
// opening markers. They nest and may overlap, and a name may repeat.
func Find(text string, styles Style) []Region {
	var markers []marker
	for _, syntax := range syntaxes {
		if styles&syntax.style != 0 {
			syntax.style |= styles & Loose
			markers = append(markers, syntax.markers(text)...)
		}
	}
	if len(markers) == 0 {
		return nil
	}
	slices.SortFunc(markers, func(a, b marker) int { return cmp.Compare(a.offset, b.offset) })

	p := pairing{lines: source.NewLines(text), waiting: map[label][]int{}}
	for _, m := range markers {
		if m.opens {
			p.open(m)
		} else {
			p.close(m)
		}
	}
	return slices.DeleteFunc(p.regions, func(r Region) bool { return r.Name == "" })
}

// WithoutMarkers returns text without the lines that are markers.
func WithoutMarkers(text string) string {
	var out strings.Builder
	for text != "" {
		var line, ending string
		line, ending, text = source.CutLine(text)
		if !IsMarker(line) {
			out.WriteString(line + ending)
		}
	}
	return out.String()
}

// IsMarker reports whether line is an opening or closing marker of any style.
func IsMarker(line string) bool {
	for _, syntax := range syntaxes {
		if _, ok := syntax.parse(line); ok {
			return true
		}
	}
	return false
}

// pairing matches closing markers with opening ones.
type pairing struct {
	lines   source.Lines
	regions []Region
	// waiting holds the opened regions, as stacks of indexes into regions. A closing
	// marker may omit the name, so each region is pushed both under its name and under
	// no name. A region on one stack may thus have been closed through the other.
	waiting map[label][]int
}

func (p *pairing) open(m marker) {
	for _, key := range []label{m.label, {style: m.style}} {
		p.waiting[key] = append(p.waiting[key], len(p.regions))
	}
	line := p.lines.Number(m.offset)
	p.regions = append(p.regions, Region{
		Name: m.name, Style: m.style, Span: p.between(line, p.lines.Count()+1), Line: line, Unclosed: true,
	})
}

func (p *pairing) close(m marker) {
	r := p.innermost(m.label)
	if r == nil && m.style == EditorFold { // Any remark may follow #endregion.
		r = p.innermost(label{style: EditorFold})
	}
	if r != nil {
		r.Span = p.between(r.Line, p.lines.Number(m.offset))
		r.Unclosed = false
	}
}

// innermost pops the last region that is still open under key, or returns nil.
func (p *pairing) innermost(key label) *Region {
	for stack := p.waiting[key]; len(stack) > 0; {
		r := &p.regions[stack[len(stack)-1]]
		stack = stack[:len(stack)-1]
		p.waiting[key] = stack
		if r.Unclosed {
			return r
		}
	}
	return nil
}

// between returns the span of the lines strictly between two line numbers.
func (p *pairing) between(above, below int) source.Span {
	start := p.lines.Next(above)
	return source.Span{Start: start, End: max(start, p.lines.Line(below-1).End)}
}
