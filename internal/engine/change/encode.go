package change

import (
	"context"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// editFor returns the edit that gives a link its new destination. It fails if the link's
// syntax cannot hold that, or if a program that reads the file would not decode it.
func editFor(
	ctx context.Context, s *resolve.Snapshot, from *resolve.Document, link *resolve.Link,
) (edit source.Edit, written *resolve.Link, ok bool) {
	parts := link.Parts()
	ok = true
	switch {
	case link.Kind == scan.ImportLink:
		parts.Path = asImport(parts.Path)
		ok = !strings.ContainsFunc(parts.Path, unicode.IsSpace) || !s.IsReadFrom(ctx, "GEMINI.md", from)
	case link.Kind == scan.MarkdownLink && path.Base(from.Path) == "SUMMARY.md" && !link.IsOwnAddress:
		parts.Path, ok = asChapter(link.Path)
	}
	if !ok || !utf8.ValidString(link.Written) {
		return edit, nil, false
	}
	written = link.With(parts)
	edit, ok = from.Respell(written)
	return edit, written, ok
}

// asImport puts "./" before a path whose start an agent would not take for an import's.
func asImport(name string) string {
	const starts = "./~abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if strings.IndexAny(name, starts) == 0 {
		return name
	}
	return "./" + name
}

// asChapter writes a decoded path for a book's summary. There mdBook decodes Markdown's
// escapes and "%20", but no other percent escape. It fails if GitHub would need one.
func asChapter(name string) (string, bool) {
	escapes := []string{" ", "%20", `\`, `\\`, "<", `\<`, ">", `\>`, "`", "\\`"}
	if !hasBalancedParentheses(name) {
		escapes = append(escapes, "(", `\(`, ")", `\)`)
	}
	written := strings.NewReplacer(escapes...).Replace(name)
	if scan.IsExternal(written) {
		written = "./" + written
	}
	decoded, _, _ := scan.DecodeDestination(written, scan.MarkdownLink)
	return written, path.Clean(decoded) == path.Clean(name) && !strings.ContainsFunc(name, unicode.IsControl)
}

func hasBalancedParentheses(text string) bool {
	depth := 0
	for _, c := range text {
		switch c {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth < 0 {
			return false
		}
	}
	return depth == 0
}
