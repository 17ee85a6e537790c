package locate

import (
	"context"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/prose"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// outline is the structure of a file. Its lists are in source order.
type outline struct {
	headings []heading
	// verbatim has the parts of a prose file that are split into lines rather than
	// sentences: front matter, code blocks and tables.
	verbatim []source.Span
	markdown *scan.Index // nil for other files
}

// heading is the title of a section, which runs to the next heading that is not
// deeper. A heading with an empty span only ends the sections before it.
type heading struct {
	source.Span
	level int
}

// outlineOf returns the structure of a file. It may return an empty one if ctx
// ends, which the caller must check.
func outlineOf(ctx context.Context, file *linedFile) outline {
	switch {
	case source.IsMarkdown(file.Path):
		// The parser cannot be interrupted. If ctx ends, it finishes in the background.
		parsed := make(chan outline, 1)
		go func() { parsed <- markdownOutline(file.Text) }()
		select {
		case o := <-parsed:
			return o
		case <-ctx.Done():
			return outline{}
		}
	case prose.IsFile(file.Path):
		return outline{}
	}
	return indentOutline(file)
}

// parseMarkdown returns nil if the parser refuses the text, which is then searched as plain prose.
func parseMarkdown(text string) *scan.Index {
	doc, err := parser.ParseString(text, parser.Mixed)
	if err != nil {
		return nil
	}
	return scan.Of(doc)
}

func markdownOutline(text string) (o outline) {
	index := parseMarkdown(text)
	if index == nil {
		return o
	}
	o.markdown = index
	if index.FrontMatter.Len() > 0 {
		o.verbatim = append(o.verbatim, index.FrontMatter.Span)
	}
	for _, block := range index.Blocks {
		switch block.Kind {
		case scan.Heading:
			o.headings = append(o.headings, heading{block.Span, int(block.Level)})
		case scan.Fence, scan.IndentedCode, scan.Table:
			o.verbatim = append(o.verbatim, block.Span)
		}
	}
	return o
}

// indentOutline guesses the declarations of any language from its indentation. A
// heading starts after a blank line, and ends before the first line that is indented
// further. It is typically a comment and a signature.
func indentOutline(file *linedFile) (o outline) {
	const maxTitleLines = 12
	first := 0 // the first line of the heading being read, or 0 if none is
	level := 0 // the indent of that line
	afterBlank := true
	for n := 1; n <= file.lines.Count(); n++ {
		line := file.lines.Line(n)
		text := line.Of(file.Text)
		switch indent := len(text) - len(strings.TrimLeft(text, " \t")); {
		case indent == len(text):
			afterBlank = true
		case afterBlank:
			first, level = n, indent
			afterBlank = false
			o.headings = append(o.headings, heading{source.Span{Start: line.Start, End: line.Start}, level})
		case first > 0 && indent > level && text[indent] != '*': // A star continues a comment.
			o.headings[len(o.headings)-1].Span = file.lines.Cover(max(first, n-maxTitleLines), n-1)
			first = 0
		}
	}
	return o
}
