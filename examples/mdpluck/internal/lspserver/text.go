package lspserver

import (
	"cmp"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/mdpluck/mdpluck/parser"
)

// text converts between the library's offsets and the protocol's positions. It is immutable.
type text struct {
	// raw is the text as the editor has it. content lacks any byte order mark, which the
	// library's offsets do not count.
	raw, content string
	countsBytes  bool
	// marks has the start of the text, and a place about every markDistance bytes after it.
	marks []mark
}

// mark is a place in the raw text.
type mark struct {
	offset int
	protocol.Position
}

// markDistance bounds the work of one conversion, and the memory of the marks, whatever the lines are like.
const markDistance = 64

func newText(raw string, countsBytes bool) *text {
	t := &text{raw: raw, content: strings.TrimLeft(raw, "\uFEFF"), countsBytes: countsBytes, marks: []mark{{}}}
	for at := (mark{}); at.offset < len(raw); {
		at = t.next(at)
		if at.offset-t.marks[len(t.marks)-1].offset >= markDistance {
			t.marks = append(t.marks, at)
		}
	}
	return t
}

// next returns the place after a character or a line ending.
func (t *text) next(at mark) mark {
	c, size := utf8.DecodeRuneInString(t.raw[at.offset:])
	at.offset += size
	switch {
	case c == '\r' || c == '\n':
		if c == '\r' && strings.HasPrefix(t.raw[at.offset:], "\n") {
			at.offset++
		}
		at.Position = protocol.Position{Line: at.Line + 1}
	case t.countsBytes:
		at.Character += uint32(size)
	default:
		at.Character += uint32(utf16.RuneLen(c))
	}
	return at
}

// seek returns the last place that is not too far. It must be true of isTooFar that once it
// holds for a place, it holds for all later ones.
func (t *text) seek(isTooFar func(mark) bool) mark {
	at := t.marks[max(0, sort.Search(len(t.marks), func(i int) bool { return isTooFar(t.marks[i]) })-1)]
	for at.offset < len(t.raw) && !isTooFar(t.next(at)) {
		at = t.next(at)
	}
	return at
}

func (t *text) bomLength() int { return len(t.raw) - len(t.content) }

// rawOffset takes a position beyond the end of its line, or of the text, for that end.
func (t *text) rawOffset(p protocol.Position) int {
	return t.seek(func(at mark) bool {
		return cmp.Or(cmp.Compare(at.Line, p.Line), cmp.Compare(at.Character, p.Character)) > 0
	}).offset
}

func (t *text) offset(p protocol.Position) int { return max(0, t.rawOffset(p)-t.bomLength()) }

func (t *text) span(r protocol.Range) parser.Span {
	return parser.Span{Start: t.offset(r.Start), End: t.offset(r.End)}
}

func (t *text) position(offset int) protocol.Position {
	return t.seek(func(at mark) bool { return at.offset > offset+t.bomLength() }).Position
}

func (t *text) rangeOf(span parser.Span) protocol.Range {
	return protocol.Range{Start: t.position(span.Start), End: t.position(span.End)}
}

// lines returns the range of some whole lines, which count from 1.
func (t *text) lines(first, last int) protocol.Range {
	const lineEnd = 1<<32 - 1
	return t.rangeOf(t.span(protocol.Range{
		Start: protocol.Position{Line: uint32(first - 1)},
		End:   protocol.Position{Line: uint32(last - 1), Character: lineEnd},
	}))
}

// replace returns the text after an edit.
func (t *text) replace(r protocol.Range, with string) *text {
	start := t.rawOffset(r.Start)
	return newText(t.raw[:start]+with+t.raw[max(start, t.rawOffset(r.End)):], t.countsBytes)
}

// touches reports whether two spans overlap or meet.
func touches(a, b parser.Span) bool { return a.Start <= b.End && b.Start <= a.End }
