package scan

import (
	"bytes"
	"html"
	"iter"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// readAttributes reads the rest of a tag into s.html.attributes. It returns where it
// stopped, and whether the tag closed. If lenient, it skips stray characters as a browser does.
func (s *scanner) readAttributes(at, end int, lenient bool) (stop int, ok bool) {
	s.html.attributes = s.html.attributes[:0]
	for {
		if at = s.skipSpace(at, end); s.hasPrefix(at, end, "/>") {
			at++
		}
		if at == end || s.buf[at] == '<' {
			return at, false
		}
		if s.buf[at] == '>' {
			return at + 1, true
		}
		if after := s.skipExpression(at, end); after != None {
			at = after
			continue
		}
		name := Span{Start: at, End: s.nameEnd(at, end, "_:.-")}
		if name.Len() == 0 {
			if !lenient {
				return at, false
			}
			at++
			continue
		}
		if at = s.skipSpace(name.End, end); !s.hasPrefix(at, end, "=") {
			continue
		}
		var value Span
		if value, at = s.readValue(s.skipSpace(at+1, end), end); value.Len() > 0 {
			s.html.attributes = append(s.html.attributes, attribute{name, value})
		}
	}
}

// readValue reads an attribute's value. The span has no quotes, and is empty for an expression.
func (s *scanner) readValue(at, end int) (value Span, stop int) {
	if after := s.skipExpression(at, end); after != None {
		return Span{}, after
	}
	if at < end && (s.buf[at] == '"' || s.buf[at] == '\'') {
		n := bytes.IndexByte(s.buf[at+1:end], s.buf[at])
		if n < 0 {
			return Span{}, end
		}
		return s.trim(at+1, at+1+n), at + n + 2
	}
	for stop = at; stop < end && !source.IsSpace(s.buf[stop]) && s.buf[stop] != '>' && s.buf[stop] != '<'; {
		stop++
	}
	if s.hasPrefix(at, stop, "{") {
		return Span{}, stop // an MDX expression
	}
	return Span{Start: at, End: stop}, stop
}

// recordAttributes records the links and anchors among the attributes that were read last.
func (s *scanner) recordAttributes(element string, tag Span) {
	text := Span{Start: tag.End, End: tag.End}
	for _, a := range s.html.attributes {
		if strings.EqualFold(a.name.Of(s.Text), "alt") {
			text = a.value
		}
	}
	add := func(address Span, embed bool) {
		link := Link{Span: tag, Text: text, Destination: address, Kind: HTMLLink, Embed: embed}
		s.addLink(link, IsExternal(address.Of(s.Text)))
	}
	var seen []string // A browser takes the first of a repeated attribute.
	for _, a := range s.html.attributes {
		name := strings.ToLower(a.name.Of(s.Text))
		if slices.Contains(seen, name) {
			continue
		}
		switch name {
		case "href", "src", "poster":
			if element == "a" {
				s.html.link = len(s.Links)
			}
			bundledSVG := s.Has(ViteIncludes) && (element == "use" || element == "image")
			add(a.value, name != "href" || bundledSVG)
		case "to":
			if element == "link" && s.Has(MDX) {
				s.html.link = len(s.Links)
				s.addLink(Link{Span: tag, Text: text, Destination: a.value, Kind: RouteLink}, s.isExternal(a.value))
			}
		case "srcset":
			for address := range s.sourceSet(a.value) {
				add(address, true)
			}
		case "id", "name":
			s.addAnchor(Anchor{Kind: HTMLAnchor, Name: html.UnescapeString(a.value.Of(s.Text)), At: tag.Start})
		default:
			continue
		}
		seen = append(seen, name)
	}
}

// sourceSet yields the addresses in a value such as "a.png 1x, b.png 2x".
func (s *scanner) sourceSet(value Span) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for at := value.Start; at < value.End; at++ {
			if source.IsSpace(s.buf[at]) || s.buf[at] == ',' {
				continue
			}
			start := at
			for at < value.End && !source.IsSpace(s.buf[at]) {
				at++
			}
			address := Span{Start: start, End: start + len(strings.TrimRight(s.Text[start:at], ","))}
			if !yield(address) {
				return
			}
			for address.End == at && at < value.End && s.buf[at] != ',' { // its width or density
				at++
				address.End++
			}
		}
	}
}
