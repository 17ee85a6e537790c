package parser

import (
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// ErrLimit is wrapped by every error, in any package of this module, that
// refuses input for its size or complexity. The message names the limit.
var ErrLimit = source.ErrLimit

// ParsedDocument is a parsed Markdown document. It is immutable: goroutines
// may share it, and changing what a method returns does not change it.
//
// Only this package implements it, so that it can gain methods. A test makes
// one with [ParseString].
type ParsedDocument interface {
	// Content returns the whole text, front matter included.
	Content() string

	// Flavor returns the flavour that the document was parsed in.
	Flavor() Flavor

	// Links returns the local links in source order. Links with a scheme or a
	// leading "//" are left out.
	Links() []Link

	// Anchors returns the headings, block ids and HTML anchors in source order.
	Anchors() []Anchor

	// FrontMatter decodes the YAML or TOML front matter. The map is empty if
	// there is none, and nested maps have string keys. YAML is read as version
	// 1.1, in which an unquoted "no" is false.
	FrontMatter() (map[string]any, error)

	// Section returns the first section whose heading has this text, as written
	// and without "#" marks; failing that, ignoring case and punctuation. The
	// error wraps ErrAnchorNotFound.
	Section(heading string) (string, error)

	// Block returns the block with this id, given without "^". The error wraps
	// ErrAnchorNotFound.
	Block(id string) (string, error)

	sealed
}

// sealed has an unexported method, which keeps other packages from implementing ParsedDocument.
type sealed = scan.Indexed

// Parse parses a document saved as UTF-8, or as UTF-16 or UTF-32 with a byte
// order mark. Bytes that are not valid UTF-8 are read as Windows-1252.
//
// Any text is valid Markdown, so Parse fails only on binary data, an unknown
// flavour, or input that is over a limit.
func Parse(data []byte, flavor Flavor) (ParsedDocument, error) {
	if len(data) > source.MaxSize {
		return nil, source.ErrTooLarge
	}
	return ParseString(string(data), flavor)
}

// ParseString is like [Parse], but keeps text rather than copying it.
func ParseString(text string, flavor Flavor) (ParsedDocument, error) {
	if _, err := flavor.MarshalText(); err != nil {
		return nil, err
	}
	if len(text) > source.MaxSize {
		return nil, source.ErrTooLarge
	}
	text, _, err := source.Decode(text)
	if err != nil {
		return nil, err
	}
	doc := document{new(scan.Index), flavor}
	if err := doc.Scan(text, scan.Dialect{Syntax: flavors[flavor].syntax}); err != nil {
		return nil, err
	}
	return doc, nil
}

type document struct {
	*scan.Index
	flavor Flavor
}

func (d document) Content() string { return d.Text }

func (d document) Flavor() Flavor { return d.flavor }

func (d document) FrontMatter() (map[string]any, error) { return d.Index.FrontMatter.Metadata() }
