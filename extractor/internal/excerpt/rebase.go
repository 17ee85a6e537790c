package excerpt

import (
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// rebase returns the edits that keep the links of a span leading where they do.
func (w *Writer) rebase(doc *Document, span source.Span) []source.Edit {
	var edits []source.Edit
	add := func(link *scan.Link) {
		written := link.Destination.Of(doc.Text)
		if written == "" || link.Kind != scan.WikiLink && (scan.IsExternal(written) || scan.HasDrive(written)) {
			return
		}
		if moved, ok := w.destination(doc, link); ok {
			if link.Flaw == scan.Spaced {
				moved.Fragment = scan.EncodeSpaces(moved.Fragment)
			}
			if text, ok := doc.Index.Respell(link.Destination, link.Kind, moved.String()); ok {
				edits = append(edits, source.Edit{Span: link.Destination, Text: text})
			}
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
		add(&scan.Link{Destination: definition.Destination})
	}
	return edits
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
	moved.Path = doc.Profile.Paths.Spell(lookup, tree.Entry{Path: target}, flavor.Copied)
	return moved, moved.Path != ""
}
