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
	return strings.TrimSuffix(scan.Encode(d.Path, scan.MarkdownLink)+"#"+scan.Encode(d.Fragment, scan.MarkdownLink), "#")
}

// relink edits a link of a portable page, and on any page one to a heading whose id an
// embed has taken.
func (in *inliner) relink(ctx context.Context, doc *excerpt.Document, found *scan.Link) (edit source.Edit, done bool) {
	if found.Destination.Len() == 0 || found.Destination.Start < doc.Index.FrontMatter.End {
		return edit, false
	}
	link, all := doc.LinkAt(found), in.Portable || in.LinkURL != nil
	switch {
	case link.Kind == scan.IncludeLink || link.Kind.IsMention():
		return edit, false
	case link.Kind != scan.WikiLink && scan.IsExternal(link.Written), !all && (doc != in.writer.Self || link.Path != "" || len(in.ids) == 0):
		return edit, false
	}
	verdict, err := in.pack.Snapshot.Judge(ctx, doc.Document, link)
	if err != nil || verdict.Target.Path == "" || !verdict.Resolved && link.Kind == scan.WikiLink {
		in.err = cmp.Or(in.err, err)
		if verdict.Status == resolve.Error && doc != in.pack.Sources[0].Doc {
			link.Line, link.Column = (&source.Cursor{Lines: doc.Lines()}).At(link.Destination.Start)
			in.findings = append(in.findings, verdict.At(doc.Path, link))
		}
		return source.Edit{Span: link.Destination, Text: link.Written}, link.Kind == scan.WikiLink
	}
	to, shifted := in.destination(link, verdict.Target)
	if !all && !shifted {
		return edit, false
	}
	url := cmp.Or(to.URL(), "#")
	if in.LinkURL != nil {
		url, err = in.LinkURL(to)
		in.err = cmp.Or(in.err, err)
	}
	return withURL(doc, link, url), true
}

// destination also reports whether the target is a heading of the page that has another id here.
func (in *inliner) destination(link *resolve.Link, target resolve.Target) (to Destination, shifted bool) {
	to = Destination{link.Public(), public.Target(in.pack.Snapshot, target), in.folder.PathTo(target.Path), link.Fragment}
	if target.Doc == nil || target.Doc.Index == nil || target.Type != resolve.Header && target.Type != resolve.Block {
		return to, false
	}
	x := target.Doc.Index
	i := anchorFor(anchor.Of(x, slug.GitHub), target.Span, strings.TrimPrefix(link.Fragment, "^"))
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
	case a.Kind != scan.HeadingAnchor || a.ID != "":
		to.Fragment = cmp.Or(a.ID, a.Name)
	case onPage && to.Path == "":
		to.Fragment = id
		return to, id != anchor.Of(x, target.Doc.Profile.Slugs).Slugs()[i]
	default:
		to.Fragment = anchor.Of(x, slug.GitHub).Slugs()[i]
	}
	return to, false
}

// anchorFor returns the anchor of that name that cites a span, or else the heading that does, or -1.
func anchorFor(table *anchor.Table, span source.Span, name string) int {
	heading := -1
	for _, i := range table.StartingAt(span.Start) {
		switch a := &table.Anchors[i]; {
		case a.Target != span:
		case a.Kind != scan.HeadingAnchor && strings.EqualFold(a.Name, name):
			return i
		case a.Kind == scan.HeadingAnchor && heading < 0:
			heading = i
		}
	}
	return heading
}

// unsafeInURL is what would end a destination, a cell or an attribute.
var unsafeInURL = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `"`, "%22", "'", "%27", "|", "%7C", `\`, "%5C", "\n", "%0A", "\r", "%0D")

// withURL gives a link a destination, and makes a Markdown link or image of a wikilink.
func withURL(doc *excerpt.Document, link *resolve.Link, url string) source.Edit {
	url = unsafeInURL.Replace(url)
	switch link.Kind {
	case scan.RefLink:
		return source.Edit{Span: doc.Index.RefSpan(&link.Link), Text: url}
	case scan.WikiLink:
	default:
		return source.Edit{Span: link.Destination, Text: url}
	}
	mark, label := "", strings.NewReplacer("[", `\[`, "]", `\]`).Replace(strings.TrimRight(link.Label, `\`))
	if link.Text == link.Destination || label == "" {
		label = excerpt.Literal(strings.TrimPrefix(strings.ReplaceAll(link.Written, "#", " > "), " > "))
	}
	if link.Embed && source.KindOf(link.Path) == "image" {
		mark = "!"
		if link.Text == link.Destination {
			label = excerpt.Literal(path.Base(link.Path))
		}
		if alt, size := path.Split(strings.ReplaceAll(label, "|", "/")); strings.Trim(size, "0123456789x ") == "" {
			label = strings.TrimRight(alt, `/\`) // The rest is Obsidian's size.
		}
	}
	return source.Edit{Span: link.Span, Text: mark + "[" + label + "](" + url + ")"}
}
