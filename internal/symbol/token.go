package symbol

import "github.com/mdpluck/mdpluck/internal/source"

// kind classifies a token. A group is a pair of brackets with the tokens between them.
type kind uint8

const (
	none     kind = iota
	word          // a name, a keyword or a number
	literal       // a string, a regular expression, a JSX element or a lifetime
	operator      // any other punctuation
	opener        // a bracket that starts a group
	closer        // the bracket that ends it
	broken        // a literal or comment that is not closed, or a bracket without a partner
)

// token is kept small, since a file has up to maxTokens.
type token struct {
	start, end int32
	// after is the index of the next token. For an opener, it is the one after the group.
	after      int32
	indent     uint16 // of the token's line, in columns
	kind       kind
	startsLine bool
}

// code is a text and its tokens. Comments are in the gaps between them.
type code struct {
	language
	text   string
	tokens []token
}

// textOf returns the text of token i, or "" if there is none.
func (c *code) textOf(i int) string {
	if i < 0 || i >= len(c.tokens) {
		return ""
	}
	return c.text[c.tokens[i].start:c.tokens[i].end]
}

// isSpaced reports whether token i has white space on both sides and does not start
// a line. That tells a comparison, as in "a < b", from an angle bracket.
func (c *code) isSpaced(i int) bool {
	t := c.tokens[i]
	return i > 0 && !t.startsLine && source.IsSpace(c.text[t.start-1]) && source.IsSpace(byteAt(c.text, int(t.end)))
}

// endsOperand reports whether an expression or a type may end with token i. The
// keywords are those of JavaScript and TypeScript, where this matters most.
func (c *code) endsOperand(i int) bool {
	switch c.textOf(i) {
	case "":
		return false
	case "++", "--":
		return true
	case "!": // TypeScript's non-null assertion, as in a!
		return i > 0 && c.tokens[i-1].end == c.tokens[i].start && c.textOf(i-1) != "!" && c.endsOperand(i-1)
	case "return", "yield", "await", "throw", "case", "default", "do", "else", "delete", "new",
		"typeof", "instanceof", "in", "extends", "keyof", "function": // After a dot, these are names.
		return c.textOf(i-1) == "."
	case "as", "satisfies", "is": // These may be names as well.
		return i == 0 || c.tokens[i-1].kind == operator
	}
	return c.tokens[i].kind != operator && c.tokens[i].kind != opener
}

// byteAt returns the byte at an offset, or 0 past the end of text.
func byteAt(text string, offset int) byte {
	if offset < len(text) {
		return text[offset]
	}
	return 0
}

func isLineEnding(c byte) bool { return c == '\n' || c == '\r' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isWordByte reports whether c can be in a name or a number. Any non-ASCII byte counts as a letter.
func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c >= 0x80
}

// wordEnd returns the offset after the word bytes at offset.
func wordEnd(text string, offset int) int {
	for offset < len(text) && isWordByte(text[offset]) {
		offset++
	}
	return offset
}

// lineEnd returns the offset of the next line ending, or the end of text.
func lineEnd(text string, offset int) int {
	for offset < len(text) && !isLineEnding(text[offset]) {
		offset++
	}
	return offset
}

// indentOf returns the column of the first byte of line that is not a space or tab.
func indentOf(line string) uint16 {
	const tabStop = 8
	const widest = 1<<16 - 2*tabStop // so that one more tab cannot overflow
	var column uint16
	for i := 0; i < len(line) && column < widest; i++ {
		switch line[i] {
		case ' ':
			column++
		case '\t':
			column += tabStop - column%tabStop
		default:
			return column
		}
	}
	return column
}
