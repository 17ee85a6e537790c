package symbol

import (
	"strings"
	"unicode/utf8"
)

func rustLiteral(l *lexer) kind {
	switch l.peek(0) {
	case '"':
		return l.readString(quoting{open: `"`, close: `"`, multiline: true})
	case '\'':
		_, size := utf8.DecodeRuneInString(l.text[l.at+1:])
		if !isWordByte(l.peek(1)) || l.peek(1+size) == '\'' {
			return l.readString(quotedBy("'"))
		}
		l.at = wordEnd(l.text, l.at+1) // a lifetime or a label
		return literal
	case 'b', 'c':
		if l.peek(1) == 'r' {
			return rustRaw(l, 2)
		}
	case 'r':
		return rustRaw(l, 1)
	}
	return none
}

// rustRaw reads a raw string, r#"..."#, or a raw name, r#name. letters is the length of
// the prefix: 1 for r, and 2 for br or cr.
func rustRaw(l *lexer, letters int) kind {
	const maxHashes = 255
	n := letters
	for l.peek(n) == '#' && n < letters+maxHashes {
		n++
	}
	switch hashes := l.text[l.at+letters : l.at+n]; {
	case l.peek(n) == '"':
		return l.readString(quoting{open: l.text[l.at : l.at+n+1], close: `"` + hashes, raw: true, multiline: true})
	case hashes == "#" && isWordByte(l.peek(n)):
		l.at = wordEnd(l.text, l.at+n)
		return word
	}
	return none
}

func readRust(c cursor, in scope) { c.withAngles().each(in, readRustItem) }

func readRustItem(c *cursor, in scope) {
	if c.is("#") && c.next().is("!") { // #![...] belongs to the enclosing item.
		*c = *c.next().next().next()
		return
	}
	start := c.at
	c.skipAnnotations()
	skipRustQualifiers(c)
	if c.is("{") { // as in extern "C" { ... }
		readRust(c.finish(start, "{").body, in)
		return
	}
	switch keyword := c.name(); keyword {
	case "fn":
		name := rustName(c)
		c.declare(in, name, function, c.finish(start, ";", "{").extent)
	case "const", "static", "type":
		c.accept("mut", "ref")
		name := rustName(c)
		c.declare(in, name, other, c.finish(start, ";").extent)
	case "struct", "union", "enum", "trait", "mod", "macro", "macro_rules":
		if keyword == "macro_rules" {
			c.accept("!")
		}
		name := rustName(c)
		s := c.finish(start, ";", "{")
		switch inner := c.declare(in, name, other, s.extent); keyword {
		case "enum":
			s.body.withAngles().declareEnumMembers(inner)
		case "trait", "mod":
			readRust(s.body, inner)
		}
	case "impl":
		head := c.at
		s := c.finish(start, "{")
		readRust(s.body, c.enter(in, implementedType(c.since(head))))
	case "use":
		c.finish(start, ";")
	default:
		readRustMacroCall(c, in, start)
	}
}

func skipRustQualifiers(c *cursor) {
	for {
		switch {
		case c.accept("pub"):
			c.accept("(")
		case c.accept("extern"):
			if c.token().kind == literal {
				c.skip()
			}
		case c.is("const") && c.next().is("fn", "unsafe", "async", "extern", "trait", "impl"):
			c.skip()
		case c.is("unsafe", "async", "default", "safe", "auto") && c.next().atName():
			c.skip()
		default:
			return
		}
	}
}

// readRustMacroCall reads the items in a call such as only_on_unix! { ... }, and
// skips anything else.
func readRustMacroCall(c *cursor, in scope, start int) {
	for c.accept(":") || c.follows(":") && c.name() != "" { // the rest of a path such as a::b
		continue
	}
	holdsItems := c.is("!") && c.next().is("{")
	s := c.finish(start, ";", "{")
	if holdsItems {
		readRust(s.body, in)
	}
}

// rustName reads a name, without the r# of a raw one. It returns "" for "_".
func rustName(c *cursor) string {
	if c.accept("_") {
		return ""
	}
	return strings.TrimPrefix(c.name(), "r#")
}

// implementedType returns the last name in the head of an impl. That is the name of the
// type, or of the trait if the type has no name, as a slice or a tuple has none.
func implementedType(head cursor) string {
	name := ""
	for head.more() && !head.is("where", "+", "->") {
		if head.token().kind == literal { // a lifetime, as in dyn 'a + Trait
			head.skip()
			head.accept("+")
		}
		if head.atName() && !head.is("for", "mut", "const", "dyn") {
			name = rustName(&head)
		} else {
			head.skip()
		}
	}
	return name
}
