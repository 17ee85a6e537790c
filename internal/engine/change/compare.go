package change

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Comparison tells what became of citations between two states of a tree. It reads
// only what it is asked about. Goroutines may share it.
type Comparison struct {
	then, now *resolve.Snapshot
	renames   func() (*renameLog, error)

	rewritten memo.Map[string, bool]
	pairings  memo.Map[string, pairing] // by kind of file
	arrived   memo.Map[arrivalsKey, *partSet]
	partsOf   memo.Map[partsKey, *partSet]
	revisions memo.Map[[2]string, *revision] // by path, then and now
	reworded  memo.Map[[2]wordingKey, bool]
	followed  memo.Map[aim, aim]
	earlier   memo.Map[*resolve.Document, *earlierLinks]
}

// Compare takes, besides the states, the renames before the earlier one, oldest first.
func Compare(then, now *resolve.Snapshot, renames func() ([]tree.Move, error)) *Comparison {
	return &Comparison{then: then, now: now, renames: sync.OnceValues(func() (*renameLog, error) {
		moves, err := renames()
		return newRenameLog(moves), err
	})}
}

// earlierLinks has the links of a document as it was.
type earlierLinks struct {
	doc *resolve.Document
	// unchanged is set if the text is the same. The maps are then empty.
	unchanged bool
	// untouched has the earlier self of each link whose unit has not been edited, by
	// where the link is now.
	untouched     map[linkPlace]*resolve.Link
	byDestination map[string]*resolve.Link
}

type linkPlace struct {
	start, destination int
}

func placeOf(link *resolve.Link) linkPlace { return linkPlace{link.Start, link.Destination.Start} }

func destinationOf(link *resolve.Link) string { return link.Kind.String() + " " + link.Written }

// before returns the verdict that a link had, if it was valid, and whether it or its
// paragraph, item or row has been edited since.
func (c *Comparison) before(ctx context.Context, from *resolve.Document, link *resolve.Link) (was resolve.Verdict, edited bool) {
	earlier, _ := c.earlier.Get(from, func() (*earlierLinks, error) { return c.readEarlier(ctx, from), ctx.Err() })
	if earlier == nil {
		return was, true
	}
	if old := earlier.untouched[placeOf(link)]; old != nil {
		link = old
	} else if !earlier.unchanged {
		link, edited = earlier.byDestination[destinationOf(link)], true
	}
	if link != nil {
		was, _ = c.then.Judge(ctx, earlier.doc, link) // The caller sees the end of ctx.
	}
	was.Resolved = was.Resolved && !was.Landing.Fallback
	return was, edited
}

func (c *Comparison) readEarlier(ctx context.Context, now *resolve.Document) *earlierLinks {
	name, existed := c.fileThen(ctx, now.Path)
	entry, err := c.then.Tree().Stat(name)
	if !existed || err != nil {
		return nil
	}
	doc, err := c.then.Markdown(ctx, entry)
	if err != nil {
		return nil
	}
	e := &earlierLinks{doc, doc.Text == now.Text, map[linkPlace]*resolve.Link{}, map[string]*resolve.Link{}}
	if e.unchanged {
		return e
	}
	for _, link := range doc.Links(doc.Whole()) {
		e.byDestination[destinationOf(&link)] = &link
	}
	before := linksByUnit(doc)
	for unit, links := range linksByUnit(now) {
		e.pair(before[unit], links)
	}
	return e
}

// linksByUnit groups links by the words of their unit, however those are wrapped.
func linksByUnit(doc *resolve.Document) map[string][]*resolve.Link {
	groups := map[string][]*resolve.Link{}
	const longest = 16 << 10 // In a vast paragraph an edit says nothing of a link.
	span, words := source.Span{}, ""
	for _, link := range doc.Links(doc.Whole()) {
		switch next := unit(doc, &link); {
		case next.Len() > longest:
			span, words = next, link.Raw
		case next != span:
			span, words = next, strings.Join(strings.Fields(essence(doc, next)), " ")
		}
		groups[words] = append(groups[words], &link)
	}
	return groups
}

// pair matches the links of units that read alike. It goes by position, since a mended
// link may have come to the destination that its neighbour had. Where units were added
// or removed, it goes by destination if none of those was mended.
func (e *earlierLinks) pair(before, after []*resolve.Link) {
	byDestination, kept := map[string]*resolve.Link{}, map[string]bool{}
	for _, link := range before {
		byDestination[destinationOf(link)] = link
	}
	added := false
	for _, link := range after {
		if key := destinationOf(link); byDestination[key] != nil {
			kept[key] = true
		} else {
			added = true
		}
	}
	for i, link := range after {
		switch old := byDestination[destinationOf(link)]; {
		case len(before) == len(after) && destinationOf(before[i]) == destinationOf(link):
			e.untouched[placeOf(link)] = before[i]
		case len(before) != len(after) && (!added || len(kept) == len(byDestination)):
			e.untouched[placeOf(link)] = old
		}
	}
}

