package symbol

import (
	"slices"

	"github.com/mdpluck/mdpluck/internal/source"
)

// outline collects the declarations of one file.
type outline struct {
	code
	lines     source.Lines
	doubts    []int // indexes of tokens, in order
	entries   []entry
	nameBytes int
	err       error
}

// role is as much of what a declaration is as matters here.
type role uint8

const (
	other role = iota
	function
	variable
)

type entry struct {
	extent
	scope
	role role
}

// scope is a full name, its last part and the count of its parts. The zero value is the file.
type scope struct {
	name, last string
	depth      int
}

// extent is where a declaration stands.
type extent struct {
	from, to int // tokens
	span     source.Span
	doubtful bool
}

// extent returns that of the tokens [from, to), with the comment above them.
func (o *outline) extent(from, to int) extent {
	to = max(to, from+1)
	doubt, _ := slices.BinarySearch(o.doubts, from)
	return extent{
		from: from, to: to,
		span:     source.Span{Start: o.lines.At(o.commentAbove(from)).Start, End: o.lines.At(int(o.tokens[to-1].end) - 1).End},
		doubtful: doubt < len(o.doubts) && o.doubts[doubt] < to,
	}
}

// enter returns the scope of name in outer, without declaring it.
func (o *outline) enter(outer scope, name string) scope {
	if name == "" || o.err != nil {
		return outer
	}
	inner := scope{name: name, last: name, depth: outer.depth + 1}
	if outer.depth > 0 {
		inner.name = outer.name + "." + name
	}
	o.nameBytes += len(inner.name)
	if o.nameBytes > maxNameBytes {
		o.err = overLimit(maxNameBytes, "bytes in the names of declarations")
	}
	if outer.depth == maxDepth {
		o.err = overLimit(maxDepth, "levels of declarations")
	}
	return inner
}

// declare adds a declaration, unless name is empty, and returns its scope.
func (o *outline) declare(in scope, name string, as role, where extent) scope {
	inner := o.enter(in, name)
	if name == "" || o.err != nil {
		return inner
	}
	if len(o.entries) > 0 {
		last := &o.entries[len(o.entries)-1]
		if as == function && last.role == function && last.scope == inner && o.adjoins(last.extent, where) {
			last.to, last.span.End, last.doubtful = where.to, where.span.End, last.doubtful || where.doubtful
			return inner
		}
	}
	if len(o.entries) == maxDeclarations {
		o.err = overLimit(maxDeclarations, "declarations")
	}
	o.entries = append(o.entries, entry{where, inner, as})
	return inner
}

// adjoins reports whether b follows a in the same block, with at most a semicolon between.
func (o *outline) adjoins(a, b extent) bool {
	if o.offside && o.tokens[a.from].indent != o.tokens[b.from].indent {
		return false
	}
	return a.to == b.from || a.to+1 == b.from && o.textOf(a.to) == ";"
}

// declarations leaves out a variable that has a function's name, as a field may
// have its getter's, because only one of the two can be cited.
func (o *outline) declarations() ([]Declaration, error) {
	if o.err != nil {
		return nil, o.err
	}
	functions := map[string]bool{}
	for _, e := range o.entries {
		if e.role == function {
			functions[e.name] = true
		}
	}
	list := slices.Grow([]Declaration(nil), len(o.entries))
	for _, e := range o.entries {
		if e.role != variable || !functions[e.name] {
			list = append(list, Declaration{Name: e.name, Depth: e.depth, Span: e.span, Doubtful: e.doubtful})
		}
	}
	return list, nil
}
