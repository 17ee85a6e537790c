// Package symbol finds the declarations in source code.
//
// One lexer splits every language into tokens: it skips comments, reads strings and
// pairs brackets. Each language then has a short reader that walks those tokens. No
// reader looks inside a function. Time and memory are linear in the text, within
// the limits below.
package symbol

import (
	"fmt"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// The limits for one file, in addition to source.MaxSize.
const (
	maxTokens       = 4_000_000
	maxNesting      = 1000 // of brackets, templates and JSX elements
	maxDeclarations = 250_000
	maxDepth        = 100      // of declarations
	maxNameBytes    = 16 << 20 // of all full names together
	maxGoSkeleton   = 1 << 20  // bytes of one declaration that go/parser is given
)

func overLimit(limit int, what string) error {
	return fmt.Errorf("%w of %d %s", source.ErrLimit, limit, what)
}

// Declaration is a function, method, type or module, a member of an enum, or a
// constant or variable outside functions.
type Declaration struct {
	// Name is the full name. Nested names are joined with "." in every language.
	Name string
	// Depth counts the parts of Name, so it is 2 for a method in Go as well.
	Depth int
	// Span is whole lines, without the last line ending. It starts at the comment
	// right above, and at any decorators, attributes or annotations.
	Span source.Span
	// Head is the first lines of Span: the comment, the decorators and the signature.
	Head source.Span
	// Doubtful says that a syntax error leaves the end of Span in doubt.
	Doubtful bool
	// Overloads has each overload by itself, if Span covers several. Head is the first one's.
	Overloads []Declaration
}

// Scanner returns the declarations in text, in source order. Adjacent overloads
// are one declaration, and a variable with a function's full name is left out.
// A syntax error only makes declarations Doubtful. Every error wraps source.ErrLimit.
type Scanner func(text string) ([]Declaration, error)

// For returns the scanner for the language that a file's extension names.
func For(fileName string) (Scanner, bool) {
	switch strings.ToLower(path.Ext(fileName)) {
	case ".go":
		return language{lineComment: "//", literal: goLiteral, read: readGo}.scan, true
	case ".py", ".pyi":
		return language{lineComment: "#", indentBlocks: true, literal: pythonLiteral, read: readPython}.scan, true
	case ".js", ".mjs", ".cjs", ".jsx", ".tsx":
		return language{lineComment: "//", literal: jsxLiteral, read: readScript}.scan, true
	case ".ts", ".mts", ".cts":
		return language{lineComment: "//", literal: scriptLiteral, read: readScript}.scan, true
	case ".rs":
		return language{
			lineComment: "//", nestedComments: true, rustDocComments: true, literal: rustLiteral, read: readRust,
		}.scan, true
	case ".java":
		return language{lineComment: "//", literal: javaLiteral, read: readJava}.scan, true
	}
	return nil, false
}

// language holds the differences between languages that the shared code needs.
type language struct {
	lineComment    string
	nestedComments bool
	// rustDocComments says that a /// comment belongs to the next item even across a
	// blank line, and that a //! comment never does.
	rustDocComments bool
	// indentBlocks says that, as in Python, indents make blocks, a backslash joins
	// lines, and /* starts no comment.
	indentBlocks bool
	// literal reads a string, or another token that is particular to the language.
	// If none starts at the lexer's offset, it returns none and does not move.
	literal func(*lexer) kind
	// read walks the tokens of a file, and declares what it finds.
	read func(cursor, scope)
}

func (lang language) scan(text string) ([]Declaration, error) {
	if len(text) > source.MaxSize {
		return nil, source.ErrTooLarge
	}
	code, doubts, err := lang.tokenize(text)
	if err != nil {
		return nil, err
	}
	o := &outline{code: code, lines: source.NewLines(text), doubts: doubts}
	lang.read(cursor{outline: o, end: len(code.tokens)}, scope{})
	return o.declarations()
}
