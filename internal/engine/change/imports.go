package change

import (
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// MDX may import code by a path that lacks the file's extension, or that names only its
// folder. The resolver does not follow such a path, but a move must, or the build would stop.

// codeExtensions are those that webpack and Vite add to an import, in the order that they try them.
var codeExtensions = []string{".mjs", ".js", ".mts", ".ts", ".jsx", ".tsx", ".json"}

// isLooseImport reports whether a link is an import of code whose path names no file.
func isLooseImport(c *resolve.Citation) bool {
	link, landing := &c.Link, &c.Verdict.Landing
	hasKnownStart := tree.IsRelative(link.Path) || c.From.Site != nil && strings.HasPrefix(link.Path, site.FolderAlias)
	return link.Kind == scan.ModuleLink && hasKnownStart && (landing.Real == "" || landing.Type.IsDir())
}

// keepImport returns a loose import as doc, its document after the plan, needs it.
func (p *Plan) keepImport(planned *resolve.Snapshot, c *resolve.Citation, doc *resolve.Document) *resolve.Link {
	link := &c.Link
	parts := link.Parts()
	if rest, isAliased := strings.CutPrefix(link.Path, site.FolderAlias); isAliased {
		dir := c.From.Site.Dir()
		place, newDir := p.importAfter(planned, path.Join(dir, rest)), p.Moves.After(dir)
		if place == path.Join(newDir, rest) {
			return link
		}
		parts.Path = site.FolderAlias + tree.Relative(newDir, place)
		return link.With(parts)
	}
	place, after := p.importAfter(planned, c.From.Lookup(link).FromFolder()), doc.Lookup(link)
	if place == after.FromFolder() {
		return link
	}
	parts.Path = doc.OffSite().Profile.Paths.Spell(after, tree.Entry{Path: place, Type: fs.ModeDir}, flavor.AsWritten)
	return link.With(parts)
}

// importAfter returns the path, from the root, by which to import what another one imports now.
func (p *Plan) importAfter(planned *resolve.Snapshot, place string) string {
	file := importedFile(p.now.Tree(), place)
	if file == "" {
		return p.Moves.After(place)
	}
	file = p.Moves.After(file)
	for _, short := range []string{p.Moves.After(place), path.Dir(file), site.TrimExt(file)} {
		if importedFile(planned.Tree(), short) == file {
			return short
		}
	}
	return file
}

// importedFile returns the file that a bundler takes for a path from the root, or "".
func importedFile(files *tree.Tree, place string) string {
	for _, stem := range []string{place, path.Join(place, "index")} {
		for _, extension := range codeExtensions {
			if entry, err := files.Stat(stem + extension); err == nil && !entry.Type.IsDir() {
				return stem + extension
			}
		}
	}
	return ""
}
