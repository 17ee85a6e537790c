// Package scan reads Markdown with goldmark and keeps a small index of spans
// in place of the syntax tree.
//
// The first pass runs goldmark's block parsers and records where each block
// starts and ends. The second visits only the bytes that can start an inline
// construct, and hands each pair of brackets to goldmark's link parser.
//
// Some terms recur:
//   - A run is text that no inline construct can cross: a paragraph, a heading's text,
//     a table cell or an HTML block.
//   - A near miss looks like a link, but CommonMark reads it as text.
//   - A mention is a path in a code span, in [Source: ...], after "@" or in a quote's comment.
//     It is a link only if its file exists.
//   - Work is a count of the bytes that are read more than once. A scan has a budget of it.
//
// Most of the scanner's methods take byte offsets: at is where to start, and end is
// where to stop at the latest. Those of the second pass return where to go on.
package scan

import (
	"slices"
	"unsafe"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Span is a range of bytes of Index.Text.
type Span = source.Span

// None stands for a missing offset, or a missing position in a list.
const None = -1

// Index describes one document. Every list is in source order. Nothing changes
// it after Scan returns, so goroutines may share it.
type Index struct {
	Contents
	// Facts caches what other packages work out from the contents.
	Facts memo.Facts
}

// Contents is what a scan finds.
type Contents struct {
	Text string
	Dialect
	Lines       source.Lines
	FrontMatter FrontMatter
	Blocks      []Block
	Links       []Link // without external links
	NearMisses  []Link // text that was meant as a link
	Mentions    []Link // text that is a link only if it names a file that exists
	Modules     []Link // MDX's imports of what is neither media nor a partial in use
	Anchors     []Anchor
	// Extras are the anchors that only some generators make: terms, tabs, attributes and components.
	Extras      []Anchor
	Definitions []Definition
	References  []Reference
	Undefined   []Span // labels in brackets that a definition would turn into links
	Tags        []Span // with the "#"
	Comments    []Span
	Strays      []Span // a "%%" or "$$" that nothing closes

	Shortcodes []Shortcode
	// IncludeMarks are the --8<-- lines around a section or a list of includes, and a list's escaped lines.
	IncludeMarks []Span
}

// Indexed is a value that has an Index behind it. Only a type that embeds
// *Index can implement it, which seals the interfaces that embed it.
type Indexed interface {
	index() *Index
}

func (x *Index) index() *Index { return x }

// Of returns the index behind a document, or nil if the document is nil or is a
// caller's wrapper around nil.
func Of(doc Indexed) (index *Index) {
	defer func() { _ = recover() }()
	return doc.index()
}

// Size estimates the bytes of memory that the index keeps alive.
func (x *Index) Size() int {
	const lookupsPerAnchor = 400
	return int(unsafe.Sizeof(*x)) + len(x.Text) + 4*x.Lines.Count() + lookupsPerAnchor*len(x.Anchors) +
		sizeOf(x.Blocks) + sizeOf(x.Links) + sizeOf(x.Anchors) + sizeOf(x.Definitions) +
		sizeOf(x.References) + sizeOf(x.Undefined) + sizeOf(x.Tags) + sizeOf(x.Comments) +
		sizeOf(x.NearMisses) + sizeOf(x.Strays) + sizeOf(x.Mentions) + sizeOf(x.Extras) +
		sizeOf(x.Shortcodes) + sizeOf(x.IncludeMarks) + sizeOf(x.Modules)
}

func sizeOf[T any](items []T) int {
	var item T
	return cap(items) * int(unsafe.Sizeof(item))
}

// BlockKind is the kind of a Block.
type BlockKind uint8

// The kinds of block. Those from List on hold other blocks.
const (
	Paragraph BlockKind = iota
	Heading
	Table
	Rule
	Fence
	IndentedCode
	HTML
	LinkDefinition
	Script // MDX's imports and exports
	List
	Item
	Quote
	Footnote
	Box // an admonition, a tab or a definition: a marker, and an indented body
)

func (k BlockKind) isContainer() bool { return k >= List }

// Block runs from its marker or first character to its last one that is not
// white space. A container comes before the blocks in it.
type Block struct {
	Span
	Parent int32 // None at the top level
	After  int32 // the first block that is not inside this one
	Kind   BlockKind
	Level  uint8 // of a heading, or of an HTML block that starts with one
	Closed bool  // a fence has its closing line
}

// NextSibling returns the block after block i in the same container, or None.
func (x *Index) NextSibling(i int) int {
	next := int(x.Blocks[i].After)
	if next == len(x.Blocks) || x.Blocks[next].Parent != x.Blocks[i].Parent {
		return None
	}
	return next
}

// PreviousSibling returns the block before block i in the same container, or None.
func (x *Index) PreviousSibling(i int) int {
	parent := int(x.Blocks[i].Parent)
	for j := i - 1; j > parent; j = int(x.Blocks[j].Parent) {
		if int(x.Blocks[j].Parent) == parent {
			return j
		}
	}
	return None
}

// BlockAt returns the innermost block that holds offset, or None.
func (x *Index) BlockAt(offset int) int {
	_, after := source.StartingIn(x.Blocks, Span{End: offset + 1})
	i := after - 1
	for i != None && x.Blocks[i].End <= offset {
		i = int(x.Blocks[i].Parent)
	}
	return i
}

// ParentIs reports whether block i stands directly in a container of that kind.
func (x *Index) ParentIs(i int, kind BlockKind) bool {
	parent := x.Blocks[i].Parent
	return parent != None && x.Blocks[parent].Kind == kind
}

// AnchorKind is the kind of an Anchor.
type AnchorKind uint8

// The kinds of anchor.
const (
	HeadingAnchor AnchorKind = iota
	BlockAnchor
	HTMLAnchor
	AttributeAnchor
	TermAnchor
	TabAnchor
	FootnoteAnchor
	// The rest, and some tabs, are components. Their Name is a title, and their ID is explicit.

	AccordionAnchor
	FieldAnchor   // a parameter of an API
	SectionAnchor // a step or an update that counts as a heading
	StepAnchor    // any other step
)

// Anchor is a place that a fragment can name.
type Anchor struct {
	Name   string // a heading's text as written, or an id
	Text   string // a heading's text as rendered
	ID     string // a heading's {#id}
	At     int    // where the anchor is written
	End    int    // of an HTML heading or a component
	Target Span   // what a link to it cites
	Block  int32
	Above  int32 // the heading anchor whose section holds this heading, or None
	Level  uint8 // of a heading, in Markdown or HTML
	Kind   AnchorKind
}

// AnchorsIn returns the anchors that are written in a span. They must be in source order.
func AnchorsIn(anchors []Anchor, span Span) []Anchor {
	at := func(a Anchor, offset int) int { return a.At - offset }
	from, _ := slices.BinarySearchFunc(anchors, span.Start, at)
	count, _ := slices.BinarySearchFunc(anchors[from:], span.End, at)
	return anchors[from : from+count]
}

// Title returns a heading's text as written, without its {#id}.
func (a *Anchor) Title() string {
	if a.ID == "" {
		return a.Name
	}
	title, _ := cutHeadingID(a.Name)
	return title
}

// Definition is a link reference definition or a footnote.
type Definition struct {
	Span
	Label       Span // without the brackets and a footnote's caret
	Destination Span // of a link
	Footnote    bool
}

// Reference is one use of a Definition, external links included. Its span is
// the part to replace when the label changes: a footnote's label, or all of a
// link from the bracket that closes its text.
type Reference struct {
	Span
	Definition int
}
