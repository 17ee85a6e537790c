package excerpt

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// htmlEndings has the HTML blocks that a blank line does not end.
var htmlEndings = [...]struct{ opener, closer string }{
	{"<pre", "</pre>"}, {"<script", "</script>"}, {"<style", "</style>"}, {"<textarea", "</textarea>"},
	{"<?", "?>"}, {"<![cdata[", "]]>"},
}

// frame returns what must stand before and after a span that starts or ends
// inside a fence, a comment or raw HTML, which would swallow what follows.
func frame(doc *Document, span source.Span, commentsStripped bool) (opener, closer string) {
	x := doc.Index
	content := source.Trim(doc.Text, span)
	if content.Len() == 0 {
		return "", ""
	}
	if i := x.BlockAt(span.Start); i != scan.None && x.Blocks[i].Kind == scan.Fence && x.Blocks[i].Start < span.Start {
		line := x.Lines.At(x.Blocks[i].Start)
		opener = insideOf(doc, i, span) + doc.Text[x.Blocks[i].Start:line.End] + "\n"
	}
	if i := x.BlockAt(content.End - 1); i != scan.None {
		if ending := missingEnding(doc, x.Blocks[i], content.End); ending != "" {
			closer = "\n" + insideOf(doc, i, span) + ending
		}
	}
	if comments := commentsIn(doc, span); len(comments) > 0 && !commentsStripped {
		if first := comments[0]; first.Start < span.Start {
			opener, _ = commentDelimiters(first.Of(doc.Text))
			opener += "\n"
		}
		last := comments[len(comments)-1]
		if _, ending := commentDelimiters(last.Of(doc.Text)); last.End > span.End || !strings.HasSuffix(last.Of(doc.Text), ending) {
			closer = " " + ending
		}
	}
	return opener, closer
}

// missingEnding returns the line that closes a block which is cut at end, or
// which the author never closed.
func missingEnding(doc *Document, block scan.Block, end int) string {
	text := doc.Text[block.Start:end]
	switch block.Kind {
	case scan.Fence:
		if !block.Closed || block.End > end {
			return text[:len(text)-len(strings.TrimLeft(text, text[:1]))]
		}
	case scan.HTML:
		text = strings.ToLower(text)
		for _, html := range htmlEndings {
			rest, opens := strings.CutPrefix(text, html.opener)
			otherElement := strings.HasPrefix(html.closer, "</") && rest != "" && rest[0] != '>' && !source.IsSpace(rest[0])
			if opens && !otherElement && !strings.Contains(rest, html.closer) {
				return html.closer
			}
		}
	}
	return ""
}

// insideOf returns the prefix that keeps a line in the containers of block i,
// once the span has been outdented.
func insideOf(doc *Document, i int, span source.Span) string {
	start := doc.Index.Blocks[i].Start
	prefix := ContinuationOf(doc.Text[doc.Index.Lines.At(start).Start:start])
	width, rest := cutIndent(prefix, Indent(doc, span))
	return rest + prefix[width:]
}

// ContinuationOf turns what precedes a block on its first line into the prefix
// of its later lines: quote marks stay, and list markers become spaces.
func ContinuationOf(lead string) string {
	if before, label, ok := strings.Cut(lead, "[^"); ok {
		_, after, _ := strings.Cut(label, "]:")
		lead = before + "    " + strings.TrimLeft(after, " \t")
	}
	return strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, lead)
}
