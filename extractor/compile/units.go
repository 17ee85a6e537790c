package compile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// scope is the tags that apply to a part of a note: its own, and those of its parent.
type scope struct {
	parent  *scope
	tags    []string // its own, as written
	has     []bool   // which of the query's tags it has or inherits, by number
	matches bool     // the query's answer for those
}

// newScope returns the scope with the tags of parent, which may be nil, and some more.
func (q *query) newScope(parent *scope, tags []string) *scope {
	if parent != nil && len(tags) == 0 {
		return parent
	}
	s := &scope{parent: parent, tags: tags, has: make([]bool, len(q.negated))}
	if parent != nil {
		copy(s.has, parent.has)
	}
	for _, tag := range tags {
		for n := range q.matchedBy(foldTag(tag)) {
			s.has[n] = true
		}
	}
	s.matches = q.root(s.has)
	return s
}

// unit is a block that the query is matched against.
type unit struct {
	source.Span
	lineage
	selected bool
}

// lineage is what a unit inherits.
type lineage struct {
	scope *scope
	// item is the index of the first unit of the list item around the unit, and heading that
	// of its section's heading. Either may be scan.None.
	item, heading int
}

// collector lists the units of a note in source order.
type collector struct {
	*scan.Index
	query *query
	units []unit
	// unusedTags has the paragraphs of nothing but tags that have no list to tag.
	unusedTags []source.Span
}

func (c *collector) tagSpans(span source.Span) []source.Span {
	from, to := source.StartingIn(c.Tags, span)
	return c.Tags[from:to]
}

// withTags returns a lineage with the tags in a span added.
func (c *collector) withTags(inherited lineage, span source.Span) lineage {
	var tags []string
	for _, tag := range c.tagSpans(span) {
		tags = append(tags, tag.Of(c.Text))
	}
	inherited.scope = c.query.newScope(inherited.scope, tags)
	return inherited
}

func (c *collector) add(span source.Span, own lineage) {
	c.units = append(c.units, unit{Span: span, lineage: own, selected: own.scope.matches})
}

// collect adds the units of the block with the index first, and of its later siblings.
func (c *collector) collect(first int, outer lineage) {
	type section struct {
		lineage
		level uint8
	}
	sections := []section{{lineage: outer}} // those that are open, outermost first
	// A paragraph passes its tags on to the next block, if that is of the kind passedTo.
	var passed lineage
	var passedTo scan.BlockKind

	for i := first; i != scan.None; i = c.NextSibling(i) {
		block := c.Blocks[i]
		if block.Kind == scan.Heading {
			sections = slices.DeleteFunc(sections, func(s section) bool { return s.level >= block.Level })
		}
		inherited := sections[len(sections)-1].lineage
		if passed.scope != nil && passedTo == block.Kind {
			inherited = passed
		}
		passed = lineage{}

		switch block.Kind {
		case scan.Heading:
			own := c.withTags(inherited, block.Span)
			// A heading that matches only by its own tags just labels its section, and is not copied.
			selected := inherited.scope.matches && own.scope.matches
			c.units = append(c.units, unit{Span: block.Span, lineage: own, selected: selected})
			own.heading = len(c.units) - 1
			sections = append(sections, section{own, block.Level})
		case scan.Paragraph:
			passed = c.withTags(inherited, block.Span)
			if !c.isOnlyTags(block.Span) {
				c.add(block.Span, passed)
				passedTo = scan.Fence
				break
			}
			passedTo = scan.List
			if next := c.NextSibling(i); next == scan.None || c.Blocks[next].Kind != scan.List {
				c.unusedTags = append(c.unusedTags, block.Span)
			}
		case scan.List:
			for item := i + 1; item != scan.None; item = c.NextSibling(item) {
				c.collectItem(item, inherited)
			}
		case scan.Table, scan.Quote, scan.Box, scan.Fence, scan.IndentedCode, scan.HTML:
			c.add(block.Span, c.withTags(inherited, block.Span))
		}
	}
}

// collectItem adds the units of the list item with the index i. Its first unit is its marker
// with the paragraph that follows, whose tags the rest inherit. If another kind of block
// starts on the marker's line, that block is the first unit, and is copied with the marker.
func (c *collector) collectItem(i int, inherited lineage) {
	item := c.Blocks[i]
	child := i + 1
	firstUnit := len(c.units)
	markerLine := source.Span{Start: item.Start, End: c.Lines.At(item.Start).End}
	switch {
	case int(item.After) == child: // The item is empty.
		c.add(markerLine, inherited)
		return
	case c.Blocks[child].Kind == scan.Paragraph:
		own := source.Span{Start: item.Start, End: c.Blocks[child].End}
		inherited = c.withTags(inherited, own)
		c.add(own, inherited)
		child = c.NextSibling(child)
	case c.Blocks[child].Start > markerLine.End: // The marker has its line to itself.
		c.add(markerLine, inherited)
	}
	outerItem := inherited.item
	inherited.item = firstUnit
	c.collect(child, inherited)
	if firstUnit < len(c.units) {
		c.units[firstUnit].item = outerItem // The first unit does not lie in itself.
	}
}

// isOnlyTags reports whether a paragraph has tags, and nothing else but comments.
func (c *collector) isOnlyTags(paragraph source.Span) bool {
	tags := c.tagSpans(paragraph)
	if len(tags) == 0 {
		return false
	}
	from, to := source.StartingIn(c.Comments, paragraph)
	comments := c.Comments[from:to]
	for at := paragraph.Start; at < paragraph.End; {
		at = paragraph.End - len(strings.TrimLeftFunc(c.Text[at:paragraph.End], unicode.IsSpace))
		switch {
		case len(tags) > 0 && tags[0].Start == at:
			at, tags = tags[0].End, tags[1:]
		case len(comments) > 0 && comments[0].Start == at:
			at, comments = comments[0].End, comments[1:]
		case at < paragraph.End:
			return false
		}
	}
	return true
}
