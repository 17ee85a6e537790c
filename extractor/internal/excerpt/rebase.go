package excerpt

import (
	"context"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// rebase returns the edits by which the links of a span lead to the same targets from the output.
func (w *Writer) rebase(doc *Document, span source.Span) []source.Edit {
	var edits []source.Edit
	add := func(link *scan.Link) {
		if edit, ok := w.respell(doc, link); ok {
			edits = append(edits, edit)
		}
	}
	from, to := source.StartingIn(doc.Index.Links, span)
	for i := from; i < to; i++ {
		// The destination of [text][label] lies in its definition, which the next loop takes.
		if link := &doc.Index.Links[i]; link.Contains(link.Destination) {
			add(link)
		}
	}
	from, to = source.StartingIn(doc.Index.Definitions, span)
	for _, definition := range doc.Index.Definitions[from:to] {
		link := &scan.Link{Destination: definition.Destination}
		link.Kind = doc.Index.KindOf(link.Destination.Of(doc.Text), link.Kind)
		if code, ok := doc.Index.ShortcodeAt(link.Destination.Start); ok && code.IsRef() && code.Target.Len() > 0 {
			link.Kind = scan.RefLink
			link.Destination = code.Target
		}
		add(link)
	}
	return edits
}

// respell returns the edit that rebases one link, and false if the link stays as it is.
func (w *Writer) respell(doc *Document, link *scan.Link) (source.Edit, bool) {
	if w.Relink != nil {
		if edit, done := w.Relink(doc, link); done {
			return edit, true
		}
	}
	written := link.Destination.Of(doc.Text)
	isForTheBuild := link.Kind == scan.IncludeLink || link.Kind == scan.ModuleLink
	if written == "" || isForTheBuild || isExternal(written, link.Kind) {
		return source.Edit{}, false
	}
	destination := scan.SplitDestination(written, link.Kind)
	bySiteRules := doc.Site != nil && link.Kind != scan.WikiLink && !link.Kind.HasOwnPaths()
	var ok bool
	switch {
	case link.Kind.HasOwnPaths():
		ok = w.rebaseOwnPath(doc, link, &destination)
	case bySiteRules:
		ok = w.rebaseSiteLink(doc, link, &destination)
	default:
		ok = w.rebasePlainLink(doc, link, &destination)
	}
	if !ok {
		return source.Edit{}, false
	}
	if link.Kind == scan.RefLink && !w.isPageOf(doc.Site) {
		return replaceRef(doc.Index, link, destination.Path)
	}
	if link.Kind.IsWrapped() && !w.isPageOf(doc.Site) { // Nothing expands Liquid off its site.
		destination.Wrapper = scan.Wrapper{}
		return source.Edit{Span: link.Destination, Text: destination.String()}, link.Destination != link.Span
	}
	if link.Flaw == scan.Spaced || bySiteRules && link.Kind != scan.RefLink {
		destination.Fragment = scan.EncodeSpaces(destination.Fragment)
	}
	text, ok := doc.Index.Respell(link.Destination, link.Kind, destination.String())
	return source.Edit{Span: link.Destination, Text: text}, ok
}

// isExternal reports whether a destination is a URL, or a path with a drive letter. In a
// wikilink or a path of an agent's a colon means neither.
func isExternal(written string, kind scan.LinkKind) bool {
	return kind != scan.WikiLink && !kind.HasOwnPaths() && (scan.IsExternal(written) || scan.HasDrive(written))
}

// replaceRef returns the edit that replaces Hugo's ref or relref shortcode by a path, since
// nothing expands it off its site. A shortcode that is not a link's destination stays.
func replaceRef(x *scan.Index, link *scan.Link, newPath string) (source.Edit, bool) {
	shortcode := x.RefSpan(link)
	if _, _, fragment := x.Address(link); fragment != "" {
		newPath += "#" + scan.Encode(fragment, scan.MarkdownLink)
	}
	return source.Edit{Span: shortcode, Text: newPath}, shortcode != link.Span
}

// rebaseOwnPath rewrites the path of an @import or of a quote's source to start at the output's
// folder, and the other paths that agents read to start at the root. It reports false if the link
// is to stay as it is.
func (w *Writer) rebaseOwnPath(doc *Document, link *scan.Link, destination *scan.Destination) bool {
	landing, found := doc.landings[link.Destination.Start]
	name, _, _ := doc.Index.Address(link)
	isFromRoot := !link.Kind.StartsAtFile() && path.Clean(name) == landing.Path
	isUniqueName := landing.Searched && !strings.Contains(name, "/") // It leads there from any folder.
	if !found || path.Dir(doc.Path) == w.dir || isFromRoot || isUniqueName {
		return false
	}
	if link.Kind.StartsAtFile() {
		landing.Path = w.PathTo(landing.Path)
	}
	destination.Path = scan.Encode(landing.Path, link.Kind)
	return true
}

// outputPath returns the output's path from the root. If the options give only its folder,
// it is taken to replace Self in that folder, or else to be a new file there.
func (w *Writer) outputPath() string {
	if w.Page != "" {
		return w.Page
	}
	if w.Self != nil && path.Dir(w.Self.At) == w.dir {
		return w.Self.At
	}
	return path.Join(w.dir, "output.md")
}

// isPageOf reports whether the output will be a page of a site.
func (w *Writer) isPageOf(site *site.Site) bool {
	return !tree.Escapes(w.dir) && site.Holds(w.outputPath())
}

// rebaseSiteLink rewrites the destination of a link on a site's page. In another page of
// that site the link keeps its style, and elsewhere it becomes a path to the target's source
// file. It reports false if the link is to stay as it is, as a broken one does.
func (w *Writer) rebaseSiteLink(doc *Document, link *scan.Link, destination *scan.Destination) bool {
	name, _, _ := doc.Index.Address(link)
	landing, found := doc.landings[link.Destination.Start]
	switch {
	case w.staysOnItsPage(doc, link.Kind, name, landing):
		return false
	case name == "":
		landing.Entry = doc.Page().Entry()
	case !found:
		return false
	}
	if w.isPageOf(doc.Site) {
		destination.Path = w.spellOnSite(doc, doc.Lookup(doc.LinkAt(link)), landing)
		return destination.Path != ""
	}
	lookup := flavor.Lookup{Kind: scan.MarkdownLink}
	lookup.Dir, landing.Path = w.onCommonBase(landing.Path)
	destination.Path = doc.OffSite().Profile.Paths.Spell(lookup, landing.Entry, flavor.Copied)
	return true
}

// spellOnSite returns the path by which a link reaches its landing from the output, which
// is another page of its site. It returns "" if there is none.
func (w *Writer) spellOnSite(doc *Document, link flavor.Lookup, landing flavor.Landing) string {
	files := doc.Site.Files
	manner := flavor.MannerOf(files, link, landing)
	named, _ := files.Stat(link.FromFolder())
	if link.Path == "" && link.Kind != scan.RefLink {
		link.Path = path.Base(landing.Path) // A bare fragment gains a path rather than a URL.
	}
	link.Dir = w.dir
	link.From = w.outputPath()
	link.Page = link.From
	// A page that is yet to be written has no URL to start from. But where pages are served
	// as a/b.html, a path that is also a URL stays one.
	url, _ := doc.Page().URL(context.Background())
	isPathAndURL := manner.Has(flavor.OnGitHub) && manner.Has(flavor.AsURL) && strings.HasSuffix(url, ".html")
	if isPathAndURL && !files.Has(w.dir, path.Base(link.Page)) {
		return flavor.GitHub.Paths.Spell(link, named, flavor.AsWritten)
	}
	return doc.Profile.Paths.Spell(link, landing.Entry, manner)
}

// staysOnItsPage reports whether a link on a site, with the path name, is right as written
// because the output is a version of the page that shows it.
func (w *Writer) staysOnItsPage(doc *Document, kind scan.LinkKind, name string, landing flavor.Landing) bool {
	if w.Self == nil || doc.Page() != w.Self.Document {
		return false
	}
	inPlace := w.outputPath() == w.Self.At
	if name == "" {
		// A bare fragment works wherever the page goes, unless Hugo has to expand it.
		return inPlace || kind != scan.RefLink
	}
	// In an included file a URL starts at the page, but a path may start at that file.
	return inPlace && (doc == w.Self || landing.ByURL)
}

// rebasePlainLink rewrites the destination of a link that no site's rules apply to. A broken
// link is rebased too. It reports false if the link is to stay as it is.
func (w *Writer) rebasePlainLink(doc *Document, link *scan.Link, destination *scan.Destination) bool {
	name, _, _ := doc.Index.Address(link)
	landing, found := doc.landings[link.Destination.Start]
	if w.worksAsWritten(doc, link.Kind, name, landing) {
		return false
	}
	target := landing.Path
	if name == "" {
		target = doc.Path
	} else if !found {
		target = flavor.Lookup{Dir: path.Dir(doc.Path), Top: doc.Top, Path: name}.FromFolder()
	}

	lookup := flavor.Lookup{Dir: w.dir, Path: name, Kind: link.Kind}
	if link.Kind != scan.WikiLink {
		if name != "" && strings.Contains(target, "?") && !strings.Contains(name, "?") {
			destination.Query = "" // What looked like a query is part of the file's name.
		}
		lookup.Dir, target = w.onCommonBase(target)
	} else if tree.Escapes(target) {
		return false // A wikilink cannot name what lies outside the root.
	}
	destination.Path = doc.OffSite().Profile.Paths.Spell(lookup, tree.Entry{Path: target}, flavor.Copied)
	return destination.Path != ""
}

// worksAsWritten reports whether a link on no site, with the path name, leads to the same
// place from the output as from its own file.
func (w *Writer) worksAsWritten(doc *Document, kind scan.LinkKind, name string, landing flavor.Landing) bool {
	if name == "" {
		return doc == w.Self
	}
	// In a nested repository, "/" in a path is the top of that repository and not the root.
	startsAtRoot := path.IsAbs(name) && (doc.Top == "." || doc.Profile.Paths.ByName(kind))
	sameFolder := path.Dir(doc.Path) == w.dir
	namesOneNote := kind == scan.WikiLink && !tree.IsRelative(name) && landing.Rivals == 0
	// A wrong path that was found by a fallback is corrected, even if it starts at the same place.
	// So is a route, which means nothing off its site.
	isExact := !landing.Fallback && (doc == w.Self || !landing.Route.IsGuess())
	return namesOneNote || (startsAtRoot || sameFolder) && isExact
}
