package scan

import (
	"slices"
	"strings"
)

// scanBrace reads an expression of MDX, or a list of attributes.
func (s *scanner) scanBrace(at, end int) int {
	if s.Has(MDX) {
		after := s.skipExpression(at, end)
		if after != None && s.hasPrefix(at, after, "{/*") {
			s.Comments = append(s.Comments, Span{Start: at, End: after})
		}
		return max(after, at+1)
	}
	if !s.Has(Attributes) || s.Blocks[s.block].Kind == Heading && s.buf[at-1] == ' ' {
		return at + 1 // A heading's own are the slug rule's to read.
	}
	list, _, closed := strings.Cut(s.Text[at+1:min(end, at+maxLabel)], "}")
	s.spend(at, len(list))
	id := AttributeID(strings.ReplaceAll(list, `\_`, "_"))
	if !closed || id == "" || strings.ContainsAny(list, "{\r\n") {
		return at + 1
	}
	s.Extras = append(s.Extras, Anchor{Kind: AttributeAnchor, Name: id, At: at, Block: s.block})
	return at + len(list) + len("{}")
}

// AttributeID returns the id in a list such as `#id .class` or `id="x"`, or "".
func AttributeID(list string) (id string) {
	for field := range strings.FieldsSeq(strings.TrimPrefix(list, ":")) {
		if name, ok := strings.CutPrefix(field, "#"); ok {
			id = name
		} else if value, ok := strings.CutPrefix(field, "id="); ok {
			id = strings.Trim(value, `"'`)
		}
	}
	return id
}

// placeExtras gives each of those anchors its text and its span.
func (s *scanner) placeExtras(placer *htmlPlacer) {
	slices.SortStableFunc(s.Extras, func(a, b Anchor) int { return a.At - b.At })
	for i := range s.Extras {
		extra := &s.Extras[i]
		if extra.Kind == AttributeAnchor {
			extra.Target = s.Lines.Whole(placer.target(extra))
			continue
		}
		extra.Text = s.renderedText(extra.Name, extra.At)
		extra.Target = s.Lines.Whole(Span{Start: extra.At, End: s.Blocks[extra.Block].End})
	}
}
