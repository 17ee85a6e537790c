package resolve

import (
	"cmp"
	"context"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// markdownSpelling is the Respell of the sources whose links the scanner reads.
type markdownSpelling struct{}

func (markdownSpelling) Respell(doc *Document, link *Link) (source.Edit, bool) {
	span := link.Destination
	written, tail := link.Written, ""
	if link.Kind == scan.RefLink {
		// In {{< ref "a" >}}#b the fragment follows the shortcode, and stays there.
		code, _ := doc.Index.ShortcodeAt(span.Start)
		if end := doc.Index.RefSpan(&link.Link).End; end > code.End {
			parts := link.Parts()
			written = parts.Path
			tail = doc.Text[span.End:code.End] + cmp.Or(parts.Fragment, link.SpellFragment(link.Fragment))
			span.End = end
		}
	}
	text, ok := doc.Index.Respell(link.Destination, link.Kind, written)
	return source.Edit{Span: span, Text: text + tail}, ok
}

// scannedLinks is the source of the links in a document's index: Markdown and HTML
// links, wikilinks, includes, and the mentions that name a file.
type scannedLinks struct{ markdownSpelling }

func (scannedLinks) Find(ctx context.Context, s *Snapshot, in Segment, visit func(*Link) error) error {
	found, err := s.foundIn(ctx, in.Doc)
	switch {
	case err != nil:
		return err
	case len(found) == 0:
		return visitAll(in, in.Doc.Index.Links, visit)
	}
	return visitAll(in, in.Doc.Index.Links, func(link *Link) error {
		endTrailing(in.Doc, link, found)
		return visit(link)
	})
}

// visitAll visits those of some sorted links that start in a segment.
func visitAll(in Segment, links []scan.Link, visit func(*Link) error) error {
	if len(links) == 0 {
		return nil
	}
	var current Link // One variable for all, so that no link is allocated.
	for _, link := range in.Doc.describe(links, in.Span) {
		current = link
		if err := visit(&current); err != nil {
			return err
		}
	}
	return nil
}

// importedCode is the source of MDX's imports of components and other code. They are
// never checked, since only the bundler knows which extensions it adds to a path.
type importedCode struct{ markdownSpelling }

func (importedCode) Find(_ context.Context, _ *Snapshot, in Segment, visit func(*Link) error) error {
	return visitAll(in, in.Doc.Index.Modules, visit)
}

// malformedLinks is the source of such text as [a](b c.md).
type malformedLinks struct{ markdownSpelling }

func (malformedLinks) Find(_ context.Context, _ *Snapshot, in Segment, visit func(*Link) error) error {
	return visitAll(in, in.Doc.Index.NearMisses, func(link *Link) error {
		if link.Flaw != scan.Spaced {
			return nil
		}
		return visit(link)
	})
}

func malformed(link *Link) Judgement {
	j := warningf(MalformedLink, "A bare space makes this plain text in CommonMark: %s", link.Written)
	j.Suggestion = scan.EncodeSpaces(link.Written)
	return j
}

// unusedDefinitions is the source of the link definitions that no link uses. Those
// in use are reached through their links.
type unusedDefinitions struct{ markdownSpelling }

type unusedFact struct{}

func (unusedDefinitions) Find(_ context.Context, _ *Snapshot, in Segment, visit func(*Link) error) error {
	x := in.Doc.Index
	if len(x.Definitions) == 0 {
		return nil
	}
	unused, _ := memo.Fact(&x.Facts, unusedFact{}, func() ([]scan.Link, error) {
		return definitionsUnusedBy(x, x.Links, func(written string) bool {
			// A link tag is left out, since it is a link by itself.
			hasPath := !IsTemplate(written) || x.KindOf(written, scan.MarkdownLink) == scan.LiquidURLLink
			return written != "" && !scan.IsExternal(written) && hasPath
		}), nil
	})
	return visitAll(in, unused, visit)
}

// definitionsUnusedBy returns, as links, the definitions with a wanted destination that none
// of some links uses.
func definitionsUnusedBy(x *scan.Index, links []scan.Link, isWanted func(written string) bool) (unused []scan.Link) {
	used := map[int]bool{} // by where the destination starts
	for _, link := range links {
		if !link.Contains(link.Destination) {
			used[link.Destination.Start] = true
		}
	}
	for _, definition := range x.Definitions {
		written := definition.Destination.Of(x.Text)
		if isWanted(written) && !used[definition.Destination.Start] {
			link := scan.Link{Span: definition.Span, Text: definition.Label, Destination: definition.Destination}
			link.Kind = x.KindOf(written, scan.MarkdownLink)
			unused = append(unused, link)
		}
	}
	return unused
}
