package slug

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/mdpluck/mdpluck/internal/scan"
)

// Python is one of the functions by which an MkDocs site can make slugs.
type Python struct {
	// Name is as in the config, such as markdown.extensions.toc.slugify_unicode.
	// Any name that is not known stands for the default.
	Name      string
	KeepsCase bool // only pymdownx's functions can
}

func (p Python) isPymdownx() bool { return strings.Contains(p.Name, "pymdownx.slugs") }

func (p Python) slugify(text, separator string) string {
	text = strings.Join(strings.Fields(text), " ")
	isWord := func(r rune) bool { return isLetterOrNumber(r) || r == ' ' }
	never := func(rune) bool { return false }
	if p.isPymdownx() {
		text = strings.TrimSpace(norm.NFC.String(htmlTag().ReplaceAllString(text, "")))
		if !p.KeepsCase {
			text = lower(text)
		}
		return strings.ReplaceAll(keep(text, isWord, never), " ", separator)
	}
	if !strings.Contains(p.Name, "slugify_unicode") {
		text = keep(norm.NFKD.String(text), func(r rune) bool { return r <= unicode.MaxASCII && isWord(r) }, never)
	}
	var out strings.Builder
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

var htmlTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`</?[^>]*>`) })

// MkDocs has the settings that a site's ids depend on.
type MkDocs struct {
	Headings   Python
	Separator  string // between the words of a heading's slug
	Attributes bool   // a heading may end in {#id}
	// Tabs, if not nil, names a tab after its label rather than its number.
	Tabs *Python
	// TabsUnderHeadings starts such a name with the id of the heading above the tab.
	TabsUnderHeadings bool
}

// Rule returns the rule for those settings.
func (m MkDocs) Rule() *Rule {
	rule := &Rule{Footnotes: []string{"fn:", "fnref:"}}
	if m.Attributes {
		rule.Braces = func(list string, spaced bool) bool {
			return spaced && strings.TrimSpace(list) != "" && !strings.HasPrefix(list, "/*")
		}
	}
	rule.IDs = func(anchors []scan.Anchor) []string { return m.ids(anchors, rule.Braces) }
	return rule
}

func (m MkDocs) ids(anchors []scan.Anchor, braces Braces) []string {
	ids, used := make([]string, len(anchors)), underscored{}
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
			if strings.Contains(a.Name, "&nbsp;") && m.Headings.isPymdownx() {
				text = strings.ReplaceAll(text, "\u00a0", "") // An entity is decoded after spaces are made plain.
			}
			ids[i] = used.next(m.Headings.slugify(withoutFootnotes(a, text), m.Separator))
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
			ids[i] = used.next(ids[above[len(above)-1]] + "-" + m.Tabs.slugify(a.Text, "-"))
		default:
			ids[i] = used.next(m.Tabs.slugify(a.Text, "-"))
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
