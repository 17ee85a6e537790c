package scan

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// FindLiquid yields the {% tags %} and {{ outputs }} of a text. An output has no name,
// and the Target of each is all that follows its name.
func FindLiquid(text string) iter.Seq[Shortcode] {
	return func(yield func(Shortcode) bool) {
		var unclosed [2]bool // for "{{" and "{%": the rest of the text has no closer
		inRaw := false
		for at := 0; ; {
			n := strings.IndexByte(text[at:], '{')
			if n < 0 || at+n+1 == len(text) {
				return
			}
			at += n + 1
			style := strings.IndexByte("{%", text[at])
			isText := inRaw && !strings.HasPrefix(strings.TrimLeft(text[at:], "%- "), "endraw")
			if style < 0 || unclosed[style] || isText {
				continue
			}
			inner, _, closed := strings.Cut(text[at+1:], [...]string{"}}", "%}"}[style])
			unclosed[style] = !closed
			if !closed {
				continue
			}
			code := readLiquid(text, Span{Start: at - 1, End: at + 1 + len(inner) + len("}}")})
			if !yield(code) {
				return
			}
			inRaw = code.Name == "raw"
			at = code.End
		}
	}
}

func readLiquid(text string, span Span) Shortcode {
	inner := Span{Start: span.Start + len("{%"), End: span.End - len("%}")}
	// A "-" next to a brace only removes the white space outside it.
	if strings.HasPrefix(inner.Of(text), "-") {
		inner.Start++
	}
	if strings.HasSuffix(inner.Of(text), "-") {
		inner.End--
	}
	code := Shortcode{Span: span, Extent: span, Target: source.Trim(text, inner)}
	if text[span.Start+1] == '%' && code.Target.Len() > 0 {
		name, rest := cutArgument(text, code.Target)
		code.Name = name.Of(text)
		code.Target = rest
	}
	return code
}

// hideLiquid records Liquid's tags and outputs as shortcodes, and overwrites each with one plain
// word in the working copy. It does so in code too, since Jekyll expands them before it reads Markdown.
func (s *scanner) hideLiquid() {
	if !s.Has(Liquid) {
		return
	}
	body := s.FrontMatter.End
	open := None // the comment or highlight whose body is being passed over
	for code := range FindLiquid(s.Text[body:]) {
		if len(s.Shortcodes) == maxLinks {
			s.fail(body+code.Start, errLinks)
			return
		}
		code.Span = Span{Start: body + code.Start, End: body + code.End}
		code.Target = Span{Start: body + code.Target.Start, End: body + code.Target.End}
		code.Extent = code.Span
		switch {
		case open == None && (code.Name == "comment" || code.Name == "highlight"):
			open = len(s.Shortcodes)
		case open != None && code.Name == "end"+s.Shortcodes[open].Name:
			s.Shortcodes[open].Extent.End = code.End
			s.overwrite(s.Shortcodes[open].Extent)
			open = None
		case open != None && s.Shortcodes[open].Name == "comment":
			continue
		}
		s.hideTag(code)
		s.hasIncludeTag = s.hasIncludeTag || IsIncludeTag(code.Name)
		s.Shortcodes = append(s.Shortcodes, code)
	}
}

// overwrite makes one plain word of a span of the working copy.
func (s *scanner) overwrite(span Span) { copy(s.buf[span.Start:], strings.Repeat("X", span.Len())) }

// hideTag overwrites a tag so that a fence or a heading right beside it still is one.
func (s *scanner) hideTag(code Shortcode) {
	before := s.buf[:code.Start]
	startsLine := len(before) == 0 || before[len(before)-1] == '\n'
	switch {
	case code.Name == "" || isLinkTag(code.Name):
		s.overwrite(code.Span)
	case bytes.HasSuffix(before, []byte("```")) || bytes.HasSuffix(before, []byte("~~~")):
		blank(s.buf[code.Start:code.End])
	case startsLine && strings.IndexByte("`~#", s.buf[code.End]) >= 0:
		marks := s.Text[code.End:s.repeatEnd(code.End, len(s.Text))]
		blank(s.buf[code.Start : code.End+len(marks)])
		copy(s.buf[code.Start:], marks)
	default:
		s.overwrite(code.Span)
	}
}

func isLinkTag(name string) bool { return name == "link" || name == "post_url" }

// IsIncludeTag reports whether a Liquid tag of that name includes a file.
func IsIncludeTag(name string) bool {
	return name == "include" || name == "include_relative" || name == "include_cached"
}

// liquidLinks records the includes, and each link tag that is not a link's destination.
// Any of them fails the build if its file is missing.
func (s *scanner) liquidLinks() {
	hidden := 0 // the end of the last highlight
	for _, code := range s.Shortcodes {
		switch {
		case code.Target.Len() == 0:
		case isLinkTag(code.Name) && !s.linkedRefs[code.Start]:
			if kind := s.KindOf(code.Of(s.Text), MarkdownLink); kind == LiquidTagLink {
				s.addDirective(Link{Span: code.Span, Destination: code.Span, Kind: kind})
			}
		case IsIncludeTag(code.Name):
			name, _ := cutArgument(s.Text, code.Target)
			if strings.Contains(name.Of(s.Text), "{{") {
				name = code.Target
			}
			s.addInclude(code.Span, name, code.Start < hidden || !mayBeProse(name.Of(s.Text)))
		}
		hidden = max(hidden, code.Extent.End)
	}
}

// mayBeProse reports whether an included file may have links and headings, unlike a script or a picture.
func mayBeProse(name string) bool {
	isMarkup := slices.Contains([]string{"", ".html", ".liquid"}, path.Ext(name))
	return isMarkup || source.IsMarkdown(name) || strings.Contains(name, "{{")
}

// readLiquidLink gives a link the kind that the Liquid in its destination calls for.
func (s *scanner) readLiquidLink(link *Link) {
	link.Kind = s.KindOf(link.Destination.Of(s.Text), link.Kind)
	if link.Kind != LiquidTagLink {
		return
	}
	from, to := source.StartingIn(s.Shortcodes, link.Destination)
	for _, code := range s.Shortcodes[from:to] {
		s.noteLinkedRef(code)
	}
}

// mayBeBorrowedLabel reports whether brackets may be the label in [text][label](a remark), which
// is a reference link if an included file defines that label.
func (s *scanner) mayBeBorrowedLabel(opener bracket) bool {
	return s.hasIncludeTag && len(s.Undefined) > 0 && s.Undefined[len(s.Undefined)-1].End == opener.at-1
}

// startsAtOtherSite reports whether a destination starts with a variable in Dialect.Remote.
func (x *Index) startsAtOtherSite(written string) bool {
	rest, isOutput := strings.CutPrefix(written, "{{")
	variable, _, _ := strings.Cut(rest, "}}")
	return isOutput && listed(x.Remote, strings.TrimSpace(variable))
}
