package scan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/mdpluck/mdpluck/internal/source"
)

// boxIndent is how far the body of a Box is indented.
const boxIndent = 4

// openBox is a container whose lines are indented.
type openBox struct {
	node   ast.Node
	indent int
}

// lastTab describes the most recent tab in a container, to tell whether the next one
// joins its set.
type lastTab struct {
	block       int // of a "===" tab, its index in Blocks
	end         int // of a "///" tab, the offset at which it ends
	set, number int // both from 1, as in its id
}

// indented is the part that boxParser and marginParser share: it keeps a container open
// while the lines are indented enough.
type indented struct{ recorder }

func (indented) CanInterruptParagraph() bool { return true }

func (indented) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	s := scannerOf(pc)
	line, at := reader.PeekLine()
	s.spend(at.Start, continueWork)
	i := slices.IndexFunc(s.boxes, func(b openBox) bool { return b.node == node })
	if s.err != nil || i < 0 {
		return parser.Close
	}
	width, padding := util.IndentPosition(line, reader.LineOffset(), s.boxes[i].indent)
	if width >= 0 && !util.IsBlank(line) {
		reader.AdvanceAndSetPadding(width, padding)
		return parser.Continue | parser.HasChildren
	}
	_, inFence := pc.LastOpenedBlock().Node.(*ast.FencedCodeBlock)
	if util.IsBlank(line) || inFence && s.Has(MDX|Dedented) {
		return parser.Continue | parser.HasChildren
	}
	s.boxes = slices.Delete(s.boxes, i, i+1)
	return parser.Close
}

// pushBox notes the indent of the container that was opened last, and forgets
// those that have ended with their parents.
func (s *scanner) pushBox(node ast.Node, indent int) {
	s.boxes = slices.DeleteFunc(s.boxes, func(b openBox) bool {
		return !slices.ContainsFunc(s.containers, func(c container) bool { return c.node == b.node })
	})
	s.boxes = append(s.boxes, openBox{node, indent})
}

// boxParser reads admonitions, details, tabs and the definitions of terms.
type boxParser struct{ indented }

func (boxParser) Trigger() []byte             { return []byte("!?=:") }
func (boxParser) CanAcceptIndentedLine() bool { return false }

func (boxParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	s := scannerOf(pc)
	line := s.restOfLine(reader)
	title, titled := s.boxTitle(line)
	defines := s.startsTermDefinition(line)
	if !titled && !defines {
		return nil, parser.NoChildren
	}
	s.closeParagraph()
	node := ast.NewBlockquote() // Any container will do.
	s.openBlock(Box, node, line, s.enter(parent))
	box := len(s.Blocks) - 1
	_, at := reader.Position()
	if defines {
		start := s.skipSpace(line.Start+1, line.End)
		s.pushBox(node, min(boxIndent, start-at.Start+at.Padding))
		s.addTerms(box)
		reader.Advance(at.Padding + start - at.Start)
		return node, parser.HasChildren
	}
	s.pushBox(node, boxIndent)
	if s.buf[line.Start] == '=' {
		s.addTab(box, line, title)
	}
	s.addBlock(Paragraph, title, int32(box)) // It can hold links.
	reader.AdvanceToEOL()
	return node, parser.HasChildren
}

// startsTermDefinition reports whether a line is ": text", with something above it to define.
func (s *scanner) startsTermDefinition(line Span) bool {
	marked := line.Len() > 2 && s.buf[line.Start] == ':' && source.IsSpace(s.buf[line.Start+1])
	return marked && s.Has(DefinitionLists) && (s.paragraph.Len() > 0 || len(s.Blocks) > 0)
}

// boxTitle returns what follows the marker of an admonition, details or a tab.
func (s *scanner) boxTitle(line Span) (title Span, ok bool) {
	for _, box := range [...]struct {
		Syntax
		marker string
	}{{Admonitions, "!!!"}, {Details, "???"}, {Tabs, "==="}} {
		if !s.Has(box.Syntax) || !s.hasPrefix(line.Start, line.End, box.marker) {
			continue
		}
		rest := strings.TrimLeft(s.Text[line.Start+len(box.marker):line.End], "+! \t")
		quoted := len(rest) > 1 && rest[0] == '"' && rest[len(rest)-1] == '"'
		typed := box.Syntax != Tabs && rest != "" && util.IsAlphaNumeric(rest[0]) // as in "!!! note"
		return Span{Start: line.End - len(rest), End: line.End}, quoted || typed
	}
	return Span{}, false
}

