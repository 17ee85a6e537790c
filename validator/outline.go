package validator

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/scan"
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
	// Text is the heading as rendered.
	Text string `json:"text"`
	// Anchor is a fragment for which Find returns this section: the flavour's
	// own spelling, or else the section's lines.
	Anchor    string `json:"anchor"`
	StartLine int    `json:"startLine"`
	EndLine   int    `json:"endLine"`
	// Length counts the code points of the section, subsections included.
	Length int `json:"length"`
}

// Outline lists the headings of a Markdown file.
func (s *Snapshot) Outline(ctx context.Context, path string) (*Outline, error) {
	entry, doc, err := s.openNamed(ctx, path, s.engine().Open)
	if err != nil {
		return nil, err
	}
	if doc.Index == nil {
		return nil, fmt.Errorf("%s: not a Markdown file", entry.Path)
	}
	outline := &Outline{entry.Path, []Heading{}, s.warnings(entry.Path, doc)}
	anchors, err := s.engine().Anchors(ctx, doc)
	if err != nil {
		return nil, err
	}
	for i, anchor := range anchors.Anchors {
		if anchor.Level == 0 || anchors.Home(doc, i) != doc || anchor.Kind == scan.HTMLAnchor && !doc.Index.Syntax.Has(scan.HTMLHeadings) {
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
			heading.Anchor = fmt.Sprintf("L%d-L%d", heading.StartLine, heading.EndLine)
		}
		outline.Headings = append(outline.Headings, heading)
	}
	return outline, nil
}
