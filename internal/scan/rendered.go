package scan

import (
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// headingParser renders headings. Unlike body text, they need emphasis parsed, since
// its marks are no part of a slug.
var headingParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
	)
})

// maxRenderedHeading keeps a long paragraph that a rule happens to underline
// from using up the work budget. Its slug comes from the text as written.
const maxRenderedHeading = 2000

var headingMarkup = byteSet("\\`[]<&*_~\n")

// renderedText returns the text that a browser shows for a heading.
func (s *scanner) renderedText(written string, offset int) string {
	if len(written) > maxRenderedHeading {
		return written
	}
	marks := 0
	for i := range len(written) {
		if headingMarkup[written[i]] {
			marks++
		}
	}
	if marks == 0 {
		return s.typeset("", written)
	}
	// goldmark's inline parsers are quadratic at worst, and build a node for each mark.
	const nodeWork = 256
	s.spend(offset, marks*(len(written)+nodeWork))
	if s.err != nil {
		return ""
	}
	w := textWriter{Syntax: s.Syntax}
	if hasOnlyCodeSpans(written) {
		w.writeCodeSpans(written)
	} else {
		w.raw = []byte(written)
		w.writeChildren(headingParser().Parse(text.NewReader(w.raw), parser.WithContext(s.context)))
	}
	w.writeCode("")
	return w.done.String()
}

// hasOnlyCodeSpans reports whether all of a heading's markup is code between single backticks,
// with no space to strip. That is the commonest markup by far, and needs no parser.
func hasOnlyCodeSpans(written string) bool {
	inCode := false
	for i := range len(written) {
		switch c := written[i]; {
		case c == '`':
			inCode = !inCode
			if rest := written[i+1:]; strings.HasPrefix(rest, "`") || inCode && strings.HasPrefix(rest, " ") {
				return false
			}
		case c < ' ' || headingMarkup[c] && !inCode:
			return false
		}
	}
	return !inCode
}

// textWriter gathers the text of inline nodes.
type textWriter struct {
	Syntax
	raw  []byte // what the nodes were parsed from
	done strings.Builder
	// prose is the text since the last code span. It is typeset as a whole, because
	// goldmark may split such as "--" across nodes.
	prose strings.Builder
}

// writeCodeSpans writes a text for which hasOnlyCodeSpans is true.
func (w *textWriter) writeCodeSpans(written string) {
	inCode := false
	for piece := range strings.SplitSeq(written, "`") {
		if inCode {
			w.writeCode(piece)
		} else {
			w.prose.WriteString(piece)
		}
		inCode = !inCode
	}
}

func (w *textWriter) writeChildren(parent ast.Node) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		switch node := child.(type) {
		case *ast.Text:
			w.writeText(node)
		case *ast.AutoLink:
			w.writeCode(string(node.Label(w.raw)))
		case *ast.Image:
			if w.Has(AltInHeadings) {
				w.writeChildren(node)
			}
		default:
			w.writeChildren(node)
		}
	}
}

func (w *textWriter) writeText(node *ast.Text) {
	value := string(node.Segment.Value(w.raw))
	switch {
	case node.IsRaw():
		w.writeCode(strings.ReplaceAll(value, "\n", " "))
	case w.Has(RawEntities):
		w.prose.WriteString(unescape(strings.NewReplacer("~~", "", "&", "&amp;").Replace(value), true))
	default:
		w.prose.WriteString(unescape(strings.ReplaceAll(value, "~~", ""), true))
	}
	if node.SoftLineBreak() || node.HardLineBreak() {
		w.prose.WriteByte('\n')
	}
}

// writeCode typesets the pending prose, and then adds code unchanged.
func (w *textWriter) writeCode(code string) {
	w.done.WriteString(w.typeset(w.done.String(), w.prose.String()))
	w.done.WriteString(code)
	w.prose.Reset()
}

var emojiCode = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\B:(?:[a-z0-9_-]*[a-z][a-z0-9_-]*|[+-]1|100):\B`)
})

// typeset replaces symbols, dashes and emoji codes, as far as the syntax asks for that.
// The text before the prose decides which way a quote curls.
func (s Syntax) typeset(before, prose string) string {
	if s.Has(SmartyPants) {
		prose = smarten(before, prose)
	}
	if s.Has(SmartSymbols) && strings.ContainsAny(prose, "(<>/") {
		prose = strings.NewReplacer(
			"(c)", "©", "(tm)", "™", "(r)", "®", "<-->", "↔", "-->", "→", "<--", "←", "+/-", "±",
		).Replace(prose)
	}
	if s.Has(SmartDashes) {
		prose = strings.ReplaceAll(strings.ReplaceAll(prose, "---", "—"), "--", "–")
	}
	if s.Has(EmojiCodes) && strings.Count(prose, ":") > 1 {
		prose = emojiCode().ReplaceAllString(prose, "")
	}
	return prose
}
