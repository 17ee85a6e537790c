package change

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// maxCompletions is more than a menu shows. To see others, a user types on.
const maxCompletions = 100

// Completion is a path or a fragment that may stand in Span, and what the link then cites.
type Completion struct {
	source.Edit
	Target resolve.Target
}

// completer finds the completions of one draft. It spells them as a plan would, and keeps
// those that the resolver then finds no fault with.
type completer struct {
	snapshot *resolve.Snapshot
	*resolve.Draft
	// span is what a completion replaces, in the document without the placeholder.
	span source.Span
	// typed is the decoded start of the path or the fragment, up to the cursor.
	typed string
	found []Completion
}

// Complete returns the ways to go on with the path or the fragment that is being typed at an
// offset of a Markdown document, best first.
func Complete(ctx context.Context, s *resolve.Snapshot, doc *resolve.Document, offset int) ([]Completion, error) {
	draft, err := s.DraftAt(ctx, doc, offset)
	if draft == nil {
		return nil, err
	}
	c := &completer{snapshot: s, Draft: draft}
	pathSpan, fragmentSpan := spansOfParts(draft.Link)
	switch {
	case pathSpan.Start <= offset && offset < pathSpan.End:
		c.setSpan(pathSpan, offset)
		err = c.addPaths(ctx)
	case fragmentSpan.Start < offset && offset < fragmentSpan.End:
		fragmentSpan.Start += len("#")
		c.setSpan(fragmentSpan, offset)
		err = c.addFragments(ctx)
	}
	if err != nil {
		return nil, err
	}
	return c.found, ctx.Err()
}

// spansOfParts returns where a link's path and its fragment are written.
func spansOfParts(link *resolve.Link) (path, fragment source.Span) {
	parts := link.Parts()
	path.Start = link.Destination.Start + len(parts.Before)
	path.End = path.Start + len(parts.Path)
	fragment.Start = path.End + len(parts.Query)
	if !parts.HoldsFragment {
		fragment.Start += len(parts.After)
	}
	fragment.End = fragment.Start + len(parts.Fragment)
	return path, fragment
}

// setSpan takes the part of the draft's destination that has the cursor.
func (c *completer) setSpan(part source.Span, cursor int) {
	c.span = source.Span{Start: part.Start, End: cursor}
	c.typed = scan.PercentDecode(c.span.Of(c.From.Text))
	if c.IsWhole {
		c.span.End = part.End - len(resolve.Placeholder)
	}
}

func (c *completer) isFull() bool { return len(c.found) == maxCompletions }

// try returns what the draft would cite with another destination, and that destination as it
// must be written there. It fails if the link would have a fault.
func (c *completer) try(ctx context.Context, parts scan.Destination) (resolve.Verdict, scan.Destination, bool) {
	edit, link, ok := editFor(ctx, c.snapshot, c.From, c.Link.With(parts))
	if !ok {
		return resolve.Verdict{}, parts, false
	}
	parts = link.Parts()
	if edit.Span == link.Destination {
		parts = scan.SplitDestination(edit.Text, link.Kind)
	}
	link.Role = resolve.Ordinary
	v, err := c.snapshot.Check(ctx, c.From, link)
	return v, parts, err == nil && v.Resolved && v.Code == ""
}

func (c *completer) add(text string, target resolve.Target) {
	if !slices.ContainsFunc(c.found, func(other Completion) bool { return other.Text == text }) {
		c.found = append(c.found, Completion{source.Edit{Span: c.span, Text: text}, target})
	}
}

// addFragments adds the anchors, declarations and regions of the file that the draft leads to.
func (c *completer) addFragments(ctx context.Context) error {
	v, err := c.snapshot.Probe(ctx, c.From, c.Link)
	if err != nil || v.Target.Path == "" {
		return err
	}
	entry, err := c.snapshot.FileOf(v.Landing.Entry)
	if err != nil {
		return nil
	}
	doc, err := c.snapshot.Open(ctx, entry, tree.Guarded)
	if err != nil {
		return nil // The link's verdict says why.
	}
	typed := wordsOf(c.typed)
	offer := func(part resolve.Target, names ...string) {
		if !c.isFull() && countMissing(typed, source.Fold(strings.Join(names, " "))) == 0 {
			c.addFragment(ctx, v, part)
		}
	}
	if doc.Index != nil {
		anchors, err := c.snapshot.Anchors(ctx, doc)
		if err != nil {
			return err
		}
		for i, a := range anchors.Anchors {
			part := resolve.Target{Doc: anchors.Home(doc, i), Span: a.Target, Type: resolve.Header}
			if a.Kind == scan.BlockAnchor {
				part.Type = resolve.Block
			}
			if part.Type == resolve.Block || !strings.HasPrefix(c.typed, "^") {
				offer(part, a.Name, anchors.Slugs()[i])
			}
		}
	}
	names, err := c.snapshot.Names(ctx, doc)
	if err != nil {
		return err
	}
	for _, name := range names.All {
		offer(resolve.Target{Doc: doc, Span: name.Span, Type: name.Type, Name: name.Name}, name.Name)
	}
	return nil
}

// addFragment adds the first spelling that cites a part of the file which the draft, by its
// verdict, leads to.
func (c *completer) addFragment(ctx context.Context, draft resolve.Verdict, part resolve.Target) {
	a := aim{via: draft.Landing.Path, file: part.Doc.Path, kind: part.Type}
	a.first, a.last = part.Lines()
	parts := c.Link.Parts()
	for _, parts.Fragment = range otherFragments(ctx, c.snapshot, c.From, c.Link, a) {
		v, written, ok := c.try(ctx, parts)
		// An include takes a region by rules of its own, and so perhaps other lines.
		isRegion := part.Type == resolve.Region && c.Link.Kind == scan.IncludeLink
		if ok && len(written.Fragment) > 1 && (a.isCited(&v) || isRegion) {
			c.add(written.Fragment[1:], v.Target)
			return
		}
	}
}

// wordsOf returns the folded runs of letters and digits in a text.
func wordsOf(text string) []string {
	isBetween := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	return strings.FieldsFunc(source.Fold(text), isBetween)
}

// countMissing returns how many of the words are nowhere in a folded text.
func countMissing(words []string, text string) (count int) {
	for _, word := range words {
		if !strings.Contains(text, word) {
			count++
		}
	}
	return count
}
