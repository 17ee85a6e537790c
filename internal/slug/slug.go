// Package slug makes the ids that renderers give to headings.
package slug

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/scan"
)

// Rule gives the id of each anchor of a page, in order. It is empty for an
// anchor that the renderer makes no id for. Rules are compared by address.
type Rule struct {
	IDs func(anchors []scan.Anchor) []string
	// Braces says which "{...}" at the end of a heading are no part of its text.
	Braces Braces
	// Footnotes are what the ids of a footnote and of its mark start with.
	Footnotes []string
	// PerFile counts repeats within each file that makes up a page.
	PerFile bool
}

// Braces reports whether the text in the braces that end a heading is a list of
// attributes. spaced is set if a space comes before them. Nil takes none.
type Braces func(list string, spaced bool) bool

// Cut returns a heading's text without its attributes, and the id among them.
func (b Braces) Cut(heading *scan.Anchor) (text, id string) {
	open, rendered := strings.LastIndexByte(heading.Name, '{'), strings.LastIndexByte(heading.Text, '{')
	if b == nil || open < 0 || rendered < 0 || !strings.HasSuffix(heading.Name, "}") {
		return heading.Text, ""
	}
	list := heading.Name[open+1 : len(heading.Name)-1]
	if !b(list, strings.HasSuffix(heading.Name[:open], " ")) {
		return heading.Text, ""
	}
	return strings.TrimRight(heading.Text[:rendered], " "), scan.AttributeID(list)
}

func anyBraces(string, bool) bool { return true }

// numbered makes the rule of the renderers that add "-1", "-2" to a repeated slug.
type numbered struct {
	slugify func(text string) string
	// terms gives ids to the terms of definition lists.
	terms bool
	// countsGiven makes a slug give way to an id that an earlier heading was given.
	countsGiven bool
	// dropsMarks leaves the marks of footnotes out of a slug.
	dropsMarks bool
	// firstLevel is the highest level of heading that shows its id.
	firstLevel uint8
}

func (n numbered) rule(rule Rule) *Rule {
	rule.IDs = func(anchors []scan.Anchor) []string {
		ids, used := make([]string, len(anchors)), make(numberer, len(anchors))
		for i := range anchors {
			a := &anchors[i]
			if a.Kind != scan.HeadingAnchor && (a.Kind != scan.TermAnchor || !n.terms) {
				continue
			}
			text, id := rule.Braces.Cut(a)
			if n.dropsMarks {
				text = withoutMarks(a, text)
			}
			if id == "" {
				id = used.next(n.slugify(text))
			} else if n.countsGiven {
				used[id] = max(used[id], 0)
			}
			if a.Kind == scan.TermAnchor || a.Level >= n.firstLevel {
				ids[i] = id
			}
		}
		return ids
	}
	return &rule
}

var footnoteMark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[\^[\w-]+\]`) })

// withoutMarks takes such as [^1] out of the text of a heading that has no code.
func withoutMarks(heading *scan.Anchor, text string) string {
	if !strings.Contains(text, "[^") || strings.Contains(heading.Name, "`") {
		return text
	}
	return footnoteMark().ReplaceAllString(text, "")
}

// keep maps the runes of a text: to itself if is says so, to "-" if dash does,
// and else to nothing.
func keep(text string, is, dash func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		switch {
		case dash(r):
			return '-'
		case r == '-' || r == '_' || is(r):
			return r
		}
		return -1
	}, text)
}

func isBlank(r rune) bool { return r == ' ' }

func isLetterOrNumber(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// numberer makes repeated slugs distinct. It maps each slug in use to its last
// suffix.
type numberer map[string]int

func (used numberer) next(base string) string {
	for slug := base; ; {
		if _, taken := used[slug]; !taken {
			used[slug] = 0
			return slug
		}
		used[base]++
		slug = base + "-" + strconv.Itoa(used[base])
	}
}
