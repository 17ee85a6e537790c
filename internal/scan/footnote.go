package scan

import (
	"bytes"
	"strconv"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/mdpluck/mdpluck/internal/memo"
)

// footnoteParser reads "[^label]:" and the indented lines after it. goldmark's
// own lives in a package that spends a millisecond of every program's start-up
// on regular expressions for other extensions.
type footnoteParser struct{}

func (footnoteParser) Trigger() []byte                             { return []byte{'['} }
func (footnoteParser) CanInterruptParagraph() bool                 { return true }
func (footnoteParser) CanAcceptIndentedLine() bool                 { return false }
func (footnoteParser) Close(ast.Node, text.Reader, parser.Context) {}

func (footnoteParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	s := scannerOf(pc)
	line := s.restOfLine(reader)
	label, ok := s.footnoteLabel(line)
	if !ok {
		return nil, parser.NoChildren
	}
	_, at := reader.Position()
	reader.Advance(at.Padding + s.skipSpace(label.End+len("]:"), line.End) - at.Start)
	return ast.NewBlockquote(), parser.HasChildren // Any container will do.
}

func (footnoteParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	const indent = 4
	if line, _ := reader.PeekLine(); !util.IsBlank(line) {
		width, padding := util.IndentPosition(line, reader.LineOffset(), indent)
		if width < 0 {
			return parser.Close
		}
		reader.AdvanceAndSetPadding(width, padding)
	}
	return parser.Continue | parser.HasChildren
}

type footnoteNumbersFact struct{}

// FootnoteNumber returns the number that a reader sees for the footnote that is a
// definition. Footnotes count from 1 in the order of first use; an unused one has "".
func (x *Index) FootnoteNumber(definition int) string {
	numbers, _ := memo.Fact(&x.Facts, footnoteNumbersFact{}, func() (map[int]string, error) {
		numbers := map[int]string{}
		for _, use := range x.References {
			if x.Definitions[use.Definition].Footnote && numbers[use.Definition] == "" {
				numbers[use.Definition] = strconv.Itoa(len(numbers) + 1)
			}
		}
		return numbers, nil
	})
	return numbers[definition]
}

// footnoteLabel returns the label of the footnote that starts a line.
func (s *scanner) footnoteLabel(line Span) (label Span, ok bool) {
	if !s.hasPrefix(line.Start, line.End, "[^") {
		return Span{}, false
	}
	label = Span{Start: line.Start + len("[^"), End: s.labelEnd(line)}
	if label.Len() <= 0 || label.Len() > maxLabel {
		return label, false
	}
	return label, len(bytes.TrimSpace(s.buf[label.Start:label.End])) > 0
}
