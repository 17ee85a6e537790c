package scan

import (
	"bytes"
	"html"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/util"

	"github.com/mdpluck/mdpluck/internal/source"
)

// Tags are read here because goldmark does not look inside HTML, and no HTML
// tokenizer at hand reports where an attribute's value stands.

type htmlState struct {
	inCode     int  // open <code> and <pre> elements
	link       int  // in found, the <a> that awaits its text
	heading    Span // the opening tag of an <h1> to <h6> that is open
	attributes []attribute
	missing    []string // closers that the rest of the run does not have
}

type attribute struct {
	name, value Span
}

func (h *htmlState) reset() {
	*h = htmlState{link: None, attributes: h.attributes}
}

// scanAngle reads the comment, autolink or tag that may start at at.
func (s *scanner) scanAngle(at, end int) int {
	inBlock := s.Blocks[s.block].Kind == HTML
	if s.hasPrefix(at, end, "<!--") {
		return s.scanHTMLComment(at, end, inBlock)
	}
	if after := s.instructionEnd(at, end); after != None {
		return after
	}
	if n := util.FindURLIndex(s.buf[at+1 : end]); !inBlock && n > 0 && s.hasPrefix(at+1+n, end, ">") {
		s.addLink(Link{Span: Span{Start: at, End: at + n + 2}}, true)
		return at + n + 2
	}
	closing := s.hasPrefix(at, end, "</")
	name := Span{Start: at + 1}
	if closing {
		name.Start++
	}
	name.End = s.nameEnd(name.Start, end, "-")
	if name.Len() == 0 || util.IsNumeric(s.buf[name.Start]) {
		return at + 1
	}
	stop, ok := s.readAttributes(name.End, end, inBlock)
	if !ok {
		s.spend(at, stop-at)
		return at + 1
	}
	tag, element := Span{Start: at, End: stop}, strings.ToLower(name.Of(s.Text))
	if closing {
		s.closeElement(element, tag)
		return stop
	}
	s.recordAttributes(element, tag)
	return s.openElement(element, tag, end)
}

// instructionEnd returns the end of the <?...?>, <![CDATA[...]]> or <!NAME...> at
// at, none of which holds Markdown, or None.
func (s *scanner) instructionEnd(at, end int) int {
	var closer string
	switch {
	case s.hasPrefix(at, end, "<?"):
		closer = "?>"
	case s.hasPrefix(at, end, "<![CDATA["):
		closer = "]]>"
	case s.hasPrefix(at, end, "<!") && unicode.IsLetter(rune(s.buf[at+2])):
		closer = ">"
	default:
		return None
	}
	if slices.Contains(s.html.missing, closer) {
		return None
	}
	n := bytes.Index(s.buf[at+2:end], []byte(closer))
	if n < 0 {
		s.html.missing = append(s.html.missing, closer)
		return None
	}
	return at + 2 + n + len(closer)
}

func (s *scanner) scanHTMLComment(at, end int, inBlock bool) int {
	if !inBlock && s.commentEnd(at) > end {
		return at + 1
	}
	end = min(end, s.commentEnd(at))
	s.Comments = append(s.Comments, Span{Start: at, End: end})
	return end
}

// commentEnd returns the offset after the "-->" that follows a "<!--", or one
// beyond the buffer. It remembers the last search, as many may find the same.
func (s *scanner) commentEnd(opener int) int {
	const closer = "-->"
	from, last := opener+len("<!"), &s.commentSearch
	if last.End == 0 || from < last.Start || from > last.End || last.End < len(s.buf) && !s.hasPrefix(last.End, len(s.buf), closer) {
		*last = Span{Start: from, End: len(s.buf)}
		if n := bytes.Index(s.buf[from:], []byte(closer)); n >= 0 {
			last.End = from + n
		}
		s.spend(opener, last.Len()/16) // That search is fast.
	}
	return last.End + len(closer)
}

func (s *scanner) nameEnd(at, end int, symbols string) int {
	for at < end && (util.IsAlphaNumeric(s.buf[at]) || strings.IndexByte(symbols, s.buf[at]) >= 0) {
		at++
	}
	return at
}

// readAttributes reads a tag from after its name, and returns where it stopped.
// In an HTML block, stray characters are passed over as a browser does.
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

func (s *scanner) readValue(at, end int) (value Span, stop int) {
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

func (s *scanner) recordAttributes(element string, tag Span) {
	text := Span{Start: tag.End, End: tag.End}
	for _, a := range s.html.attributes {
		if strings.EqualFold(a.name.Of(s.Text), "alt") {
			text = a.value
		}
	}
	add := func(address Span, embed bool) {
		s.addLink(Link{Span: tag, Text: text, Destination: address, Kind: HTMLLink, Embed: embed}, IsExternal(address.Of(s.Text)))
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
				s.html.link = len(s.found)
			}
			add(a.value, name != "href")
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

// openElement returns where to go on reading after an opening tag.
func (s *scanner) openElement(element string, tag Span, end int) int {
	switch element {
	case "code", "pre":
		s.html.inCode++
	case "h1", "h2", "h3", "h4", "h5", "h6":
		s.html.heading = tag
	case "script", "style", "textarea":
		if s.Blocks[s.block].Kind != HTML {
			break
		}
		closer := "</" + element
		for at := tag.End; at+len(closer) <= end; at++ {
			if s.buf[at] == '<' && strings.EqualFold(s.Text[at:at+len(closer)], closer) {
				return at
			}
		}
		return end
	}
	return tag.End
}

func (s *scanner) closeElement(element string, tag Span) {
	switch element {
	case "code", "pre":
		s.html.inCode = max(0, s.html.inCode-1)
	case "a":
		if s.html.link != None {
			link := &s.found[s.html.link]
			link.Text = s.trim(link.End, tag.Start)
		}
		s.html.link = None
	case "h1", "h2", "h3", "h4", "h5", "h6":
		if opener := s.html.heading; opener.Len() > 0 {
			text := html.UnescapeString(stripTags(s.Text[opener.End:tag.Start]))
			s.addAnchor(Anchor{Kind: HTMLAnchor, Text: text, At: opener.Start, End: tag.End, Level: element[1] - '0'})
		}
		s.html.heading = Span{}
	}
}

// stripTags returns markup without all that stands in angle brackets.
func stripTags(markup string) string {
	var text strings.Builder
	for markup != "" {
		before, tag, _ := strings.Cut(markup, "<")
		text.WriteString(before)
		_, markup, _ = strings.Cut(tag, ">")
	}
	return text.String()
}
