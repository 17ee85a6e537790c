package quote

import (
	"context"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// lineRole is what a line was in the earlier state of its file.
type lineRole int

const (
	newOrQuoted lineRole = iota // The line is new, or stood inside a quote.
	prose
	usedCloser
	strayCloser // It ended no quote.
)

// doubtClosers casts doubt on each quote that has come to end at an old closer which was not its own.
func (h historian) doubtClosers(ctx context.Context, f *file) {
	hasCloser := func(p place) bool { return p.closer.Len() > 0 }
	if h.history == nil || !slices.ContainsFunc(f.places, hasCloser) {
		return
	}
	then, lineNow := h.history.Earlier(ctx, f.saved)
	if then == nil || then.Text == f.saved.Text {
		return
	}
	roles := map[int]lineRole{} // by the line's present number
	for line, role := range rolesIn(ctx, h.saved, then) {
		roles[lineNow(line)] = role
	}
	for i, p := range f.places {
		c := &f.intents[i]
		quotesCode := c.target.Real != "" && !source.IsMarkdown(c.target.Real)
		if hasCloser(p) && !quotesCode && takesProse(f.saved, p, roles) {
			const format = "the closer on line %d is older than the quote, " +
				"which would replace the text up to it: remove that closer, or add one where the quote ends"
			c.doubt = fmt.Sprintf(format, f.saved.Lines().Number(p.closer.Start))
		}
	}
}

// rolesIn returns the roles of a document's lines, by their numbers.
func rolesIn(ctx context.Context, s *resolve.Snapshot, doc *resolve.Document) map[int]lineRole {
	lines := doc.Lines()
	roles := map[int]lineRole{}
	for n := 1; n <= lines.Count(); n++ {
		roles[n] = prose
	}
	for _, comment := range doc.Index.Comments {
		if scan.CommentText(comment.Of(doc.Text)) == closerText {
			roles[lines.Number(comment.Start)] = strayCloser
		}
	}
	places, _ := findPlaces(ctx, s, doc)
	for _, p := range places {
		if p.closer.Len() == 0 {
			continue
		}
		closer := lines.Number(p.closer.Start)
		roles[closer] = usedCloser
		for n := lines.Number(p.bodyStart) + 1; n < closer; n++ {
			roles[n] = newOrQuoted
		}
	}
	return roles
}

// takesProse reports whether there is text in a quote whose closer was stray, or
// text that was prose in a quote whose closer is old.
func takesProse(doc *resolve.Document, p place, roles map[int]lineRole) bool {
	lines := doc.Lines()
	closer := lines.Number(p.closer.Start)
	for n := lines.Number(p.bodyStart) + 1; n < closer; n++ {
		isOthers := roles[closer] == strayCloser || roles[closer] == usedCloser && roles[n] == prose
		if isOthers && !excerpt.IsMargin(lines.Line(n).Of(doc.Text)) {
			return true
		}
	}
	return false
}
