package symbol

import "strings"

func javaLiteral(l *lexer) kind {
	switch c := l.peek(0); {
	case c != '"' && c != '\'':
		return none
	case strings.HasPrefix(l.text[l.at:], `"""`):
		return l.readString(quoting{open: `"""`, close: `"""`, multiline: true})
	}
	return l.readString(quotedBy(l.text[l.at : l.at+1]))
}

func readJava(c cursor, in scope) { c.withAngles().each(in, readJavaMember) }

// readJavaMember passes modifiers and types until a token shows what is declared.
func readJavaMember(c *cursor, in scope) {
	start := c.at
	if c.is("package", "import") {
		c.finish(start, ";")
		return
	}
	named := c.since(start) // at the last name so far
	for c.skipAnnotations(); c.more(); c.skipAnnotations() {
		switch {
		case c.is("class", "interface", "enum") || c.is("record") && c.next().atName() && c.next().next().is("(", "<"):
			readJavaType(c, in, start)
			return
		case c.is("(") || c.is("{") && named.more() && named.peek() == in.last:
			readJavaMethod(c, in, start, named.name())
			return
		case c.is("=", ",", ";"):
			s := c.finish(start, ";")
			if named.more() && named.at > start && in.depth > 0 {
				c.since(named.at).declareVariables(in, s.extent)
			}
			return
		case c.is("{") || c.token().kind == broken:
			c.skip()
			return
		case c.atName():
			named = *c
		}
		c.skip()
	}
}

// readJavaMethod also reads a constructor, which in a record may lack parameters.
func readJavaMethod(c *cursor, in scope, start int, name string) {
	ends := []string{";", "{"}
	if c.next().is("default") {
		ends = ends[:1]
	}
	c.declare(in, name, function, c.finish(start, ends...).extent)
}

func readJavaType(c *cursor, in scope, start int) {
	keyword, name := c.name(), c.name()
	s := c.finish(start, "{", ";")
	inner, body := c.declare(in, name, other, s.extent), s.body.withAngles()
	if keyword == "enum" {
		first := body.at
		for body.more() && !body.is(";") {
			body.skip()
		}
		body.since(first).declareEnumMembers(inner)
	}
	body.each(inner, readJavaMember)
}
