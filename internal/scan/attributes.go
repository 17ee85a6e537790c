package scan

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// scanBrace reads what a "{" opens: an MDX expression, or attributes such as {#id}.
func (s *scanner) scanBrace(at, end int) int {
	if s.Has(MDX) {
		after := s.skipExpression(at, end)
		if after != None && s.hasPrefix(at, after, "{/*") {
			s.Comments = append(s.Comments, Span{Start: at, End: after})
		}
		return max(after, at+1)
	}
	if !s.Has(Attributes) || s.Blocks[s.block].Kind == Heading && strings.HasSuffix(s.Text[:at], " ") {
		return at + 1 // The attributes of a heading itself are read by package slug.
	}
	list, _, closed := strings.Cut(s.Text[at+1:min(end, at+maxLabel)], "}")
	s.spend(at, len(list))
	id := AttributeID(strings.ReplaceAll(list, `\_`, "_"))
	if !closed || id == "" || strings.ContainsAny(list, "{\r\n") || s.Has(Kramdown) && list[0] != ':' {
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

// noteFenceIDs records the id on each fence's opening line, as in "``` { .py #id }".
func (s *scanner) noteFenceIDs() {
	for i, block := range s.Blocks {
		if block.Kind != Fence {
			continue
		}
		_, list, _ := strings.Cut(s.Text[block.Start:s.lineEnd(block.Start)], "{")
		if id := AttributeID(strings.TrimRight(list, "} \t\r")); id != "" {
			s.Extras = append(s.Extras, Anchor{Kind: AttributeAnchor, Name: id, At: block.Start, Block: int32(i)})
		}
	}
}

// placeExtras sorts Index.Extras, and gives each its rendered text and the span that it cites.
func (s *scanner) placeExtras(placer *htmlPlacer) {
	if s.Has(PythonBlocks) {
		s.noteFenceIDs()
	}
	source.SortBy(s.Extras, func(a *Anchor) int { return a.At })
	for i := range s.Extras {
		extra := &s.Extras[i]
		if extra.Kind == AttributeAnchor {
			extra.Target = s.Lines.Whole(placer.target(extra))
			continue
		}
		extra.Text = s.renderedText(extra.Name, extra.At)
		end := max(s.Blocks[extra.Block].End, extra.End)
		if extra.Kind == TabAnchor && s.Text[extra.At] == '/' {
			end = s.slashBlockEnd(extra.At)
		}
		extra.Target = s.Lines.Whole(Span{Start: extra.At, End: end})
	}
}
