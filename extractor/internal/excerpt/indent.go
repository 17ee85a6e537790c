package excerpt

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

const tabWidth = 4

// IsMargin reports whether text is nothing but indent and the marks of block quotes.
func IsMargin(text string) bool { return strings.Trim(text, " \t>") == "" }

// Indent returns by how many columns a span is indented because it starts inside a list
// item, a footnote or an admonition. Copied with that indent, it would read as code.
func Indent(doc *Document, span source.Span) int {
	x := doc.Index
	line := x.Lines.At(source.Trim(doc.Text, span).Start)
	start := line.End - len(strings.TrimLeft(line.Of(doc.Text), " \t>"))
	i := x.BlockAt(start)
	if i == scan.None {
		return 0
	}
	if x.Blocks[i].Kind == scan.Fence {
		start = x.Blocks[i].Start // The indent of the code inside the fence must stay.
	}
	nested := x.Has(scan.MDX) // In MDX any block may be indented.
	for outer := i; outer != scan.None; outer = int(x.Blocks[outer].Parent) {
		if block := x.Blocks[outer]; block.Start >= line.Start {
			start = block.Start
		} else if block.Kind == scan.Item || block.Kind == scan.Footnote || block.Kind == scan.Box {
			nested = true
		}
	}
	switch {
	case !nested:
		return 0
	case x.Blocks[i].Kind == scan.IndentedCode && start >= x.Blocks[i].Start:
		return max(0, columnOf(doc, start)-tabWidth) // Code keeps the indent that makes it code.
	}
	return columnOf(doc, start)
}

func columnOf(doc *Document, offset int) (column int) {
	for _, c := range []byte(doc.Text[doc.Index.Lines.At(offset).Start:offset]) {
		column = columnAfter(column, c)
	}
	return column
}

// Outdent returns the edits that remove indent and quote marks from each line of a span,
// up to the given number of columns.
func Outdent(doc *Document, span source.Span, columns int) []source.Edit {
	if columns == 0 {
		return nil
	}
	var edits []source.Edit
	first, last := doc.Index.Lines.Range(span)
	for n := first; n <= last; n++ {
		line := doc.Index.Lines.Line(n)
		if width, rest := cutIndent(line.Of(doc.Text), columns); width > 0 {
			indent := source.Span{Start: line.Start, End: line.Start + width}
			edits = append(edits, source.Edit{Span: indent, Text: rest})
		}
	}
	return edits
}

// cutIndent returns how many bytes of indent and quote marks fill a line's first columns.
// If the last is a tab that reaches beyond those columns, rest is the excess, as spaces.
func cutIndent(line string, columns int) (width int, rest string) {
	column := 0
	for ; column < columns && width < len(line) && strings.IndexByte(" \t>", line[width]) >= 0; width++ {
		column = columnAfter(column, line[width])
	}
	return width, strings.Repeat(" ", max(0, column-columns))
}

func columnAfter(column int, c byte) int {
	if c == '\t' {
		return column + tabWidth - column%tabWidth
	}
	return column + 1
}
