package excerpt

import (
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

const tabWidth = 4

// Indent returns the columns by which a span is indented because it starts
// inside a list item or a footnote. Left in, they would make it code.
func Indent(doc *Document, span source.Span) int {
	x := doc.Index
	start := source.Trim(doc.Text, span).Start
	i := x.BlockAt(start)
	nested := false
	for outer := i; outer != scan.None; outer = int(x.Blocks[outer].Parent) {
		block := x.Blocks[outer]
		nested = nested || block.Start < start && (block.Kind == scan.Item || block.Kind == scan.Footnote)
	}
	if !nested {
		return 0
	}
	if x.Blocks[i].Kind == scan.Fence {
		start = x.Blocks[i].Start // The span may start in indented code.
	}
	columns := 0
	for _, c := range []byte(doc.Text[x.Lines.At(start).Start:start]) {
		if c != ' ' && c != '\t' {
			break
		}
		columns = advance(columns, c)
	}
	if x.Blocks[i].Kind == scan.IndentedCode {
		return max(0, columns-tabWidth)
	}
	return columns
}

// Outdent returns the edits that take up to that many columns of indent from
// each line of a span.
func Outdent(doc *Document, span source.Span, columns int) []source.Edit {
	if columns == 0 {
		return nil
	}
	var edits []source.Edit
	first, last := doc.Index.Lines.Range(span)
	for n := first; n <= last; n++ {
		line := doc.Index.Lines.Line(n)
		if width := indentBytes(line.Of(doc.Text), columns); width > 0 {
			edits = append(edits, source.Edit{Span: source.Span{Start: line.Start, End: line.Start + width}})
		}
	}
	return edits
}

// indentBytes returns how many bytes of white space fill the first columns.
func indentBytes(line string, columns int) int {
	n := 0
	for column := 0; column < columns && n < len(line) && (line[n] == ' ' || line[n] == '\t'); n++ {
		column = advance(column, line[n])
	}
	return n
}

func advance(column int, c byte) int {
	if c == '\t' {
		return column + tabWidth - column%tabWidth
	}
	return column + 1
}
