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

// readJavaMember reads a type, a method or a field. It skips modifiers and type names
// until a token shows which of these is being declared.
func readJavaMember(c *cursor, in scope) {
	start := c.at
	if c.is("package", "import") {
		c.finish(start, ";")
		return
	}
	lastName := c.since(start) // a cursor at the last name so far; empty until there is one
	for c.skipAnnotations(); c.more(); c.skipAnnotations() {
		// A record's constructor may have no parameters: its body follows the record's name.
		isCompactConstructor := c.is("{") && lastName.more() && lastName.peek() == in.last
		switch {
		case startsJavaType(c):
			readJavaType(c, in, start)
			return
		case c.is("(") || isCompactConstructor:
			readJavaMethod(c, in, start, lastName.name())
			return
		case c.is("=", ",", ";"):
			s := c.finish(start, ";")
			if lastName.more() && lastName.at > start && in.depth > 0 {
				c.since(lastName.at).declareVariables(in, s.extent)
			}
			return
		case c.is("{") || c.token().kind == broken:
			c.skip()
			return
		case c.atName():
			lastName = *c
		}
		c.skip()
	}
}

func startsJavaType(c *cursor) bool {
	if c.is("record") { // It is no reserved word, so it may also name a method or a field.
		return c.next().atName() && c.next().next().is("(", "<")
	}
	return c.is("class", "interface", "enum")
}

// readJavaMethod reads a method or a constructor, from the token after its name.
func readJavaMethod(c *cursor, in scope, start int, name string) {
	ends := []string{";", "{"}
	if c.next().is("default") { // In an annotation type, braces then hold a value, not a body.
		ends = []string{";"}
	}
	c.declare(in, name, function, c.finish(start, ends...).extent)
}

func readJavaType(c *cursor, in scope, start int) {
	keyword := c.name()
	name := c.name()
	s := c.finish(start, "{", ";")
	inner := c.declare(in, name, other, s.extent)
	body := s.body.withAngles()
	if keyword == "enum" {
		first := body.at
		for body.more() && !body.is(";") {
			body.skip()
		}
		body.since(first).declareEnumMembers(inner)
	}
	body.each(inner, readJavaMember)
}
