package slug

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Python is one of the functions by which an MkDocs site can make slugs. The zero
// value is Python-Markdown's default.
type Python struct {
	// Unicode keeps the letters that are not ASCII, as toc.slugify_unicode does.
	Unicode bool
	// Pymdownx is pymdownx.slugs.slugify. Case and Form are its options.
	Pymdownx bool
	Case     string    // "lower", "lower-ascii" or "fold"; any other keeps the case
	Form     norm.Form // the zero value is NFC
}

func (p Python) changeCase(text string) string {
	switch p.Case {
	case "lower":
		return lower(text)
	case "fold":
		return strings.ReplaceAll(strings.ReplaceAll(lower(text), "ß", "ss"), "ς", "σ")
	case "lower-ascii":
		return strings.Map(func(r rune) rune {
			if r > unicode.MaxASCII {
				return r
			}
			return unicode.ToLower(r)
		}, text)
	}
	return text
}

// Slugify returns the slug of a text, with a separator between its words.
func (p Python) Slugify(text, separator string) string {
	text = source.JoinWords(text, unicode.IsSpace, ' ')
	isWord := func(r rune) bool { return isLetterOrNumber(r) || r == ' ' }
	never := func(rune) bool { return false }
	if p.Pymdownx {
		text = p.changeCase(strings.TrimSpace(p.Form.String(withoutTags(text))))
		return strings.ReplaceAll(keep(text, isWord, never), " ", separator)
	}
	if !p.Unicode {
		text = keep(norm.NFKD.String(text), func(r rune) bool { return r <= unicode.MaxASCII && isWord(r) }, never)
	}
	var out strings.Builder
	out.Grow(len(text))
	separated := false
	for _, r := range lower(strings.TrimSpace(keep(text, isWord, never))) {
		separates := r == ' ' || strings.ContainsRune(separator, r)
		if !separates {
			out.WriteRune(r)
		} else if !separated {
			out.WriteString(separator)
		}
		separated = separates
	}
	return out.String()
}

var htmlTag = memo.Regexp(`</?[^>]*>`)

func withoutTags(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	return htmlTag().ReplaceAllString(text, "")
}

// MkDocs has the settings that a site's ids depend on.
type MkDocs struct {
	Headings   Python
	Separator  string // between the words of a heading's slug
	Attributes bool   // a heading may end in {#id}
	// Tabs, if not nil, names a tab after its label rather than its number.
	Tabs *Python
	// TabsUnderHeadings starts such a name with the id of the heading above the tab.
	TabsUnderHeadings bool
	TabSeparator      string
	// FootnoteSeparator stands between "fn" and a footnote's label. The default is ":".
	FootnoteSeparator string
}

// Rule returns the rule for those settings.
func (m MkDocs) Rule() *Rule {
	separator := cmp.Or(m.FootnoteSeparator, ":")
	rule := &Rule{Footnotes: []string{"fn" + separator}}
	rule.FootnoteUse = func(label string, n int) string {
		if n == 1 {
			return "fnref" + separator + label
		}
		return "fnref" + strconv.Itoa(n) + separator + label
	}
	if m.Attributes {
		rule.Braces = func(list string, spaced bool) bool {
			return spaced && strings.TrimSpace(list) != "" && !strings.HasPrefix(list, "/*")
		}
	}
	rule.IDs = func(anchors []scan.Anchor) []string { return m.ids(anchors, rule.Braces) }
	return rule
}

func (m MkDocs) ids(anchors []scan.Anchor, braces Braces) []string {
	ids, used := make([]string, len(anchors)), make(underscored, len(anchors))
	// Explicit ids are reserved first, wherever they stand. Then come headings, and then tabs.
	for i := range anchors {
		switch a := &anchors[i]; a.Kind {
		case scan.HeadingAnchor:
			_, ids[i] = braces.Cut(a)
			used[ids[i]] = 0
		case scan.AttributeAnchor:
			used[a.Name] = 0
		}
	}
	for i := range anchors {
		if a := &anchors[i]; a.Kind == scan.HeadingAnchor && ids[i] == "" {
			text, _ := braces.Cut(a)
			if strings.Contains(a.Name, "&nbsp;") && m.Headings.Pymdownx {
				text = strings.ReplaceAll(text, "\u00a0", "") // An entity is decoded after spaces are made plain.
			}
			ids[i] = used.next(m.Headings.Slugify(withoutFootnotes(a, text), m.Separator))
		}
	}
	var above []int // the headings whose sections are open
	for i := range anchors {
		a := &anchors[i]
		for len(above) > 0 && anchors[above[len(above)-1]].Target.End < a.At {
			above = above[:len(above)-1]
		}
		if a.Kind == scan.HeadingAnchor {
			above = append(above, i)
		}
		if a.Kind != scan.TabAnchor {
			continue
		}
		switch {
		case m.Tabs == nil:
			ids[i] = a.ID
		case m.TabsUnderHeadings && len(above) > 0:
			ids[i] = used.next(ids[above[len(above)-1]] + m.TabSeparator + m.Tabs.Slugify(a.Text, m.TabSeparator))
		default:
			ids[i] = used.next(m.Tabs.Slugify(a.Text, m.TabSeparator))
		}
	}
	return ids
}

// underscored hands out unique ids as Python-Markdown does: it adds "_1", "_2" to a slug
// that is taken or empty. It maps each id in use to the last number tried after it.
type underscored map[string]int

func (used underscored) next(slug string) string {
	base, number := slug, 0 // A slug that ends in a number counts on from it.
	if at := strings.LastIndexByte(slug, '_'); at >= 0 {
		if n, err := strconv.ParseUint(slug[at+1:], 10, 31); err == nil {
			base, number = slug[:at], int(n)
		}
	}
	for id := slug; ; id = base + "_" + strconv.Itoa(number) {
		if _, taken := used[id]; !taken && id != "" {
			used[slug] = number
			used[id] = max(used[id], 0)
			return id
		}
		number = max(number, used[slug]) + 1
	}
}
