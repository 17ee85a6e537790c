package resolve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// needSite fails if the flavour is a generator's, and the tree has no such site.
// It walks the tree only if there is none near the files.
func (s *Snapshot) needSite(ctx context.Context, files ...tree.Swept) error {
	hasSite := func(file tree.Swept) bool { return len(s.sites.Near(path.Dir(file.Path))) > 0 }
	if GeneratorOf(s.config.Flavor) == nil || len(s.sites.Near(".")) > 0 || slices.ContainsFunc(files, hasSite) {
		return nil
	}
	if found, err := s.sites.Any(ctx); found || err != nil {
		return err
	}
	const format = "the flavor is %s, but the root holds no config of such a site, and none is declared"
	return fmt.Errorf(format, s.config.Flavor)
}

// SiteFaults returns a finding for each site near the files whose config could not be read.
func (s *Snapshot) SiteFaults(files ...tree.Entry) (findings []Finding) {
	seen := map[string]bool{} // Translations share a config.
	for _, file := range files {
		for _, near := range s.sites.Near(tree.Dir(file.Path)) {
			if near.Fault != nil && !seen[near.Fault.Path] && !s.awaitsBuild(near.Fault) {
				seen[near.Fault.Path] = true
				findings = append(findings, s.siteFault(near))
			}
		}
	}
	return s.Severity().Weigh(findings)
}

// awaitsBuild reports whether a config is missing only because a script makes it. Its site can
// then be judged by likely routes, and nobody has made a mistake.
func (s *Snapshot) awaitsBuild(fault *fs.PathError) bool {
	if !flavors[s.config.Flavor].findsAllSites || !errors.Is(fault, fs.ErrNotExist) {
		return false
	}
	ignored, _ := s.files.Ignored(fault.Path, false)
	return ignored
}

func (s *Snapshot) siteFault(faulty *site.Site) Finding {
	instead := "its defaults are used"
	if flavors[s.config.Flavor].findsAllSites {
		instead = "its routes are guessed"
	}
	finding := Finding{Path: faulty.Fault.Path}
	cause := faulty.Fault.Err.Error()
	if fault, ok := errors.AsType[*data.Error](faulty.Fault); ok {
		finding.Line = fault.Line
		cause = fault.Message
	}
	finding.Judgement = errorf(SiteConfig, "Cannot read the site's config, so %s: %s", instead, cause)
	return finding
}

// isContents reports whether a document is the file that lists a site's pages.
func (s *Snapshot) isContents(doc *Document) bool {
	listsIt := func(near *site.Site) bool { return near.Contents == doc.At }
	return doc.Site == nil && !doc.IsView() && slices.ContainsFunc(s.sites.Near(path.Dir(doc.At)), listsIt)
}

// hasUndecodedEscape reports whether a link stands in a book's contents, and its path has a
// percent escape other than %20. mdBook decodes no other there.
func (s *Snapshot) hasUndecodedEscape(from *Document, link *Link) bool {
	if link.Kind != scan.MarkdownLink || link.IsOwnAddress || !strings.Contains(link.Written, "%") {
		return false
	}
	written := strings.ReplaceAll(link.Parts().Path, "%20", " ")
	return scan.PercentDecode(written) != written && s.isContents(from)
}

// gapFor returns why a build may supply a name that the files of a document's page
// do not show, or "" if the files are the whole truth. It is the one place in which
// the engine asks a site what it cannot know.
func (s *Snapshot) gapFor(ctx context.Context, doc *Document, of site.Aspect, name string) string {
	if doc.Site == nil {
		return ""
	}
	page := doc.Page()
	if of == site.Anchors {
		if anchors, err := s.assembledAnchors(ctx, page); err == nil && anchors.incomplete {
			return site.AddsAnchors
		}
	}
	for _, gap := range doc.Site.Gaps {
		if gap.Of != of || gap.ForFile != nil && !gap.ForFile(page.At, name) {
			continue
		}
		if (gap.ForName == nil || gap.ForName(page.Index, name)) && s.isOnPage(ctx, gap, page) {
			return gap.Reason
		}
	}
	return ""
}

// isOnPage reports whether a gap applies to a page, or to any file that it includes.
func (s *Snapshot) isOnPage(ctx context.Context, gap *site.Gap, page *Document) bool {
	if gap.OnPage == nil {
		return true
	}
	if page.IsView() { // An address leads to the same place from every page.
		return false
	}
	applies, _ := page.page.gaps.Get(gap, func() (bool, error) {
		assembled, err := s.assemble(ctx, page)
		seen := map[*Document]bool{}
		for _, segment := range assembled.segments {
			if !seen[segment.Doc] && gap.OnPage(segment.Doc.Index) {
				return true, nil
			}
			seen[segment.Doc] = true
		}
		return false, err
	})
	return applies
}
