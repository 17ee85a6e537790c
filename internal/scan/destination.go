package scan

import (
	"cmp"
	"strings"

	"github.com/yuin/goldmark/util"

	"github.com/mdpluck/mdpluck/internal/source"
)

// Destination is a link's destination in parts, which join to the whole.
type Destination struct {
	Path     string
	Query    string // with its "?"
	Fragment string // with its "#"
	// Directive is for a browser, such as ":~:text=word", and names no anchor.
	Directive string
	Wrapper
}

func (d Destination) String() string {
	if d.HoldsFragment {
		return d.Before + d.Path + d.Query + d.Fragment + d.Directive + d.After
	}
	return d.Before + d.Path + d.After + d.Query + d.Fragment + d.Directive
}

// SplitDestination splits a destination as written, and decodes nothing.
func SplitDestination(raw string, kind LinkKind) Destination {
	if kind == WikiLink || kind == CustomLink {
		path, _, _ := strings.Cut(raw, "#")
		return Destination{Path: path, Fragment: raw[len(path):]}
	}
	if kind.IsMention() || kind == KiroLink {
		return splitMention(raw)
	}
	if kind.IsWrapped() {
		return splitLiquid(raw)
	}
	if kind == EntryLink { // It has no escapes, so any other "#" is part of a name.
		if n := strings.Index(raw, ".md#"); n >= 0 {
			return Destination{Path: raw[:n+len(".md")], Fragment: raw[n+len(".md"):]}
		}
		return Destination{Path: raw}
	}
	if kind == IncludeLink {
		if n := strings.IndexAny(raw, ":#{"); n >= 0 {
			return Destination{Path: raw[:n], Fragment: raw[n:]}
		}
		return Destination{Path: raw}
	}
	fragment := indexDelimiter(raw, '#')
	query := indexDelimiter(raw[:fragment], '?')
	name, _, _ := strings.Cut(raw[fragment:], ":~:")
	directive := raw[fragment+len(name):]
	return Destination{Path: raw[:query], Query: raw[query:fragment], Fragment: name, Directive: directive}
}

// indexDelimiter returns where c stands outside an entity, with the backslash
// before it if it has one, or else the length of raw.
func indexDelimiter(raw string, c byte) int {
	for from := 0; ; {
		n := strings.IndexByte(raw[from:], c)
		if n < 0 {
			return len(raw)
		}
		at := from + n
		if at > 0 && raw[at-1] == '&' {
			if _, length := entity(raw[at-1:]); length > 0 {
				from = at + 1
				continue
			}
		}
		return len(strings.TrimSuffix(raw[:at], `\`))
	}
}

// DecodeDestination returns the decoded path, query and fragment of a
// destination. The fragment has no "#".
func DecodeDestination(raw string, kind LinkKind) (path, query, fragment string) {
	parts := SplitDestination(raw, kind)
	if kind == IncludeLink {
		return parts.Path, "", strings.TrimPrefix(strings.TrimPrefix(parts.Fragment, ":"), "#")
	}
	if kind == SourceLink { // A formatter may have escaped it, as in \_drafts/a.md.
		fragment = mentionFragment(parts.Fragment)
		return PercentDecode(unescape(parts.Path, true)), "", PercentDecode(unescape(fragment, true))
	}
	if kind.IsMention() || kind == KiroLink {
		return strings.ReplaceAll(parts.Path, `\ `, " "), "", mentionFragment(parts.Fragment)
	}
	decode := func(part string) string {
		if kind == WikiLink || kind == ModuleLink || kind == EntryLink {
			return part
		}
		if kind == CustomLink || kind == EntryURLLink {
			return PercentDecode(part)
		}
		return PercentDecode(unescape(part, kind == MarkdownLink || kind == CursorLink))
	}
	path, query, fragment = decode(parts.Path), decode(parts.Query), strings.TrimPrefix(decode(parts.Fragment), "#")
	if kind == WikiLink {
		return strings.TrimSpace(path), "", strings.TrimSpace(fragment)
	}
	if kind == LiquidTagLink {
		path = parts.Path // The name of a file has no escapes.
	}
	return path, query, fragment
}

// Address returns the decoded parts of a link's destination.
func (x *Index) Address(link *Link) (path, query, fragment string) {
	raw := link.Destination.Of(x.Text)
	if x.quoteAround(link.Destination) == '\'' {
		raw = strings.ReplaceAll(raw, "''", "'")
	}
	path, query, fragment = DecodeDestination(raw, link.Kind)
	if x.isFragmentAlone(link) {
		path = x.pathBefore(link)
	}
	if link.Kind != RefLink {
		return path, query, fragment
	}
	code, _ := x.ShortcodeAt(link.Destination.Start)
	if code.Language != "" {
		query = "?lang=" + code.Language
	}
	_, _, after := DecodeDestination(x.Text[code.End:x.RefSpan(link).End], MarkdownLink)
	return path, query, cmp.Or(fragment, after)
}

// quoteAround returns the quote of the front matter value that holds a
// destination, or 0 in the body.
func (x *Index) quoteAround(destination Span) byte {
	if destination.Start >= x.FrontMatter.End {
		return 0
	}
	_, after := source.StartingIn(x.Links, Span{End: destination.Start + 1})
	return x.Text[x.Links[after-1].Start-1]
}

// IsExternal reports whether a destination as written has a scheme or starts
// with "//".
func IsExternal(raw string) bool {
	if HasDrive(raw) {
		return false
	}
	for i := range len(raw) {
		switch raw[i] {
		case '\\', '&':
			return hasScheme(unescape(raw, true))
		case ':', '/':
			return hasScheme(raw)
		}
	}
	return false
}

// HasDrive reports whether a destination as written starts as C:/ or C:\ does.
func HasDrive(raw string) bool {
	if len(raw) < len("C:/") || raw[1] != ':' || !hasScheme(raw) {
		return false
	}
	rest := raw[len("C:"):]
	hasBackslash := rest[0] == '\\' || strings.HasPrefix(strings.ToUpper(rest), "%5C")
	return hasBackslash || rest[0] == '/' && !strings.HasPrefix(rest, "//")
}

func hasScheme(url string) bool {
	for i := range len(url) {
		c := url[i]
		letter := 'a' <= c|0x20 && c|0x20 <= 'z'
		if !letter && (i == 0 || !util.IsNumeric(c) && c != '+' && c != '-' && c != '.') {
			return c == ':' && i > 0 || strings.HasPrefix(url, "//")
		}
	}
	return false
}
