package change

import (
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// newLabel is the edit of a link's text, and the text that it should then be read with.
type newLabel struct {
	*resolve.Citation
	edit source.Edit
	text string
}

// relabel gives the new title to the links that cite the heading and bear its old one. A
// link that would not be read back with it keeps its text, and gets a warning.
func (r *renaming) relabel(ctx context.Context, p *Plan, groups []*resolve.Group) error {
	labels := make([][]newLabel, len(groups))
	var failed []*resolve.Citation
	for n, g := range groups {
		for i := range g.Citations {
			c := &g.Citations[i]
			if !r.isCitedBy(c) || !r.isBorneBy(&c.Link) {
				continue
			}
			if label, ok := r.labelFor(c); ok {
				p.Files.add(c.From, label.edit)
				labels[n] = append(labels[n], label)
			} else {
				failed = append(failed, c)
			}
		}
	}
	planned := p.planned()
	var misread []newLabel
	for n, g := range groups {
		more, err := p.misreadLabels(ctx, planned, g, labels[n])
		if err != nil {
			return err
		}
		misread = append(misread, more...)
	}
	for _, label := range misread {
		p.Files.add(label.From, source.Edit{Span: label.edit.Span, Text: label.edit.Of(label.From.Text)})
		failed = append(failed, label.Citation)
	}
	var warnings []resolve.Finding
	for _, c := range failed {
		warnings = append(warnings, notMended("Its text cannot be given the new title").At(c.File, &c.Link))
	}
	p.addFindings(warnings)
	return nil
}

// isCitedBy reports whether a link cites the heading, or the page of which that is the title.
func (r *renaming) isCitedBy(c *resolve.Citation) bool {
	target := c.Verdict.Target
	if !c.Verdict.Resolved || target.Real != r.doc.Path || c.Link.Embed || c.Link.Role != resolve.Ordinary {
		return false
	}
	if target.Type != resolve.WholeFile {
		return target.Type == resolve.Header && target.Span == r.old.Target
	}
	first := slices.IndexFunc(r.doc.Index.Anchors, func(a scan.Anchor) bool { return a.Kind == scan.HeadingAnchor })
	return r.old.Level == 1 && r.doc.Index.Anchors[first].At == r.old.At
}

// isBorneBy reports whether a link has a text of its own, which is the old title as it is written or shown.
func (r *renaming) isBorneBy(link *resolve.Link) bool {
	hasOwnText := link.Kind.IsEntry() || link.Text.Len() > 0 && !link.Text.Contains(link.Destination)
	return hasOwnText && (link.Label == r.title.Of(r.old.Name) || link.Label == shownTitle(r.old))
}

// shownTitle returns a heading's text without markup, and without its {#id}.
func shownTitle(heading *scan.Anchor) string {
	if open := strings.LastIndex(heading.Text, "{"); open > 0 && heading.ID != "" {
		return strings.TrimSpace(heading.Text[:open])
	}
	return strings.TrimSpace(heading.Text)
}

func (r *renaming) labelFor(c *resolve.Citation) (label newLabel, ok bool) {
	link := &c.Link
	label = newLabel{Citation: c, text: r.text}
	if link.Kind.IsEntry() || link.Kind == scan.WikiLink { // Their labels are no Markdown.
		label.text = shownTitle(r.renamed)
	}
	if link.Kind.IsEntry() {
		label.edit, ok = c.From.RelabelEntry(link, label.text)
		return label, ok
	}
	if i := c.From.Index.BlockAt(link.Start); i != scan.None && c.From.Index.Blocks[i].Kind == scan.Table {
		label.text = strings.NewReplacer(`\|`, `\|`, "|", `\|`).Replace(label.text)
	}
	label.edit = source.Edit{Span: link.Text, Text: label.text}
	if own := "[" + link.Label + "]"; link.Raw == own || link.Raw == own+"[]" { // The text names its definition too.
		label.edit = source.Edit{Span: link.Span, Text: "[" + label.text + "]" + own}
	}
	return label, true
}

// misreadLabels returns those of a group's new labels that the planned tree does not have.
func (p *Plan) misreadLabels(
	ctx context.Context, planned *resolve.Snapshot, g *resolve.Group, labels []newLabel,
) ([]newLabel, error) {
	if len(labels) == 0 {
		return nil, nil
	}
	doc, err := planned.Counterpart(ctx, g.Doc, &p.Moves)
	if err != nil {
		return nil, err
	}
	read := map[int]string{} // by where the link starts
	err = planned.EachLink(ctx, doc.All(), resolve.Ordinary, func(link *resolve.Link) error {
		read[link.Start] = link.Label
		return nil
	})
	shift := p.Files[g.Doc.Path].shift()
	isRead := func(label newLabel) bool { return read[shift(label.Link.Start)] == label.text }
	return slices.DeleteFunc(labels, isRead), err
}
