package scan

import (
	"bytes"
	"html"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/util"
)

// Tags are read here because goldmark does not look inside HTML, and no HTML
// tokenizer at hand reports where an attribute's value stands.

// htmlState is what the inline pass knows about the HTML in the current run.
type htmlState struct {
	inCode     int         // open <code> and <pre> elements
	link       int         // the index in Links of an <a> that is open, or None
	heading    Span        // the opening tag of an <h1> to <h6> that is open
	attributes []attribute // of the tag that was read last
	missing    []string    // closers such as "?>" that were looked for in vain
}

type attribute struct {
	name, value Span
}

func (h *htmlState) reset() {
	*h = htmlState{link: None, attributes: h.attributes}
}

// scanAngle reads the comment, autolink or tag that may start at offset at.
func (s *scanner) scanAngle(at, end int) int {
	inBlock := s.Blocks[s.block].Kind == HTML
	if s.hasPrefix(at, end, "<!--") {
		return s.scanHTMLComment(at, end, inBlock)
	}
	if after := s.instructionEnd(at, end); after != None {
		return after
	}
	if n := util.FindURLIndex(s.buf[at+1 : end]); !inBlock && n > 0 && s.hasPrefix(at+1+n, end, ">") {
		address := Span{Start: at + 1, End: at + 1 + n}
		s.addLink(Link{Span: Span{Start: at, End: address.End + 1}, Text: address, Destination: address}, true)
		return at + n + 2
	}
	closing := s.hasPrefix(at, end, "</")
	name := Span{Start: at + 1}
	if closing {
		name.Start++
	}
	name.End = s.nameEnd(name.Start, end, s.nameSymbols())
	if name.Len() == 0 || util.IsNumeric(s.buf[name.Start]) {
		return at + 1
	}
	stop, ok := s.readAttributes(name.End, end, inBlock)
	if !ok {
		s.spend(at, stop-at)
		return at + 1
	}
	tag, element := Span{Start: at, End: stop}, strings.ToLower(name.Of(s.Text))
	if s.Has(Components) && s.scanComponent(name, tag, closing) {
		return stop
	}
	if closing {
		s.closeElement(element, tag)
		return stop
	}
	if partial, ok := s.partials[name.Of(s.Text)]; ok {
		s.addLink(Link{Span: tag, Text: name, Destination: partial, Kind: IncludeLink, Embed: true}, false)
	}
	if !s.Has(NoRawHTML) {
		s.recordAttributes(element, tag)
	}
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

// scanHTMLComment records a comment. One that is not closed is text, except in an
// HTML block, where it runs to the block's end.
func (s *scanner) scanHTMLComment(at, end int, inBlock bool) int {
	if !inBlock && s.commentEnd(at) > end {
		return at + 1
	}
	end = min(end, s.commentEnd(at))
	s.Comments = append(s.Comments, Span{Start: at, End: end})
	return end
}

// commentEnd returns the offset after the "-->" that follows a "<!--", or an offset
// beyond the buffer if there is none. It reuses the last search where it can, or many
// openers with one distant closer would take quadratic time.
func (s *scanner) commentEnd(opener int) int {
	const closer = "-->"
	from := opener + len("<!")
	last := &s.commentSearch
	covered := last.End != 0 && last.Start <= from && from <= last.End
	blankedSince := last.End < len(s.buf) && !s.hasPrefix(last.End, len(s.buf), closer)
	if !covered || blankedSince {
		*last = Span{Start: from, End: len(s.buf)}
		if n := bytes.Index(s.buf[from:], []byte(closer)); n >= 0 {
			last.End = from + n
		}
		s.spend(opener, last.Len()/16) // That search is fast.
	}
	return last.End + len(closer)
}

// nameSymbols returns what an element's name may hold beside letters and digits.
func (s *scanner) nameSymbols() string {
	if s.Has(MDX) {
		return "-._"
	}
	return "-"
}

// nameEnd returns the end of the ASCII letters, digits and symbols that start at offset at.
func (s *scanner) nameEnd(at, end int, symbols string) int {
	for at < end && (util.IsAlphaNumeric(s.buf[at]) || strings.IndexByte(symbols, s.buf[at]) >= 0) {
		at++
	}
	return at
}

// openElement notes an opening tag, and returns where to go on reading. That is past
// the body of an element such as <script>, which holds no markup.
func (s *scanner) openElement(element string, tag Span, end int) int {
	switch element {
	case "code", "pre":
		s.html.inCode++
	case "h1", "h2", "h3", "h4", "h5", "h6":
		s.html.heading = tag
	case "script", "style", "textarea":
		if s.Blocks[s.block].Kind != HTML && !s.Has(MDX) {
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

// closeElement notes a closing tag, which completes a link's text or a heading's anchor.
func (s *scanner) closeElement(element string, tag Span) {
	switch element {
	case "code", "pre":
		s.html.inCode = max(0, s.html.inCode-1)
	case "a", "link":
		if s.html.link != None {
			link := &s.Links[s.html.link]
			link.Text = s.trim(link.End, tag.Start)
		}
		s.html.link = None
	case "h1", "h2", "h3", "h4", "h5", "h6":
		if opener := s.html.heading; opener.Len() > 0 {
			text := html.UnescapeString(stripTags(s.Text[opener.End:tag.Start]))
			s.addAnchor(Anchor{Kind: HTMLAnchor, Text: text, At: opener.Start, End: tag.End, Level: element[1] - '0'})
			if opener.Start < s.Blocks[s.block].Start {
				s.Anchors[len(s.Anchors)-1].Block = int32(s.BlockAt(opener.Start))
			}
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
