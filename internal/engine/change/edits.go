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
	return source.Apply(f.Text, source.Span{End: len(f.Text)}, f.Edits())
}

// newStarts returns, for each span that is edited, where it starts in the new text.
func (f *EditedFile) newStarts() map[source.Span]int {
	starts := map[source.Span]int{}
	shift := 0
	for _, edit := range f.Edits() {
		starts[edit.Span] = edit.Start + shift
		shift += len(edit.Text) - edit.Len()
	}
	return starts
}
