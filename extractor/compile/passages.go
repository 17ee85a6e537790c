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
	edits []source.Edit // sorted
	tags  []string
}

// join turns the selected units into passages.
func (n *note) join(units []unit) {
	indents := map[int]int{} // by unit, where it is not 0
	var scopes []*scope      // of the last passage
	for i, u := range units {
		if !u.selected || n.tagCount > maxTags {
			continue
		}
		span := n.doc.Lines().Whole(u.Span)
		if len(n.passages) == 0 || !source.IsBlank(n.doc.Text[n.passages[len(n.passages)-1].End:span.Start]) {
			scopes = n.finishPassage(scopes)
			n.passages = append(n.passages, passage{Span: span})
		}
		p := &n.passages[len(n.passages)-1]
		p.End, scopes = span.End, append(scopes, u.scope)
		if u.item == scan.None {
			continue
		}
		indent := indents[u.item]
		if !units[u.item].selected {
			indent = excerpt.Indent(n.doc, span)
		}
		if indent > 0 {
			indents[i], p.edits = indent, append(p.edits, excerpt.Outdent(n.doc, span, indent)...)
		}
	}
	n.finishPassage(scopes)
}

// finishPassage gives the last passage the tags of its units, and returns
// scopes emptied.
func (n *note) finishPassage(scopes []*scope) []*scope {
	if len(scopes) == 0 {
		return scopes
	}
	seen, tags := map[*scope]bool{}, map[string]bool{}
	for _, s := range scopes {
		for ; s != nil && !seen[s]; s = s.parent {
			seen[s], n.tagCount = true, n.tagCount+len(s.tags)
			for _, tag := range s.tags {
				tags[strings.ToLower(strings.TrimPrefix(tag, "#"))] = true
			}
		}
	}
	sorted := slices.AppendSeq(make([]string, 0, len(tags)), maps.Keys(tags))
	slices.Sort(sorted)
	n.passages[len(n.passages)-1].tags = sorted
	return scopes[:0]
}

// dropOthersFootnotes cuts from a copied quote the footnotes that stand in it and
// that only text which is not copied uses.
func (n *note) dropOthersFootnotes() {
	x := n.doc.Index
	if len(x.References) == 0 {
		return
	}
	copied := map[int]bool{} // for each definition in use
	for _, reference := range x.References {
		copied[reference.Definition] = copied[reference.Definition] || n.passageAt(reference.Start) != nil
	}
	changed := map[*passage]bool{}
	for i, wanted := range copied {
		if footnote := x.Definitions[i]; footnote.Footnote && !wanted {
			if p := n.passageAt(footnote.Start); p != nil {
				p.edits, changed[p] = append(p.edits, source.Edit{Span: footnote.Span}), true
			}
		}
	}
	for p := range changed {
		source.SortEdits(p.edits)
	}
}

func (n *note) passageAt(offset int) *passage {
	if _, after := source.StartingIn(n.passages, source.Span{End: offset + 1}); after > 0 && offset < n.passages[after-1].End {
		return &n.passages[after-1]
	}
	return nil
}
