package site

import (
	"iter"
	"regexp"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Search is a regular expression to run over pages. Since that is slow, it runs only on
// the paragraphs that hold a sign of a match.
type Search struct {
	pattern func() *regexp.Regexp
	signs   []string
}

// NewSearch returns a search for an expression. Each match must hold one of the signs,
// and no blank line.
func NewSearch(expression string, signs ...string) Search {
	return Search{memo.Regexp(expression), signs}
}

// In returns the matches in a page's text.
func (s Search) In(page *scan.Index) (matches []string) {
	for match := range s.spans(page.Text) {
		matches = append(matches, match.Of(page.Text))
	}
	return matches
}

// OutsideCode is like In. It leaves out the matches in code blocks, and those that are
// includes, since these are followed.
func (s Search) OutsideCode(page *scan.Index) (matches []string) {
	for match := range s.spans(page.Text) {
		from, to := source.StartingIn(page.Links, match)
		isInclude := from < to && page.Links[from].Kind == scan.IncludeLink
		block := page.BlockAt(match.Start)
		if isInclude || block == scan.None {
			continue
		}
		if kind := page.Blocks[block].Kind; kind != scan.Fence && kind != scan.IndentedCode {
			matches = append(matches, match.Of(page.Text))
		}
	}
	return matches
}

// spans yields the matches, without the white space around them.
func (s Search) spans(text string) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		if !ContainsAny(text, s.signs...) {
			return
		}
		start := 0
		for paragraph := range strings.SplitAfterSeq(text, "\n\n") {
			var matches [][]int
			if ContainsAny(paragraph, s.signs...) {
				matches = s.pattern().FindAllStringIndex(paragraph, -1)
			}
			for _, match := range matches {
				if !yield(source.Trim(text, source.Span{Start: start + match[0], End: start + match[1]})) {
					return
				}
			}
			start += len(paragraph)
		}
	}
}
