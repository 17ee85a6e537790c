package symbol

import "github.com/mdpluck/mdpluck/internal/source"

// Token is a word, a literal, an operator or a bracket of a script.
type Token struct {
	source.Span
	// After is the index of the next token. For an opening bracket, it is the one
	// after its partner.
	After      int
	StartsLine bool
	// Broken marks a literal or comment that is not closed, or a bracket without a partner.
	Broken bool
}

// ScriptTokens splits JavaScript or TypeScript into tokens, and skips its comments.
// An error wraps source.ErrLimit.
func ScriptTokens(text string) ([]Token, error) {
	l := language{lineComment: "//", literal: scriptLiteral}.lex(text, -1)
	tokens := make([]Token, len(l.tokens))
	for i, t := range l.tokens {
		tokens[i] = Token{
			Span:       source.Span{Start: int(t.start), End: int(t.end)},
			After:      int(t.after),
			StartsLine: t.startsLine,
			Broken:     t.kind == broken,
		}
	}
	return tokens, l.err
}
