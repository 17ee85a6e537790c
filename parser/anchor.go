package parser

import (
	"errors"
	"fmt"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
)

// ErrAnchorNotFound is wrapped by the error of a failed look-up of an anchor.
var ErrAnchorNotFound = errors.New("anchor not found")

// AnchorKind is the syntax that defines an anchor.
type AnchorKind string

// The kinds of anchor.
const (
	AnchorHeading AnchorKind = "heading"
	AnchorBlock   AnchorKind = "block" // ^id
	AnchorHTML    AnchorKind = "html"  // an id or name attribute, or <h1> to <h6>
)

var anchorKinds = [...]AnchorKind{
	scan.HeadingAnchor: AnchorHeading,
	scan.BlockAnchor:   AnchorBlock,
	scan.HTMLAnchor:    AnchorHTML,
}

// Anchor is a place in a document that a link can cite.
type Anchor struct {
	Kind AnchorKind
	// Name is a heading's text as written, or an id without "^" or "#".
	Name string

	// Text is a heading's text as rendered, Slug is the id that GitHub gives it,
	// repeats numbered, and Level is from 1 to 6. They are zero for other anchors.
	Text  string
	Slug  string
	Level int

	// Line is where the anchor is written.
	Line int
	// Span is what a link to the anchor cites: a section or a block. It starts
	// at the start of a line, and ends before trailing blank lines and the last
	// line ending.
	Span Span
}

func (d document) Anchors() []Anchor {
	table := anchor.Of(d.Index, slug.GitHub)
	anchors := make([]Anchor, len(table.Anchors))
	for i, a := range table.Anchors {
		anchors[i] = Anchor{
			Kind:  anchorKinds[a.Kind],
			Name:  table.Name(i),
			Text:  a.Text,
			Slug:  table.Slugs()[i],
			Level: int(a.Level),
			Line:  d.Lines.Number(a.At),
			Span:  Span(a.Target),
		}
	}
	return anchors
}

func (d document) Section(heading string) (string, error) {
	return d.cited("header", heading, anchor.ByText, anchor.ByLooseText)
}

func (d document) Block(id string) (string, error) {
	return d.cited("block", id, anchor.ByBlock, anchor.ByFoldedBlock)
}

// cited returns the text of the first anchor that one of the lookups finds by name.
// kind is the word for such an anchor in the error.
func (d document) cited(kind, name string, lookups ...anchor.Lookup) (string, error) {
	i, ok := anchor.Of(d.Index, slug.GitHub).First(name, lookups...)
	if !ok {
		return "", fmt.Errorf("%s %w: %s", kind, ErrAnchorNotFound, name)
	}
	return d.Index.Anchors[i].Target.Of(d.Text), nil
}
