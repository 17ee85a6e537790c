package scan

import (
	"bytes"
	"iter"
)

// Tables are recognised here because goldmark's extension drops excess cells
// with their links, splits a wikilink at its bar, and allocates columns times
// rows nodes however short the rows are.

// cutTable splits a paragraph where a table starts in it.
func (s *scanner) cutTable(paragraph Span) (prose, table Span) {
	var header Span
	for row := range s.rows(paragraph) {
		if header.Len() > 0 && s.isTableHead(header, row) {
			return s.trim(paragraph.Start, header.Start), Span{Start: header.Start, End: paragraph.End}
		}
		header = row
	}
	return paragraph, Span{}
}

// mayBeDelimiterRow reports whether a trimmed line starts as a table's "|---|" row can.
func (s *scanner) mayBeDelimiterRow(line Span) bool {
	c := s.buf[line.Start]
	return c == '|' || c == '-' || c == ':'
}

var notInDelimiterRow = allBut(byteSet("|-: \t"))

// isTableHead reports whether two lines are a header and a delimiter row with as many cells.
func (s *scanner) isTableHead(header, delimiter Span) bool {
	isAllDashes := s.buf[delimiter.Start] == '-' && s.repeatEnd(delimiter.Start, delimiter.End) == delimiter.End
	if isAllDashes || indexIn(s.buf[:delimiter.End], delimiter.Start, notInDelimiterRow) < delimiter.End {
		return false
	}
	columns := 0
	for cell := range s.cells(delimiter) {
		dashes := bytes.TrimSuffix(bytes.TrimPrefix(s.buf[cell.Start:cell.End], []byte(":")), []byte(":"))
		if len(dashes) == 0 || bytes.Count(dashes, []byte("-")) < len(dashes) {
			return false
		}
		columns++
	}
	headers := 0
	for range s.cells(header) {
		headers++
	}
	return columns > 0 && columns == headers
}

// rows yields the trimmed lines of a block.
func (s *scanner) rows(block Span) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for at := block.Start; at < block.End; {
			end := min(s.lineEnd(at), block.End)
			if !yield(s.trim(at, end)) {
				return
			}
			at = end + 1
		}
	}
}

// cells yields the trimmed cells of a row.
func (s *scanner) cells(row Span) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		start := row.Start
		mayHoldWikilink := s.Has(Wikilinks) && bytes.Contains(s.buf[row.Start:row.End], []byte("[["))
		for at := start; at < row.End; at++ {
			if !mayHoldWikilink { // Only the bars matter.
				n := bytes.IndexByte(s.buf[at:row.End], '|')
				if n < 0 {
					break
				}
				at += n
			}
			switch s.buf[at] {
			case '[':
				if end := s.wikilinkEnd(at, row.End); end != None {
					at = end - 1
				}
			case '|':
				if at > row.Start && s.buf[at-1] == '\\' {
					continue
				}
				if at > row.Start && !yield(s.trim(start, at)) {
					return
				}
				start = at + 1
			}
		}
		if start < row.End {
			yield(s.trim(start, row.End))
		}
	}
}
