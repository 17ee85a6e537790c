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
	case c.is("class") || c.is("interface", "enum") && precedesName(c):
		readScriptType(c, in, start)
	case c.is("namespace", "module") && precedesName(c), c.is("global") && c.next().is("{"):
		readScriptModule(c, in, start)
	case c.is("type") && precedesName(c):
		c.skip()
		name := c.name()
		c.declare(in, name, other, finishScript(c, start, inType))
	case c.is("const", "let", "var") || c.is("using") && precedesName(c):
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
		case c.is("declare", "abstract", "async") && precedesName(c), c.is("const") && c.next().is("enum"):
			c.skip()
		case c.is("module") && c.textOf(c.at+2) == "exports" && c.textOf(c.at+3) == "=" && c.at+4 < c.end:
			// "module.exports =" exports what follows it.
			c.at += 4
		default:
			return
		}
	}
}

// precedesName reports whether a name or a string follows on the same line. Only then
// is a word such as "type" a keyword.
func precedesName(c *cursor) bool {
	next := c.next()
	t := next.token()
	return !t.startsLine && (t.kind == literal || next.atName() && !next.is("in", "instanceof"))
}

func readScriptType(c *cursor, in scope, start int) {
	keyword := c.name()
	name := ""
	if !c.is("extends", "implements") {
		name = c.name()
	}
	s := c.finish(start, "{")
	switch inner := c.declare(in, name, other, s.extent); {
	case name == "": // The members of an anonymous class cannot be cited.
	case keyword == "enum":
		s.body.declareEnumMembers(inner)
	default:
		s.body.withAngles().each(inner, readScriptMember)
	}
}

// readScriptModule reads namespace a.b { ... }, global { ... } or module "a" { ... }.
// The last adds no prefix to the names inside it.
func readScriptModule(c *cursor, in scope, start int) {
	c.accept("namespace", "module")
	name := c.name()
	for c.accept(".") {
		in = c.enter(in, name)
		name = c.name()
	}
	s := c.finish(start, "{", ";")
	readScript(s.body, c.declare(in, name, other, s.extent))
}

// readScriptMember reads one member of a class or an interface.
func readScriptMember(c *cursor, in scope) {
	start := c.at
	if c.accept(";", ",") {
		return
	}
	for c.skipAnnotations(); isMemberModifier(c); c.skipAnnotations() {
		c.skip()
	}
	if c.accept("{") { // a static block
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

// isMemberModifier reports whether the current token is a modifier, like "get" in
// "get a()", rather than the member's name, like "get" in "get()".
func isMemberModifier(c *cursor) bool {
	switch c.peek() {
	case "*":
		return true
	case "public", "private", "protected", "static", "readonly", "abstract", "override", "declare",
		"accessor", "async", "get", "set":
		next := c.next()
		isName := next.token().kind == word || next.token().kind == literal || next.is("[", "*", "{")
		return isName && (!next.token().startsLine || c.is("static", "get", "set"))
	}
	return false
}
