package data

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/symbol"
)

// Loader returns the module that another, called from, imports by a relative path.
type Loader func(from, path string) (name, text string, ok bool)

// Script reads what a module of JavaScript or TypeScript exports by default,
// without running it. Literals are taken, and followed through constants, spreads,
// imports and calls such as defineConfig({...}); all else is Computed. Its error
// is an *Error.
func Script(name, text string, load Loader) (*Value, error) {
	s, err := (&program{load: load, modules: map[string]*script{}}).parse(name, text)
	if err != nil {
		return nil, err
	}
	return s.named("default"), nil
}

type script struct {
	*program
	name, text string
	tokens     []symbol.Token
	lines      source.Lines
	constants  map[string]int // to the first token of the value
	imports    map[string]imported
	values     map[int]*Value // by first token
}

func (s *script) word(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.tokens[i].Of(s.text)
}

// value reads the expression that starts at token i, once.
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
	switch next := s.word(end); {
	case next == "||":
		value = s.value(end + 1) // the default for a setting of the environment
	case next == "?" && s.word(end+1) == "?":
		value = s.value(end + 2)
	case next != "" && strings.Contains("?.+-*/&&<==!=(", next) && (next != "(" || !s.tokens[end].StartsLine):
		value = computed
	}
	s.values[i] = value
	return value
}

// operand reads a value without the operators after it, and returns the next token.
func (s *script) operand(i int) (value *Value, end int) {
	word, end := s.word(i), s.tokens[i].After
	line := s.lines.Number(s.tokens[i].Start)
	switch {
	case word == "async" || word == "await":
		return s.value(end), len(s.tokens)
	case word == "function" || word == "(" && (s.word(end) == "=>" || s.word(end) == ":" && s.isReturnType(end)) || s.word(end) == "=>":
		return s.returned(i), len(s.tokens)
	case word == "(":
		return s.value(i + 1), end
	case word == "{" || word == "[":
		return s.collection(i), end
	case strings.Contains(`"'`+"`", word[:1]) && len(word) > 1 && (word[0] != '`' || !strings.Contains(word, "${")):
		return &Value{Kind: Scalar, Text: unquote(word), Line: line}, end
	case word == "true" || word == "false" || '0' <= word[0] && word[0] <= '9':
		return &Value{Kind: Scalar, Text: word, Line: line}, end
	case word == "null" || word == "undefined":
		return &Value{Line: line}, end
	}
	for s.word(end) == "." && end+1 < len(s.tokens) {
		word, end = word+"."+s.word(end+1), end+2
	}
	if end = s.afterTypeArguments(end); s.word(end) == "(" {
		return s.call(word, end), s.tokens[end].After
	}
	return cmp.Or(s.named(word), &Value{Kind: Computed}), end
}

// afterTypeArguments skips the <Theme> of a call such as defineConfig<Theme>(...).
func (s *script) afterTypeArguments(i int) int {
	const longestType = 16
	for end := i + 1; s.word(i) == "<" && end < i+longestType; end++ {
		if s.word(end) == "(" && strings.HasSuffix(s.word(end-1), ">") {
			return end
		}
	}
	return i
}

func (s *script) isReturnType(colon int) bool {
	const longestType = 8
	return slices.ContainsFunc(s.tokens[colon:min(len(s.tokens), colon+longestType)], func(t symbol.Token) bool { return t.Of(s.text) == "=>" })
}

// call takes a wrapper for the object that it wraps, and a path for its last part.
func (s *script) call(name string, arguments int) *Value {
	if (strings.HasSuffix(name, "resolve") || strings.HasSuffix(name, "join")) && s.word(arguments+1) == "__dirname" && s.word(arguments+4) == ")" {
		return s.value(arguments + 3)
	}
	argument := s.value(arguments + 1)
	if argument.Is(Map) || name == "require.resolve" {
		return argument
	}
	if name == "require" {
		return s.follow(imported{argument.String(), "default"})
	}
	if s.word(arguments+1) == ")" && name != "default" {
		return s.named(name)
	}
	return &Value{Kind: Computed}
}

// returned reads the object that a function returns, as a config may be one.
func (s *script) returned(i int) *Value {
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
	if value := s.value(result); value.Is(Map) {
		return value
	}
	return &Value{Kind: Computed}
}

// collection reads the object or array that token i opens.
func (s *script) collection(i int) *Value {
	const maxSpread = 1 << 20
	value := &Value{Kind: List, Line: s.lines.Number(s.tokens[i].Start)}
	if s.word(i) == "{" {
		value.Kind = Map
	}
	last := s.tokens[i].After - 1
	for at := i + 1; at < last; at++ {
		key := &Value{Kind: Scalar, Text: unquote(s.word(at))}
		switch {
		case strings.HasPrefix(s.text[s.tokens[at].Start:], "..."):
			if other := s.value(at + len("...")); other.Kind == value.Kind && s.spread < maxSpread {
				s.spread += len(other.Items)
				value.Keys, value.Items = append(value.Keys, other.Keys...), append(value.Items, other.Items...)
			}
		case value.Kind == List:
			value.Items = append(value.Items, s.value(at))
		case s.word(at+1) == ":":
			value.Keys, value.Items = append(value.Keys, key), append(value.Items, s.value(at+2))
		case s.word(at+1) != "," && at+1 != last: // a method
			value.Keys, value.Items = append(value.Keys, key), append(value.Items, &Value{Kind: Computed})
		default:
			value.Keys, value.Items = append(value.Keys, key), append(value.Items, s.value(at))
		}
		for at < last && s.word(at) != "," {
			at = s.tokens[at].After
		}
	}
	return value
}

// unquote returns the text of a string, and any other word as it is.
func unquote(word string) string {
	if len(word) < 2 || !strings.Contains(`"'`+"`", word[:1]) {
		return word
	}
	if !strings.Contains(word, `\`) {
		return word[1 : len(word)-1]
	}
	return strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, `\/`, `/`).Replace(word[1 : len(word)-1])
}
