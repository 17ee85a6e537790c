package excerpt

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// commentsIn returns the comments that overlap a span.
func commentsIn(doc *Document, span source.Span) []source.Span {
	comments := doc.Index.Comments
	from, to := source.StartingIn(comments, span)
	if from > 0 && comments[from-1].End > span.Start {
		from--
	}
	return comments[from:to]
}

// CommentEdits returns the edits that remove the comments of a span which start with opener,
// or all of them if that is empty. A comment that has its lines to itself is removed with
// those lines, so that no blank line splits a paragraph or a list.
func CommentEdits(doc *Document, span source.Span, opener string) []source.Edit {
	var edits []source.Edit
	lines := doc.Index.Lines
	for _, comment := range commentsIn(doc, span) {
		if !strings.HasPrefix(comment.Of(doc.Text), opener) {
			continue
		}
		first, last := lines.Range(comment)
		start := lines.Line(first).Start
		if IsMargin(doc.Text[start:comment.Start]) && source.IsBlank(doc.Text[comment.End:lines.Next(last)]) {
			comment = source.Span{Start: start, End: lines.Next(last)}
		}
		comment.Start = max(comment.Start, span.Start)
		edits = append(edits, source.Edit{Span: comment})
	}
	return edits
}

// WithoutComments returns the text of a span with its comments removed, and no other change.
func WithoutComments(doc *Document, span source.Span) string {
	if doc.Index == nil {
		return span.Of(doc.Text)
	}
	return source.Apply(doc.Text, span, CommentEdits(doc, span, ""))
}
