package excerpt

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// rawHTML is a kind of HTML block that only its closer ends, and not a blank line.
type rawHTML struct{ opener, closer string }

var rawHTMLKinds = [...]rawHTML{
	{"<pre", "</pre>"}, {"<script", "</script>"}, {"<style", "</style>"}, {"<textarea", "</textarea>"},
	{"<?", "?>"}, {"<![cdata[", "]]>"},
}

// isLeftOpenBy reports whether text, in lower case, starts such a block and does not close it.
func (h rawHTML) isLeftOpenBy(text string) bool {
	rest, opens := strings.CutPrefix(text, h.opener)
	isElement := strings.HasPrefix(h.closer, "</")
	nameGoesOn := rest != "" && rest[0] != '>' && !source.IsSpace(rest[0]) // as in <preview>
	return opens && (!isElement || !nameGoesOn) && !strings.Contains(rest, h.closer)
}

// frame returns the text to put before and after a span that starts or ends inside a fence,
// a comment or raw HTML. Left open, any of those would swallow the text that follows.
func frame(doc *Document, span source.Span, commentsStripped bool) (opener, closer string) {
	x := doc.Index
	content := source.Trim(doc.Text, span)
	if content.Len() == 0 {
		return "", ""
	}
	if i := x.BlockAt(span.Start); i != scan.None && x.Blocks[i].Kind == scan.Fence && x.Blocks[i].Start < span.Start {
		line := x.Lines.At(x.Blocks[i].Start)
		opener = containerPrefix(doc, i, span) + doc.Text[x.Blocks[i].Start:line.End] + "\n"
	}
	if i := x.BlockAt(content.End - 1); i != scan.None {
		if ending := missingEnding(doc, x.Blocks[i], content.End); ending != "" {
			closer = "\n" + containerPrefix(doc, i, span) + ending
		}
	}
	if comments := commentsIn(doc, span); len(comments) > 0 && !commentsStripped {
		first, last := comments[0], comments[len(comments)-1]
		if first.Start < span.Start {
			opener, _ = scan.CommentDelimiters(first.Of(doc.Text))
			opener += "\n"
		}
		_, ending := scan.CommentDelimiters(last.Of(doc.Text))
		if last.End > span.End || !strings.HasSuffix(last.Of(doc.Text), ending) {
			closer = " " + ending
		}
	}
	return opener, closer
}

// missingEnding returns the line that closes a block which is cut at end, or
// which the author never closed. It is empty if the block needs none.
func missingEnding(doc *Document, block scan.Block, end int) string {
	text := doc.Text[block.Start:end]
	switch block.Kind {
	case scan.Fence:
		if !block.Closed || block.End > end {
			return text[:len(text)-len(strings.TrimLeft(text, text[:1]))]
		}
	case scan.HTML:
		text = strings.ToLower(text)
		for _, html := range rawHTMLKinds {
			if html.isLeftOpenBy(text) {
				return html.closer
			}
		}
	}
	return ""
}

// containerPrefix returns the prefix that keeps a line in the list items and block quotes
// around block i, once the span has been outdented.
func containerPrefix(doc *Document, i int, span source.Span) string {
	start := doc.Index.Blocks[i].Start
	prefix := ContinuationOf(doc.Text[doc.Index.Lines.At(start).Start:start])
	width, rest := cutIndent(prefix, Indent(doc, span))
	return rest + prefix[width:]
}

// ContinuationOf turns what precedes a block on its first line into the prefix
// of its later lines: quote marks stay, list markers become spaces, and a footnote's
// label becomes an indent of four.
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
