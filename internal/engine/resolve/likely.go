package resolve

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/routes"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

const errNeedsSite flavor.Unknowable = "Only a site can tell where it leads, and none was found"

// LikelySite returns the site with unknown rules that has a document as a page, or nil. To
// find out may take the links of many files, so ask only once the plain rules have failed.
func (s *Snapshot) LikelySite(ctx context.Context, doc *Document) *routes.Site {
	if !doc.mayBeGuessed || doc.Site != nil {
		return nil
	}
	likely, _ := s.routes.Of(ctx, doc.At) // The caller sees the end of ctx.
	return likely
}

// HasMarkerAbove reports whether a document lies in the folder of a site with unknown
// rules, whether or not it is taken for a page.
func (s *Snapshot) HasMarkerAbove(doc *Document) bool {
	return s.routes.HasMarkerAbove(path.Dir(doc.Path))
}

// unreadConfig returns the config of a known site in a folder, if it could not be read.
func (f *treeFacts) unreadConfig(dir string) string {
	for _, near := range f.sites.Near(dir) {
		if near.Dir() == dir && near.Fault != nil {
			return near.Fault.Path
		}
	}
	return ""
}

// locateOffSite finds where a URL leads in a document that is on no known site. A path
// that reaches a file means that file. Any other may be a route.
func (s *Snapshot) locateOffSite(ctx context.Context, from *Document, lookup flavor.Lookup) (flavor.Landing, error) {
	plain, plainErr := flavor.GitHub.Paths.Find(ctx, s.files, lookup)
	switch {
	case lookup.Kind == scan.RouteLink:
		plain, plainErr = flavor.Landing{}, errNeedsSite
	case plainErr == nil:
		// On a site, a path from the root to a folder is more likely a route than its README.
		file, _ := s.FileOf(plain.Entry)
		if !plain.Type.IsDir() || !file.Type.IsDir() && !path.IsAbs(lookup.Path) {
			return plain, nil
		}
	case !errors.Is(plainErr, fs.ErrNotExist) && !tree.Escapes(lookup.FromFolder()):
		return plain, plainErr
	}
	var likely *routes.Site
	if from.mayBeGuessed {
		likely, _ = s.routes.ForPath(ctx, from.At, lookup.Path) // The caller sees the end of ctx.
	}
	if likely != nil {
		landing, err := likely.Find(ctx, from.At, lookup.Path)
		switch {
		case err != nil && plainErr == nil && lookup.Path != "/":
			return plain, nil // a folder that is no page
		case !errors.Is(err, fs.ErrNotExist):
			return landing, err
		}
	}
	if !errors.Is(plainErr, fs.ErrNotExist) {
		return plain, plainErr
	}
	landing, err := from.Profile.Paths.Find(ctx, s.files, lookup)
	if errors.Is(err, fs.ErrNotExist) && s.routes.LeadsToOtherSite(from.At, lookup.Path) {
		err = routes.ErrNoRoute
	}
	return landing, err
}

// locateInWiki finds the page that a wikilink names in a GitHub wiki, if no note has that name.
func (s *Snapshot) locateInWiki(ctx context.Context, from *Document, lookup flavor.Lookup) (flavor.Landing, error) {
	landing, err := from.Profile.Paths.Find(ctx, s.files, lookup)
	if !errors.Is(err, fs.ErrNotExist) || !s.routes.IsInWiki(from.At) {
		return landing, err
	}
	lookup.Path = strings.ReplaceAll(lookup.Path, " ", "-")
	return from.Profile.Paths.Find(ctx, s.files, lookup)
}

// guessAnchor looks for a missing anchor as a site with unknown rules might. It reports
// false if the link is on no such site, or the anchor is missing there too.
func (c *check) guessAnchor(ctx context.Context, doc *Document) bool {
	if !c.link.Kind.IsURL() || doc.Index == nil {
		return false
	}
	likely := c.snapshot.LikelySite(ctx, c.from)
	if likely == nil {
		return c.doubtSlugs(ctx, doc)
	}
	if c.findByLetters(ctx, doc, c.link.Fragment) {
		return true
	}
	if landing, ok := c.snapshot.labelOf(ctx, c.from, c.link); ok {
		c.Landing = landing
		c.Target.Entry = landing.Entry
		c.SameFile = landing.Real == c.from.Path
		c.findLabel(ctx, c.link.Fragment)
		return true
	}
	switch {
	case c.Landing.Route.IsLoose:
		c.Judgement = unchecked("Its anchor is not in " + doc.Path + ", which may not be the page that it means")
	case likely.MayFill(doc.Path, doc.Index, c.link.Fragment):
		c.Judgement = unchecked("Its anchor is not in the file, and something on that page may add it")
	default:
		return false
	}
	return true
}

