package change

import (
	"context"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// earlierLinks matches the links of a document with those that it had before.
type earlierLinks struct {
	doc *resolve.Document // as it was
	// unchanged is set if the text is the same. The maps are then empty.
	unchanged bool
	// untouched has, by where a link is now, what that link was. It has only the links
	// whose paragraph has not been edited.
	untouched     map[linkPlace]*resolve.Link
	byDestination map[string]*resolve.Link
}

type linkPlace struct {
	start, destination int
}

func placeOf(link *resolve.Link) linkPlace { return linkPlace{link.Start, link.Destination.Start} }

func destinationOf(link *resolve.Link) string { return link.Kind.String() + " " + link.Written }

// before returns a link as it was, with its verdict, and whether the link or its paragraph
// has been edited since. A link that only a fallback found does not count as resolved.
func (c *Comparison) before(
	ctx context.Context, from *resolve.Document, link *resolve.Link,
) (was resolve.Citation, edited bool) {
	earlier := c.earlierLinks(ctx, from)
	if earlier == nil {
		return was, true
	}
	if old := earlier.untouched[placeOf(link)]; old != nil {
		link = old
	} else if !earlier.unchanged {
		link = earlier.byDestination[destinationOf(link)]
		edited = true
	}
	if link != nil {
		was = resolve.Citation{From: earlier.doc, Link: *link}
		was.Verdict, _ = c.then.Probe(ctx, earlier.doc, link) // The caller sees the end of ctx.
	}
	was.Verdict.Resolved = was.Verdict.Resolved && !was.Verdict.Landing.Fallback
	return was, edited
}

func (c *Comparison) earlierLinks(ctx context.Context, doc *resolve.Document) *earlierLinks {
	earlier, _ := c.earlier.Get(doc, func() (*earlierLinks, error) { return c.readEarlier(ctx, doc), ctx.Err() })
	return earlier
}

// readEarlier returns nil if the document is new, or could not be read as it was.
func (c *Comparison) readEarlier(ctx context.Context, now *resolve.Document) *earlierLinks {
	name, existed := c.fileThen(ctx, now.Path)
	entry, err := c.then.Tree().Stat(name)
	if !existed || err != nil {
		return nil
	}
	then, err := c.then.Counterpart(ctx, now, movedTo(now, entry))
	if err != nil {
		return nil
	}
	if then.Text == now.Text {
		return &earlierLinks{doc: then, unchanged: true}
	}
	linksThen, errThen := c.then.LinksIn(ctx, then.All(), resolve.Ordinary)
	linksNow, errNow := c.now.LinksIn(ctx, now.All(), resolve.Ordinary)
	if errThen != nil || errNow != nil {
		return nil
	}
	e := &earlierLinks{doc: then, untouched: map[linkPlace]*resolve.Link{}, byDestination: map[string]*resolve.Link{}}
	for i := range linksThen {
		e.byDestination[destinationOf(&linksThen[i])] = &linksThen[i]
	}
	before := byParagraph(then, linksThen)
	for words, after := range byParagraph(now, linksNow) {
		e.pair(before[words], after)
	}
	return e
}

// movedTo returns the moves that take a document to another file.
func movedTo(doc *resolve.Document, entry tree.Entry) *tree.Moves {
	moves := new(tree.Moves)
	moves.Add(tree.Move{From: doc.Path, To: entry.Real})
	return moves
}

// byParagraph groups a document's links by the words of their paragraph.
func byParagraph(doc *resolve.Document, links []resolve.Link) map[string][]*resolve.Link {
	groups := map[string][]*resolve.Link{}
	var words paragraphWords
	for i := range links {
		key := words.around(doc, &links[i])
		groups[key] = append(groups[key], &links[i])
	}
	return groups
}

// paragraphWords remembers the words of the last paragraph, for links that come in order.
type paragraphWords struct {
	paragraph resolve.Segment
	words     string
}

// around returns the words of a link's paragraph, however those are wrapped.
func (p *paragraphWords) around(doc *resolve.Document, link *resolve.Link) string {
	// In a longer paragraph an edit says nothing about a link, so only the link counts.
	const maxParagraph = 16 << 10
	next := resolve.Segment{Doc: doc, Span: paragraphOf(doc, link)}
	if next.Len() > maxParagraph {
		return link.Raw
	}
	if next != p.paragraph {
		p.paragraph = next
		p.words = strings.Join(strings.Fields(withoutDestinations(doc, next.Span)), " ")
	}
	return p.words
}

// pair matches the links of paragraphs that have the same words.
//
// If there are as many links as before, it goes by position, since a mended link
// may have taken the destination that its neighbour had. Otherwise it goes by
// destination, provided that links were only added or only removed.
func (e *earlierLinks) pair(before, after []*resolve.Link) {
	if len(before) == len(after) {
		for i, link := range after {
			if destinationOf(before[i]) == destinationOf(link) {
				e.untouched[placeOf(link)] = before[i]
			}
		}
		return
	}
	byDestination := map[string]*resolve.Link{}
	for _, link := range before {
		byDestination[destinationOf(link)] = link
	}
	kept := map[string]bool{}
	someAdded := false
	for _, link := range after {
		if key := destinationOf(link); byDestination[key] != nil {
			kept[key] = true
		} else {
			someAdded = true
		}
	}
	if someRemoved := len(kept) < len(byDestination); someAdded && someRemoved {
		return
	}
	for _, link := range after {
		e.untouched[placeOf(link)] = byDestination[destinationOf(link)]
	}
}
