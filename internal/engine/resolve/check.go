package resolve

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/routes"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// check works out the verdict on one link by one set of rules: first its path, and
// then its fragment.
type check struct {
	snapshot    *Snapshot
	from        *Document
	link        *Link
	assumptions *assumptions // nil unless Skim asks
	// isTrial is set if a verdict of failure will be dropped, and so needs no suggestion.
	isTrial bool
	Verdict
}

// verdict runs a copy of the check, and so can be called again.
func (c check) verdict(ctx context.Context) (Verdict, error) {
	c.Status = Valid
	var err error
	if c.findFile(ctx) {
		err = c.findFragment(ctx)
	}
	c.Resolved = c.Status == Valid || c.Status == Warning
	return c.Verdict, err
}

// findFile follows the link's path. If it reports false, the judgement says why.
func (c *check) findFile(ctx context.Context) bool {
	if judgement, settled := c.bySpelling(ctx); settled {
		c.Judgement = judgement
		return false
	}
	lookup := c.from.Lookup(c.link)
	landing, err := c.snapshot.Locate(ctx, c.from, lookup)
	if c.mayBeLeftOut(lookup, landing, err) {
		err = errLeftOut
	}
	entry := landing.Entry
	if err == nil && lookup.Scope.Names != flavor.NamesFolder {
		entry, err = c.snapshot.FileOf(entry)
	}
	if err != nil {
		c.rejectPath(ctx, lookup, err)
		return false
	}
	c.Landing = landing
	c.Target.Entry = entry
	c.SameFile = entry.Real == c.from.Path
	c.warnAboutPath(lookup)
	return true
}

// bySpelling settles the links for which no file need be looked at.
func (c *check) bySpelling(ctx context.Context) (j Judgement, settled bool) {
	link := c.link
	onSite := c.from.Site != nil
	switch {
	case link.Flaw == scan.NoDefinition:
		return unchecked(c.snapshot.gapFor(ctx, c.from, site.Labels, link.Written)), true
	case link.Kind == scan.WikiLink && onSite:
		return errorf(FileNotFound, "It shows a wikilink as text"), true
	case !link.Kind.CanBeExternal():
		return j, false
	case scan.HasDrive(link.Written):
		return errorf(OutsideRoot, "Target is outside the root, on one computer's drive: %s", link.Parts().Path), true
	case isFilledIn(c.from, link.Written) && !link.Kind.IsWrapped():
		return unchecked("It holds a template"), true
	case !onSite && needsSite(link):
		return unchecked(string(errNeedsSite)), true
	}
	return j, false
}

// needsSite reports whether a link means nothing without a bundler or a generator.
func needsSite(link *Link) bool {
	hasAlias := isBundled(link.Kind) && !tree.IsRelative(link.Path)
	return hasAlias || link.Kind.IsWrapped() || strings.HasPrefix(link.Written, "pathname:")
}

// isBundled reports whether, on no known site, links of a kind are MDX's imports.
func isBundled(kind scan.LinkKind) bool { return kind == scan.IncludeLink || kind == scan.ModuleLink }

// findFragment finds the part of the target that the link cites, if it cites one.
//
// The target is read even if it may be a secret, since a verdict shows none of its
// text. setTarget records the guard's refusal for those who would.
func (c *check) findFragment(ctx context.Context) error {
	entry := c.Target.Entry
	switch {
	case c.link.Kind == scan.IncludeLink:
		c.findIncludedPart(ctx)
		return nil
	case c.Landing.Route.Start == flavor.ByLabel:
		c.findLabel(ctx, c.link.Path)
		return nil
	case c.link.Fragment == "":
		return nil
	case c.Landing.Route.IsGuess() && !source.IsMarkdown(entry.Real):
		return nil // Only a build could tell the anchors of such a page.
	case c.Landing.Unrendered:
		c.Judgement = c.missingAnchor()
		c.Message += " (the site serves it as plain text)"
		return nil
	case c.snapshot.isContents(c.from):
		const format = "The site takes all of %s for the name of a file, so its contents can have no anchor"
		c.Judgement = errorf(AnchorNotFound, format, c.link.Written)
		return nil
	case c.link.Path == "" && c.from.Site != nil:
		return c.findAnchor(ctx, c.from.Page())
	case entry.Type.IsDir():
		c.rejectFolder(ctx)
		return nil
	case !c.SameFile && !source.IsMarkdown(entry.Real) && !citesLines(c.from.Profile, c.link):
		return c.findName(ctx)
	case c.assumptions != nil && entry.Path == c.assumptions.own.Path:
		return c.findAnchor(ctx, c.assumptions.own)
	case c.assumptions != nil && c.assumptions.assumes(c.from, c.link, entry):
		return nil
	}
	open := c.snapshot.Open
	if c.SameFile { // It is Markdown, whatever its name.
		open = c.snapshot.Markdown
	}
	doc, err := open(ctx, entry, tree.Unguarded)
	switch {
	case errors.Is(err, source.ErrBinary) && !source.IsMarkdown(entry.Real):
		return nil
	case err != nil:
		c.Judgement = UnreadTarget(entry.Path, err)
		return nil
	case c.from.Site != nil && doc.Site == nil:
		return nil // The site serves the file as it is, so its headings are no anchors.
	}
	return c.findAnchor(ctx, doc)
}

