package excerpt

import (
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// labels keeps the labels of link definitions and footnotes distinct in an output that is
// made from several documents.
type labels struct {
	// renamed has each definition's label in the output, or "" if it keeps its own.
	renamed map[definitionID]string
	// taken has the labels in use, each with the last number tried as its suffix, or else 1.
	taken map[label]int
	// present has the definitions that the output holds or will hold.
	present map[definitionID]bool
	// used has the definitions that copied text refers to, and that may have to be appended.
	used []definitionID
}

type definitionID struct {
	doc   *Document
	index int
}

type label struct {
	normalized string
	footnote   bool
}

func newLabels() labels {
	return labels{renamed: map[definitionID]string{}, taken: map[label]int{}, present: map[definitionID]bool{}}
}

func (l *labels) take(key label) { l.taken[key] = max(l.taken[key], 1) }

// takeUndefined takes the labels of bracketed text in a span, such as "a[1]". A definition
// from another document with such a label would turn that text into a link.
func (l *labels) takeUndefined(doc *Document, span source.Span) {
	from, to := source.StartingIn(doc.Index.Undefined, span)
	for _, undefined := range doc.Index.Undefined[from:to] {
		name, footnote := strings.CutPrefix(undefined.Of(doc.Text), "^")
		key := label{scan.NormalizeLabel(name), footnote}
		if doc.definedElsewhere == nil || !doc.definedElsewhere(key.normalized) {
			l.take(key)
		}
	}
}

// Claim takes the labels of a span that is already in the output file and is not copied,
// so that copied definitions get other labels.
func (l *labels) Claim(doc *Document, span source.Span) {
	l.takeUndefined(doc, span)
	from, to := source.StartingIn(doc.Index.Definitions, span)
	for _, definition := range doc.Index.Definitions[from:to] {
		l.take(label{scan.NormalizeLabel(definition.Label.Of(doc.Text)), definition.Footnote})
	}
}

// Expect says that a span will be in the output, so that the definitions in it
// need not be appended.
func (l *labels) Expect(doc *Document, span source.Span) {
	if doc.Index == nil {
		return
	}
	from, to := source.StartingIn(doc.Index.Definitions, span)
	for i := from; i < to; i++ {
		if span.Contains(doc.Index.Definitions[i].Span) {
			l.present[definitionID{doc, i}] = true
		}
	}
}

// relabel returns the edits that rename colliding labels in a span, and notes
// the definitions that it uses.
func (l *labels) relabel(doc *Document, span source.Span) []source.Edit {
	var edits []source.Edit
	from, to := source.StartingIn(doc.Index.References, span)
	for _, reference := range doc.Index.References[from:to] {
		id := definitionID{doc, reference.Definition}
		l.used = append(l.used, id)
		if name := l.rename(id); name != "" {
			if !doc.Index.Definitions[id.index].Footnote {
				name = "][" + name + "]" // It replaces the link from the bracket that closes its text.
			}
			edits = append(edits, source.Edit{Span: reference.Span, Text: name})
		}
	}
	from, to = source.StartingIn(doc.Index.Definitions, span)
	for i := from; i < to; i++ {
		if name := l.rename(definitionID{doc, i}); name != "" {
			edits = append(edits, source.Edit{Span: doc.Index.Definitions[i].Label, Text: name})
		}
	}
	return edits
}

// rename returns a definition's label in the output, or "" if it keeps its own. A label
// that is taken gains the next free number, as in "label-2".
func (l *labels) rename(id definitionID) string {
	if name, ok := l.renamed[id]; ok {
		return name
	}
	definition := id.doc.Index.Definitions[id.index]
	written := strings.Join(strings.Fields(definition.Label.Of(id.doc.Text)), " ")
	own := label{scan.NormalizeLabel(written), definition.Footnote}
	name, key := "", own
	for l.taken[key] > 0 {
		l.taken[own]++
		name = written + "-" + strconv.Itoa(l.taken[own])
		key.normalized = scan.NormalizeLabel(name)
	}
	l.take(key)
	l.renamed[id] = name
	return name
}
