package symbol

// scriptLiteral reads the strings, templates, regular expressions and private names of
// JavaScript and TypeScript.
func scriptLiteral(l *lexer) kind {
	switch l.peek(0) {
	case '"', '\'':
		return l.readString(quotedBy(l.text[l.at : l.at+1]))
	case '`':
		return l.readString(quoting{open: "`", close: "`", multiline: true, codeStart: "${", codeEnds: "}"})
	case '#': // a private name
		l.at = wordEnd(l.text, l.at+1)
		return word
	case '/':
		if l.expectsOperand() {
			return l.readRegexp()
		}
	}
	return none
}

// expectsOperand reports whether a "/" or "<" here would start a literal.
func (l *lexer) expectsOperand() bool {
	last := len(l.tokens) - 1
	switch l.textOf(last) {
	case "}":
		return l.startsLine
	case ")":
		return l.closesCondition()
	}
	return !l.endsOperand(last)
}

// closesCondition reports whether the last token ends the head of an if or a loop.
func (l *lexer) closesCondition() bool {
	switch l.textOf(l.lastGroup - 1) {
	case "if", "while", "for":
		return l.textOf(l.lastGroup-2) != "."
	}
	return false
}

func (l *lexer) readRegexp() kind {
	start := l.at
	inClass := false // inside [...], where a slash does not end the expression
	for l.at++; l.more() && !isLineEnding(l.peek(0)); l.at++ {
		switch c := l.peek(0); {
		case c == '\\' && l.at+1 < len(l.text) && !isLineEnding(l.peek(1)):
			l.at++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			l.at = wordEnd(l.text, l.at+1)
			return literal
		}
	}
	return l.giveUp(start)
}
