package resolve

import (
	"context"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Draft is a link whose destination is being typed.
type Draft struct {
	// From is the document with Placeholder at the cursor, and with the link closed.
	From *Document
	Link *Link
	// IsWhole is set if the link was closed already, so that its destination is known
	// to go on after the cursor.
	IsWhole bool
}

// Placeholder stands at the cursor in a draft, so that no destination is empty.
const Placeholder = "x"

// closers has what may be missing at the end of a link that is being typed.
var closers = []string{"", ")", ">)", "]]", `">`, `'>`, `" >}}`, `" %}}`, " %}", "}}", `"`, "`", "]", " -->"}

// DraftAt returns the link whose destination is being typed at an offset, or nil. It closes
// the text in each way that a link can end, and asks the scanner whether that makes one.
func (s *Snapshot) DraftAt(ctx context.Context, doc *Document, offset int) (*Draft, error) {
	const openers = "[(<{@`:="
	before, after := doc.Text[:offset], doc.Text[offset:]
	if !strings.ContainsAny(before[doc.Lines().At(offset).Start:], openers) {
		return nil, nil
	}
	cursor := source.Span{Start: offset, End: offset + len(Placeholder)}
	key := s.keyOf(doc.Entry(), s.isAgentFile(doc.Entry()))
	for _, closer := range closers {
		from, err := s.parse(ctx, &tree.File{Path: doc.Path, Text: before + Placeholder + closer + after}, key)
		if err != nil {
			return nil, err
		}
		link, err := s.linkAround(ctx, from, cursor)
		switch {
		case err != nil:
			return nil, err
		case link != nil:
			return &Draft{From: from, Link: link, IsWhole: closer == "" && link.Role != Malformed}, nil
		}
	}
	return nil, nil
}

// linkAround returns the link whose destination holds a span, or nil. A mention counts
// even though it names no file yet.
func (s *Snapshot) linkAround(ctx context.Context, doc *Document, span source.Span) (found *Link, err error) {
	err = s.EachLink(ctx, doc.All(), Rewritable, func(link *Link) error {
		if link.Destination.Contains(span) && link.found == nil {
			found = new(*link)
		}
		return nil
	})
	for i, mention := range doc.Index.Mentions {
		if found == nil && mention.Destination.Contains(span) {
			found = doc.LinkAt(&doc.Index.Mentions[i])
			found.Role = Ordinary
			found.source = scannedLinks{}
		}
	}
	return found, err
}
