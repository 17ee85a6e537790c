package resolve

import (
	"cmp"
	"iter"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// Link is a link as the engine reads it.
type Link struct {
	scan.Link
	Line, Column int
	// Raw is the whole link, and Label is the text that a reader sees. Both are as written.
	Raw, Label string
	// Written is the destination as it stands in the file.
	Written string
	// Path, Query and Fragment are the decoded parts of the destination.
	Path, Query, Fragment string
	placing               scan.Placing

	// IsOwnAddress is set for a full address that leads back to the tree; see Snapshot.ViewFor.
	IsOwnAddress bool
	// Role and source are set by Snapshot.EachLink.
	Role   Role
	source Source
	found  *FoundLink  // for a scan.CustomLink
	entry  *site.Entry // for an entry of a config
}

// Public returns the link as callers see it.
func (l *Link) Public() parser.Link {
	return parser.Link{
		Kind:        parser.LinkKind(l.Kind.String()),
		Embed:       l.Embed,
		Span:        parser.Span(l.Span),
		Raw:         l.Raw,
		Line:        l.Line,
		Column:      l.Column,
		Text:        l.Label,
		Destination: parser.Span(l.Destination),
		Path:        l.Path,
		Query:       l.Query,
		Fragment:    l.Fragment,
		Trailing:    l.Trailing,
	}
}

// Adopt reverses Public, for a link that a caller made or read from some version
// of the document. If the document does not have its destination, that is spelt anew.
func (d *Document) Adopt(given parser.Link) *Link {
	link := &Link{
		Link: scan.Link{
			Kind:        scan.LinkKindOf(given.Kind),
			Embed:       given.Embed,
			Span:        source.Span(given.Span),
			Destination: source.Span(given.Destination),
			Trailing:    given.Trailing,
		},
		Line: given.Line, Column: given.Column,
		Raw: given.Raw, Label: given.Text,
		Path: given.Path, Query: given.Query, Fragment: given.Fragment,
	}
	link.spell()
	if at := link.Destination; at.Len() > 0 && d.Whole().Contains(at) {
		name, query, fragment := scan.DecodeDestination(at.Of(d.Text), link.Kind)
		if name == link.Path && query == link.Query && fragment == link.Fragment {
			link.Written = at.Of(d.Text)
			link.placing = d.Index.PlacingOf(&link.Link)
		}
	}
	return link
}

// spell makes Written from the decoded parts.
func (l *Link) spell() {
	l.Written = scan.Encode(l.Path, l.Kind) + l.Query
	if l.Fragment != "" {
		l.Written += l.SpellFragment(l.Fragment)
	}
}

// Links yields the links that the scanner found in a span of a Markdown document,
// numbered from the span's first. Snapshot.EachLink has those of every source.
func (d *Document) Links(span source.Span) iter.Seq2[int, Link] {
	return d.describe(d.Index.Links, span)
}

// describe yields those of some sorted links that start in a span.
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

// LinkAt describes a link of the index, or a definition's destination. It leaves
// out the line and the column.
func (d *Document) LinkAt(found *scan.Link) *Link { return new(d.newLink(found)) }

func (d *Document) newLink(found *scan.Link) Link {
	link := Link{
		Link:    *found,
		Raw:     found.Of(d.Text),
		Label:   found.Text.Of(d.Text),
		Written: found.Destination.Of(d.Text),
		placing: d.Index.PlacingOf(found),
	}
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
	name, query, fragment := l.Path, l.Query, l.Fragment
	l.Path, l.Query, l.Fragment = scan.DecodeDestination(l.Written, l.Kind)
	if l.Kind == scan.SourceLink { // A fragment alone has the path of the source before it.
		l.Path = cmp.Or(l.Path, name)
	}
	if l.Kind == scan.RefLink { // Its language and fragment may stand outside the destination.
		l.Query = query
		l.Fragment = cmp.Or(l.Fragment, fragment)
	}
	return &l
}

// SpellFragment returns a decoded fragment as this link would write it, with its "#".
func (l *Link) SpellFragment(fragment string) string {
	return "#" + scan.EncodeFragment(fragment, l.Kind)
}

// Lookup returns what a path rule needs to know about a link of the document.
func (d *Document) Lookup(link *Link) flavor.Lookup {
	lookup := flavor.Lookup{Dir: tree.Dir(d.At), Top: d.Top, Path: link.Path, Query: link.Query, Kind: link.Kind}
	if link.Kind.StartsAtRoot() {
		lookup.Dir = editorRoot(d)
	}
	if d.IsView() {
		lookup = d.prefix.Lookup(lookup, link.Parts().Path)
	}
	if link.entry != nil {
		lookup.Scope = link.entry.Scope
		lookup.Dir = cmp.Or(lookup.Scope.Dir, lookup.Dir)
	}
	if d.Site != nil {
		lookup.From, lookup.Page = d.At, d.Page().At
		lookup.Embed = link.Embed
		lookup.Imported = link.Kind == scan.IncludeLink && !link.Contains(link.Destination)
		if d.Index.Has(scan.Kramdown | scan.Liquid) {
			lookup.Written = link.Written
			lookup.Placing = link.placing
		}
		attributes, _, _ := strings.Cut(link.Trailing, "}")
		lookup.HasTarget = strings.HasPrefix(attributes, "{") && site.ContainsAny(attributes, "target=", "download")
	}
	return lookup
}

// IsEmbed reports whether the link's target is part of the text that holds it.
func (l *Link) IsEmbed(f parser.Flavor) bool { return l.Embed && EmbedsText(l.Kind, l.Path, f) }

// EmbedsText reports whether a link that shows its target in place brings in text:
// an include, an import, ![[note]], or ![](note.md) as Obsidian writes it when
// wikilinks are turned off. Other images do not.
func EmbedsText(kind scan.LinkKind, name string, f parser.Flavor) bool {
	if int(f) >= len(flavors) {
		return false
	}
	switch syntax := ProfileOf(f).Syntax; kind {
	case scan.WikiLink:
		return syntax.Has(scan.Wikilinks)
	case scan.MarkdownLink:
		return syntax.Has(scan.NoteImages) && source.IsMarkdown(name)
	}
	return kind.AlwaysEmbeds()
}

// IsTemplate reports whether a destination holds something that a build fills in.
func IsTemplate(written string) bool {
	if !strings.Contains(written, "{") {
		return false
	}
	return strings.Contains(written, "{{") || strings.Contains(written, "{%") || strings.Contains(written, "${")
}

// TagAlone returns a copy of a link that is judged by its tag of Liquid, whatever stands before that.
func (l *Link) TagAlone() *Link {
	alone := *l
	alone.placing.Alone = true
	return &alone
}
