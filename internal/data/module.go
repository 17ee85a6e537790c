package data

import (
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/symbol"
)

// maxTypeTokens is the longest TypeScript type, in tokens, that is looked past.
const maxTypeTokens = 16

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
		constants: map[string]int{}, imports: map[string]imported{}, values: map[int]*Value{},
	}
	if strings.HasSuffix(name, ".json") {
		s.constants["default"] = 0
	}
	for i, token := range tokens {
		switch word := s.word(i); {
		case token.Broken:
			return nil, &Error{
				Line:    s.lines.Number(token.Start),
				Message: fmt.Sprintf("nothing pairs with this %.1s", word),
			}
		case word == "const" || word == "let" || word == "var" || word == "function":
			s.declare(i)
		case word == "import" && token.StartsLine:
			s.noteImports(i)
		case word == "default" && s.word(i-1) == "export":
			s.constants[word] = i + 1
		case word == "exports" && s.word(i-2) == "module" && s.word(i+1) == "=":
			s.constants["default"] = i + 2
		}
	}
	p.modules[name] = s
	return s, nil
}

// declare notes where the value of a constant or a function starts. Scopes are
// ignored: the first declaration of a name wins.
func (s *script) declare(keyword int) {
	name := s.word(keyword + 1)
	start := keyword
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
	if _, taken := s.constants[name]; !taken {
		s.constants[name] = start
	}
}

// noteImports records the names in a statement such as: import a, {b, c as d} from './path'.
func (s *script) noteImports(keyword int) {
	const longestClause = 200
	from := keyword + 1
	for s.word(from) != "from" && from < keyword+longestClause {
		from++
	}
	path := unquote(s.word(from + 1))
	inBraces := false
	for i := keyword + 1; i < from; i++ {
		switch word := s.word(i); {
		case word == "{":
			inBraces = true
		case !inBraces:
			s.imports[word] = imported{path, "default"}
		case s.word(i-1) == "as":
			s.imports[word] = imported{path, s.word(i - 2)}
		default:
			s.imports[word] = imported{path, word}
		}
	}
}

// named returns the value of a constant, a function or an import.
func (s *script) named(name string) *Value {
	if start, ok := s.constants[name]; ok {
		return s.value(start)
	}
	if name == "default" {
		return nil
	}
	return s.follow(s.imports[name])
}

// follow returns the value that another module exports. Only relative paths are loaded.
func (s *script) follow(other imported) *Value {
	const maxModules = 32
	if !strings.HasPrefix(other.path, ".") || len(s.modules) >= maxModules {
		return &Value{Kind: Computed}
	}
	name, text, ok := s.load(s.name, other.path)
	module, known := s.modules[name]
	if ok && !known {
		s.modules[name] = nil
		module, _ = s.parse(name, text)
	}
	if module == nil {
		return &Value{Kind: Computed}
	}
	start, ok := module.constants[other.name]
	if !ok {
		return &Value{Kind: Computed}
	}
	return module.value(start)
}
