package locate

import (
	"context"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// outline is the structure of a file. Its lists are in source order.
type outline struct {
	headings []heading
	// verbatim has the parts of prose that are read by lines.
	verbatim []source.Span
	index    *scan.Index // of Markdown
}

// heading is a title for all that follows, up to the next heading that is not
// deeper. With an empty span it only ends the sections before it.
type heading struct {
	source.Span
	level int
}

// outlineOf may give up if ctx ends, which the caller must check.
func outlineOf(ctx context.Context, file *linedFile) outline {
	switch {
	case source.IsMarkdown(file.Path):
		// The parser cannot be interrupted, so it is left to finish alone.
		parsed := make(chan outline, 1)
		go func() { parsed <- markdownOutline(file.Text) }()
		select {
		case o := <-parsed:
			return o
		case <-ctx.Done():
			return outline{}
		}
	case isProse(file.Path):
		return outline{}
	}
	return indentOutline(file)
}

// parseMarkdown returns nil for what the parser refuses, which is still searched as plain prose.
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
	o.index = index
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

// indentOutline finds declarations in any language. The lines from a blank one
// to the first that is indented further, typically a comment and a signature,
// are the heading of what follows.
func indentOutline(file *linedFile) (o outline) {
	const maxTitleLines = 12
	first, level, afterBlank := 0, 0, true // first is 0 unless a title may be under way
	for n := 1; n <= file.lines.Count(); n++ {
		line := file.lines.Line(n)
		text := line.Of(file.Text)
		switch indent := len(text) - len(strings.TrimLeft(text, " \t")); {
		case indent == len(text):
			afterBlank = true
		case afterBlank:
			first, level, afterBlank = n, indent, false
			o.headings = append(o.headings, heading{source.Span{Start: line.Start, End: line.Start}, level})
		case first > 0 && indent > level && text[indent] != '*': // A star continues a comment.
			o.headings[len(o.headings)-1].Span = file.lines.Cover(max(first, n-maxTitleLines), n-1)
			first = 0
		}
	}
	return o
}
