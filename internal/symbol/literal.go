package symbol

// quoting says how one sort of string is written.
type quoting struct {
	open, close string
	raw         bool // a backslash escapes nothing
	multiline   bool
	// hole starts code inside the string. It ends in a brace, and holeEnds has
	// the bytes that end the code.
	hole, holeEnds string
}

// quotedBy returns the plainest quoting: one line, with escapes.
func quotedBy(quote string) quoting { return quoting{open: quote, close: quote} }

// readString reads a string whose opening quote comes next.
func (l *lexer) readString(q quoting) kind {
	start := l.at
	l.at += len(q.open)
	for start != l.unclosedAt && l.more() {
		switch c := l.text[l.at]; {
		case c == q.close[0] && l.accept(q.close):
			return literal
		case c == '\\' && !q.raw:
			l.skipEscape()
		case isLineEnding(c) && !q.multiline:
			return l.giveUp(start)
		case q.hole == "{" && l.accept("{{"): // A doubled brace is text.
		case q.hole != "" && c == q.hole[0] && l.accept(q.hole):
			if !l.skipEmbedded(q.holeEnds) {
				return l.giveUp(start)
			}
		default:
			l.at++
		}
	}
	l.ranOut = l.ranOut || q.multiline && !l.more()
	return l.giveUp(start)
}

func (l *lexer) skipEscape() {
	l.at++
	if !l.accept("\r\n") && l.more() && l.peek(0) != '{' {
		l.at++
	}
}

// giveUp takes the rest of the line for a token that starts at start and is not closed.
func (l *lexer) giveUp(start int) kind {
	if l.err == nil {
		l.rewind(start)
		l.at = lineEnd(l.text, start)
		l.patience -= l.at - start
	}
	return broken
}
