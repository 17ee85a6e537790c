package resolve

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// siteOf returns the nearest site that has a file as a page, or nil.
func (s *Snapshot) siteOf(name string) *site.Site { return s.sites.Of(name) }

// gapsOf returns the gaps of one aspect that a site has. The site may be nil.
func gapsOf(on *site.Site, aspect site.Aspect) []*site.Gap {
	if on == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(on.Gaps), func(gap *site.Gap) bool { return gap.Of != aspect })
}

// NeedSite fails if the flavour is a generator's, and the tree has no such site.
// It walks the tree only if there is none near the files.
func (s *Snapshot) NeedSite(ctx context.Context, files ...tree.Swept) error {
	isNear := func(name string) bool { return len(s.sites.Near(path.Dir(name))) > 0 }
	if GeneratorOf(s.config.Flavor) == nil || isNear(".") || slices.ContainsFunc(files, func(file tree.Swept) bool { return isNear(file.Path) }) {
		return nil
	}
	found, err := s.sites.Any(ctx)
	if err == nil && !found {
		err = fmt.Errorf("the flavor is %s, but the root holds no config of such a site, and none is declared", s.config.Flavor)
	}
	return err
}

// SiteFaults returns a finding for each config near the documents that could not
// be read. Nil documents are passed over.
func (s *Snapshot) SiteFaults(docs ...*Document) (findings []Finding) {
	seen := map[*site.Site]bool{}
	for _, doc := range docs {
		if doc == nil {
			continue
		}
		for _, site := range s.sites.Near(path.Dir(doc.At)) {
			if site.Fault == nil || seen[site] {
				continue
			}
			seen[site] = true
			finding, cause := Finding{Path: site.Fault.Path}, site.Fault.Err.Error()
			if fault, ok := errors.AsType[*data.Error](site.Fault); ok {
				finding.Line, cause = fault.Line, fault.Message
			}
			finding.Judgement = Judgement{Status: Error, Code: SiteConfig, Message: "Cannot read the site's config, so its defaults are used: " + cause}
			findings = append(findings, finding)
		}
	}
	return s.config.Severity.Weigh(findings)
}
