package resolve

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// configEntries is the source of the links in a site's config: its navigation, and the
// targets of its redirects. A link's span is the value with its quotes, or else its line.
type configEntries struct{}

func (configEntries) Find(ctx context.Context, _ *Snapshot, in Segment, visit func(*Link) error) error {
	doc := in.Doc
	if doc.Site == nil {
		return nil
	}
	byFile, err := doc.Site.Entries(ctx)
	if err != nil {
		return err
	}
	var links []Link
	for i := range byFile[doc.At] {
		if link := entryLink(doc, &byFile[doc.At][i]); in.Contains(link.Span) {
			links = append(links, link)
		}
	}
	source.SortBy(links, func(link *Link) int { return link.Start })
	cursor := source.Cursor{Lines: doc.Lines()}
	for i := range links {
		links[i].Line, links[i].Column = cursor.At(links[i].Start)
		if err := visit(&links[i]); err != nil {
			return err
		}
	}
	return nil
}

func entryLink(doc *Document, entry *site.Entry) Link {
	link := Link{Written: entry.Text, Label: entry.Label.String(), entry: entry}
	link.Block = scan.None
	link.Kind = scan.EntryLink
	if entry.Scope.Names.IsURL() {
		link.Kind = scan.EntryURLLink
	}
	if entry.Place != nil {
		link.Span = entry.Place.Literal()
		link.Destination = entry.Place.Span
	} else {
		link.Span = source.Trim(doc.Text, doc.Lines().Line(max(1, entry.Line)))
		link.Destination = link.Span
	}
	link.Raw = link.Of(doc.Text)
	link.Path, link.Query, link.Fragment = scan.DecodeDestination(link.Written, link.Kind)
	return link
}

// Respell fails for a value that is computed, or in a file that could not be written back.
func (configEntries) Respell(doc *Document, link *Link) (source.Edit, bool) {
	if link.entry.Place == nil || doc.Encoding != source.UTF8 || !utf8.ValidString(link.Written) {
		return source.Edit{}, false
	}
	return link.entry.Place.Write(link.Written), true
}

// RelabelEntry returns the edit that gives an entry of a config another label. It fails if
// that is computed, or stands in another file.
func (d *Document) RelabelEntry(link *Link, label string) (source.Edit, bool) {
	place := link.entry.Label.Place
	if place == nil || place.File != d.At || d.Encoding != source.UTF8 {
		return source.Edit{}, false
	}
	return place.Write(label), true
}

// configOf returns a file as a part of a site's config. With no site, it has no links.
func (s *Snapshot) configOf(on *site.Site, entry tree.Entry, access tree.Access) (*Document, error) {
	file, err := s.read(entry, access)
	if err != nil {
		return nil, err
	}
	key := documentKey{real: entry.Real, at: entry.Path, site: on, isConfig: true}
	return s.documents.Get(key, func() (*Document, error) {
		doc := s.unparsed(file)
		doc.At = entry.Path
		doc.IsConfig = true
		doc.Index = &scan.Index{Contents: scan.Contents{Text: file.Text, Lines: file.Lines()}}
		doc.page = new(pageFacts)
		if doc.Site = on; on != nil {
			doc.Profile = &on.Profile
		}
		return doc, nil
	})
}

// SitesNear returns the sites that may have some files or folders among their own, each once.
func (s *Snapshot) SitesNear(names ...string) []*site.Site {
	var dirs []string
	for _, name := range names {
		dir := path.Clean(name)
		if source.IsMarkdown(dir) || !s.files.IsFolder(dir) {
			dir = path.Dir(dir)
		}
		if !tree.Escapes(dir) {
			dirs = append(dirs, dir)
		}
	}
	return s.sites.NearAny(slices.Compact(dirs))
}

// SiteCounterpart returns what a site of another snapshot is in this one, or nil.
func (s *Snapshot) SiteCounterpart(other *site.Site, moves *tree.Moves) *site.Site {
	if other == nil {
		return nil
	}
	dir := moves.After(other.Dir())
	var found *site.Site
	for _, near := range s.sites.Near(dir) {
		isAlike := near.Dir() == dir && near.Declared.Generator == other.Declared.Generator
		if isAlike && (found == nil || near.Marker == moves.After(other.Marker)) {
			found = near
		}
	}
	return found
}

// CollectEntries adds the links in the configs that a selection covers. The sites are those
// near the files that were read, near the selection's paths, and near more files.
func (s *Snapshot) CollectEntries(ctx context.Context, c *Collection, selection tree.Selection, more ...string) error {
	near := slices.Concat(selection.Paths, more)
	for _, file := range c.Read {
		near = append(near, file.Path)
	}
	covers, err := s.files.Coverage(s.withConfig(selection))
	if err != nil {
		return err
	}
	var groups []*Group
	readers := map[string]int{} // how many sites read each file
	for _, on := range s.SitesNear(append(near, ".")...) {
		byFile, err := on.Entries(ctx)
		if err != nil {
			return err
		}
		for _, name := range slices.Sorted(maps.Keys(byFile)) {
			entry, statErr := s.files.Stat(name)
			doc, err := s.configOf(on, entry, tree.Guarded)
			if cmp.Or(statErr, err) == nil && covers(name) {
				groups = append(groups, &Group{Segment: doc.All(), File: name})
				readers[doc.Path]++
			}
		}
	}
	if err := s.fill(ctx, Ordinary, groups); err != nil {
		return err
	}
	for _, g := range groups {
		for i := range g.Citations {
			g.Citations[i].Shared = readers[g.Doc.Path] > 1
		}
	}
	c.Groups = append(c.Groups, groups...)
	c.isUnsorted = len(groups) > 0
	return nil
}