// doubtSlugs leaves a fragment unchecked if it fits a heading of a page that seems to be
// published with other ids than GitHub's.
func (c *check) doubtSlugs(ctx context.Context, doc *Document) bool {
	if !c.from.mayBeGuessed || doc.Site != nil || c.snapshot.files.InVault(path.Dir(doc.Path)) {
		return false
	}
	anchors, err := c.snapshot.Anchors(ctx, doc)
	if err != nil {
		return false
	}
	if _, fits := routes.FindAnchor(anchors.Table, c.link.Fragment); !fits {
		return false
	}
	if !routes.HasOtherSlugs(doc.Path, doc.Index, anchors.Table) {
		return false
	}
	c.Judgement = unchecked("Its anchor is not GitHub's, and its page seems to be written for a site with other ids")
	return true
}

// findByLetters sets the target to the anchor that a fragment names under any likely slug rule.
func (c *check) findByLetters(ctx context.Context, doc *Document, fragment string) bool {
	anchors, err := c.snapshot.Anchors(ctx, doc)
	if err != nil {
		return false
	}
	i, ok := routes.FindAnchor(anchors.Table, fragment)
	if !ok {
		return false
	}
	home := anchors.Home(doc, i)
	if home != doc {
		c.Target.Entry = home.Entry()
	}
	c.setTarget(Match{Doc: home, Span: anchors.Anchors[i].Target, Type: Header})
	return true
}

// labelOf finds the file that defines the label which a bare fragment may name.
func (s *Snapshot) labelOf(ctx context.Context, from *Document, link *Link) (flavor.Landing, bool) {
	if link.Path != "" || !from.mayBeGuessed {
		return flavor.Landing{}, false
	}
	landing, err := s.routes.FindLabel(ctx, from.At, link.Fragment)
	return landing, err == nil
}

// findLabel sets the target to what a label names in the file that defines it. A file
// that is not Markdown is cited whole.
func (c *check) findLabel(ctx context.Context, label string) {
	if !source.IsMarkdown(c.Target.Real) {
		return
	}
	doc, err := c.snapshot.Open(ctx, c.Target.Entry, tree.Unguarded)
	if err != nil {
		c.Judgement = UnreadTarget(c.Target.Path, err)
		return
	}
	c.findByLetters(ctx, doc, label)
}

// SpellRoute returns the path by which a link that took a route would reach another
// file from a document, in the same style. It returns "" if there is none.
func (s *Snapshot) SpellRoute(
	ctx context.Context, from *Document, link *Link, style flavor.Route, target string,
) string {
	likely := s.LikelySite(ctx, from.OffSite())
	if likely == nil {
		return ""
	}
	return scan.Encode(likely.Spell(ctx, from.Path, link.Path, style, target), link.Kind)
}

// SharesLikelySite reports whether a file is a page of the same site with unknown rules as a document.
func (s *Snapshot) SharesLikelySite(ctx context.Context, doc *Document, name string) bool {
	own := s.LikelySite(ctx, doc.OffSite())
	other, _ := s.routes.Of(ctx, name) // The caller sees the end of ctx.
	return own != nil && other != nil && own.Dir == other.Dir
}

// mayBeSample reports whether a link stands where a site with unknown rules would show it as code.
func (s *Snapshot) mayBeSample(ctx context.Context, from *Document, link *Link) bool {
	return from.mayBeGuessed && routes.InSample(from.Index, link.Start) && s.LikelySite(ctx, from) != nil
}

// isFilledIn reports whether a destination in a document holds something for a build to replace.
func isFilledIn(from *Document, written string) bool {
	isMixed := flavors[from.Flavor].findsAllSites
	return from.Site != nil && IsTemplate(written) || isMixed && routes.HasVariable(written)
}
