package validator

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/wire"
	"github.com/mdpluck/mdpluck/parser"
)

// AnchorType says what part of a file is cited. It is empty for a whole file.
type AnchorType string

// The types of anchor.
const (
	AnchorHeader AnchorType = "header" // a heading or an HTML anchor
	AnchorBlock  AnchorType = "block"
	AnchorLines  AnchorType = "lines"
	AnchorRegion AnchorType = "region" // the lines between two markers
	AnchorSymbol AnchorType = "symbol" // a declaration in source code
	AnchorLabel  AnchorType = "label"  // the list item, table row or line that starts with a label such as FR-002
)

// MarshalJSON gives null for a whole file.
func (t AnchorType) MarshalJSON() ([]byte, error) { return wire.Marshal(wire.OrNull(string(t))) }

// Target is what a link cites.
type Target struct {
	// Path is the file, from the root. For a folder it is the README, if there
	// is one.
	Path string
	// AbsPath is the same from the root's folder on disk, if that is known, and
	// else equals Path. It too uses "/".
	AbsPath    string
	AnchorType AnchorType
	// AnchorName says which anchor matched, however the link spells it. It is the Name of
	// a [parser.Anchor], a [Declaration] or a region, and empty for lines and whole files.
	AnchorName string

	// The rest is set once the file has been read. Validate does not read a file
	// that is cited without an anchor. Text and Document stay empty for a file that
	// may be a secret, unless the request allows those.

	// Span is the cited part of the file's content, and Text is that part.
	Span               parser.Span
	Text               string
	StartLine, EndLine int
	// Document is the whole file, if it is Markdown.
	Document parser.ParsedDocument
	// Symbols is set for any other text file. Use it through [Target.Declarations].
	Symbols SymbolTable `json:"-"`
}

// SymbolTable has the declarations of one file.
type SymbolTable interface {
	// StartingIn returns those that start in a span, in source order and cut to that span.
	StartingIn(ctx context.Context, span parser.Span) ([]Declaration, error)
}

var _ SymbolTable = resolve.SymbolTable[Declaration]{}

func newTarget(s *resolve.Snapshot, t resolve.Target) Target {
	return Target(resolve.ExportTarget[AnchorType, SymbolTable, Declaration](s, t))
}

type blocksFact struct{}

// Blocks returns the blocks in a Markdown target, as [parser.Blocks] does for a whole document.
// If the target cuts through a block of text, such as a fence, that block's Span is cut too.
// A list or another container that it cuts through is left out.
func (t Target) Blocks() (blocks []parser.Block) {
	index := scan.Of(t.Document)
	if index == nil {
		return nil
	}
	all, _ := memo.Fact(&index.Facts, blocksFact{}, func() ([]parser.Block, error) {
		return parser.Blocks(t.Document), nil
	})
	byStart := func(b parser.Block, offset int) int { return cmp.Compare(b.Span.Start, offset) }
	first, _ := slices.BinarySearchFunc(all, t.Span.Start, byStart)
	// The block before the first may reach into the target.
	for i := max(0, first-1); i < len(all) && all[i].Span.Start < t.Span.End; i++ {
		block := all[i]
		block.Span = parser.Span(source.Span(block.Span).Within(source.Span(t.Span)))
		holdsBlocks := i+1 < len(all) && all[i+1].Depth > block.Depth
		if block.Span.Start < block.Span.End && (block == all[i] || !holdsBlocks) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// Declarations returns those that start in a target of source code, in source order. Each
// overload is one of its own, and spans end where the target does at the latest. There are
// none if the file's language is not known.
//
// The file is scanned when it is first asked. That fails if it is over a limit, a
// caller's [Language] fails, or ctx ends.
func (t Target) Declarations(ctx context.Context) ([]Declaration, error) {
	if t.Symbols == nil {
		return nil, nil
	}
	declarations, err := t.Symbols.StartingIn(ctx, t.Span)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.Path, err)
	}
	return declarations, nil
}
