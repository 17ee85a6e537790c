package symbol

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	gotoken "go/token"
	"slices"
)

func goLiteral(l *lexer) kind {
	switch l.peek(0) {
	case '"', '\'':
		return l.readString(quotedBy(l.text[l.at : l.at+1]))
	case '`':
		return l.readString(quoting{open: "`", close: "`", raw: true, multiline: true})
	}
	return none
}

// readGo gives go/parser one declaration at a time, without bodies. So a syntax error
// affects only its own declaration, and no syntax tree of a whole file is ever held.
func readGo(c cursor, in scope) {
	var s skeleton
	c.each(in, func(c *cursor, _ scope) {
		start := c.at
		declares := c.is("func", "type", "var", "const")
		for c.skip(); c.more() && !startsGoDeclaration(c); {
			c.skip()
		}
		if declares {
			s.build(c.since(start))
			s.parse()
		}
	})
}

func startsGoDeclaration(c *cursor) bool {
	if c.is("func") { // The keyword also starts a function type or a function literal.
		startsLine := c.token().startsLine && c.tokens[c.at-1].kind != operator
		return startsLine || c.follows(";") || c.next().atName()
	}
	return c.is("type", "var", "const", "import")
}

// skeleton is a small Go file for go/parser, made from one declaration. It leaves out
// comments, the contents of strings, and everything in braces except an interface's methods.
type skeleton struct {
	*outline
	source  []byte
	offsets []int // for each token written, its offset in source
	indexes []int // for each token written, its index in outline.tokens
	errors  []int // the offsets in source of syntax errors, in order
}

// build makes s the skeleton of a declaration. It reuses the memory of the previous one.
func (s *skeleton) build(c cursor) {
	*s = skeleton{
		outline: c.outline,
		source:  append(s.source[:0], "package p;"...),
		offsets: s.offsets[:0],
		indexes: s.indexes[:0],
	}
	for c.more() {
		t := c.token()
		if t.startsLine {
			s.source = append(s.source, '\n')
		} else if c.at > 0 && c.tokens[c.at-1].end < t.start {
			s.source = append(s.source, ' ')
		}
		switch text := c.peek(); {
		case text == "{" && !c.follows("interface"):
			s.add(c.at, "{")
			c.skip()
			s.add(c.at-1, "}")
			continue
		case t.kind == literal || t.kind == broken && len(text) > 1:
			s.add(c.at, `""`)
		default:
			s.add(c.at, text)
		}
		c.at++
	}
}

func (s *skeleton) add(index int, text string) {
	if len(s.source)+len(text) > maxGoSkeleton {
		s.err = overLimit(maxGoSkeleton, "bytes outside braces, strings and comments in one declaration")
		return
	}
	s.offsets = append(s.offsets, len(s.source))
	s.indexes = append(s.indexes, index)
	s.source = append(s.source, text...)
}

// parse runs go/parser on the skeleton, and declares what it finds.
func (s *skeleton) parse() {
	if s.err != nil {
		return
	}
	file, err := parser.ParseFile(gotoken.NewFileSet(), "", s.source, parser.SkipObjectResolution)
	list, _ := errors.AsType[scanner.ErrorList](err)
	for _, e := range list {
		s.errors = append(s.errors, e.Pos.Offset)
	}
	slices.Sort(s.errors)
	if len(file.Decls) == 0 { // The parser gave up.
		whole := cursor{s.outline, s.indexes[0], s.indexes[len(s.indexes)-1] + 1}
		where := s.extent(whole.at, whole.end)
		where.doubtful = true
		s.declare(scope{}, whole.next().name(), other, where)
		return
	}
	switch d := file.Decls[0].(type) {
	case *ast.FuncDecl:
		s.declareNames(s.enter(scope{}, receiverOf(d)), d, d.Name)
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			if d.Lparen.IsValid() {
				s.declareSpec(spec, spec)
			} else {
				s.declareSpec(spec, d)
			}
		}
	}
}

// declareSpec declares the names in spec, with the lines of node.
func (s *skeleton) declareSpec(spec ast.Spec, node ast.Node) {
	switch spec := spec.(type) {
	case *ast.ValueSpec:
		s.declareNames(scope{}, node, spec.Names...)
	case *ast.TypeSpec:
		s.declareNames(scope{}, node, spec.Name)
		if t, ok := spec.Type.(*ast.InterfaceType); ok {
			for _, method := range t.Methods.List {
				s.declareNames(s.enter(scope{}, spec.Name.Name), method, method.Names...)
			}
		}
	}
}

// declareNames declares each of names, with the lines of node.
func (s *skeleton) declareNames(in scope, node ast.Node, names ...*ast.Ident) {
	// The only file of a file set has positions that count from 1.
	start, end := int(node.Pos())-1, int(node.End())-1
	first, _ := slices.BinarySearch(s.offsets, start)
	next, _ := slices.BinarySearch(s.offsets, end)
	if first == len(s.offsets) {
		return
	}
	where := s.extent(s.indexes[first], s.indexes[max(first, next-1)]+1)
	// An error inside the node makes it doubtful. So does one at the next token, which may be about the node's end.
	if n, _ := slices.BinarySearch(s.errors, start); n < len(s.errors) {
		where.doubtful = where.doubtful || next == len(s.offsets) || s.errors[n] <= s.offsets[next]
	}
	for _, name := range names {
		if name.Name != "_" {
			s.declare(in, name.Name, other, where)
		}
	}
}

// receiverOf returns the name of a method's type, or "" for a function.
func receiverOf(d *ast.FuncDecl) (name string) {
	if d.Recv == nil || len(d.Recv.List) == 0 {
		return ""
	}
	for node := range ast.Preorder(d.Recv.List[0].Type) {
		if ident, ok := node.(*ast.Ident); ok {
			return ident.Name
		}
	}
	return ""
}
