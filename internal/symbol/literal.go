package symbol

// quoting says how one sort of string is written.
type quoting struct {
	open, close string
	raw         bool // a backslash escapes nothing
	multiline   bool
	// codeStart is the text that starts code inside the string, such as "${". It ends in a brace.
	codeStart string
	// codeEnds holds the bytes of which any one ends that code.
	codeEnds string
}

// quotedBy returns the plainest quoting: one line, with escapes.
func quotedBy(quote string) quoting { return quoting{open: quote, close: quote} }

// readString reads a string whose opening quote comes next. It returns literal, or
// broken if the string is not closed.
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
		case q.codeStart == "{" && l.accept("{{"): // A doubled brace is text.
		case q.codeStart != "" && c == q.codeStart[0] && l.accept(q.codeStart):
			if !l.skipEmbedded(q.codeEnds) {
				return l.giveUp(start)
			}
		default:
			l.at++
		}
	}
	l.endedInString = l.endedInString || q.multiline && !l.more()
	return l.giveUp(start)
}

// skipEscape moves past a backslash and what it escapes. A brace is not skipped, since
// in a Python f-string it starts code even after a backslash.
func (l *lexer) skipEscape() {
	l.at++
	if !l.accept("\r\n") && l.more() && l.peek(0) != '{' {
		l.at++
	}
}

// giveUp ends a token that is not closed at the end of its first line, and returns broken.
func (l *lexer) giveUp(start int) kind {
	if l.err == nil {
		l.rewind(start)
		l.at = lineEnd(l.text, start)
		l.rereadBudget -= l.at - start
	}
	return broken
}
