package symbol

import (
	"iter"
	"slices"
)

// cursor walks the tokens [at, end), and steps over a group as over one token.
// A copy of it keeps the place.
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

func (c *cursor) is(texts ...string) bool { return slices.Contains(texts, c.peek()) }

// follows reports whether the token before the current one is among texts.
func (c *cursor) follows(texts ...string) bool { return slices.Contains(texts, c.textOf(c.at-1)) }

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

// each calls read until no tokens are left, and skips one if read takes none.
func (c cursor) each(in scope, read func(*cursor, scope)) {
	for c.more() {
		start := c.at
		read(&c, in)
		if c.at == start {
			c.skip()
		}
	}
}

// split yields the parts between commas, but no empty one.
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

// withAngles makes groups of the type arguments, such as <K, V>, that lie ahead
// outside other groups. Where nothing closes a "<", it stays an operator.
func (c cursor) withAngles() cursor {
	var open []int
	for walk := c; walk.more(); walk.skip() {
		switch text := walk.peek(); {
		case text == "<" && (!c.isSpaced(walk.at) || !c.endsOperand(walk.at-1) || walk.follows("async")):
			open = append(open, walk.at)
		case len(open) == 0:
		case text == ">" && !c.isSpaced(walk.at):
			first := &c.tokens[open[len(open)-1]]
			first.kind, first.after = opener, int32(walk.at+1)
			c.tokens[walk.at].kind = closer
			open = open[:len(open)-1]
		case text == ";" || text == "&&" || text == "||" || walk.startsOver():
			open = open[:0]
		}
	}
	return c
}

// startsOver reports whether a line starts here that cannot go on from the last,
// because nothing joins the operands on either side.
func (c *cursor) startsOver() bool {
	t := c.token()
	if !t.startsLine || c.at == 0 || c.tokens[c.at-1].kind == operator || t.kind != word && !c.is("@", "#") {
		return false
	}
	return !isJoiner(c.peek()) && !isJoiner(c.textOf(c.at-1))
}

// isJoiner reports whether a keyword stands in the middle of a declaration.
func isJoiner(keyword string) bool {
	switch keyword {
	case "extends", "implements", "permits", "throws", "where", "for", "as", "instanceof", "new", "else", "keyof", "typeof":
		return true
	}
	return false
}
