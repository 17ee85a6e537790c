package symbol

import (
	"iter"
	"slices"
)

// cursor walks the tokens [at, end), and steps over a whole group as if it were one
// token. To remember a position, copy the cursor.
type cursor struct {
	*outline
	at, end int
}

func (c *cursor) more() bool { return c.at < c.end && c.err == nil }

// token returns the current token, whose kind is none at the end.
func (c *cursor) token() token {
	if !c.more() {
		return token{}
	}
	return c.tokens[c.at]
}

// peek returns the text of the current token, or "" at the end.
func (c *cursor) peek() string {
	if !c.more() {
		return ""
	}
	return c.textOf(c.at)
}

// is reports whether the current token is among texts.
func (c *cursor) is(texts ...string) bool { return slices.Contains(texts, c.peek()) }

// follows reports whether the token before the current one is among texts.
func (c *cursor) follows(texts ...string) bool { return slices.Contains(texts, c.textOf(c.at-1)) }

// skip moves past the current token, or past the whole group that it opens.
func (c *cursor) skip() {
	if c.more() {
		c.at = min(int(c.tokens[c.at].after), c.end)
	}
}

// next returns a cursor that is one step ahead.
func (c *cursor) next() *cursor {
	ahead := *c
	ahead.skip()
	return &ahead
}

// accept skips the current token if it is among texts.
func (c *cursor) accept(texts ...string) bool {
	found := c.is(texts...)
	if found {
		c.skip()
	}
	return found
}

func (c *cursor) atName() bool {
	t := c.token()
	return t.kind == word && !isDigit(c.text[t.start])
}

// name skips a name and returns it, or returns "".
func (c *cursor) name() string {
	if !c.atName() {
		return ""
	}
	c.skip()
	return c.textOf(c.at - 1)
}

// inside returns a cursor for what the current group holds.
func (c *cursor) inside() cursor {
	t := c.token()
	end := min(int(t.after), c.end)
	if t.kind == opener {
		end--
	}
	return cursor{c.outline, c.at + 1, end}
}

// since returns a cursor for the tokens from start up to the current one.
func (c *cursor) since(start int) cursor { return cursor{c.outline, start, c.at} }

// each calls read until no tokens are left. If a call does not move the cursor, a token is skipped.
func (c cursor) each(in scope, read func(*cursor, scope)) {
	for c.more() {
		start := c.at
		read(&c, in)
		if c.at == start {
			c.skip()
		}
	}
}

// split yields a cursor for each non-empty part between commas.
func (c cursor) split() iter.Seq[cursor] {
	return func(yield func(cursor) bool) {
		for ; c.more(); c.skip() {
			start := c.at
			for c.more() && c.peek() != "," {
				c.skip()
			}
			if c.at > start && !yield(c.since(start)) {
				return
			}
		}
	}
}

// withAngles turns the type arguments ahead, such as <K, V>, into groups, and returns c.
// It does not look inside other groups. A "<" that nothing closes stays an operator.
func (c cursor) withAngles() cursor {
	var open []int
	for walk := c; walk.more(); walk.skip() {
		text := walk.peek()
		if text == "<" && !walk.atLessThan() {
			open = append(open, walk.at)
			continue
		}
		if len(open) == 0 {
			continue
		}
		if text == ">" && !c.isSpaced(walk.at) {
			first := &c.tokens[open[len(open)-1]]
			first.kind, first.after = opener, int32(walk.at+1)
			c.tokens[walk.at].kind = closer
			open = open[:len(open)-1]
		} else if text == ";" || text == "&&" || text == "||" || walk.startsStatement() {
			open = open[:0] // None of these occurs in type arguments.
		}
	}
	return c
}

// atLessThan reports whether the current "<" is written as a comparison is: after an
// operand, and between spaces.
func (c *cursor) atLessThan() bool {
	return c.isSpaced(c.at) && c.endsOperand(c.at-1) && !c.follows("async")
}

// startsStatement reports whether the current token starts a line that cannot continue
// the line before, because no operator or keyword joins the two.
func (c *cursor) startsStatement() bool {
	t := c.token()
	if !t.startsLine || c.at == 0 || c.tokens[c.at-1].kind == operator {
		return false
	}
	isWordOrAnnotation := t.kind == word || c.is("@", "#")
	return isWordOrAnnotation && !isJoiner(c.peek()) && !isJoiner(c.textOf(c.at-1))
}

// isJoiner reports whether a keyword stands in the middle of a declaration.
func isJoiner(keyword string) bool {
	switch keyword {
	case "extends", "implements", "permits", "throws", "where", "for",
		"as", "instanceof", "new", "else", "keyof", "typeof":
		return true
	}
	return false
}
