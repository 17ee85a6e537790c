package symbol

// context is the part of a JavaScript or TypeScript statement that is being
// read. It decides what may end the statement.
type context uint8

const (
	inExpression context = iota
	inType
	inVariable  // before any "=", which starts an expression
	inProperty  // the same, but a comma ends it
	inSignature // a comma or a body ends it
)

// finishScript reads the rest of the statement that began at start, whether or
// not it ends in a semicolon.
func finishScript(c *cursor, start int, at context) extent {
	awaitsBody := at == inSignature // which may start a line
	for c.more() && (awaitsBody && c.is("{") || !lacksSemicolon(c, at)) {
		text, isBroken := c.peek(), c.token().kind == broken
		isBody := text == "{" && at == inSignature && c.endsOperand(c.at-1)
		c.skip()
		if isBody || isBroken || text == ";" || text == "," && (at == inProperty || at == inSignature) {
			return c.extent(start, c.at)
		}
		if text == "=" && (at == inVariable || at == inProperty) {
			at = inExpression
		}
		if at == inExpression && (text == "function" || text == "class" || text == "{") {
			awaitsBody = text != "{"
		}
	}
	where := c.extent(start, c.at)
	where.doubtful = where.doubtful || c.follows("=", "=>", ":", ",", ".")
	return where
}

// lacksSemicolon reports whether the statement has ended before the current token.
func lacksSemicolon(c *cursor, at context) bool {
	t := c.token()
	if !t.startsLine {
		return at == inExpression && t.kind == word && c.follows("}") && !c.is("as", "satisfies", "in", "instanceof")
	}
	if t.kind == broken && !c.is("{", "(", "[") {
		return true
	}
	if !c.endsOperand(c.at - 1) {
		// An operand is missing, and the next statement must not stand in for it.
		return c.is("const", "export") && c.next().atName()
	}
	switch text := c.peek(); text {
	case ";": // One that guards the next line, as in ;[a] = b, is part of that.
		return c.next().is("(", "[") && !c.next().token().startsLine
	case "|", "&", "?", ":", ".", ",", "=", "=>":
		return false
	case "extends":
		return c.next().is(":", "?", "(", "=")
	case "++", "--", "!", "~", "@":
		return true
	case "(":
		return at != inExpression && (at != inSignature || !c.follows(">"))
	default:
		joins := t.kind == operator || text == "[" || text == "<" || text[0] == '`' || text == "in" || text == "instanceof"
		return at != inExpression || !joins
	}
}
