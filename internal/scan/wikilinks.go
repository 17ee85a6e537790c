package scan

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// wikilinkEnd returns the offset after the "]]" that closes a "[[" at offset at, or
// None.
func (s *scanner) wikilinkEnd(at, end int) int {
	if !s.Has(Wikilinks) || !s.hasPrefix(at, end, "[[") {
		return None
	}
	if length := wikilinkLength(s.Text[at:end]); length > 0 {
		return at + length
	}
	return None
}

// wikilinkLength measures the wikilink that starts text, or returns 0. Single
// brackets inside one must pair up, so [[1, 2], [3, 4]] is none.
func wikilinkLength(text string) int {
	depth := 0
	for i := len("[["); i < len(text); i++ {
		switch text[i] {
		case '\n', '\r':
			return 0
		case '[':
			if text[i-1] == '[' {
				return 0
			}
			depth++
		case ']':
			depth--
			if depth >= 0 {
				continue
			}
			if strings.HasPrefix(text[i:], "]]") {
				return i + len("]]")
			}
			return 0
		}
	}
	return 0
}

// scanWikilink records the wikilink at offset at and returns its end, or None if the
// brackets are to be read as Markdown.
func (s *scanner) scanWikilink(at int, run Span, embed bool) int {
	end := s.wikilinkEnd(at, run.End)
	if end == None || s.html.inCode > 0 {
		return None
	}
	if s.hasPrefix(end, run.End, "(") || s.hasPrefix(end, run.End, "[") {
		if link, _ := s.parseLink(at, end-1, run); link != nil {
			return None // [[1]](x.md)
		}
	}
	if s.Has(WaryWikilinks) && !embed { // [[1]] may be a reference link in brackets.
		if _, defined := s.definitionOf(s.buf[at+2:end-2], false); defined {
			return None
		}
	}
	if s.Has(ViteIncludes) && strings.EqualFold(s.Text[at:end], "[[toc]]") {
		return None // It is VitePress's table of contents.
	}
	if !s.addWikilink(Span{Start: at, End: end}, embed) {
		return None
	}
	return end
}

// addWikilink records the link in a pair of double brackets, if they hold one.
func (s *scanner) addWikilink(span Span, embed bool) bool {
	inner := Span{Start: span.Start + 2, End: span.End - 2}
	destination := inner
	var text Span
	if bar := strings.IndexByte(inner.Of(s.Text), '|'); bar >= 0 {
		destination.End = inner.Start + bar
		text = Span{Start: destination.End + 1, End: inner.End}
		if strings.HasSuffix(destination.Of(s.Text), `\`) { // In a table, the bar is escaped.
			destination.End--
		}
	}
	destination, text = source.Trim(s.Text, destination), source.Trim(s.Text, text)
	name, _, _ := strings.Cut(destination.Of(s.Text), "#")
	if destination.Len() == 0 || s.Has(WaryWikilinks) && strings.Contains(name, `"`) {
		return false
	}
	if text.Len() == 0 {
		text = destination
	}
	if embed {
		span.Start--
	}
	// A colon alone is no scheme here: notes are called "Re: plans".
	external := strings.HasPrefix(name, "//") || IsExternal(name) && strings.Contains(name, "://")
	s.addLink(Link{Span: span, Text: text, Destination: destination, Kind: WikiLink, Embed: embed}, external)
	return true
}
