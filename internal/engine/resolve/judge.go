package resolve

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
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
	if link.Kind.IsMention() {
		from = from.OffSite()
	}
	v, err := s.judge(ctx, from, link)
	if link.Kind == scan.PathLink && v.Code == FileNotFound { // A plan names files that are yet to be written.
		v.Status, v.Code = Warning, MissingPath
	}
	if err == nil && v.Status == Error && from.FallsBack() && link.Kind != scan.IncludeLink && link.Kind != scan.RefLink {
		v, err = s.fallBack(ctx, from, link, v)
	}
	if err != nil {
		return Verdict{}, fmt.Errorf("%s:%d: %w", from.Path, link.Line, err)
	}
	if v.Status == Valid && link.Flaw == scan.Spaced {
		v.Judgement = malformed(link)
	}
	if v.Code != "" && from.Host != nil {
		v.Message += " (as included in " + from.Host.At + ")"
	}
	return v, ctx.Err()
}

func (s *Snapshot) judge(ctx context.Context, from *Document, link *Link) (Verdict, error) {
	c := check{snapshot: s, from: from, link: link, Verdict: Verdict{Judgement: Judgement{Status: Valid}}}
	err := c.run(ctx)
	c.Resolved = c.Status == Valid || c.Status == Warning
	return c.Verdict, err
}

// fallBack tries a link that fails on its site by the flavour's other rules.
func (s *Snapshot) fallBack(ctx context.Context, from *Document, link *Link, onSite Verdict) (Verdict, error) {
	v, err := s.judge(ctx, from.OffSite(), link)
	switch isWiki := link.Kind == scan.WikiLink; {
	case isWiki && len(gapsOf(from.Site, site.Wikilinks)) > 0:
	case v.Resolved:
		v.Judgement = Judgement{Warning, BrokenOnSite, "Broken on the built site: " + onSite.Message, onSite.Suggestion}
		v.RecommendedPath = ""
	case isWiki && v.Code == FileNotFound:
		v.Judgement = unchecked("No note has that name, and the site shows a wikilink as text")
	case !isWiki:
		v = onSite
	}
	return v, err
}

// Locate finds the file or folder that a link of a document leads to.
func (s *Snapshot) Locate(ctx context.Context, from *Document, lookup flavor.Lookup) (flavor.Landing, error) {
	switch {
	case lookup.Path == "":
		return flavor.Landing{Entry: tree.Entry{Path: from.Page().At, Real: from.Page().Path}}, nil
	case lookup.Kind.IsMention():
		return s.locateMention(lookup)
	case from.Site != nil && lookup.Kind == scan.WikiLink:
		return flavor.Landing{}, fs.ErrNotExist
	case from.Site == nil && lookup.Kind == scan.IncludeLink && tree.IsRelative(lookup.Path):
		entry, err := s.files.Stat(lookup.FromFolder())
		return flavor.Landing{Entry: entry}, err
	}
	return from.Profile.Paths.Find(ctx, s.files, lookup)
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
