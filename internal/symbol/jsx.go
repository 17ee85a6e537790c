package symbol

// jsxLiteral is scriptLiteral for files that may hold JSX, where an element is one token.
// A "<" that starts no complete element is an operator, as in <T>(x: T) => x.
func jsxLiteral(l *lexer) kind {
	if l.peek(0) != '<' || !l.expectsOperand() {
		return scriptLiteral(l)
	}
	start := l.at
	if l.skipElement() {
		return literal
	}
	l.rewind(start)
	return none
}

// skipElement moves past the JSX element that comes next, and reports whether it is complete.
func (l *lexer) skipElement() bool {
	outer := l.lexerState
	defer func() {
		l.lexerState = outer
		l.nesting--
	}()
	l.nesting++
	l.checkNesting()
	l.at++
	name := l.readTagName()
	isTag := name != "" || l.peek(0) == '>' // A fragment, <>, has no name.
	if !isTag || !l.skipAttributes() {
		return false
	}
	if l.accept("/>") {
		return true
	}
	return l.accept(">") && l.skipChildren() && l.readTagName() == name && l.accept(">")
}

func (l *lexer) readTagName() string {
	l.skipGapInTag()
	start := l.at
	for c := l.peek(0); isWordByte(c) || c == '.' || c == '-' || c == ':'; c = l.peek(0) {
		l.at++
	}
	name := l.text[start:l.at]
	l.skipGapInTag()
	return name
}

// skipGapInTag is like skipGap, but emits no token for a comment that is not closed.
func (l *lexer) skipGapInTag() {
	count := len(l.tokens)
	l.skipGap()
	l.tokens = l.tokens[:count]
}

// skipAttributes moves to the ">" or "/>" that ends a tag, and reports whether it got
// there. It also skips type arguments, as in <List<Row>>.
func (l *lexer) skipAttributes() bool {
	if l.peek(0) == '<' {
		l.skipTypeArguments()
	}
	for ok := true; ok && l.more(); l.skipGapInTag() {
		switch c := l.peek(0); {
		case c == '>' || c == '/':
			return true
		case c == '"' || c == '\'':
			quote := l.text[l.at : l.at+1]
			ok = l.readString(quoting{open: quote, close: quote, raw: true, multiline: true}) == literal
		case l.accept("{"):
			ok = l.skipEmbedded("}")
		default:
			ok = l.accept("=") || l.readTagName() != ""
		}
	}
	return false
}

func (l *lexer) skipTypeArguments() {
	for depth := 0; l.more(); {
		switch {
		case l.accept("<"):
			depth++
		case l.accept(">"):
			depth--
		case !l.accept("=>"):
			l.at++
		}
		if depth == 0 {
			l.skipGapInTag()
			return
		}
	}
}

// skipChildren moves past an element's children and the "</" after them, and reports
// whether it got there.
func (l *lexer) skipChildren() bool {
	for ok := true; ok && l.more(); {
		switch c := l.peek(0); {
		case c == '<' && l.accept("</"):
			return true
		case c == '<':
			ok = l.skipElement()
		case c == '{':
			l.at++
			ok = l.skipEmbedded("}")
		default:
			// JSX text cannot hold "}" or "=>", so either shows that this is code.
			isArrow := c == '>' && l.text[l.at-1] == '='
			ok = c != '}' && !isArrow
			l.at++
		}
	}
	return false
}
