package scan

import "strings"

// Wrapper is the Liquid around the path of a destination: all of {{ "/a" | relative_url }}
// but /a, and all of {{ site.baseurl }}{% link a.md %} but a.md.
type Wrapper struct {
	Before, After string
	// Tag is "link" or "post_url" if the path is that tag's argument.
	Tag string
	// HoldsFragment is set if the query and the fragment stand before After, with the path.
	HoldsFragment bool
}

// KindOf returns the kind of a link that has a destination, given the kind that it would
// have without Liquid. It keeps that kind unless the Liquid is around a literal path.
func (x *Index) KindOf(written string, plain LinkKind) LinkKind {
	if !x.Has(Liquid) || !plain.IsURL() || !strings.Contains(written, "{") || IsExternal(written) {
		return plain
	}
	switch parts := splitLiquid(written); {
	case parts.Path == "" || parts.Before == "" || strings.Contains(parts.Path+parts.Fragment, "{"):
		return plain
	case parts.Tag != "":
		return LiquidTagLink
	}
	return LiquidURLLink
}

// splitLiquid splits a destination whose path is the argument of a link tag, the string that
// starts an output, or the text after the last output. If there is none, the path is empty.
func splitLiquid(raw string) Destination {
	rest := 0 // where the text after the last output starts
	for code := range FindLiquid(raw) {
		argument := code.Target.Of(raw)
		switch {
		case isLinkTag(code.Name):
			return wrapped(raw, code, code.Target)
		case code.Name != "":
			return Destination{}
		case strings.HasPrefix(argument, `"`) || strings.HasPrefix(argument, "'"):
			literal, _, _ := strings.Cut(argument[1:], argument[:1])
			return wrapped(raw, code, Span{Start: code.Target.Start + 1, End: code.Target.Start + 1 + len(literal)})
		}
		rest = code.End
	}
	parts := SplitDestination(raw[rest:], MarkdownLink)
	parts.Before = raw[:rest]
	return parts
}

// wrapped splits a destination whose path is a literal inside a tag or an output.
func wrapped(raw string, code Shortcode, literal Span) Destination {
	before := raw[:literal.Start]
	if code.Name == "" && strings.ContainsAny(literal.Of(raw), "#?") {
		parts := SplitDestination(literal.Of(raw), MarkdownLink)
		parts.Wrapper = Wrapper{Before: before, After: raw[literal.End:], HoldsFragment: true}
		return parts
	}
	parts := SplitDestination(raw[code.End:], MarkdownLink)
	if code.Name != "" && parts.Path != "" {
		return Destination{} // The address is extended, and only a build can tell where that leads.
	}
	parts.Wrapper = Wrapper{Before: before, After: raw[literal.End:code.End] + parts.Path, Tag: code.Name}
	parts.Path = literal.Of(raw)
	return parts
}

// Placing is how a destination stands in its text, as far as that decides what Jekyll makes of it.
// It stays the same when the link is respelled.
type Placing struct {
	// Alone is set for a link tag that is not the destination of a link.
	Alone bool
	// FromPage is set for include_relative.
	FromPage bool
	// Unusual is set if the destination stands in angle brackets or in another file, or the text
	// has several lines. A plugin that finds links with a regular expression misses those.
	Unusual bool
	// Titled is set if a title follows the destination.
	Titled bool
}

// PlacingOf returns the placing of one of the text's links. It is zero without Kramdown or Liquid.
func (x *Index) PlacingOf(link *Link) Placing {
	if !x.Has(Kramdown | Liquid) {
		return Placing{}
	}
	at := link.Destination
	code, _ := x.ShortcodeAt(at.Start)
	wraps := link.Contains(at) && strings.Contains(x.Text[max(link.Start, 0):at.Start], "\n")
	after := strings.TrimLeft(x.Text[at.End:], " \t")
	return Placing{
		Alone:    at == link.Span,
		FromPage: code.Name == "include_relative",
		Unusual:  wraps || link.Flaw == NoDefinition || strings.HasSuffix(x.Text[:at.Start], "<"),
		Titled:   strings.HasPrefix(after, `"`) || strings.HasPrefix(after, "'"),
	}
}
