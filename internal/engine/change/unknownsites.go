package change

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/engine/routes"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// A link that reaches no file may still work on a site whose rules we do not know. The
// tests here are loose on purpose: a false yes costs a repair, and a false no breaks a link.

// isOffSiteURL reports whether a link of a kind is a URL that no known site's rules apply to.
func isOffSiteURL(from *resolve.Document, kind scan.LinkKind) bool {
	return from.Site == nil && !from.IsView() && kind.IsURL() && !from.Profile.Paths.ByName(kind)
}

// mayBeOnUnknownSite reports whether a document shows signs of being a page of a site
// that was not read. Such a site may flatten folders, or merge several.
func (r *repairer) mayBeOnUnknownSite(ctx context.Context, from *resolve.Document, kind scan.LinkKind) bool {
	if !isOffSiteURL(from, kind) {
		return false
	}
	return from.Index.Has(scan.MDX) || routes.HasPageKeys(from.Index.FrontMatter.Of(from.Text)) ||
		r.snapshot.HasMarkerAbove(from) || r.snapshot.LikelySite(ctx, from) != nil
}

// mayBeURLOf reports whether a link may be the address at which a site serves a file,
// even a site that is built elsewhere and so has left no marker.
func (r *repairer) mayBeURLOf(from *resolve.Document, l flavor.Lookup, file string) bool {
	switch {
	case !isOffSiteURL(from, l.Kind):
		return false
	case routes.LooksLikeRoute(l.Path) || !strings.EqualFold(path.Base(l.Path), path.Base(file)):
		return true
	case source.IsMarkdown(file):
		return false
	case path.IsAbs(l.Path): // A folder such as "public" may be served from the top.
		return strings.HasSuffix("/"+file, l.Path)
	}
	// A page is often served one folder deeper than its file. Only history can tell
	// that the link is not simply left over from a move.
	return r.history != nil && from.Index.FrontMatter.Len() > 0
}

// mayBeLanguage matches the name of a translation's folder, such as "de" or "pt-BR". Package
// routes takes only common codes, since there a false yes would resolve a broken link.
var mayBeLanguage = memo.Regexp(`^[a-z]{2}(?:[-_][A-Za-z]{2,4})?$`)

// isFallbackOfTranslation reports whether a file is the original of one that a
// translation lacks. A build usually serves it in that one's place.
func isFallbackOfTranslation(linking, missing, file string) bool {
	inAnyLanguage := func(name string) string {
		return path.Join(slices.DeleteFunc(strings.Split(name, "/"), mayBeLanguage().MatchString)...)
	}
	isTranslation := inAnyLanguage(linking) != linking && inAnyLanguage(missing) != missing
	return isTranslation && inAnyLanguage(missing) == inAnyLanguage(file)
}
