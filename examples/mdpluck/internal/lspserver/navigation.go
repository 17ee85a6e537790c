package lspserver

import (
	"context"
	"fmt"
	"os"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/mdpluck/mdpluck/validator"
)

func definition(ctx context.Context, st *state, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	c, err := st.cursorAt(ctx, params.TextDocumentPositionParams)
	if err != nil || c.link == nil || !c.canOpen(c.link.Target) {
		return nil, err
	}
	target := c.link.Target
	start := c.rangeIn(ctx, target.Path, target.Span, target.StartLine).Start
	// An editor would select all of a range, and a section may be pages long.
	return &protocol.Location{URI: c.uriOf(target.Path), Range: protocol.Range{Start: start, End: start}}, nil
}

// canOpen reports whether a link has led to a file, rather than to a folder or to nothing.
func (v *view) canOpen(target validator.Target) bool {
	info, err := os.Stat(v.onDisk(target.Path))
	return target.Path != "" && (err != nil || !info.IsDir()) // It may be a buffer that is not saved yet.
}

func documentLinks(
	ctx context.Context, st *state, params *protocol.DocumentLinkParams,
) ([]protocol.DocumentLink, error) {
	f, err := st.fileOf(ctx, params.TextDocument)
	if err != nil {
		return nil, err
	}
	links, err := f.snapshot.Links(ctx, f.name)
	found := []protocol.DocumentLink{}
	for _, link := range links {
		if !f.canOpen(link.Target) {
			continue
		}
		address := f.uriOf(link.Target.Path)
		if link.Target.AnchorType != "" {
			address = uri.URI(fmt.Sprintf("%s#L%d", string(address), link.Target.StartLine))
		}
		span := link.Span
		if link.Destination.Start < link.Destination.End && touches(link.Span, link.Destination) {
			span = link.Destination
		}
		found = append(found, protocol.DocumentLink{Range: f.text.rangeOf(span), Target: &address})
	}
	return found, err
}

// references lists the links to what the cursor is on: a link's target, an anchor, or else the file.
func references(ctx context.Context, st *state, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	c, err := st.cursorAt(ctx, params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	name, anchor, err := c.subject(ctx)
	if err != nil || name == "" {
		return nil, err
	}
	fragment := ""
	switch {
	case anchor != nil && !c.isTitle(ctx, name, anchor):
		fragment = anchor.Fragment
	case anchor == nil && c.link != nil && c.link.Target.AnchorType != "":
		fragment = fmt.Sprintf("L%d-L%d", c.link.Target.StartLine, c.link.Target.EndLine)
	}
	backlinks, err := c.snapshot.Backlinks(ctx, name, fragment)
	if err != nil {
		return nil, err
	}
	found := []protocol.Location{}
	if anchor != nil && params.Context.IncludeDeclaration {
		found = append(found, protocol.Location{URI: c.uriOf(name), Range: c.rangeIn(ctx, name, anchor.NameSpan, 0)})
	}
	for _, link := range backlinks.Links {
		place := c.rangeIn(ctx, link.SourceFile, link.Span, link.Line)
		found = append(found, protocol.Location{URI: c.uriOf(link.SourceFile), Range: place})
	}
	return found, nil
}

// subject returns the file and the anchor that the cursor is on, or that its link cites. The
// anchor is nil if there is none, and the file is "" for a link that leads to none.
func (c *cursor) subject(ctx context.Context) (name string, anchor *validator.Anchor, err error) {
	if c.link == nil {
		anchor, err = c.snapshot.AnchorAt(ctx, c.name, c.offset)
		return c.name, anchor, err
	}
	target := c.link.Target
	switch target.AnchorType {
	case validator.AnchorHeader:
		anchor, err = c.snapshot.AnchorAt(ctx, target.Path, target.Span.Start)
	case validator.AnchorBlock: // Its id stands at its end.
		anchor, err = c.snapshot.AnchorAt(ctx, target.Path, target.Span.End)
	}
	if anchor != nil && anchor.Type != target.AnchorType {
		anchor = nil
	}
	return target.Path, anchor, err
}

// isTitle reports whether an anchor is the one heading of level 1, and so stands for its file.
func (v *view) isTitle(ctx context.Context, name string, anchor *validator.Anchor) bool {
	outline, err := v.snapshot.Outline(ctx, name)
	if err != nil || anchor.Type != validator.AnchorHeader || len(outline.Headings) == 0 {
		return false
	}
	isTop := func(h validator.Heading) bool { return h.Level == 1 }
	first := outline.Headings[0]
	return isTop(first) && first.Anchor == anchor.Fragment && !slices.ContainsFunc(outline.Headings[1:], isTop)
}
