package scan

import (
	"strings"
)

// Respell returns what to write in place of a destination so that it reads as
// the given one. It fails if the link's syntax cannot hold that.
func (x *Index) Respell(old Span, kind LinkKind, destination string) (text string, ok bool) {
	if kind.IsMention() {
		endsComment := kind == QuoteLink && (strings.Contains(destination, "%%") || !mayBePath(destination))
		return destination, !strings.Contains(destination, "`") && !endsComment
	}
	if kind == KiroLink {
		return destination, fitsInWikilink(destination) && !isPlaceholder(destination)
	}
	if kind.IsWrapped() {
		return destination, !strings.ContainsAny(SplitDestination(destination, kind).Path, "{}\r\n")
	}
	if kind.IsDirective() {
		// A space or a quote would end it, unless it is in quotes already.
		quoted := old.Start > 0 && strings.IndexByte("\"'`", x.Text[old.Start-1]) >= 0
		if strings.ContainsAny(destination, "\"'`") || !quoted && strings.Contains(destination, " ") {
			return "", false
		}
		return destination, true
	}
	if kind.IsURL() {
		if strings.HasSuffix(x.Text[:old.Start], "<") && !strings.Contains(old.Of(x.Text), "%20") {
			return strings.ReplaceAll(destination, "%20", " "), true
		}
		return destination, true
	}
	quote := x.quoteAround(old)
	breaksQuotes := quote == '"' && strings.ContainsAny(destination, `"\`)
	if breaksQuotes || !fitsInWikilink(destination) {
		return "", false
	}
	if quote == '\'' {
		return strings.ReplaceAll(strings.ReplaceAll(destination, "''", "'"), "'", "''"), true
	}
	return destination, true
}

// fitsInWikilink reports whether [[destination]] is read back with that destination.
func fitsInWikilink(destination string) bool {
	link := "[[" + destination + "]]"
	name, _, _ := strings.Cut(destination, "#")
	return wikilinkLength(link) == len(link) && !strings.Contains(destination, "|") && !strings.Contains(name, `"`)
}

// Encode escapes what would end or change a path or fragment in a Markdown
// destination, a table cell or an HTML attribute. Letters of every script stay
// readable. The other kinds of link have few escapes, or none.
func Encode(text string, kind LinkKind) string {
	switch {
	case kind == ImportLink:
		return strings.ReplaceAll(text, " ", `\ `)
	case kind == SourceLink:
		return sourcePathEscaper.Replace(text)
	case kind == CustomLink:
		return strings.ReplaceAll(strings.ReplaceAll(text, "%", "%25"), "#", "%23")
	case kind == EntryURLLink:
		return strings.NewReplacer("%", "%25", " ", "%20", "#", "%23", "?", "%3F", `\`, "%5C").Replace(text)
	case !kind.IsURL():
		return text
	}
	const upperHex = "0123456789ABCDEF"
	var out strings.Builder
	for i := range len(text) {
		if c := text[i]; c <= ' ' || c == 0x7F || strings.IndexByte("\"#%&'():<>?[\\]`|", c) >= 0 {
			out.Write([]byte{'%', upperHex[c>>4], upperHex[c&0xF]})
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

// EncodeFragment is Encode for a fragment, which has no "#".
func EncodeFragment(fragment string, kind LinkKind) string {
	if kind == SourceLink {
		return encodeSourceFragment(fragment)
	}
	return Encode(fragment, kind)
}
