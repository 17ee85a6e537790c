package render

import (
	"cmp"
	"context"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// Destination is where a link of an expanded page leads.
type Destination struct {
	Link   parser.Link
	Target validator.Target
	// Path leads from the output's folder to the target's file, and is not encoded. It is
	// empty for a part of the page itself.
	Path string
	// Fragment has no "#". For a heading of another file it is the id that GitHub gives
	// it there, before any embeds; see [Output.Headings].
	Fragment string
}

// URL returns the path and the fragment, encoded.
func (d Destination) URL() string {
	url := scan.Encode(d.Path, scan.MarkdownLink) + "#" + scan.Encode(d.Fragment, scan.MarkdownLink)
	return strings.TrimSuffix(url, "#")
}

// relink is the writer's Relink. With Portable or LinkURL it rewrites every link to a file.
// Otherwise it rewrites only the links to a heading of the source whose id an embed has taken,
// and those that LinkWithin keeps on the page.
func (in *inliner) relink(ctx context.Context, doc *excerpt.Document, found *scan.Link) (edit source.Edit, done bool) {
	if found.Destination.Len() == 0 || found.Destination.Start < doc.Index.FrontMatter.End {
		return edit, false
	}
	link := doc.LinkAt(found)
	rewritesAll := in.Portable || in.LinkURL != nil
	mayChange := in.LinkWithin || doc == in.writer.Self && link.Path == "" && len(in.ids) > 0
	if !isLocalHyperlink(link) || !rewritesAll && !mayChange {
		return edit, false
	}
	verdict, err := in.pack.Snapshot.Probe(ctx, doc.Document, link)
	in.linkErr = cmp.Or(in.linkErr, err)
	if url, isUnlinked := in.vet(ctx, doc, link, &verdict); isUnlinked {
		return edit, false
	} else if url != "" {
		return withURL(doc, link, url), true
	}
	if isWikilink := link.Kind == scan.WikiLink; verdict.Target.Path == "" || isWikilink && !verdict.Resolved {
		// The result's own findings have the source's broken links.
		if verdict.Status == resolve.Error && doc != in.pack.Sources[0].Doc {
			in.reportBroken(ctx, doc, link)
		}
		// A broken wikilink stays as written. The writer rebases any other broken link.
		return source.Edit{Span: link.Destination, Text: link.Written}, isWikilink
	}
	to, changed := in.destination(link, verdict.Target)
	if in.LinkWithin && verdict.Resolved && to.Path != "" {
		at := place{doc.Path, link.Destination.Start}
		in.links = append(in.links, pageLink{at, verdict.Target, to.Fragment})
		if fragment, ok := in.inward.fragments[at]; ok {
			to.Path = ""
			to.Fragment = fragment
			changed = true
		}
	}
	if !rewritesAll && !changed {
		return edit, false
	}
	url := cmp.Or(to.URL(), "#")
	if in.page != nil {
		url, err = in.page.url(ctx, to, &verdict)
	} else if in.LinkURL != nil {
		url, err = in.LinkURL(to)
	}
	in.linkErr = cmp.Or(in.linkErr, err)
	return withURL(doc, link, url), true
}

// reportBroken reports a broken link of embedded text, unless the user has excused it.
func (in *inliner) reportBroken(ctx context.Context, doc *excerpt.Document, link *resolve.Link) {
	if isDefinition := link.Len() == 0; isDefinition {
		if in.page != nil {
			return // The publisher reports the links that use it.
		}
		link.Span = link.Destination
	}
	verdict, err := in.pack.Snapshot.Check(ctx, doc.Document, link)
	if in.linkErr = cmp.Or(in.linkErr, err); verdict.Code != "" {
		in.report(doc, link, verdict.Judgement)
	}
}

func (in *inliner) report(doc *excerpt.Document, link *resolve.Link, judgement resolve.Judgement) {
	if in.cursors[doc] == nil {
		in.cursors[doc] = &source.Cursor{Lines: doc.Lines()}
	}
	link.Line, link.Column = in.cursors[doc].At(link.Start)
	in.findings = append(in.findings, judgement.At(doc.Path, link))
}

// isLocalHyperlink reports whether a link can be given the URL of a file. An include, a path
// in a code span and an import cannot hold a URL, and an external link has one.
func isLocalHyperlink(link *resolve.Link) bool {
	isPath := link.Kind.HasOwnPaths() && !link.Kind.IsURL()
	if isPath || link.Kind == scan.IncludeLink || link.Kind == scan.ModuleLink {
		return false
	}
	return link.Kind == scan.WikiLink || !scan.IsExternal(link.Written)
}

// destination returns where a link leads from the page. It also reports whether the target is
// a heading of the source that has another id on the page than in its file.
func (in *inliner) destination(link *resolve.Link, target resolve.Target) (to Destination, idChanged bool) {
	to = Destination{
		Link:     link.Public(),
		Target:   public.Target(in.pack.Snapshot, target),
		Path:     in.folder.PathTo(target.Path),
		Fragment: link.Fragment,
	}
	citesAnchor := target.Type == resolve.Header || target.Type == resolve.Block
	if !citesAnchor || target.Doc == nil || target.Doc.Index == nil {
		return to, false
	}
	x := target.Doc.Index
	onGitHub := anchor.Of(x, slug.GitHub)
	i := anchorFor(onGitHub, target.Span, strings.TrimPrefix(link.Fragment, "^"))
	if i < 0 {
		return to, false
	}
	a := &x.Anchors[i]
	if self := in.writer.Self; self != nil && self.Path == target.Doc.Path {
		to.Path = ""
	}
	switch id, onPage := in.ids[a.At]; {
	case a.Kind == scan.BlockAnchor:
		to.Fragment = "^" + a.Name
	case a.Kind != scan.HeadingAnchor || a.ID != "": // The author wrote the id, so it is the same everywhere.
		to.Fragment = cmp.Or(a.ID, a.Name)
	case onPage && to.Path == "":
		to.Fragment = id
		return to, id != anchor.Of(x, target.Doc.Profile.Slugs).Slugs()[i]
	default:
		to.Fragment = onGitHub.Slugs()[i]
	}
	return to, false
}

// anchorFor returns the index of an anchor whose target is span, or -1. It prefers one that has
// the given name and is no heading, and else takes the first heading.
func anchorFor(table *anchor.Table, span source.Span, name string) int {
	heading := -1
	for _, i := range table.StartingAt(span.Start) {
		switch a := &table.Anchors[i]; {
		case a.Target != span:
			continue
		case a.Kind != scan.HeadingAnchor && strings.EqualFold(a.Name, name):
			return i
		case a.Kind == scan.HeadingAnchor && heading < 0:
			heading = i
		}
	}
	return heading
}

// urlEscaper encodes the characters that would end a link's destination, a table cell or an
// HTML attribute.
var urlEscaper = strings.NewReplacer(
	" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `"`, "%22", "'", "%27",
	"|", "%7C", `\`, "%5C", "\n", "%0A", "\r", "%0D",
)

// withURL returns the edit that gives a link a destination. A wikilink becomes a Markdown link or image.
func withURL(doc *excerpt.Document, link *resolve.Link, url string) source.Edit {
	url = urlEscaper.Replace(url)
	switch link.Kind {
	case scan.RefLink:
		return source.Edit{Span: doc.Index.RefSpan(&link.Link), Text: url}
	case scan.CursorLink:
		withScheme := source.Span{Start: link.Destination.Start - len(scan.CursorScheme), End: link.Destination.End}
		return source.Edit{Span: withScheme, Text: url}
	case scan.WikiLink:
		opener := "["
		if isImage(link) {
			opener = "!["
		}
		return source.Edit{Span: link.Span, Text: opener + wikilinkText(link) + "](" + url + ")"}
	}
	return source.Edit{Span: link.Destination, Text: url}
}

func isImage(link *resolve.Link) bool { return link.Embed && source.KindOf(link.Path) == "image" }

// wikilinkText returns a wikilink's text as Markdown writes it between brackets. A link with
// no text of its own shows its destination, as in "Note > Heading".
func wikilinkText(link *resolve.Link) string {
	hasOwnText := link.Text != link.Destination
	text := strings.NewReplacer("[", `\[`, "]", `\]`).Replace(strings.TrimRight(link.Label, `\`))
	if !hasOwnText || text == "" {
		text = excerpt.Literal(strings.TrimPrefix(strings.ReplaceAll(link.Written, "#", " > "), " > "))
	}
	if !isImage(link) {
		return text
	}
	if !hasOwnText {
		text = excerpt.Literal(path.Base(link.Path))
	}
	// Obsidian takes a last part such as "|100x80" for the image's size.
	if alt, size := path.Split(strings.ReplaceAll(text, "|", "/")); strings.Trim(size, "0123456789x ") == "" {
		text = strings.TrimRight(alt, `/\`)
	}
	return text
}