// addTerms gives an anchor to each line of the paragraph before a definition.
func (s *scanner) addTerms(box int) {
	if box == 0 {
		return
	}
	terms := s.Blocks[box-1]
	if terms.Kind != Paragraph || terms.Parent != s.Blocks[box].Parent {
		return
	}
	for row := range s.rows(terms.Span) {
		s.Extras = append(s.Extras, Anchor{Kind: TermAnchor, Name: row.Of(s.Text), At: row.Start, Block: int32(box)})
	}
}

// addTab records the anchor of a "===" tab. Adjacent tabs form one set, unless "===!"
// starts a new one.
func (s *scanner) addTab(box int, line, title Span) {
	parent := s.Blocks[box].Parent
	before := box - 1
	for before > int(parent) && s.Blocks[before].Parent != parent {
		before = int(s.Blocks[before].Parent)
	}
	last, known := s.lastTabs[parent]
	if !known || last.block != before || strings.Contains(s.Text[line.Start:title.Start], "!") {
		s.tabSets++
		last = lastTab{set: s.tabSets}
	}
	last.block = box
	s.Extras = append(s.Extras, Anchor{
		Kind:  TabAnchor,
		Name:  s.Text[title.Start+1 : title.End-1],
		ID:    s.nextTabID(parent, last),
		At:    line.Start,
		Block: int32(box),
	})
}

// nextTabID gives a tab the next number in its set, keeps it under a key of lastTabs,
// and returns its id.
func (s *scanner) nextTabID(key int32, tab lastTab) string {
	if s.lastTabs == nil {
		s.lastTabs = map[int32]lastTab{}
	}
	tab.number++
	s.lastTabs[key] = tab
	return fmt.Sprintf("__tabbed_%d_%d", tab.set, tab.number)
}

// marginParser strips the indent from lines of MDX, where it has no meaning. goldmark
// sees the indented lines as a container, but the index gets no block for it.
type marginParser struct{ indented }

func (marginParser) Trigger() []byte             { return nil }
func (marginParser) CanAcceptIndentedLine() bool { return true }

func (marginParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	s := scannerOf(pc)
	if !s.Has(MDX | Dedented) {
		return nil, parser.NoChildren
	}
	line := s.restOfLine(reader)
	width := pc.BlockIndent()
	if width < 0 { // goldmark gives up on a short line with a wide tab.
		raw, _ := reader.PeekLine()
		width, _ = util.IndentWidth(raw, reader.LineOffset())
	}
	if width < boxIndent || line.Len() == 0 {
		return nil, parser.NoChildren
	}
	inParagraph := s.paragraph.Len() > 0 && ast.IsParagraph(pc.LastOpenedBlock().Node)
	if inParagraph && !s.interrupts(line) {
		return nil, parser.NoChildren
	}
	s.closeParagraph()
	node := ast.NewBlockquote() // Any container will do.
	in := s.enter(parent)
	if in.depth >= maxDepth {
		s.fail(line.Start, errDepth)
	}
	s.containers = append(s.containers, container{node, in.block, in.depth + 1})
	s.pushBox(node, width)
	skipIndent(reader)
	return node, parser.HasChildren
}

// interrupts reports whether a line starts a block, and so ends a paragraph.
func (s *scanner) interrupts(line Span) bool {
	text := line.Of(s.Text)
	marker, _, spaced := strings.Cut(text[:min(len(text), len("###### "))], " ")
	return text[0] == '>' || strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~") ||
		spaced && (strings.Trim(marker, "#") == "" || slices.Contains([]string{"-", "*", "+", "1.", "1)"}, marker))
}

func skipIndent(reader text.Reader) {
	line, _ := reader.PeekLine()
	if n := util.TrimLeftSpaceLength(line); n > 0 && n < len(line) {
		reader.Advance(n)
	}
}
