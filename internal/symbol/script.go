package symbol

// readScript reads JavaScript or TypeScript.
func readScript(c cursor, in scope) { c.withAngles().each(in, readScriptStatement) }

func readScriptStatement(c *cursor, in scope) {
	start := c.at
	skipScriptModifiers(c)
	switch {
	case c.accept("function"):
		c.accept("*")
		name := c.name()
		c.declare(in, name, function, finishScript(c, start, inSignature))
	case c.is("class") || c.is("interface", "enum") && namesOnLine(c):
		readScriptType(c, in, start)
	case c.is("namespace", "module") && namesOnLine(c), c.is("global") && c.next().is("{"):
		readScriptModule(c, in, start)
	case c.is("type") && namesOnLine(c):
		c.skip()
		name := c.name()
		c.declare(in, name, other, finishScript(c, start, inType))
	case c.is("const", "let", "var") || c.is("using") && namesOnLine(c):
		c.skip()
		first := c.at
		c.skip()
		whole := finishScript(c, start, inVariable)
		c.since(first).declareVariables(in, whole)
	default:
		if c.at == start && c.accept(";") {
			return
		}
		c.skip()
		finishScript(c, start, inExpression)
	}
}

func skipScriptModifiers(c *cursor) {
	for c.skipAnnotations(); ; c.skipAnnotations() {
		switch {
		case c.accept("export"):
			c.accept("default")
		case c.is("declare", "abstract", "async") && namesOnLine(c), c.is("const") && c.next().is("enum"):
			c.skip()
		case c.is("module") && c.textOf(c.at+2) == "exports" && c.textOf(c.at+3) == "=" && c.at+4 < c.end:
			c.at += 4
		default:
			return
		}
	}
}

// namesOnLine reports whether a name or string follows on the same line, which
// makes a keyword of a word such as "type".
func namesOnLine(c *cursor) bool {
	next := c.next()
	t := next.token()
	return !t.startsLine && (t.kind == literal || next.atName() && !next.is("in", "instanceof"))
}

func readScriptType(c *cursor, in scope, start int) {
	keyword, name := c.name(), ""
	if !c.is("extends", "implements") {
		name = c.name()
	}
	s := c.finish(start, "{")
	switch inner := c.declare(in, name, other, s.extent); {
	case name == "":
	case keyword == "enum":
		s.body.declareEnumMembers(inner)
	default:
		s.body.withAngles().each(inner, readScriptMember)
	}
}

// readScriptModule reads namespace a.b { ... } or global { ... }. What is in
// module "a" { ... } stands by its own name.
func readScriptModule(c *cursor, in scope, start int) {
	c.accept("namespace", "module")
	name := c.name()
	for c.accept(".") {
		in, name = c.enter(in, name), c.name()
	}
	s := c.finish(start, "{", ";")
	readScript(s.body, c.declare(in, name, other, s.extent))
}

// readScriptMember reads one of a class or an interface.
func readScriptMember(c *cursor, in scope) {
	start := c.at
	if c.accept(";", ",") {
		return
	}
	for c.skipAnnotations(); isMemberModifier(c); c.skipAnnotations() {
		c.skip()
	}
	if c.accept("{") { // after static
		return
	}
	name := c.name()
	if name == "" && !c.is("(", "<") { // a string, a number or a computed name
		c.skip()
	}
	c.accept("?", "!")
	if c.is("(", "<") {
		c.skip()
		c.declare(in, name, function, finishScript(c, start, inSignature))
	} else {
		c.declare(in, name, variable, finishScript(c, start, inProperty))
	}
}

// isMemberModifier tells get a() from get().
func isMemberModifier(c *cursor) bool {
	switch c.peek() {
	case "*":
		return true
	case "public", "private", "protected", "static", "readonly", "abstract", "override", "declare", "accessor", "async", "get", "set":
		next := c.next()
		isName := next.token().kind == word || next.token().kind == literal || next.is("[", "*", "{")
		return isName && (!next.token().startsLine || c.is("static", "get", "set"))
	}
	return false
}
