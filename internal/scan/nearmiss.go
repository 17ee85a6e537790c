package scan

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/util"

	"github.com/mdpluck/mdpluck/internal/source"
)

// spacedLink reads what follows a link's text as a destination with bare spaces,
// and returns the link's end or None. Only a fragment, a note or a picture counts,
// so that f[i](x, y) stays text.
func (s *scanner) spacedLink(link *Link, run Span) int {
	const longest = 1000
	start := link.Text.End + len("](")
	if !s.hasPrefix(link.Text.End, run.End, "](") {
		return None
	}
	end, depth := start, 1
	for ; end < min(run.End, start+longest) && s.buf[end] != '\n' && !s.hasPrefix(end, run.End, "]("); end++ {
		switch s.buf[end] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			break
		}
	}
	destination := s.trim(start, end)
	written := destination.Of(s.Text)
	if title := strings.Index(written, ` "`); title >= 0 && strings.HasSuffix(written[title+2:], `"`) {
		destination = s.trim(destination.Start, destination.Start+title)
		written = destination.Of(s.Text)
	}
	name := SplitDestination(written, MarkdownLink).Path
	meant := strings.HasPrefix(written, "#") || source.IsMarkdown(name) || link.Embed && source.IsMedia(name)
	if s.Has(PythonBlocks) && depth == 0 && written != "" && written[0] != '<' {
		link.Destination = destination
		return end + 1
	}
	if depth > 0 || !meant || !strings.ContainsAny(written, " \t") || written[0] == '<' || IsExternal(written) || strings.Contains(name, "{") {
		return None
	}
	link.Destination, link.Flaw = destination, Spaced
	return end + 1
}

// EncodeSpaces makes a destination with bare spaces a sound one.
func EncodeSpaces(written string) string {
	return strings.NewReplacer(" ", "%20", "\t", "%09").Replace(written)
}

// noteUndefined records [text][label] or [text][] as a near miss, given the
// text's brackets, unless it reads as indexing, citations or a pattern.
func (s *scanner) noteUndefined(opener bracket, closer int, run Span) {
	if !s.hasPrefix(closer, run.End, "][") {
		return
	}
	text, label := Span{Start: opener.at + 1, End: closer}, Span{Start: closer + 2, End: closer + 2}
	for label.End < run.End && s.buf[label.End] != '[' && s.buf[label.End] != ']' {
		label.End++
	}
	link := Link{Span: Span{Start: opener.at, End: label.End + 1}, Text: text, Destination: label, Embed: opener.image, Flaw: NoDefinition}
	if label.Len() == 0 {
		link.Destination = text
	}
	if opener.image {
		link.Start--
	}
	if !s.hasPrefix(label.End, run.End, "]") || link.Destination.Len() > maxLabel || s.trim(link.Destination.Start, link.Destination.End).Len() == 0 {
		return
	}
	if _, defined := s.definitionOf(s.buf[link.Destination.Start:link.Destination.End], false); defined {
		return
	}
	before := link.Start
	for before > run.Start && s.buf[before-1] == '_' {
		before--
	}
	indexes := before > run.Start && (util.IsAlphaNumeric(s.buf[before-1]) || strings.IndexByte("])", s.buf[before-1]) >= 0)
	goesOn := link.End < run.End && strings.IndexByte("[({+", s.buf[link.End]) >= 0 && !s.hasPrefix(link.End, run.End, "{:")
	numbered := text.Len() <= maxLabel && strings.Trim(text.Of(s.Text), "0123456789,-– x") == "" && !opener.image
	if !indexes && !goesOn && !numbered && !isPattern(text.Of(s.Text)) && !isPattern(label.Of(s.Text)) {
		s.addLink(link, false)
	}
}

// isPattern reports whether brackets hold a footnote's label or a class of characters.
func isPattern(text string) bool {
	return slices.ContainsFunc([]string{"^", ":", "a-z", "A-Z", "0-9"}, func(start string) bool { return strings.HasPrefix(text, start) })
}

func (s *scanner) isNearMiss(link *Link) bool {
	return link.Flaw == NoDefinition || link.Flaw == Spaced && !s.Has(SpacedLinks)
}
