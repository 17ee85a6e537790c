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

// keepMissing returns a link that leads to no file, so that it points where it did.
// A place in a folder that moves with the link goes along.
func (p *Plan) keepMissing(ctx context.Context, was, doc *resolve.Document, c *Citation) *resolve.Link {
	link := &c.Link
	before, after := was.Lookup(link), doc.Lookup(link)
	if was.At == doc.At || !startsAtItsFile(was, c) {
		return link
	}
	if extension := path.Ext(link.Path); was.Site != nil && (extension == "" || extension == ".html" || link.Kind == scan.HTMLLink) {
		before.Dir, after.Dir = folderOfURL(ctx, was), folderOfURL(ctx, doc)
	}
	place := before.FromFolder()
	if before.Dir == "" || after.Dir == "" || place == after.FromFolder() || p.Moves.After(place) == after.FromFolder() {
		return link
	}
	parts := link.Parts()
	parts.Path = doc.OffSite().Profile.Paths.Spell(after, tree.Entry{Path: place, Type: fs.ModeDir}, flavor.AsWritten)
	return link.With(parts)
}

// startsAtItsFile reports whether a destination is known to be a relative path.
func startsAtItsFile(doc *resolve.Document, c *Citation) bool {
	switch {
	case doc.Host != nil, c.Path == "", resolve.IsTemplate(c.Written):
		return false
	case tree.IsRelative(c.Path):
		return true
	case strings.ContainsAny(c.Path[:1], "/@~$"), scan.HasDrive(c.Written), scan.IsExternal(c.Written):
		return false
	case c.Verdict.Status == resolve.Unchecked: // A plugin may make anything of a bare word.
		return path.Ext(c.Path) != "" && c.Kind != scan.IncludeLink
	}
	isName := c.Kind == scan.PathLink || c.Kind == scan.RefLink || doc.Site != nil && c.Kind == scan.IncludeLink
	return !isName && !doc.OffSite().Profile.Paths.ByName(c.Kind)
}

// folderOfURL returns where a browser starts a page's links, or "" if that is not known.
func folderOfURL(ctx context.Context, page *resolve.Document) string {
	if page.Site == nil {
		return ""
	}
	table, err := page.Site.Table(ctx)
	if err != nil {
		return ""
	}
	url, known := table.URL(page.At)
	if !known {
		return ""
	}
	return path.Join(".", path.Dir(url))
}
