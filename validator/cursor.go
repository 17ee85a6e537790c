package validator

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/change"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// Completion is one way to go on with a link that is being typed.
type Completion struct {
	// Edit replaces the link's path, or its fragment after the "#". It does not close the link.
	Edit
	// Target is what the link then cites.
	Target Target
}

// Complete returns up to 100 ways to go on with the link whose destination is being typed at an
// offset of a Markdown file's content, best first. The link need not be closed yet.
//
// In a path it offers files of every kind, and in a fragment headings, block ids, declarations
// and regions. Each has the words that are typed so far, and is spelt so that the link is
// valid. On a site, a path takes the style of the links nearby. There are none outside a link.
func (s *Snapshot) Complete(ctx context.Context, path string, offset int) ([]Completion, error) {
	doc, err := s.openAt(ctx, path, offset)
	if err != nil || doc.Index == nil {
		return nil, err
	}
	found, err := change.Complete(ctx, s.engine(), doc, offset)
	var completions []Completion
	for _, c := range found {
		edit := Edit{parser.Span(c.Span), c.Text}
		completions = append(completions, Completion{edit, newTarget(s.engine(), c.Target)})
	}
	return completions, err
}

// Anchor is a heading, an id or a declaration, at the place where its name is written.
type Anchor struct {
	Type AnchorType
	// Fragment names it for [Snapshot.Find], [Snapshot.Backlinks] and [Snapshot.PlanRename].
	Fragment string
	// NameSpan covers the text that a rename replaces. That leaves out a heading's "#" marks
	// and its {#id}, and the "^" of a block's id.
	NameSpan parser.Span
}

// AnchorAt returns the anchor that is written on the line at an offset of a file's content, or
// nil if there is none. In source code, the offset must lie in the name of a declaration.
func (s *Snapshot) AnchorAt(ctx context.Context, path string, offset int) (*Anchor, error) {
	doc, err := s.openAt(ctx, path, offset)
	if err != nil {
		return nil, err
	}
	if doc.Index == nil {
		return s.declarationAt(ctx, doc, offset)
	}
	anchors, err := s.engine().Anchors(ctx, doc)
	if err != nil {
		return nil, err
	}
	line := doc.Lines().At(offset)
	var found *Anchor
	for i, a := range anchors.Anchors {
		isOnLine := anchors.Home(doc, i) == doc && line.Start <= a.At && a.At <= line.End
		if !isOnLine || found != nil && a.Kind != scan.HeadingAnchor { // A heading goes before an id in it.
			continue
		}
		found = &Anchor{Type: AnchorHeader, NameSpan: parser.Span(change.NameSpan(doc, a.At, a.Kind))}
		if a.Kind == scan.BlockAnchor {
			found.Type = AnchorBlock
		}
		if found.Fragment, err = s.engine().FragmentFor(ctx, doc, anchors, i); err != nil {
			return nil, err
		}
		if found.Fragment == "" {
			found.Fragment = linesFragment(doc.Lines().Range(a.Target))
		}
		if a.Kind == scan.HeadingAnchor {
			break
		}
	}
	return found, nil
}

func (s *Snapshot) declarationAt(ctx context.Context, doc *resolve.Document, offset int) (*Anchor, error) {
	names, err := s.engine().Names(ctx, doc)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Backward(names.All) { // An inner one comes after that around it.
		word := resolve.Tail(name.Name)
		near := source.Span{Start: offset - len(word), End: offset + len(word)}.Within(name.Span)
		if name.Type != resolve.Symbol || near.Len() <= 0 {
			continue
		}
		if at := strings.Index(near.Of(doc.Text), word); at >= 0 {
			span := parser.Span{Start: near.Start + at, End: near.Start + at + len(word)}
			return &Anchor{Type: AnchorSymbol, Fragment: name.Name, NameSpan: span}, nil
		}
	}
	return nil, nil
}

// Links returns the links that stand in one file, in order, with their verdicts. Unlike a
// report, it has unchecked links too, and definitions that no link uses. A file that is
// neither Markdown nor a site's config has none.
func (s *Snapshot) Links(ctx context.Context, path string) ([]Link, error) {
	entry, doc, err := s.openNamed(ctx, path, s.engine().Open)
	if err != nil {
		return nil, err
	}
	collection := new(resolve.Collection)
	if doc.Index == nil {
		err = s.engine().CollectEntries(ctx, collection, tree.Selection{Paths: []string{entry.Path}})
	} else {
		swept := []tree.Swept{{Entry: entry, Named: true}}
		collection, err = s.engine().Collect(ctx, swept, resolve.ReadOptions{}, resolve.Citing)
	}
	if err != nil {
		return nil, err
	}
	var links []Link
	for _, c := range s.engine().Merge(collection) {
		if c.From.Path == doc.Path {
			links = append(links, s.newLink(c))
		}
	}
	return links, nil
}

// openAt opens a file that a caller named, and checks an offset in it.
func (s *Snapshot) openAt(ctx context.Context, path string, offset int) (*resolve.Document, error) {
	_, doc, err := s.openNamed(ctx, path, s.engine().Open)
	if err == nil && !source.IsBoundary(doc.Text, offset) {
		return nil, fmt.Errorf("%s: byte %d is outside the text, or inside a character", path, offset)
	}
	return doc, err
}
