package data

import (
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/symbol"
)

// Loader returns the name and text of the module that the module from imports by a relative path.
type Loader func(from, path string) (name, text string, ok bool)

// readScript reads what a module of JavaScript or TypeScript exports by default,
// without running it. Literals are taken, and followed through constants, spreads,
// imports, joined strings and calls such as defineConfig({...}); all else is Computed.
// Its error is an *Error.
func readScript(name, text string, load Loader) (*Value, error) {
	s, err := (&program{load: load, modules: map[string]*script{}}).parse(name, text)
	if err != nil {
		return nil, err
	}
	return s.exported("default"), nil
}

// script is one module, split into tokens. Its methods take and return indexes of tokens.
type script struct {
	*program
	name, text string
	tokens     []symbol.Token
	lines      source.Lines
	constants  map[string]int // from a declared name to the first token of its value
	imports    map[string]imported
	exports    map[string]imported // by "export {a as b}", with no path for a name of its own
	reexported []string            // the paths after "export * from"
	values     map[int]*Value      // the expressions read so far, by their first token
	followed   map[imported]*Value // the imports read so far
}

// word returns the text of token i, or "" if there is no such token.
func (s *script) word(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].Of(s.text)
}

// value reads the expression that starts at token i, and remembers the result.
func (s *script) value(i int) *Value {
	const maxDepth = 100
	if value, known := s.values[i]; known {
		return value
	}
	computed := &Value{Kind: Computed}
	if i >= len(s.tokens) || s.depth == maxDepth {
		return computed
	}
	s.values[i] = computed // for an expression that names itself
	s.depth++
	value, end := s.operand(i)
	s.depth--
	// In `process.env.BASE || "/docs/"`, and with "??", the default is taken.
	switch next := s.word(end); {
	case next == "||":
		value = s.value(end + 1)
	case next == "?" && s.word(end+1) == "?":
		value = s.value(end + 2)
	case next == "+":
		value = s.madeAt(i, s.concatenate(value, s.value(end+1)))
	case s.continuesExpression(end):
		value = computed
	}
	s.values[i] = value
	return value
}

// madeAt notes that a new value comes from the expression at token i, and returns it.
func (s *script) madeAt(i int, value *Value) *Value {
	value.Line = s.lines.Number(s.tokens[i].Start)
	if value.Is(Scalar) && value.Place == nil {
		value.File = s.name
	}
	return value
}

// continuesExpression reports whether token i is an operator, or calls the value before it.
func (s *script) continuesExpression(i int) bool {
	word := s.word(i)
	if word == "(" {
		return !s.tokens[i].StartsLine
	}
	return word != "" && strings.Contains("?.+-*/&&<==!=", word)
}

// operand reads a value without the operators after it, and returns the next token.
func (s *script) operand(i int) (value *Value, end int) {
	word := s.word(i)
	end = s.tokens[i].After
	line := s.lines.Number(s.tokens[i].Start)
	switch {
	case word == "async" || word == "await":
		return s.value(end), len(s.tokens)
	case s.startsFunction(i):
		return s.function(i), len(s.tokens)
	case word == "(":
		return s.value(i + 1), end
	case word == "{" || word == "[":
		return s.collection(i), end
	case isQuoted(word) && word[0] == '`' && strings.Contains(word, "${"):
		return s.madeAt(i, s.template(word[1:len(word)-1])), end
	case isQuoted(word):
		return s.madeAt(i, &Value{Kind: Scalar, Text: unquote(word), Place: s.place(i)}), end
	case word == "true" || word == "false" || '0' <= word[0] && word[0] <= '9':
		return &Value{Kind: Scalar, Text: word, Line: line}, end
	case word == "null" || word == "undefined":
		return &Value{Line: line}, end
	}
	for s.word(end) == "." && end+1 < len(s.tokens) {
		word += "." + s.word(end+1)
		end += 2
	}
	if end = s.afterTypeArguments(end); s.word(end) == "(" {
		result := *s.call(word, end)
		result.Call = &Call{Function: s.named(word)}
		if s.word(end+1) != ")" {
			result.Call.Argument = s.value(end + 1)
		}
		return &result, s.tokens[end].After
	}
	return s.named(word), end
}

// afterTypeArguments skips the <Theme> of a call such as defineConfig<Theme>(...).
func (s *script) afterTypeArguments(i int) int {
	for end := i + 1; s.word(i) == "<" && end < i+maxTypeTokens; end++ {
		if s.word(end) == "(" && strings.HasSuffix(s.word(end-1), ">") {
			return end
		}
	}
	return i
}

// startsFunction reports whether token i starts a function, in any of its forms.
func (s *script) startsFunction(i int) bool {
	next := s.tokens[i].After
	if s.word(i) == "function" || s.word(next) == "=>" {
		return true
	}
	if s.word(i) != "(" || s.word(next) != ":" {
		return false
	}
	const maxReturnType = 8 // tokens, as in "(): Config =>"
	returnType := s.tokens[next:min(len(s.tokens), next+maxReturnType)]
	return slices.ContainsFunc(returnType, func(t symbol.Token) bool { return t.Of(s.text) == "=>" })
}

// call guesses the result of a call, given the token that opens its arguments. A wrapper
// such as defineConfig({...}) gives its argument, and join(__dirname, "docs") gives "docs".
func (s *script) call(name string, arguments int) *Value {
	joinsPaths := strings.HasSuffix(name, "resolve") || strings.HasSuffix(name, "join")
	if joinsPaths && s.word(arguments+1) == "__dirname" && s.word(arguments+4) == ")" {
		return s.value(arguments + 3)
	}
	argument := s.value(arguments + 1)
	if argument.Is(Map) || name == "require.resolve" {
		return argument
	}
	if name == "require" {
		return s.follow(imported{argument.String(), "default"})
	}
	if s.word(arguments+1) == ")" {
		return s.named(name)
	}
	return &Value{Kind: Computed, Returned: s.named(name).Returned}
}

// function reads the object that the function at token i returns. A config may be a function.
func (s *script) function(i int) *Value {
	for i < len(s.tokens) && s.word(i) != "{" && s.word(i) != "=>" {
		i = s.tokens[i].After
	}
	if s.word(i) == "=>" {
		i++
	}
	result := i
	if s.word(i) == "{" {
		result = len(s.tokens)
		for at := i + 1; at < s.tokens[i].After; at = s.tokens[at].After {
			if s.word(at) == "return" {
				result = at + 1
			}
		}
	}
	switch value := s.value(result); value.Kind {
	case Map:
		return &Value{
			Kind: Map, Line: value.Line, Keys: value.Keys, Items: value.Items, Bounds: value.Bounds, Module: s.name,
		}
	case List:
		return &Value{Kind: Computed, Module: s.name, Returned: value}
	}
	return &Value{Kind: Computed, Module: s.name}
}