// isPlainlySame reports whether a link cites the same text in the same file. Lines
// are not told by their text, which may stand twice.
func isPlainlySame(was, is resolve.Target) bool {
	if is.Real != was.Real || is.Doc == nil || was.Doc == nil || is.Type == resolve.WholeFile {
		return false
	}
	return is.Doc.Text == was.Doc.Text || is.Type != resolve.Lines && is.Text() == was.Text()
}

// Stale is the warning on a link, with the text that it cited. The zero value is none.
type Stale struct {
	resolve.Judgement
	Text string
}

// Review judges a link that resolves, and that its author has not looked at since.
func (c *Comparison) Review(ctx context.Context, from *resolve.Document, link *resolve.Link) Stale {
	was, edited := c.before(ctx, from, link)
	if edited || !was.Resolved {
		return Stale{}
	}
	is, _ := c.now.Judge(ctx, from, link)
	sameFile := is.Target.Real == was.Target.Real
	if !is.Resolved || isPlainlySame(was.Target, is.Target) {
		return Stale{}
	}
	j := resolve.Judgement{Status: resolve.Warning, Code: resolve.TargetMoved}
	switch a, found := c.follow(ctx, &was); {
	case found && !a.isCited(&is):
		j.Message = "What it cited is now " + a.String()
		if better := respell(ctx, c.now, from, link, a); better != nil {
			j.Suggestion = better.Written
		}
	case !found && !sameFile && !was.Target.Entry.Type.IsDir() && !c.isAt(ctx, was.Target.Real, is.Target.Real):
		j.Message = fmt.Sprintf("What it cited, in %s, is gone, and it now leads to %s", was.Target.Path, is.Target.Path)
	case !found && sameFile && is.Target.Type == resolve.Header && !strings.Contains(was.Target.Text(), is.Target.Text()) &&
		strings.Contains(was.Target.Doc.Text, is.Target.Text()):
		j.Message = "What it cited is gone, and another section has taken its anchor"
	case is.Target.Type == resolve.WholeFile || was.Target.Type == resolve.WholeFile || isSignpost(from, link, &is),
		!c.isReworded(was.Target, is.Target):
		return Stale{}
	default:
		j.Code, j.Message = resolve.TargetChanged, "The cited text has changed: "+link.Written
	}
	return Stale{j, was.Target.Text()}
}

// wordingKey is all that the wording of a target depends on.
type wordingKey struct {
	resolve.Segment
	kind resolve.AnchorType
}

func keyOfWording(t resolve.Target) wordingKey {
	return wordingKey{resolve.Segment{Doc: t.Doc, Span: t.Span}, t.Type}
}

func (c *Comparison) isReworded(was, is resolve.Target) bool {
	reworded, _ := c.reworded.Get([2]wordingKey{keyOfWording(was), keyOfWording(is)}, func() (bool, error) { return wording(was) != wording(is), nil })
	return reworded
}

func (c *Comparison) isAt(ctx context.Context, then, now string) bool {
	name, ok := c.fileNow(ctx, then)
	return ok && name == now
}

// isSignpost reports whether a link says nothing about its target's text: it is an
// entry in its own file's table of contents, or stands in the section that it cites.
func isSignpost(from *resolve.Document, link *resolve.Link, is *resolve.Verdict) bool {
	return is.SameFile && !link.Embed && (unit(from, link) == link.Span || is.Target.Span.Contains(link.Span))
}

func (a aim) String() string {
	if a.first == 0 {
		return "at " + a.file
	}
	return fmt.Sprintf("at lines %d-%d of %s", a.first, a.last, a.file)
}

// Follow returns a link as it must be to cite what it did, or nil if it needs no change
// or can have none. It reports whether the link was valid; if not, its meaning is unknown.
func (c *Comparison) Follow(ctx context.Context, from *resolve.Document, link *resolve.Link) (better *resolve.Link, wasValid bool) {
	was, edited := c.before(ctx, from, link)
	if !was.Resolved {
		return nil, false
	}
	is, _ := c.now.Judge(ctx, from, link)
	holds := is.Resolved && !is.Landing.Fallback
	if holds && (edited || isPlainlySame(was.Target, is.Target)) {
		return nil, true
	}
	a, found := c.follow(ctx, &was)
	a.warning = was.Code
	if !found || a.isMet(&is) {
		return nil, true
	}
	return respell(ctx, c.now, from, link, a), true
}
