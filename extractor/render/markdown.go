package render

import (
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
	blocks := []string{"## File: " + markdownName(s), "Lines " + s.lines()}
	if n := len(s.duplicates); n > 0 {
		blocks[1] += "; the same text is in " + markdownName(s.duplicates[0])
		if n > 1 {
			blocks[1] += fmt.Sprintf(" and %d more", n-1)
		}
	}
	switch x := s.Doc.Index; {
	case x == nil:
		blocks = append(blocks, excerpt.Fenced(s.Text(), s.Doc.Path))
	case s.Start < x.FrontMatter.End:
		// Front matter goes in a fence: below the top of a file it would read as a rule and a heading.
		language := ".yaml"
		if x.FrontMatter.TOML {
			language = ".toml"
		}
		end := min(s.End, x.FrontMatter.End)
		blocks = append(blocks, excerpt.Fenced(s.Doc.Text[s.Start:end], language))
		s.Start = end
		fallthrough
	default:
		w.Expect(s.Doc, s.Span)
		blocks = append(blocks, strings.Trim(w.StandAlone(s.Doc, s.Span).String(), "\r\n"), w.Definitions())
	}
	return strings.Join(slices.DeleteFunc(blocks, source.IsBlank), "\n\n") + "\n\n"
}

func markdownName(s section) string { return excerpt.Literal(referenceTo(s.path, s.anchor)) }

func (markdownLayout) omission(c *pack.Visit) string {
	line := fmt.Sprintf("Link to %s at %s:%d: %s", c.Link.Written, c.FromPath, c.Link.Line, c.Reason)
	if c.Outcome == pack.OverBudget {
		reference, size := showArgument(c)
		line += fmt.Sprintf(" (%d characters; show %s)", size, reference)
	}
	return "- " + excerpt.Literal(line) + "\n"
}

func (markdownLayout) briefOmission(c *pack.Visit) string {
	reference, size := showArgument(c)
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
