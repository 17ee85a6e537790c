package symbol

import "strings"

func pythonLiteral(l *lexer) kind {
	n := 0 // the length of a prefix such as r, f or rb
	for n < 2 && strings.IndexByte("rbuft", l.peek(n)|0x20) >= 0 {
		n++
	}
	if c := l.peek(n); c != '"' && c != '\'' {
		return none
	}
	rest := l.text[l.at:]
	prefix, quote := rest[:n], rest[n:n+1]
	if strings.HasPrefix(rest[n:], `"""`) || strings.HasPrefix(rest[n:], "'''") {
		quote = rest[n : n+3]
	}
	q := quoting{open: rest[:n+len(quote)], close: quote, multiline: len(quote) == 3}
	if strings.ContainsAny(prefix, "fFtT") {
		q.codeStart, q.codeEnds = "{", "}:" // The format after a colon is text again.
	}
	return l.readString(q)
}

// readPython reads the statements of a module or class. A name defined under an if, a
// try or the like is in the same scope, so such blocks are read as if they were not indented.
func readPython(c cursor, in scope) { c.each(in, readPythonStatement) }

func readPythonStatement(c *cursor, in scope) {
	start := c.at
	for c.is("@") {
		skipPythonLine(c, "")
	}
	keyword := c.at
	c.accept("async")
	switch {
	case c.is("def", "class"):
		readPythonDefinition(c, in, start, c.tokens[keyword].indent)
	case c.is("if", "elif", "else", "try", "except", "finally", "with", "for", "while"):
		skipPythonLine(c, ":")
	default:
		skipPythonLine(c, ";")
		declareAssigned(c.since(keyword), in)
	}
}

// skipPythonLine moves to the start of the next line, or just past the token stop if
// that comes first. stop may be empty.
func skipPythonLine(c *cursor, stop string) {
	for first := c.at; c.more() && (c.at == first || !c.token().startsLine); c.skip() {
		if c.accept(stop) {
			return
		}
	}
}

// readPythonDefinition reads a def or a class. Its body is all that is indented further than indent.
func readPythonDefinition(c *cursor, in scope, start int, indent uint16) {
	keyword := c.name()
	head := *c
	skipPythonLine(c, ":")
	body := c.at
	for c.more() && (!c.token().startsLine || c.token().indent > indent) {
		c.skip()
	}
	where := c.extent(start, c.at)
	where.doubtful = where.doubtful || c.at == body // The body is missing.
	if keyword == "def" {
		c.declare(in, head.name(), function, where)
	} else {
		readPython(c.since(body), c.declare(in, head.name(), other, where))
	}
}

// declareAssigned declares the names that a statement binds or annotates, as in
// "a = b = 1", "a, b = c", "a: int" and "type A = int".
func declareAssigned(c cursor, in scope) {
	if !c.more() {
		return
	}
	where := c.extent(c.at, c.end)
	where.doubtful = where.doubtful || c.textOf(c.end-1) == "="
	if c.is("type") && c.next().atName() {
		c.declare(in, c.next().name(), other, where)
		return
	}
	if c.atName() && !c.is("lambda") && c.next().is(":") && c.next().next().more() {
		c.declare(in, c.name(), variable, where)
		return
	}
	for targets := c.at; c.more() && !c.is("lambda"); c.skip() {
		// After another operator, "=" is part of "+=" or ">=". A comma may end the targets, as in "a, = b".
		if c.is("=") && (c.tokens[max(c.at-1, 0)].kind != operator || c.follows(",")) {
			declareTargets(c.since(targets), in, where)
			targets = c.at + 1
		}
	}
}

// declareTargets declares the plain names in a list, but not a.b or a[b].
func declareTargets(list cursor, in scope, where extent) {
	for target := range list.split() {
		target.accept("*")
		switch {
		case target.next().more(): // more than a name or a group
		case target.is("(", "["):
			declareTargets(target.inside(), in, where)
		default:
			list.declare(in, target.name(), variable, where)
		}
	}
}
