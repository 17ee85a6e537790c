package scan

import (
	"bytes"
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
	if depth > 0 || written == "" || written[0] == '<' {
		return None
	}
	if s.Has(PythonBlocks) { // Python-Markdown allows the spaces.
		link.Destination = destination
		return end + 1
	}
	name := SplitDestination(written, MarkdownLink).Path
	meant := strings.HasPrefix(written, "#") || source.IsMarkdown(name) || link.Embed && source.IsMedia(name)
	isTemplate := strings.Contains(name, "{")
	if !meant || isTemplate || !strings.ContainsAny(written, " \t") || IsExternal(written) {
		return None
	}
	link.Destination = destination
	link.Flaw = Spaced
	return end + 1
}

// EncodeSpaces percent-encodes the spaces and tabs that make a destination invalid.
func EncodeSpaces(written string) string {
	return strings.NewReplacer(" ", "%20", "\t", "%09").Replace(written)
}

// noteUndefined records [text][label] or [text][] as a near miss if the label has no
// definition. opener and closer are the brackets around the text.
func (s *scanner) noteUndefined(opener bracket, closer int, run Span) {
	if !s.hasPrefix(closer, run.End, "][") {
		return
	}
	text := Span{Start: opener.at + 1, End: closer}
	label := Span{Start: closer + 2, End: closer + 2}
	for label.End < run.End && s.buf[label.End] != '[' && s.buf[label.End] != ']' {
		label.End++
	}
	whole := Span{Start: opener.at, End: label.End + 1}
	link := Link{Span: whole, Text: text, Destination: label, Embed: opener.image, Flaw: NoDefinition}
	if label.Len() == 0 {
		link.Destination = text
	}
	if opener.image {
		link.Start--
	}
	name := link.Destination
	if !s.hasPrefix(label.End, run.End, "]") || name.Len() > maxLabel || s.trim(name.Start, name.End).Len() == 0 {
		return
	}
	if _, defined := s.definitionOf(s.buf[name.Start:name.End], false); defined {
		return
	}
	numbered := text.Len() <= maxLabel && strings.Trim(text.Of(s.Text), "0123456789,-– x") == "" // [1][2]
	if numbered && !opener.image || isPattern(text.Of(s.Text)) || isPattern(label.Of(s.Text)) {
		return
	}
	isSourceList := sourceListStart(text.Of(s.Text)) != None // as in [Source: a.md][Source: b.md]
	if !isSourceList && !s.inExpression(link.Span, run) {
		s.addLink(link, false)
	}
}

// inExpression reports whether brackets touch text that makes them look like code,
// as in a[i][j] or [a][b]+.
func (s *scanner) inExpression(brackets, run Span) bool {
	before := bytes.TrimRight(s.buf[run.Start:brackets.Start], "_")
	if n := len(before); n > 0 && (util.IsAlphaNumeric(before[n-1]) || before[n-1] == ']' || before[n-1] == ')') {
		return true
	}
	if s.hasPrefix(brackets.End, run.End, "{:") {
		return false // Those are a link's attributes.
	}
	return brackets.End < run.End && strings.IndexByte("[({+", s.buf[brackets.End]) >= 0
}

// isPattern reports whether brackets hold a footnote's label or a class of characters.
func isPattern(text string) bool {
	starts := []string{"^", ":", "a-z", "A-Z", "0-9"}
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
}

// isNearMiss reports whether a link has a flaw that makes it text in this syntax.
func (s *scanner) isNearMiss(link *Link) bool {
	return link.Flaw == NoDefinition || link.Flaw == Spaced && !s.Has(SpacedLinks)
}
