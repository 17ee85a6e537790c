package resolve

import (
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/similar"
	"github.com/mdpluck/mdpluck/internal/source"
)

// noSpelling is the Respell of links that have a label in place of a destination.
type noSpelling struct{}

func (noSpelling) Respell(*Document, *Link) (source.Edit, bool) { return source.Edit{}, false }

// borrowingLinks is the source of the reference links whose own file does not define
// their label, although their page does or a plugin may. Their destination span is empty.
type borrowingLinks struct{ noSpelling }

func (borrowingLinks) Find(ctx context.Context, s *Snapshot, in Segment, visit func(*Link) error) error {
	if in.Doc.Site == nil {
		return nil
	}
	labels := s.pageLabels(ctx, in.Doc)
	return visitAll(in, withShortcuts(in, labels), func(link *Link) error {
		if link.Flaw != scan.NoDefinition {
			return nil
		}
		link.Destination = source.Span{Start: link.End, End: link.End}
		switch written, defined := labels[scan.NormalizeLabel(link.Written)]; {
		case defined && !scan.IsExternal(written):
			link.Flaw = scan.Sound
			link.Kind = in.Doc.Index.KindOf(written, link.Kind)
			return visit(link.With(scan.SplitDestination(written, link.Kind)))
		case defined && s.config.OwnURLs:
			link.Flaw = scan.Sound
			link = link.With(scan.SplitDestination(written, link.Kind))
			if link.IsOwnAddress = s.prefixOf(ctx, in.Doc, link) != nil; link.IsOwnAddress {
				return visit(link)
			}
		case !defined && s.gapFor(ctx, in.Doc, site.Labels, link.Written) != "":
			return visit(link)
		}
		return nil
	})
}

// withShortcuts returns the near misses of a segment, and each [label] that stands
// alone and is among the labels. Without a definition, that is just text in brackets.
func withShortcuts(in Segment, labels map[string]string) []scan.Link {
	x := in.Doc.Index
	if len(labels) == 0 {
		return x.NearMisses
	}
	from, to := source.StartingIn(x.NearMisses, in.Span)
	links := slices.Clone(x.NearMisses[from:to])
	from, to = source.StartingIn(x.Undefined, in.Span)
	for _, label := range x.Undefined[from:to] {
		_, defined := labels[scan.NormalizeLabel(label.Of(x.Text))]
		standsAlone := !strings.HasSuffix(x.Text[:label.Start], "][") && !strings.HasPrefix(x.Text[label.End:], "][")
		if defined && standsAlone {
			whole := source.Span{Start: label.Start - 1, End: label.End + 1}
			links = append(links, scan.Link{Span: whole, Text: label, Destination: label, Flaw: scan.NoDefinition})
		}
	}
	slices.SortFunc(links, func(a, b scan.Link) int { return a.Start - b.Start })
	return links
}

// pageLabels maps each label that the files of a document's page define to its
// destination as written. It is nil if the document cannot need another file's labels.
func (s *Snapshot) pageLabels(ctx context.Context, doc *Document) map[string]string {
	if doc.Site == nil || len(doc.Index.Undefined) == 0 || doc.Index.Has(scan.MDX) {
		return nil
	}
	labels, _ := doc.Page().page.labels.Get(func() (map[string]string, error) {
		assembled, err := s.assemble(ctx, doc.Page())
		if len(assembled.segments) < 2 {
			return nil, err
		}
		labels := map[string]string{}
		for _, segment := range assembled.segments {
			x := segment.Doc.Index
			lastWins := x.Has(scan.PythonBlocks)
			from, to := source.StartingIn(x.Definitions, segment.Span)
			for _, definition := range x.Definitions[from:to] {
				label := scan.NormalizeLabel(definition.Label.Of(x.Text))
				if _, taken := labels[label]; !definition.Footnote && (!taken || lastWins) {
					labels[label] = definition.Destination.Of(x.Text)
				}
			}
		}
		return labels, err
	})
	return labels
}

// Borrows returns a test for whether some file of a document's page defines a label.
func (s *Snapshot) Borrows(ctx context.Context, doc *Document) func(normalized string) bool {
	labels := s.pageLabels(ctx, doc)
	return func(label string) bool {
		_, ok := labels[label]
		return ok
	}
}

// undefinedLabels is the source of [text][label] where nothing defines the label.
type undefinedLabels struct{ noSpelling }

func (undefinedLabels) Find(ctx context.Context, s *Snapshot, in Segment, visit func(*Link) error) error {
	return visitAll(in, in.Doc.Index.NearMisses, func(link *Link) error {
		if link.Flaw != scan.NoDefinition {
			return nil
		}
		_, defined := s.pageLabels(ctx, in.Doc)[scan.NormalizeLabel(link.Written)]
		if defined || s.gapFor(ctx, in.Doc, site.Labels, link.Written) != "" {
			return nil
		}
		return visit(link)
	})
}

type labelsFact struct{}

// undefined is the judgement on a link whose label nothing defines.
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
	j := warningf(UndefinedLabel, "No definition for the label [%s]", strings.Join(strings.Fields(link.Written), " "))
	if i, ok := labels.Closest(scan.NormalizeLabel(link.Written)); ok {
		j.Suggestion = definitions[i].Label.Of(doc.Text)
	}
	return j
}
