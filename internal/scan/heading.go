package scan

import (
	"bytes"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// headingParser has the inline parsers that body text goes without.
var headingParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithInlineParsers(util.Prioritized(extension.NewStrikethroughParser(), 500)),
	)
})

var headingMarkup = byteSet("\\`[]<&*_~\n")

func (s *scanner) addHeadingAnchor(content Span) {
	block := s.Blocks[s.block]
	anchor := Anchor{Name: content.Of(s.Text), Text: s.renderedText(content), At: block.Start, Level: block.Level}
	if strings.ContainsAny(anchor.Name, "\r\n") {
		anchor.Name = string(bytes.Join(bytes.Fields(s.buf[content.Start:content.End]), []byte(" ")))
	}
	if s.Dialect == Mixed {
		_, anchor.ID = CutHeadingID(anchor.Name)
	}
	s.addAnchor(anchor)
}

// CutHeadingID splits "Title {#id}" into its title and its id, if it has one.
func CutHeadingID(heading string) (title, id string) {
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
func (s *scanner) renderedText(content Span) string {
	raw := s.buf[content.Start:content.End]
	marks := 0
	for _, c := range raw {
		if headingMarkup[c] {
			marks++
		}
	}
	if marks == 0 {
		return content.Of(s.Text)
	}
	// goldmark's inline parsers are quadratic at worst, and build a node a mark.
	const nodeWork = 256
	if s.spend(content.Start, marks*(len(raw)+nodeWork)); s.err != nil {
		return ""
	}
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
				out.WriteString(unescape(value, true))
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

// Slugify returns the id that GitHub makes from a heading's rendered text.
func Slugify(text string) string {
	if strings.ContainsAny(text, "İΣ") { // These have no one lower-case letter.
		text = cases.Lower(language.Und).String(text)
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		case r > unicode.MaxASCII && unicode.In(r, unicode.M, unicode.Pc, unicode.Nl, unicode.Other_Alphabetic):
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// slugger numbers repeated slugs. It maps each slug in use to its last suffix.
type slugger map[string]int

func (used *slugger) next(text string) string {
	if *used == nil {
		*used = slugger{}
	}
	base := Slugify(text)
	for slug := base; ; {
		if _, taken := (*used)[slug]; !taken {
			(*used)[slug] = 0
			return slug
		}
		(*used)[base]++
		slug = base + "-" + strconv.Itoa((*used)[base])
	}
}
