package symbol

import (
	"slices"

	"github.com/mdpluck/mdpluck/internal/source"
)

// outline collects the declarations of one file.
type outline struct {
	code
	lines     source.Lines
	doubts    []int // the indexes of the tokens that a syntax error affects, in order
	entries   []entry
	count     int // of the declarations so far, with each overload
	nameBytes int // the total length of the full names so far
	err       error
}

// role tells functions and variables from other declarations. Overloads of a function
// are merged, and a variable gives way to a function of the same name.
type role uint8

const (
	other role = iota
	function
	variable
)

// entry is a declaration that has been found.
type entry struct {
	extent
	scope
	role      role
	overloads []Declaration
}

func (e *entry) declaration() Declaration {
	return Declaration{
		Name:      e.name,
		Depth:     e.depth,
		Span:      e.span,
		Head:      source.Span{Start: e.span.Start, End: e.headEnd},
		Doubtful:  e.doubtful,
		Overloads: e.overloads,
	}
}

// scope is the declaration that others are nested in. The zero value is the file.
type scope struct {
	name  string // in full, such as "a.b.c"
	last  string // the last part of name
	depth int    // the number of parts
}

// extent is the part of a file that a declaration takes up.
type extent struct {
	from, to int         // the indexes of its tokens; to is exclusive
	span     source.Span // whole lines, with the comment above
	headEnd  int         // the offset at which the last line of its head ends
	doubtful bool
}

// extent returns the extent of the tokens [from, to).
func (o *outline) extent(from, to int) extent {
	to = max(to, from+1)
	start := o.lines.At(o.commentAbove(from)).Start
	doubt, _ := slices.BinarySearch(o.doubts, from)
	return extent{
		from: from, to: to,
		span:     source.Span{Start: start, End: o.endOfLine(to - 1)},
		headEnd:  o.endOfLine(cursor{o, from, to}.headEnd()),
		doubtful: doubt < len(o.doubts) && o.doubts[doubt] < to,
	}
}

// endOfLine returns the offset at which the last line of token i ends.
func (o *outline) endOfLine(i int) int { return o.lines.At(int(o.tokens[i].end) - 1).End }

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

// declare adds a declaration, unless name is empty, and returns its scope. A function
// right after another of the same name is an overload, and extends that one.
func (o *outline) declare(in scope, name string, as role, where extent) scope {
	inner := o.enter(in, name)
	if name == "" || o.err != nil {
		return inner
	}
	o.count++
	if o.count > maxDeclarations {
		o.err = overLimit(maxDeclarations, "declarations")
	}
	added := entry{extent: where, scope: inner, role: as}
	if len(o.entries) > 0 {
		last := &o.entries[len(o.entries)-1]
		if as == function && last.role == function && last.scope == inner && o.adjoins(last.extent, where) {
			if last.overloads == nil {
				last.overloads = []Declaration{last.declaration()}
			}
			last.overloads = append(last.overloads, added.declaration())
			last.to = where.to
			last.span.End = where.span.End
			last.doubtful = last.doubtful || where.doubtful
			return inner
		}
	}
	o.entries = append(o.entries, added)
	return inner
}

// adjoins reports whether b follows a in the same block, with at most a semicolon between.
func (o *outline) adjoins(a, b extent) bool {
	if o.indentBlocks && o.tokens[a.from].indent != o.tokens[b.from].indent {
		return false
	}
	return a.to == b.from || a.to+1 == b.from && o.textOf(a.to) == ";"
}

// declarations returns what has been declared. It leaves out a variable that has a
// function's name, such as a field and its getter, because only one of the two can be cited.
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
			list = append(list, e.declaration())
		}
	}
	return list, nil
}
