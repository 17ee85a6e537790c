package anchor

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// An item's label is how a specification numbers it: "FR-002", "2.2" or "User Story 3". It is
// up to three words at the start of the item, of which only the last has a digit.

// Bearer is a sort of text that can start with a label.
type Bearer uint8

// The bearers. A label is defined by the first sort that has it, and only referred to by the others.
const (
	Heading   Bearer = iota
	ItemOrRow        // of a list or a table
	Line             // of a paragraph outside lists
)

// Labelled is the texts of one sort that start with the same label, in whole lines and in order.
type Labelled struct {
	Bearer Bearer
	Spans  []source.Span
}

type labelsFact struct{}

// WithLabel returns what starts with a label, whatever its letter case. It has no spans if nothing does.
func WithLabel(x *scan.Index, label string) Labelled {
	key, rest := cutLabel(label)
	if key == "" || rest != "" {
		return Labelled{}
	}
	all, _ := memo.Fact(&x.Facts, labelsFact{}, func() (labelIndex, error) { return indexLabels(x), nil })
	return all[key]
}

// labelIndex is keyed as by cutLabel.
type labelIndex map[string]Labelled

func (all labelIndex) add(key string, bearer Bearer, span source.Span) {
	known, ok := all[key]
	switch {
	case key == "":
	case !ok || bearer < known.Bearer:
		all[key] = Labelled{bearer, []source.Span{span}}
	case bearer == known.Bearer:
		all[key] = Labelled{bearer, append(known.Spans, span)}
	}
}

func indexLabels(x *scan.Index) labelIndex {
	all := labelIndex{}
	for _, a := range x.Anchors {
		if a.Kind == scan.HeadingAnchor {
			all.add(labelOf(a.Text), Heading, a.Target)
		}
	}
	for i, block := range x.Blocks {
		startsItem := x.ParentIs(i, scan.Item) && int(block.Parent) == i-1
		switch {
		case block.Kind == scan.Paragraph && startsItem:
			all.add(labelOf(block.Of(x.Text)), ItemOrRow, x.Lines.Whole(x.Blocks[i-1].Span))
		case block.Kind == scan.Paragraph && block.Parent == scan.None:
			all.addLines(x, block.Span)
		case block.Kind == scan.Table:
			header, last := x.Lines.Range(block.Span)
			for n := header + 2; n <= last; n++ {
				all.add(labelOf(x.Lines.Line(n).Of(x.Text)), ItemOrRow, x.Lines.Line(n))
			}
		}
	}
	for _, labelled := range all {
		slices.SortFunc(labelled.Spans, func(a, b source.Span) int { return a.Start - b.Start })
	}
	return all
}

// addLines adds each line of a paragraph that starts with a label and a colon, together with
// the lines up to the next such one.
func (all labelIndex) addLines(x *scan.Index, paragraph source.Span) {
	first, last := x.Lines.Range(paragraph)
	for n := last; n >= first; n-- {
		key, rest := cutLabel(withoutMarks(x.Lines.Line(n).Of(x.Text)))
		if key != "" && strings.HasPrefix(strings.TrimLeft(rest, "*_` "), ":") {
			all.add(key, Line, x.Lines.Cover(n, last))
			last = n - 1
		}
	}
}

func labelOf(text string) string {
	key, _ := cutLabel(withoutMarks(text))
	return key
}

// withoutMarks drops a task's box, emphasis, a table's bar and the like from the start of a text.
func withoutMarks(text string) string {
	if len(text) >= len("[x]") && strings.EqualFold(text[:len("[x]")], "[x]") {
		text = text[len("[x]"):]
	}
	return strings.TrimLeftFunc(text, isNoLetterOrDigit)
}

// cutLabel returns the label that starts a text, or "", and what follows it. The label is
// folded, and has spaces for hyphens, so that "Story-6.1" equals "story 6.1".
func cutLabel(text string) (key, rest string) {
	const maxWords = 3
	endsWord := func(r rune) bool { return isNoLetterOrDigit(r) && !strings.ContainsRune(".-_", r) }
	rest = text
	for range maxWords {
		word := rest
		if end := strings.IndexFunc(rest, endsWord); end >= 0 {
			word = rest[:end]
		}
		word = strings.TrimRight(word, ".-_")
		rest = rest[len(word):]
		if strings.ContainsFunc(word, unicode.IsDigit) {
			return strings.ReplaceAll(source.Fold(text[:len(text)-len(rest)]), "-", " "), rest
		}
		var goesOn bool
		if rest, goesOn = strings.CutPrefix(rest, " "); !goesOn {
			break
		}
	}
	return "", text
}

func isNoLetterOrDigit(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
