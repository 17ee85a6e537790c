package resolve

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// siteFinder finds sites by looking up from a file, and never walks the tree.
type siteFinder struct {
	in, near memo.Map[string, []*flavor.Site] // by folder
	anywhere memo.Cell[bool]
	hosts    memo.Map[*flavor.Site, map[string][]Segment]
}

func (s *Snapshot) generators() []*flavor.Generator {
	return flavor.Profiles[s.config.Flavor].Generators
}

// siteOf returns the nearest site that has a file as a page, or nil.
func (s *Snapshot) siteOf(name string) *flavor.Site {
	for _, site := range s.sitesNear(path.Dir(name)) {
		if source.IsMarkdown(name) && site.Holds(name) {
			return site
		}
	}
	return nil
}

// sitesNear returns the sites in or above a folder, those beside it or a folder
// above it, and those that were declared. The nearest come first.
func (s *Snapshot) sitesNear(dir string) []*flavor.Site {
	if len(s.generators()) == 0 {
		return nil
	}
	sites, _ := s.sites.near.Get(dir, func() ([]*flavor.Site, error) {
		sites := slices.Concat(s.sitesIn(dir), s.sitesBelow(dir))
		for name, isFolder := range s.files.Children(dir) {
			if isFolder && (name == "packages" || name == "apps") {
				sites = append(sites, s.sitesBelow(path.Join(dir, name))...)
			}
		}
		if dir != "." && sites == nil {
			return s.sitesNear(path.Dir(dir)), nil
		} else if dir != "." {
			return append(sites, s.sitesNear(path.Dir(dir))...), nil
		}
		for _, declared := range s.config.Sites {
			sites = append(sites, s.sitesIn(declared.Dir)...)
		}
		return sites, nil
	})
	return sites
}

// sitesBelow returns those in the folders of a folder.
func (s *Snapshot) sitesBelow(dir string) (sites []*flavor.Site) {
	for name, isFolder := range s.files.Children(dir) {
		if isFolder && mayBeBeside(name) {
			sites = append(sites, s.sitesIn(path.Join(dir, name))...)
		}
	}
	return sites
}

// mayBeBeside reports whether a folder is called like one that has the config
// for pages elsewhere, as "website" may have for "docs".
func mayBeBeside(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"site", "doc", "web", "www", "book", "hugo"}, func(part string) bool { return strings.Contains(name, part) })
}

func (s *Snapshot) sitesIn(dir string) []*flavor.Site {
	sites, _ := s.sites.in.Get(dir, func() (sites []*flavor.Site, _ error) {
		for _, generator := range s.generators() {
			marker, marked := generator.Marker(s.files, dir)
			if !marked {
				marker = ""
			}
			i := slices.IndexFunc(s.config.Sites, func(d flavor.Declared) bool { return d.Generator == generator && d.Dir == dir })
			if i >= 0 {
				sites = append(sites, flavor.NewSite(s.files, s.config.Sites[i], marker))
			} else if marked {
				sites = append(sites, flavor.NewSite(s.files, flavor.Declared{Generator: generator, Dir: dir}, marker))
			}
		}
		return sites, nil
	})
	return sites
}

// NeedSite fails if the flavour is a generator's, and the tree has no such site.
// It walks the tree only if there is none near the files.
func (s *Snapshot) NeedSite(ctx context.Context, files ...tree.Swept) error {
	profile := flavor.Profiles[s.config.Flavor]
	isNear := func(name string) bool { return len(s.sitesNear(path.Dir(name))) > 0 }
	if profile.Elsewhere == nil || isNear(".") || slices.ContainsFunc(files, func(file tree.Swept) bool { return isNear(file.Path) }) {
		return nil
	}
	found, err := s.sites.anywhere.Get(func() (bool, error) {
		names, err := s.files.Names(ctx)
		return err == nil && slices.ContainsFunc(names.Paths, isNear), err
	})
	if err == nil && !found {
		err = fmt.Errorf("the flavor is %s, but the root holds no config of such a site, and none is declared", profile.Name)
	}
	return err
}

// SiteFaults returns a finding for each config near the documents that could not
// be read. Nil documents are passed over.
func (s *Snapshot) SiteFaults(docs ...*Document) (findings []Finding) {
	seen := map[*flavor.Site]bool{}
	for _, doc := range docs {
		if doc == nil {
			continue
		}
		for _, site := range s.sitesNear(path.Dir(doc.At)) {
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
