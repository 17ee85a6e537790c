package symbol

import (
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// Each of these multiplies the time that a file with a syntax error takes.
const (
	maxRetries     = 4
	maxRepairDepth = 16
)

// tokenize returns the tokens of text. If quotes or brackets do not pair, it
// goes by the indents instead, and returns the indexes of the tokens in doubt.
func (lang language) tokenize(text string) (code, []int, error) {
	best := lang.lex(text, -1)
	if best.err != nil || best.flaws == 0 {
		return best.code, nil, best.err
	}
	// A string that lacks its closing quote takes the next opening quote for it,
	// and so turns the rest inside out. Try which reading leaves the least damage.
	first, suspects := best, best.suspects()
	least := best.flaws + len(suspects)
	for _, i := range suspects[:min(len(suspects), maxRetries)] {
		retry := lang.lex(text, int(first.tokens[i].start))
		damage := retry.flaws + len(retry.suspects())
		if retry.err == nil && damage < least {
			best, least = retry, damage
		}
	}
	if best.ranOut {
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
		if t.kind == literal && c.runsOn(i) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// runsOn reports whether token i has several lines, and either ends as a string
// would start or has a line that is indented less than its first.
func (c *code) runsOn(i int) bool {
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

// repair confines the damage of a syntax error to the passages that hold it. A
// passage is a line with the deeper lines below it.
type repair struct {
	code
	doubts []int // in order
}

// block repairs the passages in the tokens [from, to).
func (r *repair) block(from, to, depth int) {
	for from < to {
		end := r.passageEnd(from, to)
		if !r.isSound(from, end) {
			r.passage(from, end, depth)
		}
		from = end
	}
}

// passage puts the head of a damaged passage in doubt, and makes the rest its body.
func (r *repair) passage(from, to, depth int) {
	inHead := true // A semicolon ends it, if the brace of the body is what is missing.
	for i := from; i < to; {
		t, text := &r.tokens[i], r.textOf(i)
		r.doubts = append(r.doubts, i)
		opens := text == "(" || text == "[" || text == "{"
		switch {
		case depth == maxRepairDepth:
			t.kind, t.after = broken, int32(i+1)
		case text == ";":
			inHead = false
		case opens && (text == "{" && inHead || int(t.after) > to || !r.isSound(i, int(t.after))):
			t.kind, t.after = broken, int32(to)
			r.block(i+1, to, depth+1)
		case r.offside && text == ":" && i+1 < to && r.tokens[i+1].startsLine:
			r.block(i+1, to, depth+1)
			return
		}
		i = int(t.after)
	}
}

func (r *repair) passageEnd(from, to int) int {
	indent := r.tokens[from].indent
	for i := from + 1; i < to; i++ {
		t := r.tokens[i]
		if t.startsLine && (t.indent < indent || t.indent == indent && !r.continuesPassage(i)) {
			return i
		}
	}
	return to
}

// continuesPassage reports whether token i is one that is not indented when it
// starts a further line of a declaration.
func (r *repair) continuesPassage(i int) bool {
	switch r.textOf(i) {
	case ")", "]", "}", ">":
		return true
	case "{", "where":
		return !r.offside
	}
	isLabel := !r.offside && r.textOf(i+1) == ":" && i+2 < len(r.tokens) && r.tokens[i+2].startsLine
	return isLabel
}

// isSound reports whether the tokens [from, to) are whole, and pair among themselves.
func (r *repair) isSound(from, to int) bool {
	i := from
	for i < to && r.tokens[i].kind != closer {
		i = int(r.tokens[i].after)
	}
	return i == to && !slices.ContainsFunc(r.tokens[from:to], func(t token) bool { return t.kind == broken })
}
