package scan

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// CommentText returns a comment without its delimiters and the spaces inside them.
func CommentText(comment string) string {
	return commentBody(comment, Span{End: len(comment)}).Of(comment)
}

// commentBody is like CommentText, for a comment that is a span of a text.
func commentBody(text string, comment Span) Span {
	opener, closer := CommentDelimiters(comment.Of(text))
	if strings.HasPrefix(comment.Of(text), opener) {
		comment.Start += len(opener)
	}
	if strings.HasSuffix(comment.Of(text), closer) {
		comment.End -= len(closer)
	}
	return source.Trim(text, comment)
}

// CommentDelimiters returns what opens and closes a comment of the same style.
func CommentDelimiters(comment string) (opener, closer string) {
	if strings.HasPrefix(comment, "%%") {
		return "%%", "%%"
	}
	if strings.HasPrefix(comment, "{/*") {
		return "{/*", "*/}"
	}
	return "<!--", "-->"
}

// mentionQuotes notes each comment such as <!-- sync: m.go#Sum --> that is alone on its line.
func (s *scanner) mentionQuotes() {
	const keyword = "sync:"
	for _, comment := range s.Comments {
		body := commentBody(s.Text, comment)
		if !strings.HasPrefix(body.Of(s.Text), keyword) {
			continue
		}
		name := source.Trim(s.Text, Span{Start: body.Start + len(keyword), End: body.End})
		block := s.BlockAt(comment.Start)
		if mayBePath(name.Of(s.Text)) && block != None && s.hasOwnLine(comment, s.Blocks[block]) {
			link := Link{Span: comment, Text: name, Destination: name, Kind: QuoteLink, Block: int32(block)}
			s.Mentions = append(s.Mentions, link)
		}
	}
}

// hasOwnLine reports whether a span of a block shares its line only with the markers of containers.
func (s *scanner) hasOwnLine(span Span, block Block) bool {
	line := s.Lines.At(span.Start)
	if span.End > line.End || !source.IsBlank(s.Text[span.End:line.End]) {
		return false
	}
	return span.Start == block.Start || strings.Trim(s.Text[line.Start:span.Start], " \t>") == ""
}
