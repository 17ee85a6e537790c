package validator

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Outline is the outcome of [Validator.Outline]. Its JSON form is what the CLI
// prints.
type Outline struct {
	Path string `json:"path"`
	// Headings are in source order. Their levels give the tree.
	Headings []Heading `json:"headings"`
	// Findings has warnings about the file.
	Findings []Finding `json:"-"`
}

// Heading is one entry of an outline.
type Heading struct {
	Level int `json:"level"`
	// Text is the heading as rendered, or the last part of a declaration's name.
	Text string `json:"text"`
	// Anchor is a fragment for which Find returns this section: the flavour's
	// own spelling, or else the section's lines.
	Anchor    string `json:"anchor"`
	StartLine int    `json:"startLine"`
	EndLine   int    `json:"endLine"`
	// Length counts the code points of the section, subsections included.
	Length int `json:"length"`
}

// Outline lists the headings of a Markdown file, the declarations of a source file,
// or else the regions of a text file.
func (s *Snapshot) Outline(ctx context.Context, path string) (*Outline, error) {
	entry, doc, err := s.openNamed(ctx, path, s.engine().Open)
	if err != nil {
		return nil, err
	}
	return s.outline(ctx, entry, doc)
}

func (s *Snapshot) outline(ctx context.Context, entry tree.Entry, doc *resolve.Document) (*Outline, error) {
	outline := &Outline{entry.Path, []Heading{}, s.warnings(entry.Path, doc)}
	if doc.Index == nil {
		return s.outlineNames(ctx, outline, doc)
	}
	anchors, err := s.engine().Anchors(ctx, doc)
	if err != nil {
		return nil, err
	}
	for i, anchor := range anchors.Anchors {
		isHeading := anchor.Level > 0 && (anchor.Kind != scan.HTMLAnchor || doc.Index.Has(scan.HTMLHeadings))
		if !isHeading || anchors.Home(doc, i) != doc {
			continue
		}
		heading := Heading{
			Level: int(anchor.Level), Text: strings.Join(strings.Fields(anchor.Text), " "),
			Length: utf8.RuneCountInString(anchor.Target.Of(doc.Text)),
		}
		heading.StartLine, heading.EndLine = doc.Lines().Range(anchor.Target)
		if heading.Anchor, err = s.engine().FragmentFor(ctx, doc, anchors, i); err != nil {
			return nil, err
		}
		if heading.Anchor == "" {
			heading.Anchor = linesFragment(heading.StartLine, heading.EndLine)
		}
		outline.Headings = append(outline.Headings, heading)
	}
	return outline, nil
}

func (s *Snapshot) outlineNames(ctx context.Context, outline *Outline, doc *resolve.Document) (*Outline, error) {
	names, err := s.engine().Names(ctx, doc)
	isSource := s.engine().LanguageOf(doc.Path) != nil
	switch {
	case err != nil:
		return nil, err
	case names.Err != nil:
		return nil, fmt.Errorf("%s: %w", outline.Path, names.Err)
	case !isSource && len(names.All) == 0:
		return nil, fmt.Errorf("%s: not a Markdown file, nor source code in a known language", outline.Path)
	}
	var last Heading
	for i, isFirst := range names.Firsts() {
		name := names.All[i]
		if isSource && name.Type == resolve.Region {
			continue
		}
		heading := Heading{Level: max(1, name.Depth), Text: name.Name, Anchor: name.Name}
		if isSource {
			heading.Text = resolve.Tail(name.Name)
		}
		heading.StartLine, heading.EndLine = doc.Lines().Range(name.Span)
		heading.Length = last.Length
		if i == 0 || name.Span != names.All[i-1].Span { // Minified code has thousands with one span.
			heading.Length = utf8.RuneCountInString(name.Span.Of(doc.Text))
		}
		if name.Doubtful {
			doubt := resolve.Finding{Path: outline.Path, Line: heading.StartLine, Judgement: name.Doubt(doc)}
			doubt.Status = resolve.Warning
			outline.Findings = append(outline.Findings, newFinding(doubt))
		}
		if !isFirst || name.Doubtful {
			heading.Anchor = linesFragment(heading.StartLine, heading.EndLine)
		}
		outline.Headings = append(outline.Headings, heading)
		last = heading
	}
	return outline, nil
}

func linesFragment(first, last int) string { return fmt.Sprintf("L%d-L%d", first, last) }
