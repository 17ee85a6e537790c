package symbol

// context is the part of a JavaScript or TypeScript statement that is being
// read. It decides what may end the statement.
type context uint8

const (
	inExpression context = iota
	inType
	inVariable  // a variable's name and type, before any "="
	inProperty  // a property's name and type, before any "="; a comma ends it
	inSignature // a function's signature; a comma or a body ends it
)

// finishScript reads the rest of the statement that began at start, whether or
// not it ends in a semicolon.
func finishScript(c *cursor, start int, at context) extent {
	awaitsBody := at == inSignature // A body's "{" continues the statement even on a new line.
	for c.more() && (awaitsBody && c.is("{") || !endedWithoutSemicolon(c, at)) {
		text := c.peek()
		isBroken := c.token().kind == broken
		isBody := text == "{" && at == inSignature && c.endsOperand(c.at-1)
		isSeparator := text == ";" || text == "," && (at == inProperty || at == inSignature)
		c.skip()
		if isBody || isBroken || isSeparator {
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

// endedWithoutSemicolon reports whether the statement has ended before the current token.
// It approximates JavaScript's automatic semicolon insertion.
func endedWithoutSemicolon(c *cursor, at context) bool {
	t := c.token()
	if !t.startsLine {
		// Within a line, only a word after a closing brace starts a statement, as in minified code.
		return at == inExpression && t.kind == word && c.follows("}") && !c.is("as", "satisfies", "in", "instanceof")
	}
	if t.kind == broken && !c.is("{", "(", "[") {
		return true
	}
	if !c.endsOperand(c.at - 1) {
		// The last line ends in an operator, so this line continues it, unless it is plainly a new declaration.
		return c.is("const", "export") && c.next().atName()
	}
	switch text := c.peek(); text {
	case ";": // A semicolon that protects the next statement, as in ;[a] = b, belongs to that one.
		return c.next().is("(", "[") && !c.next().token().startsLine
	case "|", "&", "?", ":", ".", ",", "=", "=>":
		return false
	case "extends": // It may also be the name of the next member.
		return c.next().is(":", "?", "(", "=")
	case "++", "--", "!", "~", "@":
		return true
	case "(":
		return at != inExpression && (at != inSignature || !c.follows(">"))
	default:
		continuesExpression := t.kind == operator || text[0] == '`' || c.is("[", "<", "in", "instanceof")
		return at != inExpression || !continuesExpression
	}
}
