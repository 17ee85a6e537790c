package render

import (
	"cmp"
	"context"
	"html"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// vet decides about a link of a publisher's page whose target is withheld or missing. It returns
// the caller's URL for it, or else reports whether only its text is to stay.
func (in *inliner) vet(
	ctx context.Context, doc *excerpt.Document, link *resolve.Link, verdict *resolve.Verdict,
) (url string, isUnlinked bool) {
	if in.page == nil {
		return "", false
	}
	at := place{doc.Path, link.Destination.Start}
	in.unlinked[at] = nil
	// They differ if the link names a page, and its anchor lies in a file that the page includes.
	for _, name := range []string{verdict.Landing.Path, verdict.Target.Path} {
		if why := in.page.whyWithheld(name); why != "" {
			message := "Target is not published: " + name + " (" + why + ")"
			in.unlinked[at] = &resolve.Judgement{Status: resolve.Warning, Code: resolve.SkippedFile, Message: message}
			return "", true
		}
	}
	hook := in.page.request.BrokenLink
	if hook == nil || verdict.Status != resolve.Error || !isLocalHyperlink(link) {
		return "", false
	}
	// A link that the user has excused may well work where the page is published.
	checked, err := in.pack.Snapshot.Check(ctx, doc.Document, link)
	if err == nil && checked.Status == resolve.Error {
		if url, err = hook(in.page.note.path, link.Public()); url == "" {
			in.unlinked[at] = &checked.Judgement
		}
	}
	in.linkErr = cmp.Or(in.linkErr, err)
	return url, in.unlinked[at] != nil
}

// unlinkEdits returns the edits that leave only the text of the links in a span that vet
// refuses, and reports each. The writer has already relinked the span.
func (in *inliner) unlinkEdits(ctx context.Context, doc *excerpt.Document, span source.Span) (edits []source.Edit) {
	if in.page == nil {
		return nil
	}
	from, to := source.StartingIn(doc.Index.Links, span)
	for i := from; i < to; i++ {
		found := &doc.Index.Links[i]
		at := place{doc.Path, found.Destination.Start}
		// An include is not relinked, and a reference link's definition may lie outside the span.
		if _, isVetted := in.unlinked[at]; !isVetted && found.Destination.Len() > 0 {
			link := doc.LinkAt(found)
			verdict, err := in.pack.Snapshot.Probe(ctx, doc.Document, link)
			in.linkErr = cmp.Or(in.linkErr, err)
			in.vet(ctx, doc, link, &verdict)
			if link.Kind == scan.ModuleLink && verdict.Resolved { // The page's import of a picture stays.
				in.linkErr = cmp.Or(in.linkErr, in.page.attach(verdict.Target.Path))
			}
		}
		if why := in.unlinked[at]; why != nil && !found.Kind.CitesPath() {
			link := doc.LinkAt(found)
			edits = append(edits, unlink(doc.Index, withoutWithheldHeading(link, why))...)
			in.report(doc, link, *why)
		}
	}
	from, to = source.StartingIn(doc.Index.Definitions, span)
	for _, definition := range doc.Index.Definitions[from:to] {
		at := definition.Destination.Start
		if code, ok := doc.Index.ShortcodeAt(at); ok {
			at = code.Target.Start
		}
		if !definition.Footnote && in.unlinked[place{doc.Path, at}] != nil {
			edits = append(edits, source.Edit{Span: definition.Span})
		}
	}
	return edits
}

// withoutWithheldHeading drops the fragment of a wikilink to a withheld note. A link with no text
// of its own would show it, and it is a heading of that note.
func withoutWithheldHeading(link *resolve.Link, why *resolve.Judgement) *resolve.Link {
	if link.Kind != scan.WikiLink || why.Code != resolve.SkippedFile {
		return link
	}
	bare := *link
	bare.Written = link.Parts().Path
	return &bare
}

// unlink returns the edits that leave only what a link shows.
func unlink(x *scan.Index, link *resolve.Link) []source.Edit {
	switch {
	case link.Kind == scan.WikiLink:
		return []source.Edit{{Span: link.Span, Text: wikilinkText(link)}}
	case link.Kind.IsMention() || link.Kind == scan.ModuleLink:
		return nil // A reader sees no link.
	case link.Kind == scan.HTMLLink || link.Kind == scan.RouteLink:
		return unlinkTag(x, link)
	case link.Kind.AlwaysEmbeds() || link.Text.Len() == 0:
		return []source.Edit{{Span: link.Span}} // Left in place, it could make the next generator include the file.
	}
	return []source.Edit{
		{Span: source.Span{Start: link.Start, End: link.Text.Start}},
		{Span: source.Span{Start: link.Text.End, End: link.End}},
	}
}

var (
	htmlAttribute = memo.Regexp(`\s*([\w:.-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)`)
	linkCloser    = memo.Regexp(`(?i)^\s*(</(?:a|link)\s*>)`)
)

// unlinkTag replaces an <img> by its description, and takes away the tags of an <a>. A tag
// that is also an anchor, or is of another kind, loses just the attribute with the address.
func unlinkTag(x *scan.Index, link *resolve.Link) []source.Edit {
	address := link.Span // A shortcode's argument may have no name. Then all of it goes.
	isAnchor := false
	for _, at := range htmlAttribute().FindAllStringSubmatchIndex(link.Raw, -1) {
		attribute := source.Span{Start: link.Start + at[0], End: link.Start + at[1]}
		if attribute.Contains(link.Destination) {
			address = attribute
		}
		name := strings.ToLower(link.Raw[at[2]:at[3]])
		isAnchor = isAnchor || name == "id" || name == "name"
	}
	switch closer := linkCloser().FindStringSubmatchIndex(x.Text[link.Text.End:]); {
	case isAnchor:
	case strings.HasPrefix(strings.ToLower(link.Raw), "<img"):
		return []source.Edit{{Span: link.Span, Text: html.EscapeString(html.UnescapeString(link.Label))}}
	case !link.Embed && closer != nil:
		closing := source.Span{Start: link.Text.End + closer[2], End: link.Text.End + closer[3]}
		return []source.Edit{{Span: link.Span}, {Span: closing}}
	}
	return []source.Edit{{Span: address}}
}
