package resolve

import (
	"cmp"
	"iter"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// Link is a link as the engine reads it.
type Link struct {
	scan.Link
	Line, Column int
	// Raw is the whole link and Label its text, as written.
	Raw, Label string
	// Written is the destination as it stands, and the rest are its decoded parts.
	Written               string
	Path, Query, Fragment string
}

// Public returns the link as callers see it.
func (l *Link) Public() parser.Link {
	return parser.Link{
		Kind: parser.LinkKind(l.Kind.String()), Embed: l.Embed, Span: parser.Span(l.Span), Raw: l.Raw, Line: l.Line, Column: l.Column,
		Text: l.Label, Destination: parser.Span(l.Destination), Path: l.Path, Query: l.Query, Fragment: l.Fragment, Trailing: l.Trailing,
	}
}

// LinkOf reverses Public. The destination is spelt afresh if written is empty.
func LinkOf(given parser.Link, written string) *Link {
	l := &Link{Line: given.Line, Column: given.Column, Raw: given.Raw, Label: given.Text, Written: written}
	l.Kind, l.Embed, l.Trailing = scan.LinkKindOf(given.Kind), given.Embed, given.Trailing
	l.Span, l.Destination = source.Span(given.Span), source.Span(given.Destination)
	l.Path, l.Query, l.Fragment = given.Path, given.Query, given.Fragment
	if written == "" {
		l.Written = scan.Encode(l.Path, l.Kind) + l.Query + strings.TrimSuffix(l.SpellFragment(l.Fragment), "#")
	}
	return l
}

// Adopt takes a link that a caller made, or read from some version of the document.
func (d *Document) Adopt(given parser.Link) *Link {
	link := LinkOf(given, "")
	if at := link.Destination; at.Len() > 0 && d.Whole().Contains(at) {
		name, query, fragment := scan.DecodeDestination(at.Of(d.Text), link.Kind)
		if name == link.Path && query == link.Query && fragment == link.Fragment {
			link.Written = at.Of(d.Text)
		}
	}
	return link
}

// Links yields the links in a span of a Markdown document, numbered from its first.
func (d *Document) Links(span source.Span) iter.Seq2[int, Link] {
	return d.describe(d.Index.Links, span)
}

func (d *Document) describe(links []scan.Link, span source.Span) iter.Seq2[int, Link] {
	from, to := source.StartingIn(links, span)
	links = links[from:to]
	return func(yield func(int, Link) bool) {
		cursor := source.Cursor{Lines: d.Index.Lines}
		for i := range links {
			link := d.newLink(&links[i])
			link.Line, link.Column = cursor.At(link.Start)
			if !yield(i, link) {
				return
			}
		}
	}
}

// LinkAt returns a link of the index, or a definition's destination, without its position.
func (d *Document) LinkAt(found *scan.Link) *Link { return new(d.newLink(found)) }

// newLink gives all but the position.
func (d *Document) newLink(found *scan.Link) Link {
	link := Link{Link: *found, Raw: found.Of(d.Text), Label: found.Text.Of(d.Text), Written: found.Destination.Of(d.Text)}
	link.Path, link.Query, link.Fragment = d.Index.Address(found)
	return link
}

// Parts returns the parts of the destination as written.
func (l *Link) Parts() scan.Destination { return scan.SplitDestination(l.Written, l.Kind) }

// With returns the link as it would be with another destination.
func (l Link) With(destination scan.Destination) *Link {
	l.Written = destination.String()
	if !strings.ContainsAny(l.Written, " \t") {
		l.Flaw = scan.Sound
	}
	query, fragment := l.Query, l.Fragment
	l.Path, l.Query, l.Fragment = scan.DecodeDestination(l.Written, l.Kind)
	if l.Kind == scan.RefLink { // These may stand outside the argument.
		l.Query, l.Fragment = query, cmp.Or(l.Fragment, fragment)
	}
	return &l
}

// SpellFragment returns a decoded fragment as this link would write it.
func (l *Link) SpellFragment(fragment string) string { return "#" + scan.Encode(fragment, l.Kind) }

// Lookup returns what a path rule needs to know about a link of the document.
func (d *Document) Lookup(link *Link) flavor.Lookup {
	lookup := flavor.Lookup{Dir: path.Dir(d.At), Top: d.Top, Path: link.Path, Query: link.Query, Kind: link.Kind}
	if d.Site != nil {
		lookup.From, lookup.Page, lookup.Embed = d.At, d.Page().At, link.Embed
	}
	return lookup
}

// IsEmbed reports whether the link's target is part of the text that holds it:
// an include, an import, ![[note]], or ![](note.md) as Obsidian writes it when wikilinks are turned off.
// Other images are no embeds.
func (l *Link) IsEmbed(f parser.Flavor) bool {
	if !l.Embed || int(f) >= len(generators) {
		return false
	}
	syntax := ProfileOf(f).Syntax
	return l.Kind == scan.IncludeLink || l.Kind == scan.ImportLink || l.Kind == scan.WikiLink && syntax.Has(scan.Wikilinks) ||
		l.Kind == scan.MarkdownLink && syntax.Has(scan.NoteImages) && source.IsMarkdown(l.Path)
}
