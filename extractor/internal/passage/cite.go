package passage

import (
	"context"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/validator"
)

// Every passage repeats its titles and its anchor, so these limits keep the output linear.
const (
	// maxTitleBytes is the length at which a title is cut short, and an anchor gives way to lines.
	maxTitleBytes = 500
	// maxTitles is the most titles of one passage. More than that are the declarations
	// on one line of minified code, which say nothing about a part of the line.
	maxTitles = 32
)

// Headings returns the sections or declarations of a file, or nil if it has no outline.
func Headings(ctx context.Context, snapshot *validator.Snapshot, name string) []validator.Heading {
	outline, err := snapshot.Outline(ctx, name)
	if err != nil {
		return nil
	}
	return outline.Headings
}

// Outline says where the passages of one file stand. It is quickest if they come in source order.
type Outline struct {
	Headings []validator.Heading // sorted by their first lines

	line    int                 // the first line of the last passage
	reached int                 // how many of Headings start on that line or above it
	open    []validator.Heading // those of them that hold it
}

// NewOutline returns the outline with these headings, which it takes over.
func NewOutline(headings []validator.Heading) *Outline {
	slices.SortStableFunc(headings, func(a, b validator.Heading) int { return a.StartLine - b.StartLine })
	return &Outline{Headings: headings}
}

// Cite returns the titles above a passage, outermost first, and never nil. The anchor cites
// the innermost section or declaration that holds all its lines, or else those lines.
func (o *Outline) Cite(first, last int) (titles []string, anchor string) {
	o.moveTo(first)
	titles = []string{}
	anchor = fmt.Sprintf("L%d-L%d", first, last)
	if len(o.open) > maxTitles {
		return titles, anchor
	}
	for _, h := range o.open {
		if h.Text != "" {
			titles = append(titles, shortened(h.Text))
		}
		if h.EndLine >= last && h.Anchor != "" && len(h.Anchor) <= maxTitleBytes {
			anchor = h.Anchor
		}
	}
	return titles, anchor
}

func (o *Outline) moveTo(line int) {
	if line == o.line {
		return
	}
	if line < o.line {
		*o = Outline{Headings: o.Headings}
	}
	o.line = line
	for ; o.reached < len(o.Headings) && o.Headings[o.reached].StartLine <= line; o.reached++ {
		o.open = append(o.open, o.Headings[o.reached])
	}
	o.open = slices.DeleteFunc(o.open, func(h validator.Heading) bool { return h.EndLine < line })
}

func shortened(title string) string {
	if len(title) <= maxTitleBytes {
		return title
	}
	return title[:source.RuneStart(title, maxTitleBytes)] + "…"
}
