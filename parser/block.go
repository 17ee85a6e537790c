package parser

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
)

// BlockKind says what a [Block] is. Later versions may add kinds.
type BlockKind string

// The kinds of block that hold text.
const (
	BlockParagraph    BlockKind = "paragraph"
	BlockHeading      BlockKind = "heading"
	BlockTable        BlockKind = "table"
	BlockFence        BlockKind = "fence"
	BlockIndentedCode BlockKind = "indented-code"
	BlockHTML         BlockKind = "html"  // raw HTML, or an HTML comment
	BlockOther        BlockKind = "other" // a rule, a link definition, or MDX's imports and exports
)

// The kinds of block that hold other blocks.
const (
	BlockList     BlockKind = "list"
	BlockItem     BlockKind = "item"
	BlockQuote    BlockKind = "quote" // a callout too
	BlockFootnote BlockKind = "footnote"
	BlockBox      BlockKind = "box" // a generator's indented admonition, tab or definition
)

var blockKinds = [...]BlockKind{
	scan.Paragraph:      BlockParagraph,
	scan.Heading:        BlockHeading,
	scan.Table:          BlockTable,
	scan.Rule:           BlockOther,
	scan.Fence:          BlockFence,
	scan.IndentedCode:   BlockIndentedCode,
	scan.HTML:           BlockHTML,
	scan.LinkDefinition: BlockOther,
	scan.Script:         BlockOther,
	scan.List:           BlockList,
	scan.Item:           BlockItem,
	scan.Quote:          BlockQuote,
	scan.Footnote:       BlockFootnote,
	scan.Box:            BlockBox,
}

// Block is a paragraph, a heading, a list or another block of a document.
type Block struct {
	Kind BlockKind
	// Span is whole lines without the last line ending, like an [Anchor]'s. So a nested
	// block has the indent and the markers of the blocks around it.
	Span Span
	// Depth counts the blocks around this one. It is 0 for a list at the top level, 1 for
	// its items, and 2 for their paragraphs.
	Depth int
	// Level is a heading's, from 1 to 6. An HTML block that starts with a heading has one too.
	Level int
	// Language is the first word after a fence's opening marks, as written: "go" for
	// ```go, ```go:main.go and ```{.go}.
	Language string
}

// Blocks returns a document's blocks in source order. One that holds others comes
// before them. Front matter is no block, and a nil document has none.
//
// The list is made by this call, so a caller who needs no blocks pays for none.
func Blocks(doc ParsedDocument) []Block {
	index := scan.Of(doc)
	if index == nil {
		return nil
	}
	blocks := make([]Block, len(index.Blocks))
	for i, found := range index.Blocks {
		block := Block{Kind: blockKinds[found.Kind], Span: Span(index.Lines.Whole(found.Span)), Level: int(found.Level)}
		if found.Parent != scan.None {
			block.Depth = blocks[found.Parent].Depth + 1
		}
		if found.Kind == scan.Fence {
			block.Language = fenceLanguage(index.Text[found.Start:index.Lines.At(found.Start).End])
		}
		blocks[i] = block
	}
	return blocks
}

// fenceLanguage returns the language on a fence's opening line, which starts at its marks.
func fenceLanguage(opener string) string {
	info := strings.TrimLeft(opener, "`~")
	info = strings.TrimLeft(info, " \t{.")
	end := strings.IndexAny(info, " \t,:{}[=")
	if end < 0 {
		end = len(info)
	}
	isAttribute := strings.HasPrefix(info, "#") || strings.HasPrefix(info[end:], "=") // #id, or title="x"
	if isAttribute {
		return ""
	}
	return info[:end]
}

// Body returns the span of all that follows a document's front matter.
func Body(doc ParsedDocument) Span {
	index := scan.Of(doc)
	if index == nil {
		return Span{}
	}
	return Span{Start: index.FrontMatter.End, End: len(index.Text)}
}
