package symbol

import (
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// lexer splits a text into tokens and pairs their brackets.
type lexer struct {
	code
	lexerState
	at   int   // the offset of the next byte to read
	open []int // the indexes of the openers that wait for a closer
	// lastGroup is the index of the opener of the group that was closed last.
	lastGroup int
	// nesting counts the literals around the code being read.
	nesting int
	// rereadBudget is how many more bytes may be read again after a rewind. It keeps the time linear.
	rereadBudget int
	// unclosedAt is the offset of a string to treat as not closed, or -1. See tokenize.
	unclosedAt int
	// endedInString says that the text ended inside a string.
	endedInString bool
	err           error
}

// lexerState is saved before code inside a literal is read, such as the ${...} of a
// template, and is restored afterwards.
type lexerState struct {
	startsLine   bool   // the next token is the first of its line
	indent       uint16 // of the current line
	outerOpeners int    // how many of lexer.open belong to the code around the literal
	brokenTokens int    // how many tokens are broken
}

// lex splits all of text into tokens. For unclosedAt, see lexer.
func (lang language) lex(text string, unclosedAt int) *lexer {
	const smallTokenSize = 4
	l := &lexer{
		code:         code{lang, text, make([]token, 0, min(len(text)/smallTokenSize, maxTokens))},
		lexerState:   lexerState{startsLine: true, indent: indentOf(text)},
		rereadBudget: 3*len(text) + 1<<20,
		unclosedAt:   unclosedAt,
	}
	if strings.HasPrefix(text, "#!") && !strings.HasPrefix(text, "#![") {
		l.at = lineEnd(text, 0)
	}
	for l.skipGap(); l.more(); l.skipGap() {
		l.readToken()
	}
	for len(l.open) > 0 {
		l.abandonOpener()
	}
	return l
}

func (l *lexer) more() bool { return l.at < len(l.text) && l.err == nil }

func (l *lexer) peek(ahead int) byte { return byteAt(l.text, l.at+ahead) }

// accept moves past prefix if it comes next.
func (l *lexer) accept(prefix string) bool {
	found := strings.HasPrefix(l.text[l.at:], prefix)
	if found {
		l.at += len(prefix)
	}
	return found
}

// rewind goes back to offset, to read the text in another way.
func (l *lexer) rewind(offset int) {
	l.rereadBudget -= l.at - offset
	l.at = offset
	if l.rereadBudget < 0 && l.err == nil {
		l.err = fmt.Errorf("%w for literals and comments that are not closed", source.ErrLimit)
	}
}

// skipGap moves past white space and comments.
func (l *lexer) skipGap() {
	for l.more() {
		switch c := l.text[l.at]; {
		case isLineEnding(c):
			l.at++
			l.startsLine = true
			l.indent = indentOf(l.text[l.at:])
		case c <= ' ':
			l.at++
		case c == '\\' && l.indentBlocks && isLineEnding(l.peek(1)):
			_, ending, _ := source.CutLine(l.text[l.at:])
			l.at += 1 + len(ending)
		case c != l.lineComment[0] || !l.skipComment():
			return
		}
	}
}

// skipComment moves past a comment, and reports whether there was one.
func (l *lexer) skipComment() bool {
	start := l.at
	end, closed := l.commentEnd(start)
	l.at = end
	if !closed {
		l.emit(l.giveUp(start), start)
	} else if strings.HasPrefix(l.text[start:end], "/*") && lineEnd(l.text[:end], start) < end {
		l.startsLine = true // The comment held a line break.
	}
	return end > start
}

func (l *lexer) readToken() {
	start := l.at
	if found := l.literal(l); found != none {
		l.emit(found, start)
		return
	}
	c := l.text[start]
	if isWordByte(c) {
		l.at = wordEnd(l.text, start)
		l.emit(word, start)
		return
	}
	l.at++
	switch c {
	case '(', '[', '{':
		l.open = append(l.open, len(l.tokens))
		l.checkNesting()
		l.emit(opener, start)
	case ')', ']', '}':
		l.emit(l.closeGroup(c), start)
	default:
		switch l.text[start:min(start+2, len(l.text))] {
		case "=>", "->", "==", "!=", "<=", "<<", "++", "--", "&&", "||":
			l.at++
		}
		l.emit(operator, start)
	}
}

// emit adds a token that runs from start to the lexer's offset.
func (l *lexer) emit(found kind, start int) {
	if len(l.tokens) == maxTokens {
		l.err = overLimit(maxTokens, "tokens")
	}
	if found == broken {
		l.brokenTokens++
	}
	l.tokens = append(l.tokens, token{
		start: int32(start), end: int32(l.at), after: int32(len(l.tokens) + 1),
		indent: l.indent, kind: found, startsLine: l.startsLine,
	})
	l.startsLine = false
}

func (l *lexer) checkNesting() {
	if len(l.open)+l.nesting > maxNesting {
		l.err = overLimit(maxNesting, "levels of nesting")
	}
}

// closeGroup pairs a closing bracket with the last opener, and returns the kind of its
// token. If a "(" or "[" is still open at a "}", that opener is the one that is broken.
func (l *lexer) closeGroup(bracket byte) kind {
	for len(l.open) > l.outerOpeners {
		last := len(l.open) - 1
		first := &l.tokens[l.open[last]]
		switch [2]byte{l.text[first.start], bracket} {
		case [2]byte{'(', ')'}, [2]byte{'[', ']'}, [2]byte{'{', '}'}:
			first.after = int32(len(l.tokens) + 1)
			l.lastGroup, l.open = l.open[last], l.open[:last]
			return closer
		}
		if bracket != '}' {
			break
		}
		l.abandonOpener()
	}
	return broken
}

// abandonOpener marks the last opener as having no partner.
func (l *lexer) abandonOpener() {
	last := len(l.open) - 1
	l.tokens[l.open[last]].kind = broken
	l.open = l.open[:last]
	l.brokenTokens++
}

// skipEmbedded moves past code inside a literal, and leaves no tokens for it. The code
// runs from the opening brace just read to the first byte of stops that is outside
// brackets. It reports whether the code ended there with no broken token.
func (l *lexer) skipEmbedded(stops string) bool {
	outer := l.lexerState
	tokens, open := len(l.tokens), len(l.open)
	defer func() {
		l.lexerState = outer
		l.tokens, l.open = l.tokens[:tokens], l.open[:open]
		l.nesting--
	}()
	l.outerOpeners = open
	l.nesting++
	l.checkNesting()
	l.emit(operator, l.at-1) // The brace, so that an operand is expected next.
	for l.skipGap(); l.more() && l.brokenTokens == outer.brokenTokens; l.skipGap() {
		if len(l.open) == open && strings.IndexByte(stops, l.text[l.at]) >= 0 {
			l.at++
			return true
		}
		l.readToken()
	}
	return false
}
