package scan

import (
	"iter"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/source"
)

// scanFrontMatterLinks records the quoted values that are one link each.
func (s *scanner) scanFrontMatterLinks() {
	body := s.FrontMatter.Body
	if !s.Has(Wikilinks) || !strings.Contains(body.Of(s.Text), "[") {
		return
	}
	s.block = None
	first, last := s.Lines.Range(body)
	for n := first; n <= last && s.err == nil; n++ {
		line := s.Lines.Line(n)
		for value := range quotedValues(s.Text, line) {
			if text := value.Of(s.Text); strings.HasPrefix(text, "[[") && wikilinkLength(text) == len(text) {
				s.addWikilink(value, false)
			} else {
				s.addPropertyLink(value)
			}
		}
		s.checkCounts(line.Start)
	}
	s.keepLinks()
}

// addPropertyLink records a value that is [text](destination), with no title.
func (s *scanner) addPropertyLink(value Span) {
	text, written, ok := strings.Cut(value.Of(s.Text), "](")
	written, closed := strings.CutSuffix(written, ")")
	if !ok || !closed || !strings.HasPrefix(text, "[") {
		return
	}
	balanced := strings.Count(text[1:], "[") == strings.Count(text, "]")
	if severalLinks := strings.Contains(written, "]("); severalLinks || !balanced {
		return
	}
	link := Link{Span: value, Text: Span{Start: value.Start + 1, End: value.Start + len(text)}}
	link.Destination = Span{Start: link.Text.End + len("]("), End: value.End - 1}
	if strings.HasPrefix(written, "<") && strings.HasSuffix(written, ">") {
		link.Destination = Span{Start: link.Destination.Start + 1, End: link.Destination.End - 1}
	} else if strings.ContainsAny(written, " \t") {
		if !strings.HasPrefix(written, "#") && !source.IsMarkdown(SplitDestination(written, MarkdownLink).Path) {
			return
		}
		link.Flaw = Spaced
	}
	s.addLink(link, IsExternal(link.Destination.Of(s.Text)))
}

// quotedValues yields the content of the quoted scalars on a line of YAML or
// TOML, up to a comment.
func quotedValues(text string, line Span) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		previous := byte('-') // the last byte that is not white space
		for at := line.Start; at < line.End; at++ {
			c := text[at]
			if c == '#' && (at == line.Start || source.IsSpace(text[at-1])) {
				return
			}
			if (c == '"' || c == '\'') && strings.IndexByte(":-[,={", previous) >= 0 {
				end := data.ClosingQuote(text[:line.End], at)
				if end < 0 || !yield(Span{Start: at + 1, End: end}) {
					return
				}
				at = end
			}
			if !source.IsSpace(c) {
				previous = c
			}
		}
	}
}
