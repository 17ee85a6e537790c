package change

import (
	"context"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// keepMissing returns a link to a missing file as doc, its document after the plan,
// needs it to point at the same place. A place in a folder that moves together with
// the link moves too.
func (p *Plan) keepMissing(ctx context.Context, c *resolve.Citation, doc *resolve.Document) *resolve.Link {
	link := &c.Link
	if c.From.At == doc.At || !startsAtItsFile(c) {
		return link
	}
	before, after := c.From.Lookup(link), doc.Lookup(link)
	if c.From.Site != nil && looksLikeURL(link) {
		before.Dir, after.Dir = folderOfURL(ctx, c.From), folderOfURL(ctx, doc)
	}
	place := before.FromFolder()
	stillPointsThere := place == after.FromFolder() || p.Moves.After(place) == after.FromFolder()
	if before.Dir == "" || after.Dir == "" || stillPointsThere {
		return link
	}
	parts := link.Parts()
	parts.Path = doc.OffSite().Profile.Paths.Spell(after, tree.Entry{Path: place, Type: fs.ModeDir}, flavor.AsWritten)
	return link.With(parts)
}

// keepTag returns a broken link with a tag of Liquid as doc needs it. If only the text before the
// tag is wrong, the tag still follows its file, since a build stops at one that names none.
func (p *Plan) keepTag(
	ctx context.Context, planned *resolve.Snapshot, doc *resolve.Document, c *resolve.Citation, link *resolve.Link,
) *resolve.Link {
	verdict, _ := p.now.Probe(ctx, c.From, c.Link.TagAlone()) // The caller sees the end of ctx.
	if verdict.Target.Real == "" {
		return link
	}
	alone := link.TagAlone()
	if better := respell(ctx, planned, doc, alone, p.aimAfter(&verdict)).link; better != nil && better != alone {
		return better
	}
	return link
}

// startsAtItsFile reports whether a destination is known to be a relative path.
func startsAtItsFile(c *resolve.Citation) bool {
	link := &c.Link
	switch {
	case c.From.Host != nil, link.Path == "", resolve.IsTemplate(link.Written):
		return false
	case tree.IsRelative(link.Path):
		return true
	case strings.ContainsAny(link.Path[:1], "/@~$"), scan.HasDrive(link.Written), scan.IsExternal(link.Written):
		return false
	case link.Kind.StartsAtFile():
		return true
	case link.Kind.CitesPath(): // It is looked for in several places.
		return false
	case c.Verdict.Status == resolve.Unchecked: // A plugin may make anything of a bare word.
		return path.Ext(link.Path) != "" && link.Kind != scan.IncludeLink
	}
	// These are looked for in several places, so a bare path need not start at the file.
	isSearched := link.Kind.IsDirective() && c.From.Site != nil
	return !isSearched && !c.From.OffSite().Profile.Paths.ByName(link.Kind)
}

// looksLikeURL reports whether a link on a site is left for the browser to follow.
func looksLikeURL(link *resolve.Link) bool {
	extension := path.Ext(link.Path)
	return link.Kind.IsURL() && (extension == "" || extension == ".html" || link.Kind == scan.HTMLLink)
}

// folderOfURL returns where a browser starts a page's links, or "" if that is not known.
func folderOfURL(ctx context.Context, page *resolve.Document) string {
	url, known := page.URL(ctx)
	if !known {
		return ""
	}
	return path.Join(".", path.Dir(url))
}
