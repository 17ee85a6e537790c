package resolve

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// check is the verdict on one link, in the making.
type check struct {
	snapshot *Snapshot
	from     *Document
	link     *Link
	Verdict
}

func (c *check) run(ctx context.Context) error {
	if judgement, settled := c.byItsLook(); settled {
		c.Judgement = judgement
		return nil
	}
	lookup := c.from.Lookup(c.link)
	landing, err := c.snapshot.Locate(ctx, c.from, lookup)
	entry := landing.Entry
	if err == nil {
		entry, err = c.snapshot.FileOf(entry)
	}
	if err != nil {
		c.rejectPath(ctx, lookup, err)
		return nil
	}
	c.Landing, c.Target.Entry, c.SameFile = landing, entry, entry.Real == c.from.Path
	c.warnAboutPath(lookup)

	switch {
	case c.link.Kind == scan.IncludeLink:
		c.findPart(ctx)
		return nil
	case c.link.Fragment == "":
		return nil
	case c.link.Path == "" && c.from.Site != nil:
		return c.findAnchor(ctx, c.from.Page())
	case entry.Type.IsDir():
		c.reject(AnchorNotFound, fmt.Sprintf("Anchor not found: #%s (the folder has no README)", c.link.Fragment))
		if dir, ok := c.snapshot.files.AbsentSubmodule(entry.Real); ok {
			c.Judgement = unchecked(flavor.InAbsentSubmodule(dir).Error())
		}
		return nil
	case !c.SameFile && !source.IsMarkdown(entry.Real) && !citesLines(c.from.Profile, c.link):
		return c.findName(ctx)
	case c.from.skimmed != nil && entry.Path == c.from.Path:
		return c.findAnchor(ctx, c.from)
	case c.from.skimmed != nil && c.from.skimmed.trusts(entry, c.link):
		return nil
	}
	open := c.snapshot.Open
	if c.SameFile {
		open = c.snapshot.Markdown
	}
	doc, err := open(ctx, entry)
	switch {
	case errors.Is(err, source.ErrBinary) && !source.IsMarkdown(entry.Real):
		return nil
	case err != nil:
		c.Judgement = UnreadTarget(entry.Path, err)
		return nil
	case c.from.Site != nil && doc.Site == nil:
		return nil // It is served as it is.
	}
	return c.findAnchor(ctx, doc)
}

// byItsLook settles the links for which no file need be looked at.
func (c *check) byItsLook() (j Judgement, settled bool) {
	link, onSite := c.link, c.from.Site != nil
	switch {
	case link.Flaw == scan.NoDefinition:
		return unchecked("Its label has no definition, and a plugin may know it"), true
	case link.Kind == scan.WikiLink && onSite:
		return Judgement{Status: Error, Code: FileNotFound, Message: "It shows a wikilink as text"}, true
	case link.Kind == scan.WikiLink || link.Kind.IsMention():
	case scan.HasDrive(link.Written):
		return Judgement{Status: Error, Code: OutsideRoot, Message: "Target is outside the root, on one computer's drive: " + link.Parts().Path}, true
	case onSite && IsTemplate(link.Written):
		return unchecked("It holds a template"), true
	case !onSite && (link.Kind == scan.RouteLink || link.Kind == scan.IncludeLink && !tree.IsRelative(link.Path) || strings.HasPrefix(link.Written, "pathname:")):
		return unchecked("Only a site can tell where it leads, and none was found"), true
	}
	return j, false
}

// IsTemplate reports whether a destination holds something that a build fills in.
func IsTemplate(written string) bool {
	return strings.Contains(written, "{") && (strings.Contains(written, "{{") || strings.Contains(written, "{%") || strings.Contains(written, "${"))
}

// findName finds the fragment in a file that is not Markdown, if that has names.
func (c *check) findName(ctx context.Context) error {
	entry := c.Target.Entry
	if source.IsMedia(entry.Real) || WrittenType(c.link.Fragment) == Lines || c.Landing.ByURL && c.isRendered(ctx) {
		return nil
	}
	doc, err := c.snapshot.Text(ctx, entry)
	switch {
	case err == nil && c.snapshot.hasNames(ctx, doc) && !hasElementID(doc, c.link.Fragment):
		return c.findAnchor(ctx, doc)
	case err != nil && c.snapshot.LanguageOf(entry.Real) != nil && !errors.Is(err, source.ErrBinary):
		c.Judgement = UnreadTarget(entry.Path, err)
	}
	return nil
}

// isRendered reports whether the target is the source of a page, such as a React
// component, whose anchors are not its declarations.
func (c *check) isRendered(ctx context.Context) bool {
	table, err := c.from.Site.Table(ctx)
	return err != nil || table.Publishes(c.Target.Path)
}

// findPart finds what an include takes.
func (c *check) findPart(ctx context.Context) {
	if c.link.Literal && c.link.Fragment == "" {
		return
	}
	doc, match, err := c.snapshot.include(ctx, c.from, c.link, c.Target.Entry)
	switch {
	case err != nil:
		c.Judgement = UnreadTarget(c.Target.Path, err)
	case match.Found:
		c.Target.Doc, c.Target.Span, c.Target.Type = doc, match.Span, match.Type
	case site.IsLineRange(c.link.Fragment):
		c.reject(AnchorNotFound, fmt.Sprintf("Lines not found: %s (the last line is %d)", c.link.Written, doc.Lines().Count()))
	default:
		c.reject(AnchorNotFound, "Region not found: "+c.link.Written)
	}
}

// findAnchor finds the link's fragment in a file that has been read.
func (c *check) findAnchor(ctx context.Context, doc *Document) error {
	match, err := c.snapshot.match(ctx, c.from, doc, c.link)
	switch {
	case err != nil:
		return err
	case match.Found:
		if match.Doc != doc {
			c.Target.Entry = tree.Entry{Path: match.Doc.At, Real: match.Doc.Path}
		}
		c.Target.Doc, c.Target.Span, c.Target.Type = match.Doc, match.Span, match.Type
		if c.Code == "" && match.Judgement.Code != "" {
			c.Judgement = match.Judgement
		}
	case match.Judgement.Code != "":
		c.Judgement = match.Judgement
	case c.from.Site != nil && (c.snapshot.isFilled(ctx, doc) || isHooked(doc, c.link.Fragment)):
		c.Judgement = unchecked("Its anchor is not in the files, and a build adds some to that page")
	case citesLines(c.from.Profile, c.link) && match.Suggestion == "":
		c.reject(AnchorNotFound, fmt.Sprintf("Anchor not found: #%s (the last line is %d)", c.link.Fragment, doc.Lines().Count()))
	default:
		c.reject(AnchorNotFound, "Anchor not found: #"+c.link.Fragment)
		if match.Suggestion != "" {
			c.Suggestion = c.link.SpellFragment(match.Suggestion)
		}
	}
	return nil
}
