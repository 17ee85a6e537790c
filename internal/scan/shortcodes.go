package scan

import (
	"iter"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// Shortcode is Hugo's {{< name arguments >}} or {{% name arguments %}}, or a tag or an output of Liquid.
type Shortcode struct {
	Span
	// Extent also covers a body that is not Markdown, and the closing shortcode.
	Extent Span
	Name   string
	// Target is the first argument, or the one called path, page or file.
	Target Span
	// Href is the address that it links to: href, or the link of a card or a figure.
	Href Span
	// Picture is the src of a figure.
	Picture  Span
	Language string
}

// IsRef reports whether the shortcode stands for the address of a page.
func (c Shortcode) IsRef() bool { return c.Name == "ref" || c.Name == "relref" }

// ShortcodeAt returns the shortcode that holds offset.
func (x *Index) ShortcodeAt(offset int) (Shortcode, bool) {
	_, after := source.StartingIn(x.Shortcodes, Span{End: offset + 1})
	if after > 0 && offset < x.Shortcodes[after-1].End {
		return x.Shortcodes[after-1], true
	}
	return Shortcode{}, false
}

// FindShortcodes yields the shortcodes of a text, in code too, since Hugo expands
// them before it reads any Markdown. The name of a closing one starts with "/".
func FindShortcodes(text string) iter.Seq[Shortcode] {
	return func(yield func(Shortcode) bool) {
		var unclosed [2]bool // for "{{<" and "{{%": the rest of the text has no closer
		for at := 0; ; {
			n := strings.Index(text[at:], "{{")
			if n < 0 || at+n+2 >= len(text) {
				return
			}
			at += n + 1
			style := strings.IndexByte("<%", text[at+1])
			if style < 0 || unclosed[style] {
				continue
			}
			inner, _, closed := strings.Cut(text[at+2:], [...]string{">}}", "%}}"}[style])
			unclosed[style] = !closed
			if !closed {
				continue
			}
			span := Span{Start: at - 1, End: at + 2 + len(inner) + len(">}}")}
			if !strings.HasPrefix(inner, "/*") && !yield(readShortcode(text, span)) {
				return
			}
			at = span.End
		}
	}
}

// readShortcode reads the name and the arguments of the shortcode in span.
func readShortcode(text string, span Span) Shortcode {
	rest := source.Trim(text, Span{Start: span.Start + len("{{<"), End: span.End - len(">}}")})
	code := Shortcode{Span: span, Extent: span}
	for i := 0; rest.Len() > 0; i++ {
		key := ""
		if n := strings.IndexAny(rest.Of(text), "= \t\r\n\"`"); n > 0 && text[rest.Start+n] == '=' && n < rest.Len()-1 {
			key = text[rest.Start : rest.Start+n]
			rest.Start += n + 1
		}
		var value Span
		value, rest = cutArgument(text, rest)
		switch {
		case i == 0, i == 1 && code.Name == "/": // A closing one may be written "/ name".
			code.Name += value.Of(text)
		case key == "href", key == "link" && (code.Name == "card" || code.Name == "figure"):
			code.Href = value
		case key == "src" && code.Name == "figure":
			code.Picture = value
		case i == 1 && key == "", key == "path", key == "page", key == "file":
			code.Target = value
		case key == "lang":
			code.Language = value.Of(text)
		}
	}
	return code
}

// cutArgument splits off a value that is bare, in quotes or in backticks.
func cutArgument(text string, span Span) (value, rest Span) {
	value = span
	rest = Span{Start: span.End, End: span.End}
	closers := " \t\r\n"
	if c := text[span.Start]; c == '"' || c == '`' {
		value.Start++
		closers = string(c)
	}
	if n := strings.IndexAny(value.Of(text), closers); n >= 0 {
		value.End = value.Start + n
		rest.Start = value.End + 1
	}
	return value, source.Trim(text, rest)
}

// hideShortcodes records the shortcodes, and overwrites each with one plain word in the
// working copy. Hugo does the same before it parses Markdown.
func (s *scanner) hideShortcodes() {
	if !s.Has(Shortcodes) {
		return
	}
	open := map[string]int{} // from a name in Verbatim to its open shortcode
	hidden := 0              // up to where a body has been hidden
	for code := range FindShortcodes(s.Text) {
		if code.Start < s.FrontMatter.End {
			continue
		}
		if len(s.Shortcodes) == maxLinks {
			s.fail(code.Start, errLinks)
			return
		}
		name, closes := strings.CutPrefix(code.Name, "/")
		extent := code.Span
		if i, ok := open[name]; ok && closes {
			s.Shortcodes[i].Extent.End = code.End
			extent.Start = s.Shortcodes[i].Start
			s.spend(code.Start, max(0, hidden-extent.Start))
			hidden = code.End
			delete(open, name)
		} else if listed(s.Verbatim, name) && !closes {
			open[name] = len(s.Shortcodes)
		}
		if s.err != nil {
			return
		}
		s.overwrite(extent)
		s.Shortcodes = append(s.Shortcodes, code)
	}
}

// listed reports whether name is in a list such as Dialect.Verbatim.
func listed(names, name string) bool { return names != "" && strings.Contains(" "+names, " "+name+" ") }

// readRef turns a link such as [a]({{< ref "b" >}}#c) into a RefLink to the page b.
func (s *scanner) readRef(link *Link) {
	code, ok := s.ShortcodeAt(link.Destination.Start)
	if !ok || !code.IsRef() || code.Start != link.Destination.Start || link.Destination.End < code.End {
		return
	}
	if after := s.Text[code.End:link.Destination.End]; after != "" && after[0] != '#' {
		return // The address is extended, and only a build can tell where that leads.
	}
	s.noteLinkedRef(code)
	link.Kind = RefLink
	link.Destination = code.Target
	if code.Target.Len() == 0 {
		link.Destination = Span{Start: code.End - 1, End: code.End - 1}
	}
}

func (s *scanner) noteLinkedRef(code Shortcode) {
	if s.linkedRefs == nil {
		s.linkedRefs = map[int]bool{}
	}
	s.linkedRefs[code.Start] = true
}

// RefSpan returns the shortcode of a RefLink, with any fragment after it.
func (x *Index) RefSpan(link *Link) Span {
	code, _ := x.ShortcodeAt(link.Destination.Start)
	if rest := x.Text[code.End:]; strings.HasPrefix(rest, "#") && code.Span != link.Span {
		length := strings.IndexAny(rest, " \t\r\n)\"'>")
		if length < 0 {
			length = len(rest)
		}
		code.End += length
	}
	return code.Span
}

// shortcodeLinks records the refs that are in no link, the includes, and the
// addresses that shortcodes are given.
func (s *scanner) shortcodeLinks() {
	for _, code := range s.Shortcodes {
		switch {
		case code.Href.Len()+code.Picture.Len() > 0:
			s.addAddresses(code)
		case code.Target.Len() == 0:
		case code.IsRef() && !s.linkedRefs[code.Start]:
			if n := strings.IndexByte(code.Target.Of(s.Text), '#'); n >= 0 && s.inComment(code.Start) {
				// In a comment, a missing page still fails the build, but nobody can follow the anchor.
				code.Target.End = code.Target.Start + n
			}
			s.addDirective(Link{Span: code.Span, Destination: code.Target, Kind: RefLink})
		case listed(s.Including, code.Name):
			s.addDirective(Link{Span: code.Span, Destination: code.Target, Kind: IncludeLink, Embed: true})
		}
	}
}

// addAddresses records the picture and the link of a shortcode, in the order of its arguments.
func (s *scanner) addAddresses(code Shortcode) {
	if s.inComment(code.Start) || s.inCode(code.Start) {
		return
	}
	addresses := []Span{code.Picture, code.Href}
	slices.SortFunc(addresses, func(a, b Span) int { return a.Start - b.Start })
	for _, address := range addresses {
		if !IsExternal(address.Of(s.Text)) {
			s.addDirective(Link{Span: code.Span, Destination: address, Kind: RouteLink, Embed: address == code.Picture})
		}
	}
}

func (s *scanner) inComment(offset int) bool {
	_, after := source.StartingIn(s.Comments, Span{End: offset + 1})
	return after > 0 && offset < s.Comments[after-1].End
}
