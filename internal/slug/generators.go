package slug

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Docusaurus makes GitHub's slugs, and shows none on a heading of level 1.
var Docusaurus = numbered{slugify: Of, firstLevel: 2}.rule(Rule{
	Braces:    func(list string, _ bool) bool { return strings.HasPrefix(list, "#") || strings.HasPrefix(list, "/*") },
	Footnotes: []string{"user-content-fn-", "user-content-fnref-"},
	PerFile:   true,
})

// MdBook is the rule of mdBook.
var MdBook = numbered{terms: true, slugify: func(text string) string {
	return keep(lower(strings.TrimSpace(text)), func(r rune) bool { return isLetterOrNumber(r) || unicode.Is(unicode.Other_Alphabetic, r) }, unicode.IsSpace)
}}.rule(Rule{Braces: anyBraces, Footnotes: []string{"footnote-"}})

// VitePress is the rule of VitePress.
var VitePress = numbered{slugify: vitePressSlug, countsGiven: true}.rule(Rule{Braces: anyBraces})

func vitePressSlug(text string) string {
	text = strings.Map(func(r rune) rune {
		if r < ' ' || '\u0300' <= r && r <= '\u036F' {
			return -1
		}
		return r
	}, norm.NFKD.String(text))
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || r <= unicode.MaxASCII && !isLetterOrNumber(r) || strings.ContainsRune("“”‘’", r)
	}), "-")
	if text != "" && '0' <= text[0] && text[0] <= '9' {
		text = "_" + text
	}
	return lower(text)
}

// Hugo returns the rule for a value of autoIDType, with ids for terms or without.
func Hugo(idType string, terms bool) *Rule {
	slugify := func(text string) string {
		text = strings.ToLower(strings.TrimSpace(text))
		isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
		switch idType {
		case "blackfriday":
			text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !isLetterOrNumber(r) }), "-")
		case "github-ascii":
			text = keep(norm.NFD.String(text), func(r rune) bool { return r <= unicode.MaxASCII && isWord(r) }, isBlank)
		default:
			text = keep(text, isWord, isBlank)
		}
		return cmp.Or(text, "heading")
	}
	return numbered{slugify: slugify, terms: terms, countsGiven: true, dropsMarks: true}.rule(Rule{
		Footnotes: []string{"fn:", "fnref:"},
		Braces: func(list string, _ bool) bool {
			first, _, _ := strings.Cut(strings.TrimSpace(list), " ")
			return strings.HasPrefix(first, "#") || strings.HasPrefix(first, ".") || strings.Contains(first, "=")
		},
	})
}
