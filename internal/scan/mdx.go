package scan

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/util"

	"github.com/mdpluck/mdpluck/internal/source"
)

// maxMarkup bounds the search for the end of a tag or an expression.
const maxMarkup = 64 << 10

// unfenceMDX blanks the opening and closing lines of each mdx-code-block fence, since
// Docusaurus reads its body as MDX, not as code.
func (s *scanner) unfenceMDX() {
	const info = "mdx-code-block"
	if !s.Has(MDX) || !bytes.Contains(s.buf, []byte(info)) {
		return
	}
	var outer, inner string // the marks that opened such a fence, and a fence of real code
	for row := range s.rows(Span{End: len(s.buf) - 1}) {
		line := s.buf[row.Start:row.End]
		marks := string(fenceMarks(line))
		if marks == "" {
			continue
		}
		switch bare := len(marks) == len(line); {
		case outer != "" && bare && strings.HasPrefix(marks, outer):
			blank(line)
			outer, inner = "", ""
		case inner != "":
			if bare && strings.HasPrefix(marks, inner) {
				inner = ""
			}
		case outer == "" && string(line) == marks+info:
			blank(line)
			outer = marks
		default:
			inner = marks
		}
	}
}

// extendMarkup extends a line to the end of any tag, comment or expression that starts on
// it and ends on a later line. It also reports whether the result holds only such markup.
func (s *scanner) extendMarkup(line Span) (extended Span, onlyMarkup bool) {
	if !mayHoldMarkup(s.buf[line.Start:line.End]) {
		return line, false
	}
	var ticks backticks
	onlyMarkup = true
	for at := line.Start; at < line.End && s.err == nil; {
		if end := s.markupEnd(at); end != None {
			if end > line.End {
				line.End = s.trimmedLineEnd(end)
				ticks = backticks{}
			}
			at = end
			continue
		}
		onlyMarkup = onlyMarkup && source.IsSpace(s.buf[at])
		switch s.buf[at] {
		case '`':
			at, _ = s.skipCodeSpan(at, line.End, &ticks)
		case '\\':
			at += 2
		default:
			at++
		}
	}
	return line, onlyMarkup
}

func mayHoldMarkup(line []byte) bool {
	return bytes.IndexByte(line, '<') >= 0 || bytes.IndexByte(line, '{') >= 0
}

// markupEnd returns the end of the tag, comment or expression at offset at, or None.
func (s *scanner) markupEnd(at int) int {
	if s.buf[at] != '{' && s.buf[at] != '<' {
		return None
	}
	limit := min(at+maxMarkup, len(s.buf)-1)
	if s.buf[at] == '{' {
		return s.expressionEnd(at, limit)
	}
	if s.hasPrefix(at, limit, "<!--") && s.commentEnd(at) < len(s.buf) {
		return s.commentEnd(at)
	}
	start := at + 1
	if s.buf[start] == '/' {
		start++
	}
	name := s.nameEnd(start, limit, s.nameSymbols())
	if name == start || util.IsNumeric(s.buf[start]) {
		return None
	}
	end, ok := s.readAttributes(name, limit, false)
	if !ok {
		s.spend(at, end-at)
		return None
	}
	return end
}

// expressionEnd returns the offset after the brace that closes the one at offset at, or None.
func (s *scanner) expressionEnd(at, limit int) int {
	depth := 0
	for i := at; i < limit; i++ {
		switch c := s.buf[i]; {
		case c == '{':
			depth++
		case c == '}' && depth == 1:
			return i + 1
		case c == '}':
			depth--
		case c == '\\':
			i++
		case c == '`':
			i = s.skipTo("`", i, limit)
		case c == '"' || c == '\'': // In JSX text an apostrophe stands alone.
			i = s.skipTo(string(c), i, min(limit, i+maxLabel, s.lineEnd(i)))
		case s.hasPrefix(i, limit, "/*"):
			i = s.skipTo("*/", i, limit)
		}
	}
	s.spend(at, limit-at)
	return None
}

// skipTo returns the last byte of the next unescaped closer, or from if there is none.
func (s *scanner) skipTo(closer string, from, limit int) int {
	for at := from + len(closer); at < limit; at++ {
		if s.hasPrefix(at, limit, closer) {
			return at + len(closer) - 1
		}
		if s.buf[at] == '\\' {
			at++
		}
	}
	s.spend(from, limit-from)
	return from
}

// startsScript reports whether a line starts a block of MDX's imports and exports.
func (s *scanner) startsScript(line Span) bool {
	if s.paragraph.Len() != 0 || s.paragraph.parent != None {
		return false
	}
	return s.startsWithKeyword(line) && s.column(line.Start) == 0
}

func (s *scanner) startsWithKeyword(line Span) bool {
	return s.hasPrefix(line.Start, line.End, "import ") || s.hasPrefix(line.Start, line.End, "export ")
}

// takeScript notes the partials that a block of imports and exports names, and
// returns its end: the first blank line outside braces.
func (s *scanner) takeScript(line Span) (end int) {
	for ; line.Len() > 0 && s.err == nil; line = s.lineAfter(end) {
		s.notePartial(line)
		line, _ = s.extendMarkup(line)
		end = line.End
	}
	return end
}

// notePartial remembers a partial, which is an imported Markdown file, so that <Name />
// can be read as an include. The line is like: import Name, {toc} from './part.mdx'.
func (s *scanner) notePartial(line Span) {
	rest, imports := strings.CutPrefix(line.Of(s.Text), "import ")
	names, quoted, _ := strings.Cut(rest, " from ")
	quoted = strings.TrimSpace(quoted)
	if !imports || len(quoted) < 2 {
		return
	}
	file, _, closed := strings.Cut(quoted[1:], quoted[:1])
	if start := line.End - len(quoted) + 1; closed && source.IsMarkdown(file) && !strings.HasPrefix(file, "!") {
		if s.partials == nil {
			s.partials = map[string]Span{}
		}
		s.partials[partialName(names)] = Span{Start: start, End: start + len(file)}
	}
}

// partialName returns the name that an import gives to a partial's text. That is the
// default export, which Astro also exports as Content.
func partialName(names string) string {
	list, isList := strings.CutPrefix(strings.TrimSpace(names), "{")
	for item := range strings.SplitSeq(strings.TrimSuffix(list, "}"), ",") {
		words := strings.Fields(item)
		if len(words) > 0 && (!isList || words[0] == "Content" || words[0] == "default") {
			return words[len(words)-1]
		}
	}
	return ""
}

// skipExpression returns the end of an expression of MDX at offset at, or None.
func (s *scanner) skipExpression(at, end int) int {
	if !s.Has(MDX) || !s.hasPrefix(at, end, "{") {
		return None
	}
	return s.expressionEnd(at, min(end, at+maxMarkup))
}
