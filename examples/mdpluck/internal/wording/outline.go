package wording

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/validator"
)

// Outlines returns a line for each heading: its lines, and its text, indented by its level.
// Models read this and pay by the token, so nothing is padded or said twice. If named is
// set, each file's path stands above its headings.
func Outlines(outlines []*validator.Outline, named bool, showPath func(string) string) string {
	var out strings.Builder
	for _, outline := range outlines {
		if named {
			fmt.Fprintln(&out, Printable(showPath(outline.Path))+":")
		}
		above := map[int]string{} // the latest anchor of each level
		for _, h := range outline.Headings {
			above[h.Level] = h.Anchor
			indent := strings.Repeat("  ", h.Level-1)
			fmt.Fprintf(&out, "%d-%d %s%s\n", h.StartLine, h.EndLine, indent, Printable(nameOf(h, above[h.Level-1])))
		}
	}
	return out.String()
}

// nameOf returns a heading's text, with its anchor if a reader could not work that out.
func nameOf(h validator.Heading, parent string) string {
	switch {
	case h.Anchor == parent+"."+h.Text:
		return h.Text
	case strings.HasSuffix(h.Anchor, "."+h.Text): // the full name of a declaration
		return h.Anchor
	case h.Anchor == h.Text, h.Anchor == usualSlug(h.Text), h.Anchor == fmt.Sprintf("L%d-L%d", h.StartLine, h.EndLine):
		return h.Text
	}
	return h.Text + " #" + h.Anchor
}

// usualSlug is the anchor that a reader expects: lower case, no punctuation, and hyphens for spaces.
func usualSlug(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
