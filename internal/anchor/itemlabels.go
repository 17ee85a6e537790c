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
	Numbered         // an item of an ordered list, whose label is its number
)

// Labelled is the texts of one sort that start with the same label, in whole lines and in order.
type Labelled struct {
	Bearer Bearer
	// Name is the first one's label as written, or a heading's whole text.
	Name  string
	Spans []source.Span
}

type labelsFact struct{}

// WithLabel returns what starts with a label, whatever its letter case. It has no spans if nothing does.
func WithLabel(x *scan.Index, label string) Labelled {
	if _, rest := cutLabel(label); rest != "" {
		return Labelled{}
	}
	all, _ := memo.Fact(&x.Facts, labelsFact{}, func() (labelIndex, error) { return indexLabels(x), nil })
	return all[labelKey(label)]
}

// labelKey is equal for labels that differ only as "Story-6.1" and "story 6.1" do.
func labelKey(label string) string { return strings.ReplaceAll(source.Fold(label), "-", " ") }

// labelIndex is keyed by labelKey.
type labelIndex map[string]Labelled

// add notes a span, if its text starts with a label.
func (all labelIndex) add(bearer Bearer, text string, span source.Span) {
	name, _ := cutLabel(withoutMarks(text))
	key := labelKey(name)
	if bearer == Heading {
		name = text
	}
	known, ok := all[key]
	switch {
	case key == "":
	case !ok || bearer < known.Bearer:
		all[key] = Labelled{bearer, name, []source.Span{span}}
	case bearer == known.Bearer:
		all[key] = Labelled{bearer, known.Name, append(known.Spans, span)}
	}
}

func indexLabels(x *scan.Index) labelIndex {
	all := labelIndex{}
	for _, a := range x.Anchors {
		if a.Kind == scan.HeadingAnchor {
			all.add(Heading, a.Text, a.Target)
			all.addCriteria(x, a)
		}
	}
	for i, block := range x.Blocks {
		startsItem := x.ParentIs(i, scan.Item) && int(block.Parent) == i-1
		switch {
		case block.Kind == scan.Paragraph && startsItem:
			all.add(ItemOrRow, block.Of(x.Text), x.Lines.Whole(x.Blocks[i-1].Span))
		case block.Kind == scan.Paragraph && block.Parent == scan.None:
			all.addLines(x, block.Span)
		case block.Kind == scan.Item:
			all.add(Numbered, numberOf(x, block), x.Lines.Whole(block.Span))
		case block.Kind == scan.Table:
			header, last := x.Lines.Range(block.Span)
			for n := header + 2; n <= last; n++ {
				all.add(ItemOrRow, x.Lines.Line(n).Of(x.Text), x.Lines.Line(n))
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
		label, rest := cutLabel(withoutMarks(x.Lines.Line(n).Of(x.Text)))
		if label != "" && strings.HasPrefix(strings.TrimLeft(rest, "*_` "), ":") {
			all.add(Line, label, x.Lines.Cover(n, last))
			last = n - 1
		}
	}
}

// addCriteria adds the numbered items below a heading such as "Requirement 3". Kiro's tasks
// cite the second of them as "3.2".
func (all labelIndex) addCriteria(x *scan.Index, heading scan.Anchor) {
	label, _ := cutLabel(withoutMarks(heading.Text))
	requirement, ok := strings.CutPrefix(labelKey(label), labelKey("Requirement "))
	if !ok {
		return
	}
	from, to := source.StartingIn(x.Blocks, heading.Target)
	for _, block := range x.Blocks[from:to] {
		if number := numberOf(x, block); number != "" {
			all.add(Numbered, requirement+"."+number, x.Lines.Whole(block.Span))
			all.add(Numbered, label+"."+number, x.Lines.Whole(block.Span))
		}
	}
}

// numberOf returns the number that is written before an item of an ordered list at the top
// level. It is empty for any other block.
func numberOf(x *scan.Index, block scan.Block) string {
	if block.Kind != scan.Item || x.Blocks[block.Parent].Parent != scan.None {
		return ""
	}
	text := strings.TrimLeft(x.Lines.Whole(block.Span).Of(x.Text), " \t")
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
}

// withoutMarks drops a task's box, emphasis, a table's bar and the like from the start of a text.
func withoutMarks(text string) string {
	if len(text) >= len("[x]") && strings.EqualFold(text[:len("[x]")], "[x]") {
		text = text[len("[x]"):]
	}
	return strings.TrimLeftFunc(text, isNoLetterOrDigit)
}

// cutLabel returns the label that starts a text, or "", and what follows it.
func cutLabel(text string) (label, rest string) {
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
			return text[:len(text)-len(rest)], rest
		}
		var goesOn bool
		if rest, goesOn = strings.CutPrefix(rest, " "); !goesOn {
			break
		}
	}
	return "", text
}

func isNoLetterOrDigit(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
