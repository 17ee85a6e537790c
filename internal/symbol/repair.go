package symbol

import (
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// These limit the work on a file with a syntax error, whose time each of them multiplies.
const (
	maxRetries     = 4
	maxRepairDepth = 16
)

// tokenize returns the tokens of text. Where quotes or brackets do not pair, it infers
// the groups from the indents, and also returns the indexes of the tokens affected.
func (lang language) tokenize(text string) (code, []int, error) {
	best := lang.lex(text, -1)
	if best.err != nil || best.brokenTokens == 0 {
		return best.code, nil, best.err
	}
	// A string that lacks its closing quote ends at the next string's opening quote, and
	// from there on code and strings swap places. So each suspect string is tried as the
	// unclosed one, and the attempt with the fewest faults is kept.
	first := best
	suspects := first.suspects()
	fewest := first.brokenTokens + len(suspects)
	for _, i := range suspects[:min(len(suspects), maxRetries)] {
		retry := lang.lex(text, int(first.tokens[i].start))
		faults := retry.brokenTokens + len(retry.suspects())
		if retry.err == nil && faults < fewest {
			best, fewest = retry, faults
		}
	}
	if best.endedInString {
		for _, i := range best.suspects() {
			best.tokens[i].kind = broken
		}
	}
	r := repair{code: best.code}
	r.block(0, len(r.tokens), 0)
	return r.code, r.doubts, nil
}

// suspects returns the indexes of the strings that look as if they hold code.
func (c *code) suspects() []int {
	var indexes []int
	for i, t := range c.tokens {
		if t.kind == literal && c.looksLikeCode(i) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// looksLikeCode reports whether the string at token i probably spans code by mistake. Such
// a string has several lines. Its closing quote stands where an opening one would, or one
// of its lines is indented less than the first.
func (c *code) looksLikeCode(i int) bool {
	t := c.tokens[i]
	_, ending, rest := source.CutLine(c.textOf(i))
	if ending == "" {
		return false
	}
	last := strings.TrimRight(rest, "\"'` ")
	if isWordByte(byteAt(c.text, int(t.end))) || strings.HasSuffix(last, "=") || strings.HasSuffix(last, "(") {
		return true
	}
	for line := range strings.FieldsFuncSeq(rest, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if indentOf(line) < t.indent && !source.IsBlank(line) {
			return true
		}
	}
	return false
}

// repair confines the effect of a syntax error to the chunks that hold it. A chunk is a
// line together with the more deeply indented lines below it.
type repair struct {
	code
	doubts []int // the indexes of the tokens affected, in order
}

// block repairs the chunks in the tokens [from, to).
func (r *repair) block(from, to, depth int) {
	for from < to {
		end := r.chunkEnd(from, to)
		if !r.isSound(from, end) {
			r.chunk(from, end, depth)
		}
		from = end
	}
}

// chunk repairs a chunk that has a syntax error. It marks the tokens of its head as doubtful,
// and treats all that follows the bracket or colon that opens its body as a block.
func (r *repair) chunk(from, to, depth int) {
	inHead := true
	for i := from; i < to; {
		t, text := &r.tokens[i], r.textOf(i)
		r.doubts = append(r.doubts, i)
		switch {
		case depth == maxRepairDepth:
			t.kind, t.after = broken, int32(i+1)
		case text == ";":
			inHead = false // The body's opening brace is missing, so no later brace is that one.
		case text == "{" && inHead, r.opensDamagedGroup(i, to):
			t.kind, t.after = broken, int32(to)
			r.block(i+1, to, depth+1)
		case r.indentBlocks && text == ":" && i+1 < to && r.tokens[i+1].startsLine:
			r.block(i+1, to, depth+1)
			return
		}
		i = int(t.after)
	}
}

// opensDamagedGroup reports whether token i is an opening bracket whose group has a
// syntax error, or runs past the token at index end.
func (r *repair) opensDamagedGroup(i, end int) bool {
	text := r.textOf(i)
	after := int(r.tokens[i].after)
	return (text == "(" || text == "[" || text == "{") && (after > end || !r.isSound(i, after))
}

// chunkEnd returns the index after the chunk that starts at token from. It is at most to.
func (r *repair) chunkEnd(from, to int) int {
	indent := r.tokens[from].indent
	for i := from + 1; i < to; i++ {
		t := r.tokens[i]
		if t.startsLine && (t.indent < indent || t.indent == indent && !r.continuesChunk(i)) {
			return i
		}
	}
	return to
}

// continuesChunk reports whether token i, which starts a line, may continue a
// declaration although it is not indented further, as a closing brace does.
func (r *repair) continuesChunk(i int) bool {
	switch r.textOf(i) {
	case ")", "]", "}", ">":
		return true
	case "{", "where":
		return !r.indentBlocks
	}
	isLabel := !r.indentBlocks && r.textOf(i+1) == ":" && i+2 < len(r.tokens) && r.tokens[i+2].startsLine
	return isLabel
}

// isSound reports whether the tokens [from, to) have no broken one, and their brackets pair among themselves.
func (r *repair) isSound(from, to int) bool {
	i := from
	for i < to && r.tokens[i].kind != closer {
		i = int(r.tokens[i].after)
	}
	return i == to && !slices.ContainsFunc(r.tokens[from:to], func(t token) bool { return t.kind == broken })
}
