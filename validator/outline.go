package validator

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/load"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/parser"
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
func (v *Validator) Outline(ctx context.Context, path string) (*Outline, error) {
	r := v.begin()
	entry, file, err := r.openNamed(ctx, path, r.Open)
	if err != nil {
		return nil, err
	}
	if file.Index == nil {
		return nil, fmt.Errorf("%s: not a Markdown file", entry.Path)
	}
	outline := &Outline{entry.Path, []Heading{}, r.Warnings(entry.Path, file)}
	for i := range file.Index.Anchors {
		anchor := &file.Index.Anchors[i]
		if anchor.Kind != scan.HeadingAnchor {
			continue
		}
		heading := Heading{
			Level: int(anchor.Level), Text: strings.Join(strings.Fields(anchor.Text), " "),
			Length: utf8.RuneCountInString(anchor.Target.Of(file.Text)),
		}
		heading.StartLine, heading.EndLine = file.Lines().Range(anchor.Target)
		if heading.Anchor, err = r.fragmentFor(ctx, file, i); err != nil {
			return nil, err
		}
		if heading.Anchor == "" {
			heading.Anchor = fmt.Sprintf("L%d-L%d", heading.StartLine, heading.EndLine)
		}
		outline.Headings = append(outline.Headings, heading)
	}
	return outline, nil
}

// fragmentFor returns the shortest fragment that finds a heading, or "".
func (r *resolver) fragmentFor(ctx context.Context, file *load.File, heading int) (string, error) {
	anchors := file.Index.Anchors
	want, fragment := parser.Span(anchors[heading].Target), ""
	for _, i := range slices.AppendSeq([]int{heading}, file.Index.Ancestors(heading)) {
		fragment = strings.TrimSuffix(flavorRule(r.flavor).spell(&anchors[i], parser.LinkMarkdown)+"#"+fragment, "#")
		match, err := r.findFragment(ctx, file, fragment)
		if err != nil || match.Found && match.Span == want {
			return fragment, err
		}
	}
	return "", ctx.Err()
}
