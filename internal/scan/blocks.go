package scan

import (
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// continueWork is the cost of asking one open block about one line. Blank
// lines under deep nesting take few bytes but much time, so they must be charged.
const continueWork = 16

var scannerKey = parser.NewContextKey()

var blockParser = sync.OnceValue(func() parser.Parser { return newBlockParser(plainParser{}) })

// newBlockParser returns a parser of CommonMark's blocks, and of those of site generators.
// The given parsers are tried first.
func newBlockParser(first ...parser.BlockParser) parser.Parser {
	var prioritized []util.PrioritizedValue
	for i, p := range append(first,
		boxParser{},
		marginParser{},
		underlineParser{recorder{parser.NewSetextHeadingParser(), Heading}},
		recorder{parser.NewThematicBreakParser(), Rule},
		recorder{parser.NewListParser(), List},
		recorder{parser.NewListItemParser(), Item},
		recorder{parser.NewCodeBlockParser(), IndentedCode},
		recorder{parser.NewATXHeadingParser(), Heading},
		recorder{parser.NewFencedCodeBlockParser(), Fence},
		recorder{parser.NewBlockquoteParser(), Quote},
		recorder{parser.NewHTMLBlockParser(), HTML},
		recorder{footnoteParser{}, Footnote},
		paragraphParser{recorder{parser.NewParagraphParser(), Paragraph}},
	) {
		prioritized = append(prioritized, util.Prioritized(p, i))
	}
	return parser.NewParser(parser.WithBlockParsers(prioritized...))
}

// blockState is the state of the first pass, which finds the blocks.
type blockState struct {
	containers []container // open, outermost first
	paragraph  openParagraph
	headings   []Span // the text of each Heading block
	hidden     hiddenState
	plain      plainState

	paragraphs     int
	paragraphNodes [2]ast.Paragraph
}

// container is an open block that holds other blocks.
type container struct {
	node  ast.Node // as goldmark knows it
	block int32    // its index in Blocks
	depth int      // of nesting, which maxDepth limits
}

func scannerOf(pc parser.Context) *scanner { return pc.Get(scannerKey).(*scanner) }

func (s *scanner) scanBlocks() {
	s.context.Set(scannerKey, s)
	s.hidden.possible = s.holdsDelimiter(s.buf)
	s.unfenceMDX()
	blockParser().Parse(text.NewReader(s.buf), parser.WithContext(s.context))
	s.closeParagraph()

	// Extend each container over its children, the innermost first.
	for i := len(s.Blocks) - 1; i >= 0; i-- {
		if b := s.Blocks[i]; b.Parent != None {
			parent := &s.Blocks[b.Parent]
			parent.End = max(parent.End, b.End)
			parent.After = max(parent.After, b.After)
		}
	}
}

// enter makes parent the innermost open container, by closing those inside it, and returns it.
func (s *scanner) enter(parent ast.Node) container {
	for n := len(s.containers); n > 0; n-- {
		if top := s.containers[n-1]; top.node == parent {
			s.containers = s.containers[:n]
			return top
		}
	}
	s.containers = s.containers[:0]
	return container{block: None}
}

func (s *scanner) addBlock(kind BlockKind, span Span, parent int32) *Block {
	if len(s.Blocks) == maxBlocks {
		s.fail(span.Start, errBlocks)
	}
	s.Blocks = push(s.Blocks, Block{Span: span, Kind: kind, Parent: parent, After: int32(len(s.Blocks) + 1)})
	return &s.Blocks[len(s.Blocks)-1]
}

func (s *scanner) addHeading(span, text Span, level int, parent int32) {
	s.addBlock(Heading, span, parent).Level = uint8(level)
	s.headings = append(s.headings, text)
}

// hideQuoteMarks blanks the ">" marks between two lines of one block, so that
// the inline pass can read the block as one run of bytes.
func (s *scanner) hideQuoteMarks(from, to int) {
	for i := from; i < to; i++ {
		if s.buf[i] == '>' {
			s.buf[i] = ' '
		}
	}
}

// recorder wraps a goldmark block parser, whose nodes have no end and
// sometimes the wrong start, and notes the lines that it takes.
type recorder struct {
	parser.BlockParser
	kind BlockKind
}

func (r recorder) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	s := scannerOf(pc)
	if s.err != nil || s.lacksBlock(r.kind) {
		return nil, parser.NoChildren
	}
	_, line := reader.Position()
	node, state := r.BlockParser.Open(parent, reader, pc)
	if node != nil {
		s.closeParagraph()
		s.openBlock(r.kind, node, s.trim(line.Start, line.Stop), s.enter(parent))
		if r.kind == Fence && len(s.containers) == 0 {
			s.takeCode(reader)
		}
	}
	return node, state
}

