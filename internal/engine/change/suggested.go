package change

import (
	"context"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Suggested returns the edit that the suggestion of a citation's verdict stands for. It
// fails if there is no suggestion, or if the link's syntax cannot hold it.
func Suggested(ctx context.Context, s *resolve.Snapshot, c *resolve.Citation) (edit source.Edit, ok bool) {
	suggestion := c.Verdict.Suggestion
	parts := c.Link.Parts()
	switch code := c.Verdict.Code; {
	case suggestion == "":
		return edit, false
	case code == resolve.UndefinedLabel:
		return referringTo(&c.Link, suggestion), true
	case code == resolve.MalformedLink || code == resolve.TargetMoved:
		parts = scan.SplitDestination(suggestion, c.Link.Kind)
	case strings.HasPrefix(suggestion, "#"):
		parts.Fragment = suggestion
	default:
		parts.Path = suggestion
	}
	edit, _, ok = editFor(ctx, s, c.From, c.Link.With(parts))
	return edit, ok && edit.Text != edit.Of(c.From.Text)
}

// referringTo returns the edit that gives a reference link another label, and keeps its text.
func referringTo(link *resolve.Link, label string) source.Edit {
	if link.Destination == link.Text { // [text][]
		at := link.End - len("]")
		return source.Edit{Span: source.Span{Start: at, End: at}, Text: label}
	}
	return source.Edit{Span: link.Destination, Text: label}
}
