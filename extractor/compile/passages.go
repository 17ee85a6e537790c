package compile

import (
	"maps"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// passage is a run of selected units with only white space between them.
type passage struct {
	source.Span
	// edits outdent list items and remove footnotes. They are sorted.
	edits []source.Edit
	tags  []string
}

// makePassages joins the selected units into passages. A unit in a list item that is not
// selected loses that item's indent, and so do the units nested in it.
func (n *note) makePassages(units []unit) {
	indents := map[int]int{} // the columns that each unit loses, by its index
	var scopes []*scope      // of the units of the last passage
	for i, u := range units {
		if !u.selected || n.tagCount > maxTags {
			continue
		}
		span := n.doc.Lines().Whole(u.Span)
		if len(n.passages) == 0 || !source.IsBlank(n.doc.Text[n.passages[len(n.passages)-1].End:span.Start]) {
			n.tagLastPassage(scopes)
			scopes = scopes[:0]
			n.passages = append(n.passages, passage{Span: span})
		}
		p := &n.passages[len(n.passages)-1]
		p.End = span.End
		scopes = append(scopes, u.scope)
		if u.item == scan.None {
			continue
		}
		indent := indents[u.item]
		if !units[u.item].selected {
			indent = excerpt.Indent(n.doc, span)
		}
		if indent > 0 {
			indents[i] = indent
			p.edits = append(p.edits, excerpt.Outdent(n.doc, span, indent)...)
		}
	}
	n.tagLastPassage(scopes)
}

// tagLastPassage gives the last passage, if there is one, the tags of its units' scopes.
func (n *note) tagLastPassage(scopes []*scope) {
	if len(scopes) == 0 {
		return
	}
	seen := map[*scope]bool{}
	tags := map[string]bool{}
	for _, s := range scopes {
		for ; s != nil && !seen[s]; s = s.parent {
			seen[s] = true
			n.tagCount += len(s.tags)
			for _, tag := range s.tags {
				tags[strings.ToLower(strings.TrimPrefix(tag, "#"))] = true
			}
		}
	}
	sorted := slices.AppendSeq(make([]string, 0, len(tags)), maps.Keys(tags)) // Never nil, for JSON.
	slices.Sort(sorted)
	n.passages[len(n.passages)-1].tags = sorted
}

// dropUnusedFootnotes removes each footnote that is defined inside a passage, as in a block
// quote, but is referred to only from text that is not copied.
func (n *note) dropUnusedFootnotes() {
	x := n.doc.Index
	if len(x.References) == 0 {
		return
	}
	copied := map[int]bool{} // for each definition in use, whether copied text uses it
	for _, reference := range x.References {
		copied[reference.Definition] = copied[reference.Definition] || n.passageAt(reference.Start) != nil
	}
	changed := map[*passage]bool{}
	for i, wanted := range copied {
		if footnote := x.Definitions[i]; footnote.Footnote && !wanted {
			if p := n.passageAt(footnote.Start); p != nil {
				p.edits = append(p.edits, source.Edit{Span: footnote.Span})
				changed[p] = true
			}
		}
	}
	for p := range changed {
		source.SortEdits(p.edits)
	}
}

// passageAt returns the passage that holds an offset, or nil.
func (n *note) passageAt(offset int) *passage {
	_, started := source.StartingIn(n.passages, source.Span{End: offset + 1})
	if started > 0 && offset < n.passages[started-1].End {
		return &n.passages[started-1]
	}
	return nil
}
