package change

import (
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
)

// EditedFiles has the files that a change edits, by their real path before any move.
type EditedFiles map[string]*EditedFile

// EditedFile is a file's present text, with new text for some of its spans.
type EditedFile struct {
	Text  string
	spans map[source.Span]string
}

// add records an edit, in place of any earlier one of the same span.
func (files EditedFiles) add(doc *resolve.Document, edit source.Edit) {
	if files[doc.Path] == nil {
		files[doc.Path] = &EditedFile{Text: doc.Text, spans: map[source.Span]string{}}
	}
	files[doc.Path].spans[edit.Span] = edit.Text
}

// Edits returns those that change something, in order.
func (f *EditedFile) Edits() (edits []source.Edit) {
	for span, text := range f.spans {
		if text != span.Of(f.Text) {
			edits = append(edits, source.Edit{Span: span, Text: text})
		}
	}
	source.SortEdits(edits)
	return edits
}

// newText returns the text with the edits made.
func (f *EditedFile) newText() string {
	edits := f.Edits()
	text := source.Apply(f.Text, source.Span{End: len(f.Text)}, edits)
	if last := len(edits) - 1; last >= 0 && edits[last].Start == len(f.Text) { // It starts in no window.
		text += edits[last].Text
	}
	return text
}

// shift returns a function from an offset in the present text to that in the new one. The
// offset must not lie inside an edit. The file may be nil.
func (f *EditedFile) shift() func(offset int) int {
	var edits []source.Edit
	if f != nil {
		edits = f.Edits()
	}
	growth := []int{0} // by the first n edits
	for i, edit := range edits {
		growth = append(growth, growth[i]+len(edit.Text)-edit.Len())
	}
	return func(offset int) int {
		_, n := source.StartingIn(edits, source.Span{End: offset})
		return offset + growth[n]
	}
}

// presentSpan returns what a span of the new text is in the present one. It fails if the span
// reaches into an edit. An empty span comes after the edits that it touches. The file may be nil.
func (f *EditedFile) presentSpan(span source.Span) (source.Span, bool) {
	if f == nil {
		return span, true
	}
	growth := 0
	for _, edit := range f.Edits() {
		start := edit.Start + growth
		if start+len(edit.Text) > span.Start {
			if start < span.End {
				return span, false
			}
			break
		}
		growth += len(edit.Text) - edit.Len()
	}
	return source.Span{Start: span.Start - growth, End: span.End - growth}, true
}
