package validator

import (
	"context"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/change"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Diagnostic is a finding with what an editor or a code scanner needs to mark and mend it.
// Request.Diagnose asks for these.
type Diagnostic struct {
	Finding
	// Range covers the link, or else the finding's line. It is zero for a whole file.
	Range Range
	// Replacement is the edit that the suggestion stands for. It is nil if there is no
	// suggestion, or if the link's syntax cannot hold it. Unlike a [Fix], it is a guess.
	Replacement *Replacement
	// Link is the link, or the text that was meant as one. It is nil for any other finding.
	Link *Link
}

// Range is a part of a file's content. End is exclusive.
type Range struct {
	Start, End Position
}

// Position is a place in a file's content, which is UTF-8 and has no byte order mark.
type Position struct {
	// Offset counts bytes from 0, as a [parser.Span] does.
	Offset int
	// Line starts at 1. Column counts code points from 0.
	Line, Column int
}

// Replacement gives a range of a diagnostic's file other text. For a reference link,
// the range lies in its definition.
type Replacement struct {
	Range Range
	Text  string
}

// diagnose returns a diagnostic for each finding. publish gives a citation its public type.
func (s *Snapshot) diagnose(
	ctx context.Context, findings []resolve.Finding, publish func(*resolve.Citation) Link,
) []Diagnostic {
	diagnostics := make([]Diagnostic, len(findings))
	ranges := rangeFiller{}
	for i, f := range findings {
		d := &diagnostics[i]
		d.Finding = newFinding(f)
		c := f.Citation
		if c == nil {
			if doc, line, ok := s.lineOf(f); ok {
				ranges.add(&d.Range, doc, line)
			}
			continue
		}
		d.Link = new(publish(c))
		ranges.add(&d.Range, c.From, c.Link.Span)
		if edit, ok := change.Suggested(ctx, s.engine(), c); ok {
			d.Replacement = &Replacement{Text: edit.Text}
			ranges.add(&d.Replacement.Range, c.From, edit.Span)
		}
	}
	ranges.fill()
	return diagnostics
}

// lineOf returns the line of a finding that is at no link, if it has one.
func (s *Snapshot) lineOf(f resolve.Finding) (doc *resolve.Document, line source.Span, ok bool) {
	if f.Line == 0 {
		return nil, line, false
	}
	entry, err := s.engine().Tree().Stat(f.Path)
	if err == nil {
		doc, err = s.engine().Text(entry, tree.Unguarded) // Only the length of the line is shown.
	}
	if err != nil || f.Line > doc.Lines().Count() {
		return nil, line, false
	}
	return doc, doc.Lines().Line(f.Line), true
}

// rangeFiller has the positions that still lack their line and column. It fills those of a
// document in order, so that many on one long line cost a single pass over it.
type rangeFiller map[*resolve.Document][]*Position

func (f rangeFiller) add(r *Range, doc *resolve.Document, span source.Span) {
	r.Start.Offset = span.Start
	r.End.Offset = span.End
	f[doc] = append(f[doc], &r.Start, &r.End)
}

func (f rangeFiller) fill() {
	for doc, positions := range f {
		slices.SortFunc(positions, func(a, b *Position) int { return a.Offset - b.Offset })
		cursor := source.Cursor{Lines: doc.Lines()}
		for _, p := range positions {
			p.Line, p.Column = cursor.At(p.Offset)
		}
	}
}
