package change

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// htmlAnchor matches an anchor in a heading, which is no part of its title.
const htmlAnchor = `<(?:a|span) +(?:id|name)=[^>]*>(?:</(?:a|span)>)?`

var (
	leadingAnchors  = memo.Regexp(`^(?:` + htmlAnchor + ` *)+`)
	trailingAnchors = memo.Regexp(`(?: *` + htmlAnchor + `)+$`)
)

// startsWithHeadingMarks reports whether a user has given the "##" along with a title.
// A single "#" is taken so only for a heading of level 1.
func startsWithHeadingMarks(text string, level uint8) bool {
	marks, _, hasMore := strings.Cut(text, " ")
	return hasMore && strings.Trim(marks, "#") == "" && (len(marks) > 1 || level == 1)
}

// titleOf returns the span of an anchor's name that a rename replaces. It leaves out
// an {#id}, and HTML anchors at either end.
func titleOf(doc *resolve.Document, a *scan.Anchor) source.Span {
	name := a.Title()
	if _, id := doc.Profile.Slugs.Braces.Cut(a); id != "" && a.Kind == scan.HeadingAnchor {
		name = strings.TrimRight(a.Name[:strings.LastIndexByte(a.Name, '{')], " ")
	}
	start := len(leadingAnchors().FindString(name))
	return source.Span{Start: start, End: len(name) - len(trailingAnchors().FindString(name[start:]))}
}

// titleSpan returns where an anchor's title is written. It fails if that is not on one line.
func titleSpan(doc *resolve.Document, a *scan.Anchor) (span source.Span, ok bool) {
	title := titleOf(doc, a)
	at := strings.Index(doc.Text[a.At:max(a.At, a.Target.End, doc.Lines().At(a.At).End)], a.Name[:title.End])
	span = source.Span{Start: a.At + at + title.Start, End: a.At + at + title.End}
	return span, at >= 0 && !strings.ContainsAny(title.Of(a.Name), "\r\n")
}

// NameSpan returns what a rename replaces of the anchor of a kind that is written at an
// offset. If there is no such text, it returns the rest of that line.
func NameSpan(doc *resolve.Document, at int, kind scan.AnchorKind) source.Span {
	for _, a := range scan.AnchorsIn(doc.Index.Anchors, source.Span{Start: at, End: at + 1}) {
		if span, ok := titleSpan(doc, &a); ok && a.Kind == kind {
			return span
		}
	}
	return source.Span{Start: at, End: max(at, doc.Lines().At(at).End)}
}

// anchorOf returns the heading or the block id that a target stands for.
func anchorOf(target resolve.Target, fragment string) (*scan.Anchor, error) {
	if target.Doc.Index != nil {
		anchors := target.Doc.Index.Anchors
		for i, a := range anchors {
			isHeading := target.Type == resolve.Header && a.Kind == scan.HeadingAnchor
			isBlock := target.Type == resolve.Block && a.Kind == scan.BlockAnchor
			if a.Target == target.Span && (isHeading || isBlock && strings.EqualFold("^"+a.Name, fragment)) {
				return &anchors[i], nil
			}
		}
	}
	return nil, errors.New("only a Markdown heading or a block's id can be renamed")
}

// checkName makes sure that the anchor is read back with its new name, and returns it.
func checkName(
	ctx context.Context, planned *resolve.Snapshot, before *resolve.Document, old *scan.Anchor, name string,
) (found *scan.Anchor, err error) {
	after, err := planned.Counterpart(ctx, before, new(tree.Moves))
	if err != nil {
		return nil, err
	}
	for _, a := range after.Index.Anchors {
		if a.Kind == old.Kind && a.At == old.At {
			found = &a
		} else if a.Kind == old.Kind && a.Kind == scan.BlockAnchor && strings.EqualFold(a.Name, name) {
			return nil, fmt.Errorf("another block has the id %s", a.Name)
		}
	}
	keepsLines := after.Lines().Count() == before.Lines().Count()
	if found == nil || found.Name != name || found.Level != old.Level || !keepsLines {
		return nil, fmt.Errorf("%q would not be read as that heading's text or that block's id", name)
	}
	return found, nil
}
