package scan

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// definitionWindow is how many lines goldmark is given at a time, since its
// cost is quadratic in the number of adjacent definitions.
const definitionWindow = 64

// labelKey is a normalised label. Links and footnotes have separate sets of labels.
type labelKey struct {
	label    string
	footnote bool
}

// NormalizeLabel returns the form in which two labels of links or footnotes
// are compared.
func NormalizeLabel(label string) string { return util.ToLinkReference([]byte(label)) }

// define records a definition. Of two with one label the first wins, but in
// Python-Markdown the last.
func (s *scanner) define(definition Definition) {
	if s.labels == nil {
		s.labels = map[labelKey]int{}
	}
	key := labelKey{util.ToLinkReference(s.buf[definition.Label.Start:definition.Label.End]), definition.Footnote}
	if _, taken := s.labels[key]; !taken || s.Has(PythonBlocks) {
		s.labels[key] = len(s.Definitions)
	}
	s.Definitions = push(s.Definitions, definition)
}

func (s *scanner) definitionOf(label []byte, footnote bool) (index int, ok bool) {
	if len(s.labels) == 0 {
		return None, false
	}
	index, ok = s.labels[labelKey{util.ToLinkReference(label), footnote}]
	return index, ok
}

// takeDefinitions records the definitions that start a paragraph, and returns
// the rest of it.
func (s *scanner) takeDefinitions(paragraph Span, parent int32) Span {
	for s.err == nil && s.labelEnd(paragraph) != None {
		if definition, ok := s.plainDefinition(paragraph); ok {
			paragraph = s.takeDefinition(definition, paragraph, parent)
			continue
		}
		found, more := s.parseDefinitions(paragraph)
		if len(found) == 0 {
			break
		}
		if more && len(found) > 1 {
			found = found[:len(found)-1] // The window may have cut off its title.
		}
		for _, definition := range found {
			paragraph = s.takeDefinition(definition, paragraph, parent)
		}
	}
	return paragraph
}

func (s *scanner) takeDefinition(definition Definition, paragraph Span, parent int32) (rest Span) {
	s.define(definition)
	s.addBlock(LinkDefinition, definition.Span, parent)
	return s.trim(definition.End, paragraph.End)
}

var endsPlainLabel = byteSet("[]\\\n\v\f")

// plainDefinition is a fast path. It reads a definition at the start of a paragraph if that
// fills one line, and has no title, escape, parenthesis or angle bracket.
func (s *scanner) plainDefinition(paragraph Span) (definition Definition, ok bool) {
	label := Span{Start: paragraph.Start + 1, End: indexIn(s.buf, paragraph.Start+1, endsPlainLabel)}
	if !s.hasPrefix(label.End, paragraph.End, "]: ") || s.trim(label.Start, label.End).Len() == 0 {
		return definition, false
	}
	destination := Span{Start: s.spacesEnd(label.End + len("]:"))}
	destination.End = indexIn(s.buf, destination.Start, endsPlainDestination)
	next := s.skipSpace(destination.End, paragraph.End)
	mayHaveTitle := next < paragraph.End && strings.IndexByte(`"'(`, s.buf[next]) >= 0
	if destination.Len() == 0 || s.buf[s.spacesEnd(destination.End)] != '\n' || mayHaveTitle {
		return definition, false
	}
	// goldmark's link parser must know the label too.
	s.context.AddReference(parser.NewReference(s.buf[label.Start:label.End], nil, nil))
	whole := Span{Start: paragraph.Start, End: destination.End}
	return Definition{Span: whole, Label: label, Destination: destination}, true
}

// labelEnd returns the offset of the "]:" that ends a label at the start of
// span, or None.
func (s *scanner) labelEnd(span Span) int {
	if !s.hasPrefix(span.Start, span.End, "[") {
		return None
	}
	for at := span.Start + 1; at < span.End && s.buf[at] != '['; at++ {
		switch {
		case s.buf[at] == '\\':
			at++
		case s.hasPrefix(at, span.End, "]:"):
			return at
		case s.buf[at] == ']':
			return None
		}
	}
	return None
}

// parseDefinitions returns the definitions in the first definitionWindow lines of a
// paragraph, and whether it has more lines.
func (s *scanner) parseDefinitions(paragraph Span) (found []Definition, more bool) {
	holder, window := ast.NewDocument(), ast.NewParagraph()
	holder.AppendChild(holder, window)
	for row := range s.rows(paragraph) {
		more = window.Lines().Len() == definitionWindow
		if more {
			break
		}
		s.spend(row.Start, row.Len())
		window.Lines().Append(text.NewSegment(row.Start, s.lineEnd(row.End)+1))
	}
	parser.LinkReferenceParagraphTransformer.Transform(window, text.NewReader(s.buf), s.context)

	for node := holder.FirstChild(); node != nil; node = node.NextSibling() {
		parsed, ok := node.(*ast.LinkReferenceDefinition)
		if !ok {
			break
		}
		lines := parsed.Lines()
		span := s.trim(lines.At(0).Start, lines.At(lines.Len()-1).Stop)
		labelEnd := s.labelEnd(span)
		if labelEnd == None {
			break
		}
		destination := s.destinationAt(labelEnd+len("]:"), paragraph.End, len(parsed.Destination))
		span.End = max(span.End, destination.End)
		label := Span{Start: span.Start + 1, End: labelEnd}
		found = append(found, Definition{Span: span, Label: label, Destination: destination})
	}
	return found, more
}

// destinationAt returns the span of a destination that follows offset at. goldmark tells
// its length, but not where it is.
func (s *scanner) destinationAt(at, end, length int) Span {
	if at = s.skipSpace(at, end); s.hasPrefix(at, end, "<") {
		at++
	}
	return Span{Start: at, End: at + length}
}
