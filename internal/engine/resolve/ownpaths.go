package resolve

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// People and agents follow the links in this file, and no generator does. So each kind has
// one rule for its paths, whatever the flavour.

// locateOwn is Locate for a kind that has paths of its own.
func (s *Snapshot) locateOwn(ctx context.Context, from *Document, lookup flavor.Lookup) (flavor.Landing, error) {
	isOfOneComputer := path.IsAbs(lookup.Path) || strings.HasPrefix(lookup.Path, "~/")
	if lookup.Kind == scan.ImportLink && isOfOneComputer {
		return flavor.Landing{}, flavor.Unknowable("It names a file of one computer")
	}
	entry, err := s.files.Stat(lookup.FromFolder())
	landing := flavor.Landing{Entry: entry}
	switch {
	case lookup.Kind.StartsAtFile(), err == nil && (!entry.Type.IsDir() || !lookup.Kind.CitesPath()):
		return landing, err
	case lookup.Kind == scan.CustomLink:
		return s.locatePattern(ctx, lookup, err)
	}
	if entry, err := s.files.Stat(path.Join(lookup.Top, lookup.Path)); err == nil {
		return flavor.Landing{Entry: entry}, nil
	}
	if lookup.Kind.StartsAtRoot() {
		if entry, err := s.files.Stat(path.Join(path.Dir(from.Path), lookup.Path)); err == nil {
			return flavor.Landing{Entry: entry, Fallback: !tree.IsRelative(lookup.Path)}, nil
		}
	} else if errors.Is(err, fs.ErrNotExist) && mayBeSearched(lookup) {
		return s.searchFor(ctx, lookup)
	}
	return landing, err
}

// editorRoot returns the folder that an editor has open when it reads a file: the one
// that holds the editor's own folder, or else the top of the repository.
func editorRoot(doc *Document) string {
	if own := editorFolderOf(doc); own != "" {
		return path.Dir(own)
	}
	return doc.Top
}

// editorFolderOf returns the .kiro or .cursor folder that holds a document, or "".
func editorFolderOf(doc *Document) string {
	for dir := tree.Dir(doc.Path); dir != doc.Top && dir != "."; dir = tree.Dir(dir) {
		if name := path.Base(dir); name == ".kiro" || name == ".cursor" {
			return dir
		}
	}
	return ""
}

// mayBeSearched reports whether a cited path may be just the end of a file's. In a code
// span only a bare name may, since most code spans are mere words.
func mayBeSearched(lookup flavor.Lookup) bool {
	name := lookup.Path
	if path.IsAbs(name) || tree.IsRelative(name) || !scan.HasExtension(name) {
		return false
	}
	return lookup.Kind == scan.SourceLink || !strings.Contains(name, "/")
}

// searchFor finds the file whose path ends as a link's does. A path with a folder is first
// tried from each folder above the link's, as stories in docs/stories cite architecture/api.md.
func (s *Snapshot) searchFor(ctx context.Context, lookup flavor.Lookup) (flavor.Landing, error) {
	if strings.Contains(lookup.Path, "/") {
		for dir := path.Dir(lookup.Dir); dir != "." && tree.Holds(lookup.Top, dir); dir = path.Dir(dir) {
			if entry, err := s.files.Stat(path.Join(dir, lookup.Path)); err == nil {
				return flavor.Landing{Entry: entry, Searched: true}, nil
			}
		}
	}
	found, err := s.FilesCalled(ctx, lookup.Path)
	if err != nil {
		return flavor.Landing{}, err
	}
	entry, err := s.onlyOf(found)
	return flavor.Landing{Entry: entry, Searched: true}, err
}

// locatePattern finds the file that fits a path with wildcards. Any other path fails with
// the error that it has had.
func (s *Snapshot) locatePattern(ctx context.Context, lookup flavor.Lookup, failure error) (flavor.Landing, error) {
	if !strings.Contains(lookup.Path, "*") || tree.Escapes(lookup.FromFolder()) {
		return flavor.Landing{}, failure
	}
	found, err := s.filesMatching(ctx, lookup.FromFolder())
	if err != nil {
		return flavor.Landing{}, err
	}
	entry, err := s.onlyOf(found)
	return flavor.Landing{Entry: entry}, err
}

func (s *Snapshot) onlyOf(paths []string) (tree.Entry, error) {
	switch len(paths) {
	case 0:
		return tree.Entry{}, fs.ErrNotExist
	case 1:
		return s.files.Stat(paths[0])
	}
	return tree.Entry{}, severalFiles(paths)
}

// severalFiles is the error for a name that fits more than one file.
type severalFiles []string

func (paths severalFiles) Error() string { return "it may be " + Choices(paths) }

// judgement is that on a link with such a name. A name alone in a code span may well
// mean no file in particular, as index.ts seldom does.
func (paths severalFiles) judgement(link *Link) Judgement {
	j := errorf(AmbiguousPath, "%d files match %s, so none is taken: %v", len(paths), link.Parts().Path, paths)
	if link.Kind == scan.PathLink && link.Fragment == "" {
		return unchecked(j.Message)
	}
	return j
}

// Choices lists what an ambiguous name may mean, as in "a, b or c". A long list is cut short.
func Choices(all []string) string {
	const maxListed = 8
	if len(all) > maxListed {
		all = append(slices.Clone(all[:maxListed-1]), "another")
	}
	if len(all) < 2 {
		return strings.Join(all, "")
	}
	return strings.Join(all[:len(all)-1], ", ") + " or " + all[len(all)-1]
}

// soften makes a warning of most faults in a cited path. A plan names files that are yet to
// be written, and prose cites more loosely than a link does.
func soften(link *Link, v *Verdict) {
	isAmbiguous := v.Code == AmbiguousPath || v.Code == AmbiguousAnchor
	switch {
	case v.Status != Error:
	case v.Code == FileNotFound:
		v.Status = Warning
		v.Code = MissingPath
	case link.Kind == scan.SourceLink || v.Landing.Searched || isAmbiguous:
		v.Status = Warning
	}
}
