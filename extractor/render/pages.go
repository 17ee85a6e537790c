package render

import (
	"context"
	"errors"
	"slices"

	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// PagesRequest says which notes of a tree become pages, and how. The zero value takes all
// that a sweep of the root does. Its functions must be safe for concurrent use.
type PagesRequest struct {
	// Paths are the files, folders and globs to take notes from. None means the root.
	Paths []string
	// SkipDrafts leaves out the notes whose front matter says "draft: true", "publish: false"
	// or "published: false". A note that may say so is left out too, with a warning.
	SkipDrafts bool
	// Select, if not nil, reports whether a note is to be a page. A note whose front matter
	// cannot be read is left out without asking, with a warning.
	Select func(path string, note parser.ParsedDocument) bool

	// Name, if not nil, gives the path of the page that a Markdown file becomes.
	Name func(source string) string
	// KeepFrontMatter starts each page's text with its front matter, as it was written.
	KeepFrontMatter bool
	// Strategy, if not nil, decides which embeds are expanded, and which links that are a
	// paragraph by themselves. It is never asked about a file that is withheld.
	Strategy strategy.Strategy

	// LinkURL, if not nil, returns the destination of a link on the page of the note at path.
	// to.URL() is what it would be otherwise. It may be called more than once for one link.
	LinkURL func(path string, to Destination) (string, error)
	// BrokenLink, if not nil, is like LinkURL for a link that is an error. If it returns "", the
	// link becomes its own text. Without it, such a link stays as it is written.
	BrokenLink func(path string, link parser.Link) (string, error)
}

// PagesResult is the outcome of [Pages].
type PagesResult struct {
	// Pages are sorted by the path of their source.
	Pages []Page
	// Attachments has those of all pages.
	Attachments []string
	// LeftOut has the notes among PagesRequest.Paths that are no pages.
	LeftOut []string
	// Findings has those of the publisher and of all pages, each once.
	Findings []validator.Finding
}

// Page is a Markdown file as portable Markdown, with its embeds expanded below their
// headings. Its links lead to the names of pages, and to the ids that headings have there.
type Page struct {
	// Path is that of the Markdown file, and Name is what PagesRequest.Name returned for it.
	Path, Name string
	Text       string
	Headings   []Heading
	// Anchors has the ids that the page's HTML must have, sorted: those of the headings that
	// links lead to, and those written as "^id" or "{#id}", which Text has as <a id="...">.
	Anchors []string
	// Backlinks has the other pages that link to it or embed it.
	Backlinks []Backlink
	// Attachments are the other files that it links to, except those that are withheld.
	// The links expect each to be published at the path that it has in the tree.
	Attachments []string
	// Findings are about its file, and about the links in the text that it embeds.
	Findings []validator.Finding
}

// Backlink is a page that links to this one: the path of its Markdown file, and its URL
// relative to this page.
type Backlink struct {
	Path, URL string
}

// Pages makes all pages of a [Publisher], on all cores. A broken link, or a file that cannot
// be read or expanded, is a finding. It fails if two files would have one name, or if a
// function of the request fails.
func Pages(ctx context.Context, snapshot *validator.Snapshot, request PagesRequest) (*PagesResult, error) {
	p, err := NewPublisher(ctx, snapshot, request)
	if err != nil {
		return nil, err
	}
	pages := make([]Page, len(p.paths))
	tooLarge := make([]error, len(p.paths))
	err = parallel.Each(ctx, len(pages), func(i int) (err error) {
		if pages[i], err = p.Page(ctx, p.paths[i], nil); errors.Is(err, parser.ErrLimit) {
			tooLarge[i] = err
			return nil
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	result := &PagesResult{LeftOut: p.leftOut, Findings: p.Findings()}
	for i, page := range pages {
		if tooLarge[i] != nil {
			result.Findings = append(result.Findings, validator.Finding{
				Path:    p.paths[i],
				Status:  validator.StatusError,
				Code:    validator.CodeUnreadable,
				Message: "No page was made: " + tooLarge[i].Error(),
			})
			continue
		}
		result.Pages = append(result.Pages, page)
		result.Attachments = append(result.Attachments, page.Attachments...)
		result.Findings = append(result.Findings, page.Findings...)
	}
	result.Attachments = sortedSet(result.Attachments)
	result.Findings = distinctFindings(result.Findings)
	return result, nil
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}
