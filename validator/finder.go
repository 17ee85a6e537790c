package validator

import (
	"context"
	"errors"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/option"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// LinkFinder returns the links that a Markdown document has in a syntax of your own, such
// as ADR-0042, in any order. The path is the document's, from the root.
//
// It may search all of doc.Content(). What it finds inside a code block, a URL or another
// link is left out. It is called from several goroutines, and must give the same answer
// for the same path and text. An error fails the whole call.
type LinkFinder func(ctx context.Context, path string, doc parser.ParsedDocument) ([]FoundLink, error)

// FoundLink is a link that a [LinkFinder] found. In reports its kind is [parser.LinkCustom].
type FoundLink struct {
	// Span is the link's text in the document's content. It is an error if the span is
	// empty, lies outside the content, cuts a character or overlaps another found link's.
	Span parser.Span
	// Path starts at the document's folder or, after a "/", at the root. It is not
	// encoded, and is empty for the document itself.
	//
	// In it, "*" stands for any part of a name and "**" for any folders, as in
	// "/**/0042-*.md". Just one file that is not ignored must then match.
	Path string
	// Fragment, if not empty, names a part of the file, as for [Snapshot.Find].
	Fragment string
	// Respell, if not nil, lets a move or a rename mend the link. It returns the text to put
	// in Span for another path and fragment, or false if the syntax cannot say that. A
	// path that has changed starts as the old one did, and has no wildcards. It is not
	// needed for a move after which Path's wildcards still find the file.
	//
	// The finder is then asked about the new text. If that does not cite the same target,
	// or there is no new text, the link stays as it is, and the plan warns with [CodeNotMended].
	Respell func(path, fragment string) (text string, ok bool)
}

// WithLinkFinder adds the links that some functions find. They are validated, listed as
// backlinks, extracted and kept by moves like any other. A report's fixes leave them alone.
func WithLinkFinder(finders ...LinkFinder) Option {
	return Option{option.New("WithLinkFinder", func(c *config) error {
		for _, finder := range finders {
			if finder == nil {
				return errors.New("a finder is nil")
			}
			c.Finders = append(c.Finders, finder.inside)
		}
		return nil
	})}
}

func (find LinkFinder) inside(ctx context.Context, doc *resolve.Document) ([]resolve.FoundLink, error) {
	found, err := find(ctx, doc.Path, doc.Parsed)
	links := make([]resolve.FoundLink, len(found))
	for i, link := range found {
		links[i] = resolve.FoundLink{
			Span: source.Span(link.Span), Path: link.Path, Fragment: link.Fragment, Respell: link.Respell,
		}
	}
	return links, err
}