// lacksBlock reports whether the syntax does without one of CommonMark's kinds of block.
// Python-Markdown has HTML blocks, but by its own rules: see rawHTMLEnd.
func (s Syntax) lacksBlock(kind BlockKind) bool {
	return kind == IndentedCode && s.Has(MDX|Dedented) || kind == HTML && s.Has(MDX|PythonBlocks)
}

// takeCode adds the lines of a top-level fence up to one that could close it,
// which saves asking goldmark about each.
func (s *scanner) takeCode(reader text.Reader) {
	fence := &s.Blocks[len(s.Blocks)-1]
	for _, at := reader.Position(); at.Stop < len(s.buf); _, at = reader.Position() {
		if line := s.nextLine(reader); line.Len() > 0 {
			if s.buf[line.Start] == s.buf[fence.Start] {
				return
			}
			fence.End = line.End
		}
		reader.AdvanceLine()
	}
}

// openBlock records a block whose first line is span, inside the container in.
func (s *scanner) openBlock(kind BlockKind, node ast.Node, span Span, in container) {
	if heading, ok := node.(*ast.Heading); ok {
		content := Span{Start: span.End, End: span.End}
		if lines := heading.Lines(); lines.Len() > 0 {
			content = s.trim(lines.At(0).Start, lines.At(0).Stop)
		}
		s.addHeading(span, content, heading.Level, in.block)
		return
	}
	s.addBlock(kind, span, in.block)
	if kind == Footnote {
		label, _ := s.footnoteLabel(span)
		s.define(Definition{Span: span, Label: label, Footnote: true}) // The inline pass sets its end.
	}
	if !kind.isContainer() {
		return
	}
	if kind != List {
		in.depth++
		if in.depth > maxDepth {
			s.fail(span.Start, errDepth)
		}
	}
	s.containers = append(s.containers, container{node, int32(len(s.Blocks) - 1), in.depth})
}

func (r recorder) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	s := scannerOf(pc)
	_, line := reader.Position()
	s.spend(line.Start, continueWork)
	if s.err != nil {
		return parser.Close
	}
	if r.kind == Fence && s.Has(MDX|Dedented) {
		skipIndent(reader) // A fence may close at any depth.
	}
	state := r.BlockParser.Continue(node, reader, pc)
	if r.kind.isContainer() && r.kind != Quote {
		return state // These end with their last child.
	}
	_, now := reader.Position()
	if now.Start == line.Start {
		return state
	}
	taken := s.trim(line.Start, line.Stop)
	if taken.Len() == 0 {
		return state
	}
	block := &s.Blocks[len(s.Blocks)-1]
	switch r.kind {
	case Quote:
		if now.Start < taken.End {
			return state // The rest of the line will be in a child.
		}
		for _, c := range s.containers {
			if c.node == node {
				block = &s.Blocks[c.block]
			}
		}
	case HTML:
		s.hideQuoteMarks(block.End, taken.Start)
	default:
		block.Closed = state&parser.Continue == 0
		node.Lines().SetSliced(0, 0)
	}
	block.End = taken.End
	return state
}

// Close drops what goldmark no longer needs, so that no tree builds up and its
// own inline pass finds nothing to do. Its list parsers still look at a
// container's last child.
func (recorder) Close(node ast.Node, _ text.Reader, _ parser.Context) {
	node.Lines().Clear()
	if previous := node.PreviousSibling(); previous != nil {
		node.Parent().RemoveChild(node.Parent(), previous)
	}
}

// underlineParser turns the open paragraph into a setext heading.
type underlineParser struct{ recorder }

func (u underlineParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, line := reader.Position()
	node, state := u.BlockParser.Open(parent, reader, pc)
	heading, ok := node.(*ast.Heading)
	if !ok {
		return nil, parser.NoChildren
	}
	s := scannerOf(pc)
	s.paragraph.Span = s.takeDefinitions(s.paragraph.Span, s.paragraph.parent)
	if s.paragraph.Len() == 0 {
		return nil, parser.NoChildren // There is no text to underline.
	}
	s.closeUnderlined(heading.Level, s.trim(line.Start, line.Stop))
	return node, state
}
