package validator

import (
	"context"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// ExternalLinks is the outcome of [Snapshot.ExternalLinks]. Its JSON form is what the CLI prints.
type ExternalLinks struct {
	// Links are by file and then by position.
	Links []ExternalLink `json:"external"`
	// Findings names the files that could not be read.
	Findings []Finding `json:"-"`
}

// ExternalLink is a URL that leads out of the tree, at the place where it is written. For a
// reference link that is its definition.
type ExternalLink struct {
	SourceFile string `json:"sourceFile"`
	// Line starts at 1, and Column at 0.
	Line   int `json:"line"`
	Column int `json:"column"`
	// URL has a scheme, and no escapes of Markdown or HTML.
	URL string `json:"url"`
}

// ExternalLinks returns the external URLs in links, images, HTML and prose, for another
// program to check. It fetches nothing. It sweeps the paths, or else the root. It leaves
// out those that [WithOwnURLs] makes local.
func (s *Snapshot) ExternalLinks(ctx context.Context, paths ...string) (*ExternalLinks, error) {
	swept, err := s.engine().Sweep(ctx, tree.Selection{Paths: paths, Wanted: tree.Entry.IsMarkdown})
	if err != nil {
		return nil, err
	}
	docs, findings, err := s.engine().ReadAll(ctx, swept, resolve.ReadOptions{})
	if err != nil {
		return nil, err
	}
	addresses, failures := make([][]resolve.Address, len(docs)), make([]error, len(docs))
	err = parallel.Each(ctx, len(docs), func(i int) error {
		if docs[i] != nil {
			addresses[i], failures[i] = s.engine().Addresses(ctx, docs[i])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	found := &ExternalLinks{Links: []ExternalLink{}}
	for i, file := range swept {
		for _, a := range addresses[i] {
			found.Links = append(found.Links, ExternalLink{file.Path, a.Line, a.Column, a.URL})
		}
		if failures[i] != nil {
			findings = append(findings, resolve.UnreadFile(file.Path, failures[i]))
		}
	}
	resolve.SortFindings(findings)
	found.Findings = newFindings(findings)
	return found, nil
}
