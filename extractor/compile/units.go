package compile

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// scope is a set of tags: its own, and those of its parent.
type scope struct {
	parent  *scope
	tags    []string // as written
	has     []bool   // for each of the query's tags
	matches bool
}

func (q *query) newScope(parent *scope, tags []string) *scope {
	if parent != nil && len(tags) == 0 {
		return parent
	}
	s := &scope{parent: parent, tags: tags, has: make([]bool, len(q.negated))}
	if parent != nil {
		copy(s.has, parent.has)
	}
	for _, tag := range tags {
		for n := range q.named(foldTag(tag)) {
			s.has[n] = true
		}
	}
	s.matches = q.root(s.has)
	return s
}

// unit is a block that the query is asked of.
type unit struct {
	source.Span
	lineage
	selected bool
}

// lineage is what a unit inherits.
type lineage struct {
	scope *scope
	// item and heading are the units that head the list item and the section
	// around it, or scan.None.
	item, heading int
}

// collector lists the units of a note in source order.
type collector struct {
	*scan.Index
	query *query
	units []unit
	// idle has the paragraphs of nothing but tags that have no list to tag.
	idle []source.Span
}

func (c *collector) tagSpans(span source.Span) []source.Span {
	from, to := source.StartingIn(c.Tags, span)
	return c.Tags[from:to]
}

// tagged returns a lineage with the tags of a span added.
func (c *collector) tagged(at lineage, span source.Span) lineage {
	var tags []string
	for _, tag := range c.tagSpans(span) {
		tags = append(tags, tag.Of(c.Text))
	}
	at.scope = c.query.newScope(at.scope, tags)
	return at
}

func (c *collector) add(span source.Span, at lineage) {
	c.units = append(c.units, unit{span, at, at.scope.matches})
}

// collect takes a block and its later siblings.
func (c *collector) collect(first int, outer lineage) {
	type section struct {
		lineage
		level uint8
	}
	sections := []section{{lineage: outer}}
	var lent lineage // by the block before, to one kind of block
	var lentTo scan.BlockKind

	for i := first; i != scan.None; i = c.NextSibling(i) {
		block := c.Blocks[i]
		if block.Kind == scan.Heading {
			sections = slices.DeleteFunc(sections, func(s section) bool { return s.level >= block.Level })
		}
		at := sections[len(sections)-1].lineage
		if lent.scope != nil && lentTo == block.Kind {
			at = lent
		}
		lent = lineage{}

		switch block.Kind {
		case scan.Heading:
			own := c.tagged(at, block.Span)
			c.units = append(c.units, unit{block.Span, own, at.scope.matches && own.scope.matches})
			own.heading = len(c.units) - 1
			sections = append(sections, section{own, block.Level})
		case scan.Paragraph:
			lent, lentTo = c.tagged(at, block.Span), scan.Fence
			if !c.isCarrier(block.Span) {
				c.add(block.Span, lent)
				break
			}
			lentTo = scan.List
			if next := c.NextSibling(i); next == scan.None || c.Blocks[next].Kind != scan.List {
				c.idle = append(c.idle, block.Span)
			}
		case scan.List:
			for item := i + 1; item != scan.None; item = c.NextSibling(item) {
				c.collectItem(item, at)
			}
		case scan.Table, scan.Quote, scan.Box, scan.Fence, scan.IndentedCode, scan.HTML:
			c.add(block.Span, c.tagged(at, block.Span))
		}
	}
}

// collectItem takes a list item, whose own text is its marker and the
// paragraph that follows it.
func (c *collector) collectItem(i int, at lineage) {
	item, first, head := c.Blocks[i], i+1, len(c.units)
	marker := source.Span{Start: item.Start, End: c.Lines.At(item.Start).End}
	switch {
	case int(item.After) == first:
		c.add(marker, at)
		return
	case c.Blocks[first].Kind == scan.Paragraph:
		own := source.Span{Start: item.Start, End: c.Blocks[first].End}
		at = c.tagged(at, own)
		c.add(own, at)
		first = c.NextSibling(first)
	case c.Blocks[first].Start > marker.End:
		c.add(marker, at)
	}
	// Otherwise the unit on the marker's line brings the marker along.
	outer := at.item
	at.item = head
	c.collect(first, at)
	if head < len(c.units) {
		c.units[head].item = outer
	}
}

// isCarrier reports whether a paragraph is nothing but tags, comments aside.
func (c *collector) isCarrier(paragraph source.Span) bool {
	tags := c.tagSpans(paragraph)
	from, to := source.StartingIn(c.Comments, paragraph)
	comments, tagged := c.Comments[from:to], len(tags) > 0
	for at := paragraph.Start; at < paragraph.End && tagged; {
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
	return tagged
}
