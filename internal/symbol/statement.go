package symbol

// This file has the parts of declarations that several languages with braces share.

// statement is a declaration that has been read to its end.
type statement struct {
	extent
	body cursor // the tokens inside its final braces; empty if it has none
}

// finish reads the rest of the statement that began at token start, up to and including
// the first token among ends. If the next statement begins first, the extent is doubtful.
func (c *cursor) finish(start int, ends ...string) statement {
	s := statement{body: c.since(c.at)}
	ended := false
	for c.more() && !ended {
		t := c.token()
		if c.at > start && t.indent <= c.tokens[start].indent && c.startsStatement() {
			break
		}
		ended = t.kind == broken || c.is(ends...)
		if ended && c.peek() == "{" {
			s.body = c.inside()
		}
		c.skip()
	}
	s.extent = c.extent(start, c.at)
	// The last statement in a block needs no semicolon to show where it ends.
	isLast := c.at == c.end && c.textOf(c.end) == "}" && c.endsOperand(c.at-1)
	s.doubtful = s.doubtful || !ended && !isLast
	return s
}

// skipAnnotations moves past decorators and annotations such as @a.b(c), and Rust's #[a].
func (c *cursor) skipAnnotations() {
	for c.is("@", "#") && c.next().peek() != "interface" {
		c.skip()
		if c.accept("[") {
			continue
		}
		for c.name() != "" && c.accept(".") {
			continue
		}
		c.accept("<")
		c.accept("(")
	}
}

// declareEnumMembers declares the name that each part of a list starts with.
func (c cursor) declareEnumMembers(in scope) {
	for member := range c.split() {
		start := member.at
		member.skipAnnotations()
		c.declare(in, member.name(), other, c.extent(start, member.end))
	}
}

// declareVariables declares the variables in a list such as "a = 1, b = 2", which ends
// the statement whole. Each gets its own lines, and the first also the statement's start.
func (c cursor) declareVariables(in scope, whole extent) {
	first := c.at
	for part := range c.split() {
		from := part.at
		if from == first {
			from = whole.from
		}
		where := c.extent(from, part.end)
		where.doubtful = where.doubtful || whole.doubtful
		part.declarePattern(in, where)
	}
}

// declarePattern declares a name, or those in a pattern such as {a, b: [c, ...d]}.
func (c cursor) declarePattern(in scope, where extent) {
	if !c.is("{", "[") {
		c.declare(in, c.name(), variable, where)
		return
	}
	for part := range c.inside().split() {
		if part.next().peek() == ":" {
			part = *part.next().next()
		}
		for part.accept(".") {
			continue
		}
		part.declarePattern(in, where)
	}
}
