package resolve

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/similar"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Miss is text that was meant as a link, with the judgement on it.
type Miss struct {
	Link
	Judgement
}

// Misses returns the near misses in a segment, less those that the user has
// excused or turned off. Some prove to be links: another file of the page defines
// their label, or a plugin may. Those have an empty span as their destination.
func (s *Snapshot) Misses(ctx context.Context, segment Segment) (misses []Miss, links []Link) {
	doc := segment.Doc
	borrowed := s.borrowedLabels(ctx, doc)
	for _, link := range doc.describe(withShortcuts(segment, borrowed), segment.Span) {
		judgement := malformed(&link)
		if link.Flaw == scan.NoDefinition {
			written, defined := borrowed[scan.NormalizeLabel(link.Written)]
			if defined || len(gapsOf(doc.Site, site.Labels)) > 0 {
				links = append(links, borrowing(link, written, defined)...)
				continue
			}
			judgement = undefined(doc, &link)
		}
		judgement.Status = cmp.Or(s.config.Severity[judgement.Code], Warning)
		if judgement.Status != Valid && s.excuse(&link) == "" {
			misses = append(misses, Miss{link, judgement})
		}
	}
	return misses, links
}

// borrowing returns the link that a near miss is, unless it is external.
func borrowing(link Link, written string, defined bool) []Link {
	link.Destination = source.Span{Start: link.End, End: link.End}
	if !defined {
		return []Link{link}
	}
	if scan.IsExternal(written) {
		return nil
	}
	link.Flaw = scan.Sound
	return []Link{*link.With(scan.SplitDestination(written, link.Kind))}
}

// withShortcuts adds to the near misses each [label] alone that is borrowed.
func withShortcuts(segment Segment, borrowed map[string]string) []scan.Link {
	x := segment.Doc.Index
	if len(borrowed) == 0 {
		return x.NearMisses
	}
	from, to := source.StartingIn(x.NearMisses, segment.Span)
	links := slices.Clone(x.NearMisses[from:to])
	from, to = source.StartingIn(x.Undefined, segment.Span)
	for _, label := range x.Undefined[from:to] {
		_, defined := borrowed[scan.NormalizeLabel(label.Of(x.Text))]
		if defined && !strings.HasSuffix(x.Text[:label.Start], "][") && !strings.HasPrefix(x.Text[label.End:], "][") {
			whole := source.Span{Start: label.Start - 1, End: label.End + 1}
			links = append(links, scan.Link{Span: whole, Text: label, Destination: label, Flaw: scan.NoDefinition})
		}
	}
	slices.SortFunc(links, func(a, b scan.Link) int { return a.Start - b.Start })
	return links
}

// borrowedLabels maps the labels that a page's files define to their destinations,
// if the page is made of several and the document may need them.
func (s *Snapshot) borrowedLabels(ctx context.Context, doc *Document) map[string]string {
	if doc.Site == nil || len(doc.Index.Undefined) == 0 || doc.Index.Has(scan.MDX) {
		return nil
	}
	labels, _ := doc.Page().page.labels.Get(func() (map[string]string, error) {
		segments, err := s.Segments(ctx, doc.Page())
		if len(segments) < 2 {
			return nil, err
		}
		labels := map[string]string{}
		for _, segment := range segments {
			x := segment.Doc.Index
			from, to := source.StartingIn(x.Definitions, segment.Span)
			for _, definition := range x.Definitions[from:to] {
				label := scan.NormalizeLabel(definition.Label.Of(x.Text))
				if _, taken := labels[label]; !definition.Footnote && (!taken || x.Has(scan.PythonBlocks)) {
					labels[label] = definition.Destination.Of(x.Text)
				}
			}
		}
		return labels, err
	})
	return labels
}

// Borrows reports whether another file of a document's page may define a label.
func (s *Snapshot) Borrows(ctx context.Context, doc *Document) func(normalized string) bool {
	labels := s.borrowedLabels(ctx, doc)
	return func(label string) bool {
		_, ok := labels[label]
		return ok
	}
}

func malformed(link *Link) Judgement {
	return Judgement{
		Status: Warning, Code: MalformedLink, Suggestion: scan.EncodeSpaces(link.Written),
		Message: "A bare space makes this plain text in CommonMark: " + link.Written,
	}
}

type labelsFact struct{}

func undefined(doc *Document, link *Link) Judgement {
	definitions := doc.Index.Definitions
	labels, _ := memo.Fact(&doc.Index.Facts, labelsFact{}, func() (*similar.Set, error) {
		names := make([]string, len(definitions))
		for i, definition := range definitions {
			if !definition.Footnote {
				names[i] = scan.NormalizeLabel(definition.Label.Of(doc.Text))
			}
		}
		return similar.NewSet(names), nil
	})
	j := Judgement{Code: UndefinedLabel, Message: "No definition for the label [" + strings.Join(strings.Fields(link.Written), " ") + "]"}
	if i, ok := labels.Closest(scan.NormalizeLabel(link.Written)); ok {
		j.Suggestion = definitions[i].Label.Of(doc.Text)
	}
	return j
}
