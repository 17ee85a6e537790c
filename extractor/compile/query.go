package compile

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

const maxQueryDepth = 64

// QueryError is a fault in a tag query.
type QueryError struct {
	// Position is where the fault is, in code points from 1. At the end of the
	// query it is one past the last.
	Position int
	Reason   string

	cause error
}

// Error names the position and the reason.
func (e *QueryError) Error() string {
	return fmt.Sprintf("query, at position %d: %s", e.Position, e.Reason)
}

// Unwrap returns parser.ErrLimit for a query that is nested too deeply.
func (e *QueryError) Unwrap() error { return e.cause }

// query is a parsed query. Its distinct tags are numbered.
type query struct {
	text    string
	root    expression
	numbers map[string]int // the number of each folded tag
	negated []bool         // by number, whether the tag stands under a NOT anywhere
	longest int            // the length of the longest tag, in bytes
}

// expression reports whether a unit matches. has says, by number, which of the query's tags the unit has.
type expression func(has []bool) bool

// matchedBy yields the numbers of the query's tags that a note's folded tag matches:
// the same tag, and those that it is nested below.
func (q *query) matchedBy(tag string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for end := len(tag); end > 0; end = strings.LastIndexByte(tag[:end], '/') {
			if end > q.longest {
				continue
			}
			if n, ok := q.numbers[tag[:end]]; ok && !yield(n) {
				return
			}
		}
		// In Obsidian, punctuation such as "。" does not end a tag, though the author surely
		// meant it to. So the part of the tag before it matches too.
		if end := strings.IndexFunc(tag, endsSentence); end > 0 {
			for n := range q.matchedBy(tag[:end]) {
				if !yield(n) {
					return
				}
			}
		}
	}
}

// endsSentence reports whether r is a stop, a bracket or a closing quote outside ASCII.
func endsSentence(r rune) bool {
	return r > unicode.MaxASCII && unicode.In(r, unicode.Terminal_Punctuation, unicode.Pe, unicode.Pf, unicode.Ps)
}

// excludes reports whether a note's folded tag matches one that the query has under a NOT.
func (q *query) excludes(tag string) bool {
	for n := range q.matchedBy(tag) {
		if q.negated[n] {
			return true
		}
	}
	return false
}

// queryParser is a recursive-descent parser, which fills in its query as it goes.
type queryParser struct {
	*query
	token      string // empty at the end
	start, end int    // of the token
	depth      int    // of parentheses and NOTs
	underNot   bool   // the token stands under an odd number of NOTs
}

func parseQuery(text string) (*query, error) {
	p := queryParser{query: &query{text: text, numbers: map[string]int{}}}
	p.advance()
	root, err := p.parseOr()
	if err == nil && p.token != "" {
		err = p.expected("AND, OR or NOT")
	}
	p.root = root
	return p.query, err
}

// advance reads the next token: a word or a parenthesis.
func (p *queryParser) advance() {
	rest := strings.TrimLeftFunc(p.text[p.end:], unicode.IsSpace)
	length := strings.IndexFunc(rest, func(r rune) bool { return r == '(' || r == ')' || unicode.IsSpace(r) })
	if length < 0 {
		length = len(rest)
	} else if length == 0 {
		length = 1
	}
	p.start = len(p.text) - len(rest)
	p.end = p.start + length
	p.token = rest[:length]
}

func (p *queryParser) at(word string) bool { return strings.EqualFold(p.token, word) }

func (p *queryParser) fault(offset int, reason string) *QueryError {
	return &QueryError{Position: utf8.RuneCountInString(p.text[:offset]) + 1, Reason: reason}
}

func (p *queryParser) expected(what string) error {
	found := "the end"
	if p.token != "" {
		found = fmt.Sprintf("%.40q", p.token)
	}
	return p.fault(p.start, "expected "+what+", found "+found)
}

func (p *queryParser) parseOr() (expression, error) {
	var operands []expression
	for ; ; p.advance() {
		operand, err := p.parseAnd()
		operands = append(operands, operand)
		if err != nil || !p.at("OR") {
			return func(has []bool) bool {
				return slices.ContainsFunc(operands, func(e expression) bool { return e(has) })
			}, err
		}
	}
}

func (p *queryParser) parseAnd() (expression, error) {
	var operands []expression
	for {
		operand, err := p.parseOperand()
		operands = append(operands, operand)
		if err != nil || !p.at("AND") && !p.at("NOT") {
			return func(has []bool) bool {
				return !slices.ContainsFunc(operands, func(e expression) bool { return !e(has) })
			}, err
		}
		if p.at("AND") { // "a NOT b" means "a AND NOT b", so a NOT is left for the operand.
			p.advance()
		}
	}
}

func (p *queryParser) parseOperand() (expression, error) {
	if !p.at("NOT") && !p.at("(") {
		return p.parseTag()
	}
	p.depth++
	if p.depth > maxQueryDepth {
		fault := p.fault(p.start, fmt.Sprintf("%v of %d levels of nesting", source.ErrLimit, maxQueryDepth))
		fault.cause = source.ErrLimit
		return nil, fault
	}
	defer func() { p.depth-- }()
	negate := p.at("NOT")
	p.advance()
	if negate {
		p.underNot = !p.underNot
		operand, err := p.parseOperand()
		p.underNot = !p.underNot
		return func(has []bool) bool { return !operand(has) }, err
	}
	inner, err := p.parseOr()
	if err == nil && !p.at(")") {
		err = p.expected(`AND, OR, NOT or ")"`)
	}
	p.advance()
	return inner, err
}

func (p *queryParser) parseTag() (expression, error) {
	name := strings.TrimPrefix(p.token, "#")
	if foldTag(name) == "" || p.at(")") || p.at("AND") || p.at("OR") {
		return nil, p.expected("a tag")
	}
	// Only the characters are checked: "123" is no tag in a note's text, but is one in front matter.
	if bad := strings.IndexFunc(name, func(r rune) bool { return !scan.IsTagRune(r) }); bad >= 0 {
		r, _ := utf8.DecodeRuneInString(name[bad:])
		return nil, p.fault(p.end-len(name)+bad, fmt.Sprintf("a tag cannot hold %q", r))
	}
	name = foldTag(name)
	n, ok := p.numbers[name]
	if !ok {
		n = len(p.negated)
		p.numbers[name] = n
		p.negated = append(p.negated, false)
		p.longest = max(p.longest, len(name))
	}
	p.negated[n] = p.negated[n] || p.underNot
	p.advance()
	return func(has []bool) bool { return has[n] }, nil
}

// foldTag returns the form in which tags are compared. An emoji is the same
// with or without the selector that keyboards add to it.
func foldTag(tag string) string {
	return strings.TrimRight(source.Fold(strings.ReplaceAll(strings.TrimPrefix(tag, "#"), "\uFE0F", "")), "/")
}
