package validator

import (
	"context"

	"github.com/mdpluck/mdpluck/internal/tree"
)

// FoundSite is a documentation site that has some of a report's files as pages.
type FoundSite struct {
	// Dir is the site's folder, from the root.
	Dir string `json:"dir"`
	// Marker is the config or other file that shows the site. It is empty if the site
	// was declared without one, or if only its links show it.
	Marker string `json:"marker"`
	// Generator is the name of a [parser.Flavor] or of another program, or "" if it is unknown.
	Generator string `json:"generator"`
	// Known is set if links are judged by the generator's rules. Otherwise they are judged
	// by likely routes, and a path that fits none is [Unchecked].
	Known bool `json:"known"`
	// Pages counts the report's files that are pages of the site.
	Pages int `json:"pages"`
	// NotUnderstood names settings as the config does. What depends on them is unchecked.
	NotUnderstood []string `json:"notUnderstood,omitempty"`
}

func (s *Snapshot) sitesOf(ctx context.Context, files []tree.Entry) ([]FoundSite, error) {
	found, err := s.engine().SitesOf(ctx, files)
	sites := make([]FoundSite, len(found))
	for i := range found {
		sites[i] = FoundSite(found[i])
	}
	return sites, err
}
