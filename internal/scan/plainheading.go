package scan

import (
	"strings"

	"github.com/yuin/goldmark/util"
)

// This file is a fast path. Most marks in headings are code spans, one emphasis, or mere
// text, and need no parser. A heading with anything in doubt is left to goldmark.

// simplifyHeading returns a heading without its emphasis, if its only other markup is code
// between single backticks, with no space to strip.
func (s *scanner) simplifyHeading(written string) (simple string, ok bool) {
	var stars []Span // the runs of "*"
	inCode := false
	for i := 0; i < len(written); i++ {
		switch c := written[i]; {
		case c == '`':
			inCode = !inCode
			if rest := written[i+1:]; strings.HasPrefix(rest, "`") || inCode && strings.HasPrefix(rest, " ") {
				return "", false
			}
		case c < ' ':
			return "", false
		case inCode || !headingMarkup[c]:
		case c == '*':
			run := Span{Start: i, End: len(written) - len(strings.TrimLeft(written[i:], "*"))}
			stars = append(stars, run)
			i = run.End - 1
		case !s.isLiteral(written, i):
			return "", false
		}
	}
	switch {
	case inCode:
		return "", false
	case stars == nil:
		return written, true
	case len(stars) == 2 && isEmphasis(written, stars[0], stars[1]):
		return written[:stars[0].Start] + written[stars[0].End:stars[1].Start] + written[stars[1].End:], true
	}
	return "", false
}

// isEmphasis reports whether two runs of "*" are sure to pair up.
func isEmphasis(text string, opener, closer Span) bool {
	hugsWords := util.IsAlphaNumeric(text[opener.End]) && util.IsAlphaNumeric(text[closer.Start-1])
	return hugsWords && opener.Len() == closer.Len() && opener.Len() <= 2
}

// isLiteral reports whether a byte that could be markup is sure to be text.
func (s *scanner) isLiteral(text string, i int) bool {
	next := text[i+1 : min(i+2, len(text))]
	switch text[i] {
	case '_':
		return i > 0 && next != "" && util.IsAlphaNumeric(text[i-1]) && util.IsAlphaNumeric(next[0])
	case '&', '<':
		return next == " "
	case '[':
		return true // Its "]" decides.
	case ']':
		return next != "(" && len(s.labels) == 0
	}
	return false
}
