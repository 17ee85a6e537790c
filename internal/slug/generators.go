package slug

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/mdpluck/mdpluck/internal/source"
)

// Docusaurus has the settings on which its ids depend. They are GitHub's slugs, but a
// heading of level 1 has none.
type Docusaurus struct {
	KeepsCase bool
	// FootnotePrefix starts the ids of footnotes. It is usually "user-content-".
	FootnotePrefix string
}

// Rule returns the rule for those settings.
func (d Docusaurus) Rule() *Rule {
	slugify := Of
	if d.KeepsCase {
		slugify = inOwnCase
	}
	return numbered{slugify: slugify, firstLevel: 2}.rule(Rule{
		Braces: func(list string, _ bool) bool {
			return strings.HasPrefix(list, "#") || strings.HasPrefix(list, "/*")
		},
		Footnotes: []string{d.FootnotePrefix + "fn-", d.FootnotePrefix + "fnref-"},
		PerFile:   true,
	})
}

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
var VitePress = numbered{slugify: OfVitePress, avoidsExplicit: true}.rule(Rule{Braces: anyBraces})

// OfVitePress drops accents and control characters, and joins the words with "-".
// A slug may not start with a digit.
func OfVitePress(text string) string {
	text = strings.Map(func(r rune) rune {
		if r < ' ' || '\u0300' <= r && r <= '\u036F' {
			return -1
		}
		return r
	}, norm.NFKD.String(text))
	text = source.JoinWords(text, func(r rune) bool {
		if r <= unicode.MaxASCII {
			return !isLetterOrNumber(r)
		}
		return r == '“' || r == '”' || r == '‘' || r == '’' || unicode.IsSpace(r)
	}, '-')
	if text != "" && '0' <= text[0] && text[0] <= '9' {
		text = "_" + text
	}
	return lower(text)
}

// Hugo has the settings of Hugo's parser on which ids depend. The zero value is its default.
type Hugo struct {
	// IDType is the value of autoIDType.
	IDType string
	// Terms gives ids to the terms of definition lists too.
	Terms bool
	// OnlyExplicit gives a heading an id only by {#id}.
	OnlyExplicit bool
	// NoAttributes reads {#id} as text.
	NoAttributes bool
}

// Rule returns the rule for those settings.
func (h Hugo) Rule() *Rule {
	rule := Rule{Footnotes: []string{"fn:", "fnref:"}, NumbersFootnotes: true}
	if !h.NoAttributes {
		rule.Braces = func(list string, _ bool) bool {
			first, _, _ := strings.Cut(strings.TrimSpace(list), " ")
			return strings.HasPrefix(first, "#") || strings.HasPrefix(first, ".") || strings.Contains(first, "=")
		}
	}
	return numbered{
		slugify: h.slugify, terms: h.Terms, onlyExplicit: h.OnlyExplicit, avoidsExplicit: true, dropsFootnotes: true,
	}.rule(rule)
}

func (h Hugo) slugify(text string) string {
	text = strings.ToLower(strings.TrimSpace(text))
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	switch h.IDType {
	case "blackfriday":
		text = source.JoinWords(text, func(r rune) bool { return !isLetterOrNumber(r) }, '-')
	case "github-ascii":
		isASCIIWord := func(r rune) bool { return r <= unicode.MaxASCII && isWord(r) }
		text = keep(norm.NFD.String(text), isASCIIWord, isASCIISpace)
	default:
		text = keep(text, isWord, isASCIISpace)
	}
	return cmp.Or(text, "heading")
}
