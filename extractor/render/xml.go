package render

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/internal/source"
)

// xmlLayout is the layout of the [XML] format.
type xmlLayout struct{}

func (xmlLayout) excerpt(w *excerpt.Writer, s section) string {
	texts := s.texts(xmlGap, func(span source.Span) string {
		text := span.Of(s.Doc.Text)
		if w.StripComments {
			text = excerpt.WithoutComments(s.Doc, span)
		}
		return xmlText.Replace(xmlCharacters(text))
	})
	more := ""
	if s.isSource {
		more = ` role="source"`
	} else if s.isPartial {
		more = " show=" + xmlValue(referenceTo(s.path, s.anchor))
	}
	more += xmlUnder(s.under)
	return fmt.Sprintf("<excerpt path=%s anchor=%s lines=%s%s>%s</excerpt>\n",
		xmlValue(s.path), xmlValue(s.anchor), xmlValue(s.lines()), more, strings.Join(texts, "\n"))
}

func xmlGap(under string) string { return "<gap" + xmlUnder(under) + "/>" }

func xmlUnder(trail string) string {
	if trail == "" {
		return ""
	}
	return " under=" + xmlValue(trail)
}

func (xmlLayout) omission(v *pack.Visit) string {
	show := ""
	if v.Outcome == pack.OverBudget {
		show = xmlShowAttributes(v)
	}
	return fmt.Sprintf("<omitted link=%s path=%s line=\"%d\" reason=%s%s/>\n",
		xmlValue(v.Link.Written), xmlValue(v.FromPath), v.Link.Line, xmlValue(v.Reason), show)
}

func (xmlLayout) briefOmission(v *pack.Visit) string {
	return "<omitted" + xmlShowAttributes(v) + "/>\n"
}

func xmlShowAttributes(v *pack.Visit) string {
	reference, size := showArgument(v)
	return fmt.Sprintf(" show=%s chars=\"%d\"", xmlValue(reference), size)
}

func (xmlLayout) counts(broken, overBudget int) string {
	return fmt.Sprintf("<omitted broken=\"%d\" overBudget=\"%d\"/>\n", broken, overBudget)
}

func (xmlLayout) join(excerpts, omissions []string) string {
	return "<context>\n" + strings.Join(excerpts, "") + strings.Join(omissions, "") + "</context>\n"
}

// These escapers stand in for encoding/xml's, which also escapes every line feed, tab and
// quote in text. That is hard to read, and costs tokens.
var (
	xmlText      = strings.NewReplacer("&", "&amp;", "<", "&lt;", "]]>", "]]&gt;", "\r", "&#13;")
	xmlAttribute = strings.NewReplacer(
		"&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\r", "&#13;", "\n", "&#10;", "\t", "&#9;",
	)
)

func xmlValue(text string) string { return `"` + xmlAttribute.Replace(xmlCharacters(text)) + `"` }

// xmlCharacters puts U+FFFD for each character that XML 1.0 cannot hold, even escaped.
func xmlCharacters(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF {
			return utf8.RuneError
		}
		return r
	}, text)
}
