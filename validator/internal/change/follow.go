package change

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff"

	"github.com/mdpluck/mdpluck/internal/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// part is a section, a block, a declaration or a region.
type part struct {
	doc  *resolve.Document
	kind resolve.AnchorType
	name string
	span source.Span
	// body leaves out a heading's own line.
	body func() gist
}

func (p *part) aim() aim {
	first, last := p.doc.Lines().Range(p.span)
	return aim{via: p.doc.At, file: p.doc.Path, kind: p.kind, first: first, last: last}
}

// parts returns those of a file in one state.
func (c *Comparison) parts(ctx context.Context, s *resolve.Snapshot, name string) []*part {
	parts, _ := c.partsOf.Get(partsKey{s, name}, func() (parts []*part, _ error) {
		doc, err := open(ctx, s, name)
		if err != nil {
			return nil, ctx.Err()
		}
		add := func(kind resolve.AnchorType, name string, span, body source.Span) {
			parts = append(parts, &part{doc, kind, name, span, sync.OnceValue(func() gist {
				text := essence(doc, body)
				if kind == resolve.Symbol { // It is the same under another name.
					text = strings.ReplaceAll(text, resolve.Tail(name), "_")
				}
				return gistOf(text)
			})})
		}
		for i := 0; doc.Index != nil && i < len(doc.Index.Anchors); i++ {
			switch a := doc.Index.Anchors[i]; a.Kind {
			case scan.HeadingAnchor:
				add(resolve.Header, a.Name, a.Target, source.Span{Start: min(a.Target.End, doc.Lines().At(a.At).End), End: a.Target.End})
			case scan.BlockAnchor:
				add(resolve.Block, a.Name, a.Target, a.Target)
			}
		}
		names, err := s.Names(ctx, doc)
		for i := 0; err == nil && i < len(names.All); i++ {
			add(names.All[i].Type, names.All[i].Name, names.All[i].Span, names.All[i].Span)
		}
		return parts, err
	})
	return parts
}

type partsKey struct {
	state *resolve.Snapshot
	path  string
}

func open(ctx context.Context, s *resolve.Snapshot, name string) (*resolve.Document, error) {
	entry, err := s.Tree().Stat(name)
	if err != nil {
		return nil, err
	}
	return s.Open(ctx, entry)
}

// follow returns where what a link cited is now. It fails if that is gone, or
// cannot be told from something else.
func (c *Comparison) follow(ctx context.Context, was *resolve.Verdict) (aim, bool) {
	old := aimOf(was)
	a, _ := c.followed.Get(old, func() (aim, error) {
		a := aim{kind: old.kind, isFolder: old.isFolder}
		file, exists := c.fileNow(ctx, old.file)
		if exists {
			a.file = file
		}
		switch old.kind {
		case resolve.WholeFile:
		case resolve.Lines:
			a = c.followLines(ctx, was.Target, a)
		default:
			a = c.followPart(ctx, was.Target, a)
		}
		a.via = a.file
		if a.file == file && old.via != old.file {
			a.via, _ = c.fileNow(ctx, old.via)
		}
		return a, ctx.Err()
	})
	return a, a.file != ""
}

// followLines looks for the same text, and else for where a diff puts its ends.
func (c *Comparison) followLines(ctx context.Context, was resolve.Target, a aim) aim {
	doc, err := open(ctx, c.now, a.file)
	if err != nil || a.file == "" {
		return aim{}
	}
	before, after := trimmedLines(was.Doc.Text), trimmedLines(doc.Text)
	first, last := was.Lines()
	cited := before[first-1 : last]
	at := func(start int) aim {
		a.first, a.last = start, start+len(cited)-1
		return a
	}
	var starts []int
	for i := 0; i+len(cited) <= len(after); i++ {
		if slices.Equal(after[i:i+len(cited)], cited) {
			starts = append(starts, i+1)
		}
	}
	if len(starts) == 1 && (starts[0] == first || len(gistOf(was.Text())) > 1) {
		return at(starts[0])
	}
	if start, ok := byContext(before, after, first, len(cited), starts); ok {
		return at(start)
	}
	a.first, a.last = shifted(before, after, first), shifted(before, after, last)
	if a.first == 0 || a.last == 0 || likeness(gistOf(was.Text()), gistOf(strings.Join(after[a.first-1:a.last], " "))) < alike {
		return aim{}
	}
	return a
}

// byContext returns the one copy of some lines that has the most of their old neighbours.
func byContext(before, after []string, first, count int, starts []int) (best int, ok bool) {
	const reach = 20
	same := func(i, j, step int) (n int) {
		for ; n < reach && min(i, j) >= 0 && i < len(before) && j < len(after) && before[i] == after[j]; n++ {
			i, j = i+step, j+step
		}
		return n
	}
	most := 0
	for _, start := range starts {
		if n := same(first-2, start-2, -1) + same(first-1+count, start-1+count, 1); n >= most {
			best, ok, most = start, n > most, n
		}
	}
	return best, ok
}

