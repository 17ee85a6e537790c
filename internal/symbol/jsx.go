package symbol

// jsxLiteral also reads an element. Since <T>(x: T) => x starts as one does, a
// "<" that leads to no whole element is an operator after all.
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

// skipElement moves past the JSX element that comes next, and reports whether it is whole.
func (l *lexer) skipElement() bool {
	outer := l.position
	defer func() {
		l.position = outer
		l.nesting--
	}()
	l.nesting++
	l.checkNesting()
	l.at++
	name := l.readTagName()
	if name == "" && l.peek(0) != '>' || !l.skipAttributes() {
		return false
	}
	return l.accept("/>") || l.accept(">") && l.skipChildren() && l.readTagName() == name && l.accept(">")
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

// skipGapInTag leaves no token behind, not even for a comment that is not closed.
func (l *lexer) skipGapInTag() {
	count := len(l.tokens)
	l.skipGap()
	l.tokens = l.tokens[:count]
}

// skipAttributes moves to the end of a tag, also past the type arguments in <List<Row>>.
func (l *lexer) skipAttributes() bool {
	if l.peek(0) == '<' {
		l.skipTypeArguments()
	}
	for sound := true; sound && l.more(); l.skipGapInTag() {
		switch c := l.peek(0); {
		case c == '>' || c == '/':
			return true
		case c == '"' || c == '\'':
			quote := l.text[l.at : l.at+1]
			sound = l.readString(quoting{open: quote, close: quote, raw: true, multiline: true}) == literal
		case l.accept("{"):
			sound = l.skipEmbedded("}")
		default:
			sound = l.accept("=") || l.readTagName() != ""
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

// skipChildren moves past the "</" that ends them.
func (l *lexer) skipChildren() bool {
	for sound := true; sound && l.more(); {
		switch c := l.peek(0); {
		case c == '<' && l.accept("</"):
			return true
		case c == '<':
			sound = l.skipElement()
		case c == '{':
			l.at++
			sound = l.skipEmbedded("}")
		default:
			sound = c != '}' && (c != '>' || l.text[l.at-1] != '=')
			l.at++
		}
	}
	return false
}
