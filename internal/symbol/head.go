package symbol

// headEnd returns the index of the last token of a declaration's head. The declaration is
// the cursor's tokens. Its head ends where its body or its value starts, and one that has
// neither is all head.
func (c cursor) headEnd() int {
	if c.indentBlocks {
		return c.pythonHeadEnd()
	}
	end := c.end - 1
	afterParameters := false
	for ; c.more(); c.skip() {
		switch c.peek() {
		case "(":
			afterParameters = true
		case "{":
			isResultType := afterParameters && c.follows(":", "|", "&", "=>")
			if c.atLastGroup() && !isResultType {
				return c.at
			}
		case "=":
			if arrow, ok := c.next().arrow(); ok {
				return arrow
			}
			if !c.next().is("function", "async", "class", "abstract", "func") {
				return c.at
			}
			end = min(end, c.at) // The value has a signature of its own, and may have a body.
		}
	}
	return end
}

// atLastGroup reports whether at most a separator follows the current group.
func (c *cursor) atLastGroup() bool {
	rest := c.next()
	rest.accept(";", ",")
	return !rest.more()
}

// arrow returns the index of the "=>" of an arrow function that starts at the cursor.
func (c cursor) arrow() (index int, ok bool) {
	c.accept("async")
	c.accept("<")
	if !c.accept("(") {
		c.name()
	} else if c.is(":") { // the type of the result
		for c.more() && !c.is("=>", "=") {
			c.skip()
		}
	}
	return c.at, c.is("=>")
}

// pythonHeadEnd is headEnd for Python. A docstring is a definition's comment, so it is in the head.
func (c cursor) pythonHeadEnd() int {
	for c.is("@") {
		skipPythonLine(&c, "")
	}
	last := "="
	if c.is("def", "class", "async") {
		last = ":"
	}
	for c.more() && !c.is(last) {
		c.skip()
	}
	if first := c.next(); last == ":" && first.token().kind == literal {
		if after := first.next(); !after.more() || after.token().startsLine {
			return first.at
		}
	}
	return min(c.at, c.end-1)
}
