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

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// A heading's HTML anchors are no part of its title.
const htmlAnchor = `<(?:a|span) +(?:id|name)=[^>]*>(?:</(?:a|span)>)?`

var (
	leadingAnchors  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + htmlAnchor + ` *)+`) })
	trailingAnchors = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?: *` + htmlAnchor + `)+$`) })
)

// Rename plans to give the heading or the block that a fragment has found another name.
func Rename(ctx context.Context, s *resolve.Snapshot, target resolve.Target, fragment, text string) (*Plan, error) {
	doc := target.Doc
	old, err := anchorOf(target, fragment)
	if err != nil {
		return nil, err
	}
	text = strings.TrimSpace(text)
	if old.Kind == scan.BlockAnchor {
		text = strings.TrimPrefix(text, "^")
	}
	if marks, _, _ := strings.Cut(text, " "); marks != text && strings.Trim(marks, "#") == "" && (len(marks) > 1 || old.Level == 1) {
		return nil, fmt.Errorf(`%q starts like a heading: give its text alone, or write \# for a "#" that belongs to it`, text)
	}
	name := old.Title()
	if _, id := doc.Profile.Slugs.Braces.Cut(old); id != "" && old.Kind == scan.HeadingAnchor {
		name = strings.TrimRight(old.Name[:strings.LastIndexByte(old.Name, '{')], " ")
	}
	lead := len(leadingAnchors().FindString(name))
	name = trailingAnchors().ReplaceAllString(name[lead:], "")
	at := strings.Index(doc.Text[old.At:old.Target.End], old.Name[:lead]+name)
	if at < 0 || strings.ContainsAny(name, "\r\n") {
		return nil, errors.New("a heading of several lines cannot be renamed")
	}
	span := source.Span{Start: old.At + at + lead, End: old.At + at + lead + len(name)}
	p := &Plan{Files: map[string]*Edited{}}
	p.edit(doc, span, text)
	if err := checkName(ctx, p.tree(s), doc, old, old.Name[:lead]+text+old.Name[lead+len(name):]); err != nil || text == "" {
		return nil, cmp.Or(err, errors.New("the new name is empty"))
	}
	readings, findings, err := ReadAll(ctx, s, doc.Path)
	if err != nil {
		return nil, err
	}
	for _, r := range readings {
		if r.Doc.Path == doc.Path { // Links in the old name go with it.
			r.Citations = slices.DeleteFunc(r.Citations, func(c Citation) bool { return span.Contains(c.Span) })
		}
	}
	p.Findings = findings
	return p, p.complete(ctx, s, readings)
}

func anchorOf(target resolve.Target, fragment string) (*scan.Anchor, error) {
	var found *scan.Anchor
	for i := 0; target.Doc.Index != nil && i < len(target.Doc.Index.Anchors); i++ {
		switch a := &target.Doc.Index.Anchors[i]; {
		case a.Target != target.Span:
		case target.Type == resolve.Header && a.Kind == scan.HeadingAnchor,
			target.Type == resolve.Block && a.Kind == scan.BlockAnchor && strings.EqualFold("^"+a.Name, fragment):
			found = cmp.Or(found, a)
		}
	}
	if found == nil {
		return nil, errors.New("only a Markdown heading or a block's id can be renamed")
	}
	return found, nil
}

// checkName makes sure that the anchor is read back with its new name.
func checkName(ctx context.Context, planned *resolve.Snapshot, before *resolve.Document, old *scan.Anchor, name string) error {
	after, err := planned.Markdown(ctx, tree.Entry{Path: before.At, Real: before.Path})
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
