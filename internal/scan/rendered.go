package scan

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/mdpluck/mdpluck/internal/memo"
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
	if indexIn(written, 0, headingMarkup) == len(written) {
		return s.typeset("", written)
	}
	w := textWriter{Syntax: s.Syntax}
	w.done.Grow(len(written))
	if simple, ok := s.simplifyHeading(written); ok {
		w.writeCodeSpans(simple)
	} else if s.spendOnHeading(written, offset) {
		w.raw = []byte(written)
		w.writeChildren(headingParser().Parse(text.NewReader(w.raw), parser.WithContext(s.context)))
	}
	w.writeCode("")
	return w.done.String()
}

// spendOnHeading pays for goldmark's inline parsers. They are quadratic at worst, and build
// a node for each mark. It reports whether the scan may go on.
func (s *scanner) spendOnHeading(written string, offset int) bool {
	const nodeWork = 256
	for i := range len(written) {
		if headingMarkup[written[i]] {
			s.spend(offset, len(written)+nodeWork)
		}
	}
	return s.err == nil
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

// writeCodeSpans writes a text whose only markup is code between single backticks.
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
		w.prose.WriteString(unescape(keepingEntities.Replace(value), true))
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

var (
	keepingEntities = strings.NewReplacer("~~", "", "&", "&amp;")
	smartSymbols    = strings.NewReplacer(
		"(c)", "©", "(tm)", "™", "(r)", "®", "<-->", "↔", "-->", "→", "<--", "←", "+/-", "±",
	)
)

var emojiCode = memo.Regexp(`\B:(?:[a-z0-9_-]*[a-z][a-z0-9_-]*|[+-]1|100):\B`)

// typeset replaces symbols, dashes and emoji codes, as far as the syntax asks for that.
// The text before the prose decides which way a quote curls.
func (s Syntax) typeset(before, prose string) string {
	if s.Has(SmartyPants) {
		prose = smarten(before, prose)
	}
	if s.Has(SmartSymbols) && strings.ContainsAny(prose, "(<>/") {
		prose = smartSymbols.Replace(prose)
	}
	if s.Has(SmartDashes) {
		prose = strings.ReplaceAll(strings.ReplaceAll(prose, "---", "—"), "--", "–")
	}
	if s.Has(EmojiCodes) && strings.Count(prose, ":") > 1 {
		prose = emojiCode().ReplaceAllString(prose, "")
	}
	return prose
}
