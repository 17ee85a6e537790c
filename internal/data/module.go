package data

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/symbol"
)

// maxTypeTokens is the longest TypeScript type, in tokens, that is looked past.
const maxTypeTokens = 16

// maxClauseTokens is how far the "from" of an import is looked for.
const maxClauseTokens = 200

// program is a config script together with the modules that it imports.
type program struct {
	load        Loader
	modules     map[string]*script // by name; nil for one that does not parse
	depth       int                // of the expressions being read
	spreadItems int                // how many items "..." has copied so far
}

// imported is a name that another module exports.
type imported struct {
	path, name string
}

// parse finds the names that a module declares, imports and exports.
func (p *program) parse(name, text string) (*script, error) {
	tokens, err := symbol.ScriptTokens(text)
	if err != nil {
		return nil, &Error{Message: err.Error()}
	}
	s := &script{
		program: p, name: name, text: text, tokens: tokens, lines: source.NewLines(text),
		constants: map[string]int{}, imports: map[string]imported{}, exports: map[string]imported{},
		values: map[int]*Value{}, followed: map[imported]*Value{},
	}
	if strings.HasSuffix(name, ".json") {
		s.constants["default"] = 0
	}
	topLevel := 0 // the next token that is in no brackets
	for i, token := range tokens {
		isTopLevel := i == topLevel
		if isTopLevel {
			topLevel = token.After
		}
		switch word := s.word(i); {
		case token.Broken:
			return nil, &Error{
				Line:    s.lines.Number(token.Start),
				Message: fmt.Sprintf("nothing pairs with this %.1s", word),
			}
		case word == "const" || word == "let" || word == "var" || word == "function":
			s.declare(i, isTopLevel)
		case word == "import" && token.StartsLine:
			s.noteImports(i)
		case word == "default" && s.word(i-1) == "export":
			s.constants[word] = i + 1
		case word == "exports" && s.word(i-2) == "module" && s.word(i+1) == "=":
			s.constants["default"] = i + 2
		case word == "exports" && s.word(i+1) == "." && s.word(i+3) == "=" && s.word(i+4) != s.word(i+2):
			s.constants[s.word(i+2)] = i + 4
		case word == "=" && s.word(i-1) == "export":
			s.constants["default"] = i + 1
		case (word == "{" || word == "*") && s.word(i-1) == "export":
			s.noteExports(i)
		}
	}
	p.modules[name] = s
	return s, nil
}

// declare notes where the value of a constant or a function starts. A name has one
// value in the whole module: that of its declaration at the top level, or else of its first.
func (s *script) declare(keyword int, isTopLevel bool) {
	name := s.word(keyword + 1)
	start := keyword
	if name == "{" {
		if after := s.tokens[keyword+1].After; s.word(after) == "=" && s.word(after+1) == "require" {
			s.noteNames(s.imports, keyword+1, ":", unquote(s.word(after+3)))
		}
		return
	}
	if s.word(keyword) != "function" {
		equals := keyword + 2
		for s.word(equals) != "=" && equals < min(len(s.tokens), keyword+maxTypeTokens) {
			equals++
		}
		if s.word(equals) != "=" {
			return
		}
		start = equals + 1
	}
	if _, taken := s.constants[name]; !taken || isTopLevel {
		s.constants[name] = start
	}
}

// noteImports records the names in a statement such as: import a, {b, c as d} from './path'.
func (s *script) noteImports(keyword int) {
	at := keyword + 1
	for s.word(at) != "from" && at < min(len(s.tokens), keyword+maxClauseTokens) {
		at = s.tokens[at].After
		if isQuoted(s.word(at - 1)) {
			return // It imports no name.
		}
	}
	path := unquote(s.word(at + 1))
	for i := keyword + 1; i < at; i = s.tokens[i].After {
		if s.word(i) == "{" {
			s.noteNames(s.imports, i, "as", path)
		} else {
			s.imports[s.word(i)] = imported{path, "default"}
		}
	}
}

// noteExports records the names in "export {a, b as c}" and "export *", which may have a "from".
func (s *script) noteExports(clause int) {
	path := ""
	if after := s.tokens[clause].After; s.word(after) == "from" {
		path = unquote(s.word(after + 1))
	}
	if s.word(clause) == "{" {
		s.noteNames(s.exports, clause, "as", path)
	} else if path != "" {
		s.reexported = append(s.reexported, path)
	}
}

// noteNames records the names in the braces that token i opens. A name that follows
// the word renamer stands for the one before that word.
func (s *script) noteNames(names map[string]imported, i int, renamer, path string) {
	for at := i + 1; at < s.tokens[i].After-1; at = s.tokens[at].After {
		if s.word(at-1) == renamer {
			names[s.word(at)] = imported{path, s.word(at - 2)}
		} else if s.word(at+1) != renamer {
			names[s.word(at)] = imported{path, s.word(at)}
		}
	}
}

// named returns the value of a constant, a function or an import, or of a member such as a.b.
func (s *script) named(name string) *Value {
	name, members, hasMembers := strings.Cut(name, ".")
	var value *Value
	if start, ok := s.constants[name]; ok {
		value = s.value(start)
	} else {
		value = s.follow(s.imports[name])
	}
	if hasMembers {
		value = value.Get(strings.Split(members, ".")...)
	}
	return cmp.Or(value, &Value{Kind: Computed})
}

// exported returns the value that the module exports under a name, or nil.
func (s *script) exported(name string) *Value {
	if start, ok := s.constants[name]; ok {
		return s.value(start)
	}
	if other, ok := s.exports[name]; ok && other.path == "" {
		return s.named(other.name)
	} else if ok {
		return s.follow(other)
	}
	if name == "default" {
		return nil
	}
	for _, path := range s.reexported {
		if value := s.follow(imported{path, name}); !value.Is(Computed) {
			return value
		}
	}
	return s.exported("default").Get(name) // as in module.exports = {name}
}

// follow returns the value that another module exports. Only relative paths are loaded.
func (s *script) follow(other imported) *Value {
	const maxModules = 32
	if !strings.HasPrefix(other.path, ".") {
		return &Value{Kind: Computed, Package: other.path}
	}
	if value, known := s.followed[other]; known {
		return value
	}
	computed := &Value{Kind: Computed}
	s.followed[other] = computed // for modules that export each other's names
	name, text, ok := s.load(s.name, other.path)
	module, known := s.modules[name]
	if ok && !known && len(s.modules) < maxModules {
		s.modules[name] = nil
		module, _ = s.parse(name, text)
	}
	if module != nil {
		s.followed[other] = cmp.Or(module.exported(other.name), computed)
	}
	return s.followed[other]
}