func trimmedLines(text string) []string {
	lines := source.SplitLines(text)
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	return append(lines, "")
}

// shifted returns the new number of a line, or 0 if it is gone. A line that was
// edited in place, with as many around it, counts as the same.
func shifted(before, after []string, line int) int {
	text := strings.Join(before, "\n") + "\n"
	lines, shift := source.NewLines(text), 0
	for _, edit := range udiff.Lines(text, strings.Join(after, "\n")+"\n") {
		start, removed, added := lines.Number(edit.Start), strings.Count(text[edit.Start:edit.End], "\n"), strings.Count(edit.New, "\n")
		switch {
		case edit.Start == len(text) || line < start:
			return line + shift
		case line < start+removed && removed != added:
			return 0
		}
		shift += added - removed
	}
	return line + shift
}

// followPart prefers the part of the same name, unless another has its text. Failing
// that it looks for one with a new name, and then in the other files that changed.
func (c *Comparison) followPart(ctx context.Context, was resolve.Target, a aim) aim {
	earlier := slices.DeleteFunc(slices.Clone(c.parts(ctx, c.then, was.Real)), func(p *part) bool { return p.kind != was.Type })
	i := slices.IndexFunc(earlier, func(p *part) bool { return p.span == was.Span })
	if i < 0 { // an HTML anchor, which is known by its name alone
		a.fileOnly = true
		return a
	}
	old, names := earlier[i], map[string]int{}
	for _, p := range earlier {
		names[p.name]++
	}
	var present, namesakes, fresh []*part
	if a.file != "" {
		present = slices.DeleteFunc(slices.Clone(c.parts(ctx, c.now, a.file)), func(p *part) bool { return p.kind != old.kind })
	}
	for _, p := range present {
		if p.name == old.name {
			namesakes = append(namesakes, p)
		} else if names[p.name] == 0 {
			fresh = append(fresh, p)
		}
	}
	best := mostAlike(old, slices.Concat(namesakes, fresh))
	inPlace := len(present) == len(earlier) && slices.Contains(slices.Concat(namesakes, fresh), present[i])
	switch {
	case len(namesakes) == 1 && names[old.name] == 1 && (best == nil || likeness(old.body(), namesakes[0].body()) >= alike/2):
		best = namesakes[0]
	case best != nil:
	case inPlace && (present[i].name == old.name && len(namesakes) == names[old.name] || slices.Equal(present[i].body(), old.body())):
		best = present[i]
	case len(namesakes) < names[old.name]:
		best = mostAlike(old, c.arrivals(ctx, old))
	}
	if best == nil {
		return aim{}
	}
	return best.aim()
}

// mostAlike returns the one part whose text is most like that of old, or nil.
func mostAlike(old *part, parts []*part) (best *part) {
	const margin = 0.05
	top, second := 0.0, 0.0
	for _, p := range parts {
		if score := likeness(old.body(), p.body()); score > top {
			best, top, second = p, score, top
		} else {
			second = max(second, score)
		}
	}
	// A new name needs more to go on, and boilerplate is alike everywhere.
	if top < alike || top-second < margin || best.name != old.name && (top < alike+2*margin || len(old.body()) < telling && top < 1) {
		return nil
	}
	return best
}

// arrivals returns the parts that are new to the files like that of old. One with
// little text must have kept its name.
func (c *Comparison) arrivals(ctx context.Context, old *part) []*part {
	kind := source.KindOf(old.doc.Path)
	all, _ := c.arrived.Get(kind, func() (all []*part, _ error) {
		swept, err := c.now.Sweep(ctx, tree.Selection{Wanted: func(entry tree.Entry) bool { return source.KindOf(entry.Path) == kind }})
		for _, file := range swept {
			known := map[string]bool{}
			if name, ok := c.fileThen(ctx, file.Real); ok {
				if c.isSame(name, file.Real) {
					continue
				}
				for _, p := range c.parts(ctx, c.then, name) {
					known[p.name] = true
				}
			}
			all = append(all, slices.DeleteFunc(slices.Clone(c.parts(ctx, c.now, file.Real)), func(p *part) bool { return known[p.name] })...)
		}
		return all, err
	})
	return slices.DeleteFunc(slices.Clone(all), func(p *part) bool { return p.kind != old.kind || p.name != old.name && len(old.body()) < telling })
}

func (c *Comparison) isSame(then, now string) bool {
	before, errBefore := c.then.Tree().ReadPath(then)
	after, errAfter := c.now.Tree().ReadPath(now)
	return errBefore == nil && errAfter == nil && before.Text == after.Text
}
