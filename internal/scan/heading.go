package scan

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// headingParser has the inline parsers that body text goes without.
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

func (s *scanner) addHeadingAnchor(content Span) {
	block := s.Blocks[s.block]
	written := content.Of(s.Text)
	anchor := Anchor{Name: written, At: block.Start, Level: block.Level}
	if s.Lines.At(content.Start).End < content.End {
		lines := strings.Split(lineFeeds.Replace(written), "\n")
		for i, line := range lines {
			lines[i] = strings.TrimRight(strings.TrimLeft(line, " \t>"), " \t")
		}
		written, anchor.Name = strings.Join(lines, "\n"), strings.Join(lines, " ")
	}
	anchor.Text = s.renderedText(written, content.Start)
	if s.Syntax.Has(HeadingIDs) {
		_, anchor.ID = cutHeadingID(anchor.Name)
	}
	s.addAnchor(anchor)
}

// cutHeadingID splits "Title {#id}" into its title and its id, if it has one.
func cutHeadingID(heading string) (title, id string) {
	open := strings.LastIndexByte(heading, '{')
	if open < 0 || !strings.HasSuffix(heading, "}") {
		return heading, ""
	}
	for field := range strings.FieldsSeq(heading[open+1 : len(heading)-1]) {
		if name, ok := strings.CutPrefix(field, "#"); ok {
			return strings.TrimRight(heading[:open], " \t\\"), name
		}
	}
	return heading, ""
}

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
		return written
	}
	// goldmark's inline parsers are quadratic at worst, and build a node a mark.
	const nodeWork = 256
	s.spend(offset, marks*(len(written)+nodeWork))
	if s.err != nil {
		return ""
	}
	raw := []byte(written)
	root := headingParser().Parse(text.NewReader(raw), parser.WithContext(s.context))
	var out strings.Builder
	writeText(&out, root, raw)
	return out.String()
}

func writeText(out *strings.Builder, parent ast.Node, raw []byte) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		switch node := child.(type) {
		case *ast.Text:
			if value := string(node.Segment.Value(raw)); node.IsRaw() {
				out.WriteString(strings.ReplaceAll(value, "\n", " "))
			} else {
				out.WriteString(unescape(strings.ReplaceAll(value, "~~", ""), true))
			}
			if node.SoftLineBreak() || node.HardLineBreak() {
				out.WriteByte('\n')
			}
		case *ast.AutoLink:
			out.Write(node.Label(raw))
		case *ast.Image:
		default:
			writeText(out, node, raw)
		}
	}
}