func (c *check) rejectFolder(ctx context.Context) {
	c.Judgement = c.missingAnchor()
	c.Message += " (the folder has no README)"
	if dir, ok := c.snapshot.files.AbsentSubmodule(c.Target.Real); ok {
		c.Judgement = unchecked(flavor.InAbsentSubmodule(dir).Error())
	} else if c.snapshot.LikelySite(ctx, c.from) != nil {
		c.Judgement = unchecked(string(routes.ErrNoRoute))
	}
}

// findName finds the fragment among the declarations and regions of a file that is
// not Markdown. If the file can have none, the fragment is for a viewer to read.
func (c *check) findName(ctx context.Context) error {
	entry := c.Target.Entry
	if source.IsMedia(entry.Real) || WrittenType(c.link.Fragment) == Lines {
		return nil
	}
	if c.Landing.ByURL && publishes(ctx, c.from.Site, entry.Path) {
		return nil // It is the source of a page, such as a React component.
	}
	doc, err := c.snapshot.Text(entry, tree.Unguarded)
	switch {
	case err == nil && c.snapshot.hasNames(ctx, doc) && !hasElementID(doc, c.link.Fragment):
		return c.findAnchor(ctx, doc)
	case err != nil && c.snapshot.LanguageOf(entry.Real) != nil && !errors.Is(err, source.ErrBinary):
		c.Judgement = UnreadTarget(entry.Path, err)
	}
	return nil
}

// findIncludedPart finds what an include takes.
func (c *check) findIncludedPart(ctx context.Context) {
	if c.link.Literal && selectorOf(c.from, c.link) == "" {
		return
	}
	match, err := c.snapshot.matchInclude(ctx, c.from, c.link, c.Target.Entry)
	gap := c.snapshot.gapFor(ctx, c.from, site.Includes, c.link.Path)
	switch {
	case err != nil:
		c.Judgement = UnreadTarget(c.Target.Path, err)
	case match.Found:
		c.setTarget(match)
	case gap != "":
		c.Judgement = unchecked(gap)
	case c.link.Fragment == "":
		c.Judgement = errorf(AnchorNotFound, "The text at which the include starts is not in %s", c.link.Written)
	case site.IsLineRange(c.link.Fragment):
		last := match.Doc.Lines().Count()
		c.Judgement = errorf(AnchorNotFound, "Lines not found: %s (the last line is %d)", c.link.Written, last)
	default:
		c.Judgement = errorf(AnchorNotFound, "Region not found: %s", c.link.Written)
	}
}

// findAnchor finds the link's fragment in a file that has been read.
func (c *check) findAnchor(ctx context.Context, doc *Document) error {
	match, err := c.snapshot.matchLink(ctx, c.from, doc, c.link)
	switch {
	case err != nil:
		return err
	case match.Found:
		if match.Doc != doc { // The anchor is in a file that the page includes.
			c.Target.Entry = match.Doc.Entry()
		}
		c.setTarget(match)
		if c.Code == "" && match.Judgement.Code != "" {
			c.Judgement = match.Judgement
		}
	case match.Judgement.Code != "":
		c.Judgement = match.Judgement
	default:
		c.rejectAnchor(ctx, doc, match)
	}
	return nil
}

func (c *check) setTarget(match Match) {
	c.Target.Doc = match.Doc
	c.Target.Span = match.Span
	c.Target.Type = match.Type
	c.Target.Name = match.Name
	c.Target.Part = match.Part
	c.Aside = match.Aside
	c.Target.Secret = c.guardTarget()
}

// guardTarget returns the secret guard's refusal of the target, or nil. Whoever reads the link
// already has its own file and page.
func (c *check) guardTarget() error {
	if c.Target.Real == c.from.Path || c.Target.Real == c.from.Page().Path {
		return nil
	}
	return c.snapshot.files.Guard(c.Target.Entry)
}

func (c *check) rejectAnchor(ctx context.Context, doc *Document, failed Match) {
	if c.from.Site != nil || c.Landing.Route.IsGuess() {
		if reason := c.snapshot.gapFor(ctx, doc, site.Anchors, c.link.Fragment); reason != "" {
			c.Judgement = unchecked(reason)
			return
		}
	}
	if c.guessAnchor(ctx, doc) {
		return
	}
	c.Judgement = c.missingAnchor()
	if c.isTrial {
		return
	}
	if suggestion := failed.Suggestion(); suggestion != "" && c.guardTarget() == nil { // It shows the file's text.
		c.Suggestion = c.link.SpellFragment(suggestion)
	} else if citesLines(c.from.Profile, c.link) {
		c.Message += fmt.Sprintf(" (the last line is %d)", doc.Lines().Count())
	}
}

// missingAnchor names the file that was searched, unless the link is just a fragment.
func (c *check) missingAnchor() Judgement {
	if c.link.Path == "" {
		return errorf(AnchorNotFound, "Anchor not found: #%s", c.link.Fragment)
	}
	return errorf(AnchorNotFound, "Anchor not found: #%s in %s", c.link.Fragment, c.Target.Path)
}
