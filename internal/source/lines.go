package source

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Lines maps between offsets and line numbers, which start at 1. A line ends
// at LF, CRLF or a lone CR.
type Lines struct {
	text     string
	starts   []int32 // the offset of each line
	nonBlank *nonBlankLines
}

// nonBlankLines has the numbers of the lines that are not blank, once they are needed.
type nonBlankLines struct {
	once    sync.Once
	numbers []int32
}

// NewLines indexes text, which must be shorter than 2 GiB.
func NewLines(text string) Lines { return Lines{}.Reuse(text) }

// Reuse is like NewLines, and takes the memory of l, which must not be used again.
func (l Lines) Reuse(text string) Lines {
	starts := l.starts[:0]
	if cap(starts) < len(text)/16 { // Few texts have shorter lines than that.
		starts = slices.Grow(starts, strings.Count(text, "\n")+1)
	}
	return Lines{text, appendLineStarts(starts, text), new(nonBlankLines)}
}

// Clone returns a copy that outlasts a Reuse of l.
func (l Lines) Clone() Lines { return Lines{l.text, slices.Clone(l.starts), l.nonBlank} }

// Spare returns l without its text, for a later Reuse.
func (l Lines) Spare() Lines { return Lines{starts: l.starts} }

func (l Lines) nonBlankNumbers() []int32 {
	l.nonBlank.once.Do(func() {
		for n := 1; n <= l.Count(); n++ {
			if !IsBlank(l.Line(n).Of(l.text)) {
				l.nonBlank.numbers = append(l.nonBlank.numbers, int32(n))
			}
		}
	})
	return l.nonBlank.numbers
}

func appendLineStarts(starts []int32, text string) []int32 {
	starts = append(starts, 0)
	if !strings.Contains(text, "\r") {
		for at := 0; ; {
			n := strings.IndexByte(text[at:], '\n')
			if n < 0 {
				return starts
			}
			at += n + 1
			starts = append(starts, int32(at))
			if at < len(text) && text[at] == '\n' { // Empty lines are common, and need no search.
				at++
				starts = append(starts, int32(at))
			}
		}
	}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			starts = append(starts, int32(i+1))
		}
	}
	return starts
}

// Count returns the number of lines. A final line ending starts no new line.
func (l Lines) Count() int {
	if int(l.starts[len(l.starts)-1]) == len(l.text) {
		return len(l.starts) - 1
	}
	return len(l.starts)
}

// Number returns the line that holds offset.
func (l Lines) Number(offset int) int {
	n, exact := slices.BinarySearch(l.starts, int32(offset))
	if exact {
		n++
	}
	return n
}

// Range returns the first and last line that s touches.
func (l Lines) Range(s Span) (first, last int) {
	return l.Number(s.Start), l.Number(max(s.Start, s.End-1))
}

// Line returns line n without its ending.
func (l Lines) Line(n int) Span {
	line := Span{int(l.starts[n-1]), l.Next(n)}
	for line.End > line.Start && (l.text[line.End-1] == '\n' || l.text[line.End-1] == '\r') {
		line.End--
	}
	return line
}

// Next returns the offset just after the ending of line n.
func (l Lines) Next(n int) int {
	if n < len(l.starts) {
		return int(l.starts[n])
	}
	return len(l.text)
}

// At returns the line that holds offset, without its ending.
func (l Lines) At(offset int) Span { return l.Line(l.Number(offset)) }

// Cover returns the span of the lines first to last, less trailing blank
// lines and the last line ending.
func (l Lines) Cover(first, last int) Span {
	start := l.Line(first).Start
	if line := l.Line(last); line.Len() > 0 && !IsSpace(l.text[line.End-1]) {
		return Span{start, line.End}
	}
	// The last line may be blank. A binary search keeps long runs of blank lines cheap.
	nonBlank := l.nonBlankNumbers()
	if n, _ := slices.BinarySearch(nonBlank, int32(last+1)); n > 0 && int(nonBlank[n-1]) >= first {
		return Span{start, l.Line(int(nonBlank[n-1])).End}
	}
	return Span{start, start}
}

// Whole widens s to whole lines, as Cover does.
func (l Lines) Whole(s Span) Span { return l.Cover(l.Range(s)) }

// IsBlank reports whether text is nothing but white space.
func IsBlank(text string) bool {
	for i := range len(text) {
		if !IsSpace(text[i]) {
			return false
		}
	}
	return true
}

// CutLine splits text after its first line.
func CutLine(text string) (line, ending, rest string) {
	for i := range len(text) {
		switch {
		case text[i] == '\r' && strings.HasPrefix(text[i+1:], "\n"):
			return text[:i], "\r\n", text[i+2:]
		case text[i] == '\r' || text[i] == '\n':
			return text[:i], text[i : i+1], text[i+1:]
		}
	}
	return text, "", ""
}

// SplitLines returns the lines of text without their endings.
func SplitLines(text string) (lines []string) {
	for text != "" {
		var line string
		line, _, text = CutLine(text)
		lines = append(lines, line)
	}
	return lines
}

// Cursor turns offsets into lines and columns. It counts on from the previous
// offset, so any number of ascending offsets cost one pass over a long line.
type Cursor struct {
	Lines Lines

	line, column, offset int // of the previous call
}

// At returns the line of offset, and the number of code points before it on that line.
func (c *Cursor) At(offset int) (line, column int) {
	if n := c.Lines.Number(offset); n != c.line || offset < c.offset {
		c.line = n
		c.column = 0
		c.offset = c.Lines.Line(n).Start
	}
	c.column += utf8.RuneCountInString(c.Lines.text[c.offset:offset])
	c.offset = offset
	return c.line, c.column
}
