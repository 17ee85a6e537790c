// Package slug makes the ids that renderers give to headings.
package slug

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
)

// Rule is how one renderer makes ids. Rules are compared by address.
type Rule struct {
	// IDs returns an id for each anchor of a page, or "" where the renderer makes none.
	IDs func(anchors []scan.Anchor) []string
	// Braces says which "{...}" at the end of a heading are no part of its text.
	Braces Braces
	// Footnotes are the prefixes of the ids of a footnote, and of the first reference to one.
	Footnotes []string
	// FootnoteUse, if not nil, returns the id of the nth reference to a footnote, from 1.
	FootnoteUse func(label string, n int) string
	// PerFile numbers repeated slugs separately in each file that a page includes.
	PerFile bool
	// NumbersFootnotes puts in their ids not the label, but their place in the order of first use.
	NumbersFootnotes bool
}

// Braces reports whether the text in the braces that end a heading is a list of
// attributes. spaced is set if a space comes before them. If Braces is nil, all are text.
type Braces func(list string, spaced bool) bool

// Cut returns a heading's text without its attributes, and the id among them.
func (b Braces) Cut(heading *scan.Anchor) (text, id string) {
	open := strings.LastIndexByte(heading.Name, '{')
	rendered := strings.LastIndexByte(heading.Text, '{')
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
	// avoidsExplicit numbers a slug that equals the {#id} of an earlier heading.
	avoidsExplicit bool
	// dropsFootnotes leaves references such as [^1] out of a slug.
	dropsFootnotes bool
	// onlyExplicit leaves a heading without {#id} with no id.
	onlyExplicit bool
	// firstLevel is the smallest level of heading that shows its id: 2 leaves out <h1>.
	firstLevel uint8
}

// rule completes a Rule with its IDs function.
func (n numbered) rule(rule Rule) *Rule {
	rule.IDs = func(anchors []scan.Anchor) []string {
		ids, used := make([]string, len(anchors)), make(numberer, len(anchors))
		for i := range anchors {
			a := &anchors[i]
			if a.Kind != scan.HeadingAnchor && (a.Kind != scan.TermAnchor || !n.terms) {
				continue
			}
			text, id := rule.Braces.Cut(a)
			if n.dropsFootnotes {
				text = withoutFootnotes(a, text)
			}
			if id == "" && (!n.onlyExplicit || a.Kind == scan.TermAnchor) {
				id = used.next(n.slugify(text))
			} else if n.avoidsExplicit {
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

var footnoteReference = memo.Regexp(`\[\^[\w-]+\]`)

// withoutFootnotes removes references such as [^1] from a heading's text. It leaves a heading
// with a code span alone, since there they may be code.
func withoutFootnotes(heading *scan.Anchor, text string) string {
	if !strings.Contains(text, "[^") || strings.Contains(heading.Name, "`") {
		return text
	}
	return footnoteReference().ReplaceAllString(text, "")
}

// keep turns each separator into "-", keeps "-", "_" and the runes of words, and drops the rest.
func keep(text string, isWord, isSeparator func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		switch {
		case isSeparator(r):
			return '-'
		case r == '-' || r == '_' || isWord(r):
			return r
		}
		return -1
	}, text)
}

func isASCIISpace(r rune) bool { return r == ' ' }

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
