package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/source"
)

// markdownLayout is the layout of the [Markdown] format.
type markdownLayout struct{}

func (markdownLayout) excerpt(w *excerpt.Writer, s section) string {
	blocks := []string{"## File: " + markdownName(s), "Lines " + cmp.Or(s.lines(), "not known")}
	if s.under != "" {
		blocks[1] += ", under " + excerpt.Literal(s.under)
	}
	if n := len(s.duplicates); n > 0 {
		blocks[1] += "; the same text is in " + markdownName(s.duplicates[0])
		if n > 1 {
			blocks[1] += fmt.Sprintf(" and %d more", n-1)
		}
	}
	if s.isPartial {
		blocks[1] += ", without the parts marked " + gapMark + "; for all, show " + markdownName(s)
	}
	if s.Doc.Index == nil {
		blocks = append(blocks, excerpt.Fenced(s.code(), s.Doc.Path))
	} else {
		textOf := func(span source.Span) string { return standAlone(w, s.Doc, span) }
		blocks = append(blocks, s.texts(markdownGap, textOf)...)
		blocks = append(blocks, w.Definitions())
	}
	return joinBlocks(blocks...) + "\n\n"
}

func markdownGap(under string) string {
	if under == "" {
		return gapMark
	}
	return gapMark + " under " + excerpt.Literal(under) + ":"
}

// standAlone returns a span of Markdown as a pack shows it.
func standAlone(w *excerpt.Writer, doc *excerpt.Document, span source.Span) string {
	frontMatter := ""
	if front := doc.Index.FrontMatter; span.Start < front.End {
		// Front matter goes in a fence: below the top of a file it would read as a rule and a heading.
		language := ".yaml"
		if front.TOML {
			language = ".toml"
		}
		end := min(span.End, front.End)
		frontMatter = excerpt.Fenced(doc.Text[span.Start:end], language)
		span.Start = end
	}
	w.Expect(doc, span)
	return joinBlocks(frontMatter, strings.Trim(w.StandAlone(doc, span).String(), "\r\n"))
}

// joinBlocks puts a blank line between the blocks that are not blank.
func joinBlocks(blocks ...string) string {
	return strings.Join(slices.DeleteFunc(blocks, source.IsBlank), "\n\n")
}

func markdownName(s section) string { return excerpt.Literal(referenceTo(s.path, s.anchor)) }

func (markdownLayout) omission(v *pack.Visit) string {
	line := fmt.Sprintf("Link to %s at %s:%d: %s", v.Link.Written, v.FromPath, v.Link.Line, v.Reason)
	if v.Outcome == pack.OverBudget {
		reference, size := showArgument(v)
		line += fmt.Sprintf(" (%d characters; show %s)", size, reference)
	}
	return "- " + excerpt.Literal(line) + "\n"
}

func (markdownLayout) briefOmission(v *pack.Visit) string {
	reference, size := showArgument(v)
	return "- " + excerpt.Literal(fmt.Sprintf("%d characters: show %s", size, reference)) + "\n"
}

func (markdownLayout) counts(broken, overBudget int) string {
	return fmt.Sprintf("Links: %d broken, %d over the token budget.\n", broken, overBudget)
}

func (markdownLayout) join(excerpts, omissions []string) string {
	text := strings.Join(excerpts, "")
	if len(omissions) == 0 {
		return strings.TrimSuffix(text, "\n")
	}
	if n := len(omissions) - 1; n > 0 && !strings.HasPrefix(omissions[n], "-") {
		omissions[n] = "\n" + omissions[n] // The counts are no part of the list.
	}
	return text + "## Left out\n\n" + strings.Join(omissions, "")
}
