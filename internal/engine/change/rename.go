package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// htmlAnchor matches an anchor in a heading, which is no part of its title.
const htmlAnchor = `<(?:a|span) +(?:id|name)=[^>]*>(?:</(?:a|span)>)?`

var (
	leadingAnchors  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + htmlAnchor + ` *)+`) })
	trailingAnchors = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?: *` + htmlAnchor + `)+$`) })
)

// Rename plans to give a heading another title, or a block another id. The target is
// what the fragment has found.
func Rename(ctx context.Context, s *resolve.Snapshot, target resolve.Target, fragment, text string) (*Plan, error) {
	doc := target.Doc
	old, err := anchorOf(target, fragment)
	if err != nil {
		return nil, err
	}
	text = strings.TrimSpace(text)
	if !utf8.ValidString(text) || strings.ContainsFunc(text, isInvisible) {
		return nil, fmt.Errorf("%q is not valid UTF-8, or has a control character", text)
	}
	if old.Kind == scan.BlockAnchor {
		text = strings.TrimPrefix(text, "^")
	}
	if startsWithHeadingMarks(text, old.Level) {
		const format = `%q starts like a heading: give its text alone, or write \# for a "#" that belongs to it`
		return nil, fmt.Errorf(format, text)
	}
	title := titleOf(doc, old)
	at := strings.Index(doc.Text[old.At:old.Target.End], old.Name[:title.End])
	if at < 0 || strings.ContainsAny(title.Of(old.Name), "\r\n") {
		return nil, errors.New("a heading of several lines cannot be renamed")
	}
	span := source.Span{Start: old.At + at + title.Start, End: old.At + at + title.End}
	p := newPlan(s)
	p.Files.add(doc, source.Edit{Span: span, Text: text})
	newName := old.Name[:title.Start] + text + old.Name[title.End:]
	if err := checkName(ctx, p.planned(), doc, old, newName); err != nil || text == "" {
		return nil, cmp.Or(err, errors.New("the new name is empty"))
	}
	swept, err := sweepAround(ctx, s, doc)
	if err != nil {
		return nil, err
	}
	groups, err := p.linksToKeep(ctx, swept, doc.Path)
	if err != nil {
		return nil, err
	}
	for _, g := range groups {
		if g.Doc.Path == doc.Path { // Links in the old title go with it.
			isInTitle := func(c resolve.Citation) bool { return span.Contains(c.Link.Span) }
			g.Citations = slices.DeleteFunc(g.Citations, isInTitle)
		}
	}
	return p, p.complete(ctx, groups)
}

// isInvisible reports whether a character is a control, other than white space.
func isInvisible(c rune) bool { return unicode.IsControl(c) && !unicode.IsSpace(c) }

// sweepAround returns a document's own file, and the files that may cite it.
func sweepAround(ctx context.Context, s *resolve.Snapshot, doc *resolve.Document) ([]tree.Swept, error) {
	swept, err := s.SweepCiters(ctx, doc.Entry())
	swept = slices.DeleteFunc(swept, func(file tree.Swept) bool { return file.Real == doc.Path })
	return append(swept, tree.Swept{Entry: tree.Entry{Path: doc.Path, Real: doc.Path}, Named: true}), err
}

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

// checkName makes sure that the anchor is read back with its new name.
func checkName(
	ctx context.Context, planned *resolve.Snapshot, before *resolve.Document, old *scan.Anchor, name string,
) error {
	after, err := planned.Counterpart(ctx, before, new(tree.Moves))
	if err != nil {
		return err
	}
	found := false
	for _, a := range after.Index.Anchors {
		if a.Kind == old.Kind && a.At == old.At {
			found = a.Name == name && a.Level == old.Level && after.Lines().Count() == before.Lines().Count()
		} else if a.Kind == old.Kind && a.Kind == scan.BlockAnchor && strings.EqualFold(a.Name, name) {
			return fmt.Errorf("another block has the id %s", a.Name)
		}
	}
	if !found {
		return fmt.Errorf("%q would not be read as that heading's text or that block's id", name)
	}
	return nil
}
