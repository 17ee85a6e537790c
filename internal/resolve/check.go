package resolve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/mdpluck/mdpluck/internal/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Verdict is the engine's answer about one link.
type Verdict struct {
	Judgement
	// Resolved is set if all that the link cites was found, whatever its status.
	Resolved bool
	// Landing is where the path leads, if it leads anywhere.
	Landing flavor.Landing
	// Target is as much as was found: a link to a missing anchor has its file.
	Target   Target
	SameFile bool
	// RecommendedPath is the path to write instead, if a fallback found the file.
	RecommendedPath string
}

// Judge gives the verdict of the files on a link of a document. It fails only if ctx ends or
// a caller's anchor rule does.
func (s *Snapshot) Judge(ctx context.Context, from *Document, link *Link) (Verdict, error) {
	c := check{snapshot: s, from: from, link: link, Verdict: Verdict{Judgement: Judgement{Status: Valid}}}
	if err := c.run(ctx); err != nil {
		return Verdict{}, fmt.Errorf("%s:%d: %w", from.Path, link.Line, err)
	}
	if c.Status == Valid && link.Flaw == scan.Spaced {
		c.Judgement = malformed(link)
	}
	c.Resolved = c.Status == Valid || c.Status == Warning
	return c.Verdict, ctx.Err()
}

// Locate finds the file or folder that a link of a document leads to.
func (s *Snapshot) Locate(ctx context.Context, from *Document, lookup flavor.Lookup) (flavor.Landing, error) {
	if lookup.Path == "" {
		return flavor.Landing{Entry: tree.Entry{Path: from.Path, Real: from.Path}}, nil
	}
	return s.landings.Get(lookup, func() (flavor.Landing, error) { return from.Profile.Paths.Find(ctx, s.files, lookup) })
}

// FileOf returns the file that stands for an entry: itself, or a folder's
// README. A folder without one is returned as it is.
func (s *Snapshot) FileOf(entry tree.Entry) (tree.Entry, error) {
	if !entry.Type.IsDir() {
		return entry, entry.CheckRegular()
	}
	if name, ok := s.files.Readme(entry.Path); ok {
		if readme, err := s.files.Stat(name); err == nil && readme.Type.IsRegular() {
			return readme, nil
		}
	}
	return entry, nil
}

// check is the verdict on one link, in the making.
type check struct {
	snapshot *Snapshot
	from     *Document
	link     *Link
	Verdict
}

func (c *check) run(ctx context.Context) error {
	if c.link.Kind != scan.WikiLink && scan.HasDrive(c.link.Written) {
		c.reject(OutsideRoot, "Target is outside the root, on one computer's drive: "+c.link.Parts().Path)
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
	case c.link.Fragment == "":
		return nil
	case c.SameFile:
		return c.findAnchor(ctx, c.from)
	case entry.Type.IsDir():
		c.reject(AnchorNotFound, fmt.Sprintf("Anchor not found: #%s (the folder has no README)", c.link.Fragment))
		if dir, ok := c.snapshot.files.AbsentSubmodule(entry.Real); ok {
			c.Judgement = unchecked(flavor.InAbsentSubmodule(dir).Error())
		}
		return nil
	case !source.IsMarkdown(entry.Real) && !citesLines(c.from.Profile, c.link.Fragment):
		return nil
	}
	doc, err := c.snapshot.Open(ctx, entry)
	switch {
	case errors.Is(err, source.ErrBinary) && !source.IsMarkdown(entry.Real):
		return nil
	case err != nil:
		c.Judgement = UnreadTarget(entry.Path, err)
		return nil
	}
	return c.findAnchor(ctx, doc)
}

func (c *check) reject(code Code, message string) {
	c.Judgement = Judgement{Status: Error, Code: code, Message: message}
}

func (c *check) rejectPath(ctx context.Context, lookup flavor.Lookup, err error) {
	written := c.link.Parts().Path
	reason, unknowable := errors.AsType[flavor.Unknowable](err)
	symlink, _ := errors.AsType[*tree.SymlinkError](err)
	switch {
	case unknowable:
		c.Judgement = unchecked(string(reason))
	case errors.Is(err, fs.ErrNotExist):
		c.rejectMissing(ctx, lookup, written)
	case symlink != nil:
		c.reject(OutsideRoot, fmt.Sprintf("Target is outside the root: %s (%v)", written, symlink))
	case errors.Is(err, tree.ErrOutside):
		c.reject(OutsideRoot, "Target is outside the root: "+written)
	default:
		c.Judgement = UnreadTarget(written, err)
	}
}

func (c *check) rejectMissing(ctx context.Context, lookup flavor.Lookup, written string) {
	c.reject(FileNotFound, "Target file does not exist: "+written)
	if mended, ok := c.snapshot.WithSlashes(ctx, c.from, c.link); ok {
		c.Suggestion = mended.Parts().Path
	} else {
		c.Suggestion = c.snapshot.suggestPath(ctx, c.from.Profile, lookup)
	}
	if !c.from.Profile.Paths.ByName(lookup.Kind) {
		return
	}
	written += lookup.Query // It is part of the name.
	c.Message = "Target file does not exist: " + written
	if names, err := c.snapshot.files.Names(ctx); err == nil && names.Beyond != nil {
		c.Message = fmt.Sprintf("Target file is not in the root: %s (%v, so it is not searched)", written, names.Beyond)
	}
}

func (c *check) warnAboutPath(lookup flavor.Lookup) {
	landing := c.Landing
	if !landing.Fallback && !landing.Ambiguous {
		return
	}
	written := c.link.Parts().Path
	c.Status, c.Suggestion = Warning, c.from.Profile.Paths.Spell(lookup, landing.Entry, flavor.AsWritten)
	if landing.Fallback {
		c.RecommendedPath = c.Suggestion
		c.Code, c.Message = PathMismatch, fmt.Sprintf("No file at %s; using %s", written, landing.Path)
	}
	if landing.Ambiguous {
		c.Code, c.Message = AmbiguousPath, fmt.Sprintf("%d files match %s; using %s", landing.Rivals+1, written, landing.Path)
	}
}

// findAnchor finds the link's fragment in a file that has been read.
func (c *check) findAnchor(ctx context.Context, doc *Document) error {
	match, err := c.snapshot.match(ctx, doc, c.link)
	switch {
	case err != nil:
		return err
	case match.Found:
		c.Target.Doc, c.Target.Span, c.Target.Type = doc, match.Span, match.Type
	case citesLines(doc.Profile, c.link.Fragment) && match.Suggestion == "":
		c.reject(AnchorNotFound, fmt.Sprintf("Anchor not found: #%s (the last line is %d)", c.link.Fragment, doc.Lines().Count()))
	default:
		c.reject(AnchorNotFound, "Anchor not found: #"+c.link.Fragment)
		if match.Suggestion != "" {
			c.Suggestion = c.link.SpellFragment(match.Suggestion)
		}
	}
	return nil
}
