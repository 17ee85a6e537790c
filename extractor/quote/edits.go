package quote

import (
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/change"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
)

// planEdits works out each file's edits from the outcome of the last round. New bodies shift
// the lines that other quotes cite, so the links of those follow. That shifts no more lines.
func (s *syncer) planEdits() {
	byPath := map[string]*file{}
	for _, f := range s.files {
		byPath[f.saved.Path] = f
		f.planBodies()
	}
	s.together = false
	for _, f := range s.files {
		bodies := slices.Clone(f.edits)
		for i := range f.quotes {
			c := &f.intents[i]
			link := c.link
			if cited := byPath[c.target.Real]; cited != nil && c.target.Type == resolve.Lines && c.doubt == "" {
				first, last := c.target.Lines()
				newFirst, newLast := cited.lineAfter(first), cited.lineAfter(last)
				if newFirst != first || newLast != last {
					link = change.AtLines(link, newFirst, newLast)
					s.together = s.together || cited != f
				}
			}
			f.planLink(i, link, bodies)
		}
		source.SortEdits(f.edits)
		f.edits = slices.Compact(f.edits) // Several links may share a definition.
	}
}

// shift says that the lines below a line of a saved file have moved.
type shift struct {
	below int
	by    int // with the shifts above
}

// planBodies starts a file's edits with those of its quotes' bodies.
func (f *file) planBodies() {
	f.edits, f.shifts = nil, nil
	total := 0
	for i := range f.quotes {
		edit, isStale := f.bodyEdit(i)
		if !isStale {
			continue
		}
		f.edits = append(f.edits, edit)
		// A body starts at the end of the paragraph's line. Its last line moves, and the others stay.
		first, last := f.saved.Lines().Number(edit.Start), f.saved.Lines().Number(edit.End)
		total += source.NewLines(edit.Text).Count() - 1 - (last - first)
		f.shifts = append(f.shifts, shift{below: max(first, last-1), by: total})
	}
}

// bodyEdit returns the edit that brings the body of quote i up to date, if it needs one.
func (f *file) bodyEdit(i int) (edit source.Edit, isStale bool) {
	q := &f.quotes[i]
	edit = source.Edit{Span: f.places[i].body(q.isMarkdown), Text: q.text}
	return edit, q.text != "" && !q.failed() && q.text != edit.Of(f.saved.Text)
}

// lineAfter returns the number that a line of the saved file has once the edits are made.
func (f *file) lineAfter(line int) int {
	n, _ := slices.BinarySearchFunc(f.shifts, line, func(s shift, line int) int { return s.below - line })
	if n == 0 {
		return line
	}
	return line + f.shifts[n-1].by
}

// planLink gives the link of quote i another destination, unless that cannot be written.
func (f *file) planLink(i int, link *resolve.Link, bodies []source.Edit) {
	q := &f.quotes[i]
	q.destination, q.isStuck = "", false
	if link.Written == f.places[i].link.Written {
		return
	}
	edit, ok := f.saved.Respell(link)
	isReplaced := func(body source.Edit) bool { return body.Contains(edit.Span) } // as a definition may be
	if q.isStuck = !ok || slices.ContainsFunc(bodies, isReplaced); !q.isStuck {
		q.destination = link.Written
		f.edits = append(f.edits, edit)
	}
}

// updates describes the edits of a file, quote by quote.
func (f *file) updates() (updates []Update) {
	for i, q := range f.quotes {
		u := Update{Path: f.saved.Path, Line: f.places[i].link.Line, Destination: q.destination}
		edit, isStale := f.bodyEdit(i)
		if isStale {
			u.Removed = removedLines(edit.Of(f.saved.Text), edit.Text)
		}
		if isStale || u.Destination != "" {
			updates = append(updates, u)
		}
	}
	return updates
}

// removedLines counts the lines of an old text, other than blank ones, that a new text lacks.
func removedLines(oldText, newText string) (removed int) {
	kept := map[string]int{}
	for _, line := range bareLines(newText) {
		kept[line]++
	}
	for _, line := range bareLines(oldText) {
		if kept[line]--; kept[line] < 0 && line != "" {
			removed++
		}
	}
	return removed
}
