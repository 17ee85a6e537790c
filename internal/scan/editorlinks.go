package scan

import "strings"

// CursorScheme stands before the destination of a CursorLink.
const CursorScheme = "mdc:"

const kiroOpener = "#[[file:"

// scanHash reads what starts with "#": Kiro's reference to a file, or a tag.
func (s *scanner) scanHash(at int, run Span) int {
	if !s.Has(EditorLinks) || !s.hasPrefix(at, run.End, kiroOpener) || s.html.inCode > 0 {
		return s.scanTag(at, run)
	}
	length := wikilinkLength(s.Text[at+1 : run.End])
	if length == 0 {
		return at + 1
	}
	end := at + 1 + length
	name := s.trim(at+len(kiroOpener), end-len("]]"))
	if written := name.Of(s.Text); !isPlaceholder(written) {
		link := Link{Span: Span{Start: at, End: end}, Text: name, Destination: name, Kind: KiroLink, Embed: true}
		s.addLink(link, strings.Contains(written, "://"))
	}
	return end
}

// isPlaceholder reports whether text only shows where a path would go, as "<path>" and "..." do.
func isPlaceholder(text string) bool {
	return strings.Trim(text, ".") == "" || strings.ContainsAny(text, "<{*")
}

// readCursorScheme makes a CursorLink of a Markdown link to mdc:path. Cursor also puts
// its scheme before URLs, which stay external.
func (s *scanner) readCursorScheme(link *Link) {
	rest, ok := strings.CutPrefix(link.Destination.Of(s.Text), CursorScheme)
	if ok && s.Has(EditorLinks) && rest != "" && !strings.Contains(rest, ":/") {
		link.Kind = CursorLink
		link.Destination.Start += len(CursorScheme)
	}
}
