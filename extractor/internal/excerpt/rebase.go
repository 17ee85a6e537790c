package excerpt

import (
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// rebase returns the edits that keep the links of a span leading where they do.
func (w *Writer) rebase(doc *Document, span source.Span) []source.Edit {
	var edits []source.Edit
	add := func(link *scan.Link) {
		if edit, ok := w.respell(doc, link); ok {
			edits = append(edits, edit)
		}
	}
	from, to := source.StartingIn(doc.Index.Links, span)
	for i := from; i < to; i++ {
		if link := &doc.Index.Links[i]; link.Contains(link.Destination) {
			add(link)
		}
	}
	from, to = source.StartingIn(doc.Index.Definitions, span)
	for _, definition := range doc.Index.Definitions[from:to] {
		link := &scan.Link{Destination: definition.Destination}
		if code, ok := doc.Index.ShortcodeAt(link.Destination.Start); ok && code.IsRef() && code.Target.Len() > 0 {
			link.Kind, link.Destination = scan.RefLink, code.Target
		}
		add(link)
	}
	return edits
}

func (w *Writer) respell(doc *Document, link *scan.Link) (source.Edit, bool) {
	if w.Relink != nil {
		if edit, done := w.Relink(doc, link); done {
			return edit, true
		}
	}
	written := link.Destination.Of(doc.Text)
	if written == "" || link.Kind == scan.IncludeLink || link.Kind != scan.WikiLink && !link.Kind.IsMention() && (scan.IsExternal(written) || scan.HasDrive(written)) {
		return source.Edit{}, false
	}
	if link.Kind.IsMention() {
		return w.respellMention(doc, link)
	}
	onSite := doc.Site != nil && link.Kind != scan.WikiLink
	respell := w.destination
	if onSite {
		respell = w.siteDestination
	}
	moved, ok := respell(doc, link)
	if !ok {
		return source.Edit{}, false
	}
	if link.Flaw == scan.Spaced || onSite && link.Kind != scan.RefLink {
		moved.Fragment = scan.EncodeSpaces(moved.Fragment)
	}
	if link.Kind == scan.RefLink && !w.isOn(doc.Site) { // Nothing there would expand the shortcode.
		whole := doc.Index.RefSpan(link)
		if _, _, fragment := doc.Index.Address(link); fragment != "" {
			moved.Path += "#" + scan.Encode(fragment, scan.MarkdownLink)
		}
		return source.Edit{Span: whole, Text: moved.Path}, whole != link.Span
	}
	text, ok := doc.Index.Respell(link.Destination, link.Kind, moved.String())
	return source.Edit{Span: link.Destination, Text: text}, ok
}

// respellMention starts a path at the root, and an import at the output's folder.
func (w *Writer) respellMention(doc *Document, link *scan.Link) (source.Edit, bool) {
	moved := scan.SplitDestination(link.Destination.Of(doc.Text), link.Kind)
	landing, found := doc.landings[link.Destination.Start]
	if !found || path.Dir(doc.Path) == w.dir {
		return source.Edit{}, false
	}
	if link.Kind == scan.ImportLink {
		landing.Path = w.WayTo(landing.Path)
	}
	moved.Path = scan.Encode(landing.Path, link.Kind)
	text, ok := doc.Index.Respell(link.Destination, link.Kind, moved.String())
	return source.Edit{Span: link.Destination, Text: text}, ok
}

// page returns a path that the output may be taken to have.
func (w *Writer) page() string {
	if w.Page != "" {
		return w.Page
	}
	if w.Self != nil && path.Dir(w.Self.At) == w.dir {
		return w.Self.At
	}
	return path.Join(w.dir, "output.md")
}

// isOn reports whether the output will be a page of a site.
func (w *Writer) isOn(site *flavor.Site) bool { return !tree.Escapes(w.dir) && site.Holds(w.page()) }

// siteDestination is like destination for a link on a page. In another page of
// that site it keeps its style, and elsewhere it becomes a path to the source.
func (w *Writer) siteDestination(doc *Document, link *scan.Link) (moved scan.Destination, ok bool) {
	moved = scan.SplitDestination(link.Destination.Of(doc.Text), link.Kind)
	name, query, _ := doc.Index.Address(link)
	landing, found := doc.landings[link.Destination.Start]
	inSelf := w.Self != nil && doc.Page() == w.Self.Document
	switch {
	case inSelf && (name == "" && link.Kind != scan.RefLink || w.page() == w.Self.At && (doc == w.Self || landing.ByURL || name == "")):
		return moved, false
	case name == "":
		landing.Entry = tree.Entry{Path: doc.Page().At}
	case !found:
		return moved, false
	}
	lookup := flavor.Lookup{Dir: w.dir, Path: name, Query: query, Kind: link.Kind, From: w.page(), Page: w.page(), Embed: link.Embed}
	if w.isOn(doc.Site) {
		moved.Path = doc.Profile.Paths.Spell(lookup, landing.Entry, flavor.AsWritten)
		return moved, moved.Path != ""
	}
	lookup = flavor.Lookup{Kind: scan.MarkdownLink}
	lookup.Dir, landing.Path = w.rooted(landing.Path)
	moved.Path = doc.OffSite().Profile.Paths.Spell(lookup, landing.Entry, flavor.Copied)
	return moved, true
}

// destination returns a link's new destination, if it needs one.
func (w *Writer) destination(doc *Document, link *scan.Link) (moved scan.Destination, ok bool) {
	moved = scan.SplitDestination(link.Destination.Of(doc.Text), link.Kind)
	name, _, _ := doc.Index.Address(link)
	dir := path.Dir(doc.Path)
	landing, found := doc.landings[link.Destination.Start]

	target := flavor.Lookup{Dir: dir, Top: doc.Top, Path: name}.FromFolder()
	switch {
	case name == "" && doc == w.Self, path.IsAbs(name) && !landing.Fallback && (doc.Top == "." || doc.Profile.Paths.ByName(link.Kind)):
		return moved, false
	case name == "":
		target = doc.Path
	case dir == w.dir && !landing.Fallback:
		return moved, false
	case link.Kind == scan.WikiLink && !tree.IsRelative(name) && landing.Rivals == 0:
		return moved, false // It finds the same note from anywhere.
	case found:
		target = landing.Path
	}

	lookup := flavor.Lookup{Dir: w.dir, Path: name, Kind: link.Kind}
	switch {
	case link.Kind != scan.WikiLink:
		if strings.Contains(target, "?") && !strings.Contains(name, "?") && name != "" {
			moved.Query = "" // It was part of the file's name.
		}
		lookup.Dir, target = w.rooted(target)
	case tree.Escapes(target):
		return moved, false
	}
	moved.Path = doc.OffSite().Profile.Paths.Spell(lookup, tree.Entry{Path: target}, flavor.Copied)
	return moved, moved.Path != ""
}
