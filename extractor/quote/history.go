package quote

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/change"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/validator"
)

// intent is what a quote means to cite, in the tree as it is saved.
type intent struct {
	// link is the quote's link, with another destination if history says that its target moved.
	link *resolve.Link
	// target is what link cites. It is empty if that was not found.
	target resolve.Target
	// doubt, if not empty, is why the quote's text must not be replaced with that.
	doubt string
}

// historian works out what quotes mean to cite.
type historian struct {
	saved   *resolve.Snapshot
	history *change.Comparison // nil if there is none
	// bare has the bareLines of each source, with a newline on both sides of each.
	bare map[*resolve.Document]string
}

// findIntents gives each file the intents of its quotes. The past may be nil.
func (s *syncer) findIntents(ctx context.Context, past *validator.Past) (err error) {
	h := historian{saved: s.saved, bare: map[*resolve.Document]string{}}
	if past != nil && past.Files == nil {
		return errors.New("Request.Past needs the files of an earlier state")
	}
	if past != nil {
		h.history = change.Compare(past.Files, s.saved, nil)
	}
	for _, f := range s.files {
		if f.intents, err = h.intents(ctx, f); err != nil {
			return err
		}
		h.doubtClosers(ctx, f)
	}
	if h.history != nil {
		return h.history.Err()
	}
	return nil
}

// intents returns one for each quote of a file.
func (h historian) intents(ctx context.Context, f *file) ([]intent, error) {
	links, err := h.saved.LinksIn(ctx, f.saved.All(), resolve.Ordinary) // Unlike a place's, these can be respelt.
	if err != nil {
		return nil, err
	}
	intents := make([]intent, len(f.places))
	for i := range f.places {
		p := &f.places[i]
		at, _ := source.StartingIn(links, p.link.Span)
		isOwn := func(link resolve.Link) bool { return link.Destination == p.link.Destination }
		at += slices.IndexFunc(links[at:], isOwn)
		intents[i] = h.cite(ctx, f.saved, &links[at])
		if h.history != nil && p.fault == "" {
			intents[i] = h.follow(ctx, f.saved, p, intents[i])
		}
	}
	return intents, ctx.Err()
}

func (h historian) cite(ctx context.Context, host *resolve.Document, link *resolve.Link) intent {
	c := intent{link: link}
	if verdict, _ := h.saved.Judge(ctx, host, link); verdict.Resolved { // The rounds report any failure.
		c.target = verdict.Target
	}
	return c
}

// follow corrects an intent by history. A link that was edited is taken as reviewed,
// unless the text that the quote still has says otherwise.
func (h historian) follow(ctx context.Context, host *resolve.Document, p *place, c intent) intent {
	trace := h.history.Trace(ctx, host, c.link)
	if trace.Moved != nil {
		moved := h.cite(ctx, host, trace.Moved)
		if !trace.Edited || bareText(p.quoted(host, moved.target)) == bareText(moved.target.UnguardedText()) {
			return moved
		}
	}
	quoted := bareText(p.quoted(host, c.target))
	switch {
	case source.IsBlank(quoted):
	case trace.Lost && !trace.Edited:
		c.doubt = "what it cited has been removed or rewritten"
	case c.target.Type == resolve.Lines && (trace.Unchanged || trace.Edited):
		// The lines may have shifted before the earlier state, or again since a sync.
		first, last := c.target.Lines()
		start, found := h.shiftedTo(quoted, c.target)
		if overlaps := start <= last && first <= start+last-first; found && (trace.Known || overlaps) {
			c.doubt = fmt.Sprintf("its text now starts at line %d of %s", start, c.target.Path)
		}
	}
	if c.doubt != "" {
		c.doubt += ": correct the link, or empty the quote to take what the link cites now"
	}
	return c
}

// shiftedTo returns the line at which the one copy of a quote's bare text starts in its source,
// if that is not at the cited lines although it is as long as they are.
func (h historian) shiftedTo(quoted string, cited resolve.Target) (start int, found bool) {
	const blankEnds = 2 // A bare text has lost them.
	first, last := cited.Lines()
	spare := last - first + 1 - (strings.Count(quoted, "\n") - 1)
	if spare < 0 || spare > blankEnds || strings.Contains(bareText(cited.UnguardedText()), quoted) {
		return 0, false
	}
	if h.bare[cited.Doc] == "" {
		h.bare[cited.Doc] = "\n" + strings.Join(bareLines(cited.Doc.Text), "\n") + "\n"
	}
	text := h.bare[cited.Doc]
	at := strings.Index(text, quoted)
	if at < 0 || at != strings.LastIndex(text, quoted) {
		return 0, false
	}
	return strings.Count(text[:at], "\n") + 1, true
}

// quoted returns the text that a quote of a target now has, without its fence lines or its closer.
func (p *place) quoted(host *resolve.Document, target resolve.Target) string {
	isMarkdown := target.Doc != nil && target.Doc.Index != nil
	body := p.body(isMarkdown)
	first, last := host.Lines().Number(body.Start), host.Lines().Number(body.End)
	if !isMarkdown && p.fence != nil {
		first = host.Lines().Number(p.fence.Start)
	}
	if last-first < 2 {
		return ""
	}
	return host.Lines().Cover(first+1, last-1).Of(host.Text)
}

// bareLines returns the lines of a text without what a list or a block quote puts before them.
func bareLines(text string) []string {
	lines := source.SplitLines(text)
	for i, line := range lines {
		lines[i] = strings.TrimLeft(strings.TrimSpace(line), "> \t")
	}
	return lines
}

// bareText joins bareLines, less the blank ones at the ends. Each has a newline on both sides.
func bareText(text string) string {
	return "\n" + strings.Trim(strings.Join(bareLines(text), "\n"), "\n") + "\n"
}
