package resolve

import (
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// Target is what a link cites.
type Target struct {
	// Entry is the file. For a folder it is the README, if there is one.
	tree.Entry
	// Doc, Span and Type are set once the cited part has been found. A file that
	// is cited without an anchor is not read.
	Doc  *Document
	Span source.Span
	Type AnchorType
}

// Text returns the cited text, or "" if the file was not read.
func (t Target) Text() string {
	if t.Doc == nil {
		return ""
	}
	return t.Span.Of(t.Doc.Text)
}

// Lines returns the first and last line that are cited, or 0 if the file was not read.
func (t Target) Lines() (first, last int) {
	if t.Doc == nil {
		return 0, 0
	}
	return t.Doc.Lines().Range(t.Span)
}

// Parsed returns the whole file, if it was read and is Markdown.
func (t Target) Parsed() parser.ParsedDocument {
	if t.Doc == nil {
		return nil
	}
	return t.Doc.Parsed
}
