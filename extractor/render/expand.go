package render

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
)

const (
	maxInlineBytes = 64 << 20
	// maxExpansions stops embeds that multiply without adding text, which maxInlineBytes would not.
	maxExpansions = maxInlineBytes / 16
)

var errInlineSize = fmt.Errorf(
	"inline output is %w of 64 MiB: embeds that embed each other repeatedly multiply", source.ErrLimit)

// expand writes a template that is depth links away from the source, which
// itself is at 0.
func (in *inliner) expand(ctx context.Context, t *template, depth int) error {
	in.expansions++
	if in.expansions%1024 == 0 && ctx.Err() != nil {
		return ctx.Err()
	}
	in.expanding[t.cited] = true
	t.level = t.parentLevel
	if !t.written {
		t.written = true
		in.shown[t.cited.Doc.Path] = append(in.shown[t.cited.Doc.Path], t)
		for _, span := range t.spans {
			in.writer.Expect(t.cited.Doc, span)
		}
	}
	headings := t.headings
	for i := range t.slots {
		s := &t.slots[i]
		in.out.write(s.before)
		headings = in.recordHeadings(t, headings, s.visit.Link.Start)
		if err := in.fill(ctx, s, depth, t.level); err != nil {
			return err
		}
	}
	in.out.write(t.rest)
	in.recordHeadings(t, headings, math.MaxInt)
	in.expanding[t.cited] = false
	in.absorbsNextLine = t.absorbsNextLine || in.absorbsNextLine && t.rest == ""
	if in.out.full() || in.expansions > maxExpansions {
		return errInlineSize
	}
	return nil
}

// fill writes the text that a slot's link cites, or the link itself if it cannot be expanded.
// The slot is in a template at depth, below a heading of level.
func (in *inliner) fill(ctx context.Context, s *slot, depth, level int) error {
	if depth == 0 || !s.visit.IsEmbed() { // An embed inside an excerpt has that excerpt's depth.
		depth++
	}
	if depth > in.pack.MaxDepth {
		in.out.write(s.link)
		return nil
	}
	if s.inCode {
		in.out.push(s.prefix)
		in.out.write(in.citedCode(s.visit))
		in.out.pop(s.prefix)
		return nil
	}
	if s.target == nil {
		s.target = in.templateOf(s.visit, level)
	}
	switch t := s.target; {
	case in.expanding[t.cited]:
		in.keepLink(s, "Not expanded, as it would start a cycle")
	case s.needsOneLine && !t.isOneLine():
		in.keepLink(s, "Not expanded, as a table cell or heading holds only one line")
	case s.needsOneLine:
		in.out.write(strings.ReplaceAll(strings.ReplaceAll(t.rest, `\|`, "|"), "|", `\|`))
	default:
		return in.expandInParagraph(ctx, s, depth)
	}
	return nil
}

// expandInParagraph writes a slot's target, with the blank lines that keep its blocks apart
// from the text around the slot.
func (in *inliner) expandInParagraph(ctx context.Context, s *slot, depth int) error {
	t := s.target
	in.replaced[place{s.visit.From.Path, s.visit.Link.Destination.Start}] = true
	in.out.push(s.prefix)
	defer in.out.pop(s.prefix)
	if s.textBefore && !t.isProse {
		in.out.write("\n\n")
	} else if s.lineBefore && !s.afterEmbed && !t.interruptsParagraph {
		in.out.write("\n")
	}
	in.writeMark(t)
	if err := in.expand(ctx, t, depth); err != nil {
		return err
	}
	if s.textAfter && !t.isProse {
		in.out.write("\n\n")
		in.out.continueLine()
	} else if s.lineAfter && (in.absorbsNextLine || s.beforeEmbed) {
		in.out.write("\n")
		in.out.blankPrefix() // The line ending after the link will end this blank line.
	}
	return nil
}

// keepLink writes a slot's link unexpanded, and warns of it once.
func (in *inliner) keepLink(s *slot, why string) {
	in.out.write(s.link)
	if v := s.visit; !in.warned[v] {
		in.warned[v] = true
		message := why + ": " + v.Link.Raw
		warning := resolve.Judgement{Status: resolve.Warning, Code: resolve.NotExpanded, Message: message}
		in.findings = append(in.findings, warning.At(v.FromPath, v.Link))
	}
}
