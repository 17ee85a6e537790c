package slug

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Docusaurus is the rule of Docusaurus: GitHub's slugs, but none on a heading of level 1.
var Docusaurus = numbered{slugify: Of, firstLevel: 2}.rule(Rule{
	Braces:    func(list string, _ bool) bool { return strings.HasPrefix(list, "#") || strings.HasPrefix(list, "/*") },
	Footnotes: []string{"user-content-fn-", "user-content-fnref-"},
	PerFile:   true,
})

// MdBook is the rule of mdBook.
var MdBook = numbered{slugify: mdBookSlug, terms: true}.rule(Rule{
	Braces:      anyBraces,
	Footnotes:   []string{"footnote-"},
	FootnoteUse: func(label string, n int) string { return "fr-" + label + "-" + strconv.Itoa(n) },
})

func mdBookSlug(text string) string {
	isWord := func(r rune) bool { return isLetterOrNumber(r) || unicode.Is(unicode.Other_Alphabetic, r) }
	return keep(lower(strings.TrimSpace(text)), isWord, unicode.IsSpace)
}

// VitePress is the rule of VitePress.
var VitePress = numbered{slugify: vitePressSlug, avoidsExplicit: true}.rule(Rule{Braces: anyBraces})

// vitePressSlug drops accents and control characters, and joins the words with "-".
// A slug may not start with a digit.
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

// Hugo returns the rule for a value of Hugo's autoIDType setting. If terms is set, the
// terms of definition lists get ids too.
func Hugo(idType string, terms bool) *Rule {
	slugify := func(text string) string {
		text = strings.ToLower(strings.TrimSpace(text))
		isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
		switch idType {
		case "blackfriday":
			text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !isLetterOrNumber(r) }), "-")
		case "github-ascii":
			isASCIIWord := func(r rune) bool { return r <= unicode.MaxASCII && isWord(r) }
			text = keep(norm.NFD.String(text), isASCIIWord, isASCIISpace)
		default:
			text = keep(text, isWord, isASCIISpace)
		}
		return cmp.Or(text, "heading")
	}
	hugo := numbered{slugify: slugify, terms: terms, avoidsExplicit: true, dropsFootnotes: true}
	return hugo.rule(Rule{
		Footnotes: []string{"fn:", "fnref:"},
		Braces: func(list string, _ bool) bool {
			first, _, _ := strings.Cut(strings.TrimSpace(list), " ")
			return strings.HasPrefix(first, "#") || strings.HasPrefix(first, ".") || strings.Contains(first, "=")
		},
	})
}
