package excerpt

import (
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// labels gives each definition in an output a label of its own.
type labels struct {
	names   map[definitionID]string // empty where the label stays
	taken   map[label]int           // to the last number tried after it
	present map[definitionID]bool
	used    []definitionID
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
	return labels{names: map[definitionID]string{}, taken: map[label]int{}, present: map[definitionID]bool{}}
}

// reserve keeps definitions from taking the labels of bracketed text in a span,
// which would make links of it.
func (l *labels) reserve(doc *Document, span source.Span) {
	from, to := source.StartingIn(doc.Index.Undefined, span)
	for _, undefined := range doc.Index.Undefined[from:to] {
		name, footnote := strings.CutPrefix(undefined.Of(doc.Text), "^")
		key := label{scan.NormalizeLabel(name), footnote}
		if doc.borrows == nil || !doc.borrows(key.normalized) {
			l.taken[key] = max(l.taken[key], 1)
		}
	}
}

// Claim keeps the labels of a span that the output has already, and that is not copied.
func (l *labels) Claim(doc *Document, span source.Span) {
	l.reserve(doc, span)
	from, to := source.StartingIn(doc.Index.Definitions, span)
	for _, definition := range doc.Index.Definitions[from:to] {
		key := label{scan.NormalizeLabel(definition.Label.Of(doc.Text)), definition.Footnote}
		l.taken[key] = max(l.taken[key], 1)
	}
}

// Expect says that a span will be in the output, so that the definitions in it
// need not be carried.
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
				name = "][" + name + "]"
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

// rename returns a definition's new label, or "" if it keeps its own.
func (l *labels) rename(id definitionID) string {
	if name, ok := l.names[id]; ok {
		return name
	}
	definition := id.doc.Index.Definitions[id.index]
	written := strings.Join(strings.Fields(definition.Label.Of(id.doc.Text)), " ")
	own := label{scan.NormalizeLabel(written), definition.Footnote}
	name := ""
	for key := own; ; key.normalized = scan.NormalizeLabel(name) {
		if l.taken[key] == 0 {
			l.taken[key], l.names[id] = 1, name
			return name
		}
		l.taken[own]++
		name = written + "-" + strconv.Itoa(l.taken[own])
	}
}
