package symbol

import (
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// lexer splits a text into tokens and pairs their brackets.
type lexer struct {
	code
	position
	at   int
	open []int // the openers that wait for a closer
	// lastGroup is the opener of the group that was closed last.
	lastGroup int
	// nesting counts the literals around the code being read.
	nesting int
	// patience is how many more bytes may be read twice. It keeps the time linear.
	patience int
	// unclosedAt is the offset of a literal to take as not closed, or -1.
	unclosedAt int
	// ranOut says that the text ended inside a string.
	ranOut bool
	err    error
}

// position is the state that code inside a literal must leave as it was.
type position struct {
	startsLine bool
	indent     uint16
	floor      int // how many of lexer.open belong to code further out
	flaws      int // how many tokens are broken
}

func (lang language) lex(text string, unclosedAt int) *lexer {
	const smallTokenSize = 4
	l := &lexer{
		code:       code{lang, text, make([]token, 0, min(len(text)/smallTokenSize, maxTokens))},
		position:   position{startsLine: true, indent: indentOf(text)},
		patience:   3*len(text) + 1<<20,
		unclosedAt: unclosedAt,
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
	l.patience -= l.at - offset
	l.at = offset
	if l.patience < 0 && l.err == nil {
		l.err = fmt.Errorf("%w for literals and comments that are not closed", source.ErrLimit)
	}
}

// skipGap moves past white space and comments.
func (l *lexer) skipGap() {
	for l.more() {
		switch c := l.text[l.at]; {
		case isLineEnding(c):
			l.at++
			l.startsLine, l.indent = true, indentOf(l.text[l.at:])
		case c <= ' ':
			l.at++
		case c == '\\' && l.offside && isLineEnding(l.peek(1)):
			_, ending, _ := source.CutLine(l.text[l.at:])
			l.at += 1 + len(ending)
		case c != l.lineComment[0] || !l.skipComment():
			return
		}
	}
}

func (l *lexer) skipComment() bool {
	start := l.at
	end, closed := l.commentEnd(start)
	l.at = end
	if !closed {
		l.emit(l.giveUp(start), start)
	} else if strings.HasPrefix(l.text[start:end], "/*") && lineEnd(l.text[:end], start) < end {
		l.startsLine = true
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

func (l *lexer) emit(found kind, start int) {
	if len(l.tokens) == maxTokens {
		l.err = overLimit(maxTokens, "tokens")
	}
	if found == broken {
		l.flaws++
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

// closeGroup pairs the closer that is about to be emitted, and returns its kind.
// A brace also ends the groups in other brackets that were left open.
func (l *lexer) closeGroup(bracket byte) kind {
	for len(l.open) > l.floor {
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

func (l *lexer) abandonOpener() {
	last := len(l.open) - 1
	l.tokens[l.open[last]].kind = broken
	l.open = l.open[:last]
	l.flaws++
}

// skipEmbedded moves past code inside a literal: from after its opening brace to
// the first of stops outside brackets. It reports whether that code is sound.
func (l *lexer) skipEmbedded(stops string) bool {
	outer, tokens, open := l.position, len(l.tokens), len(l.open)
	defer func() {
		l.position, l.tokens, l.open = outer, l.tokens[:tokens], l.open[:open]
		l.nesting--
	}()
	l.floor = open
	l.nesting++
	l.checkNesting()
	l.emit(operator, l.at-1)
	for l.skipGap(); l.more() && l.flaws == outer.flaws; l.skipGap() {
		if len(l.open) == open && strings.IndexByte(stops, l.text[l.at]) >= 0 {
			l.at++
			return true
		}
		l.readToken()
	}
	return false
}
