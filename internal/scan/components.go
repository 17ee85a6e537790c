package scan

import (
	"cmp"
	"html"
	"slices"
)

// component is one of Mintlify's components that a fragment can name.
type component struct {
	kind AnchorKind
	// titles are the attributes from which its id may be made. The first that it has counts.
	titles []string
}

var components = map[string]component{
	"Accordion":     {AccordionAnchor, []string{"title"}},
	"View":          {AccordionAnchor, []string{"title"}},
	"Tab":           {TabAnchor, []string{"title"}},
	"Step":          {StepAnchor, []string{"title"}},
	"Update":        {SectionAnchor, []string{"label"}},
	"Param":         {FieldAnchor, []string{"query", "path", "body", "header"}},
	"ParamField":    {FieldAnchor, []string{"query", "path", "body", "header"}},
	"ResponseField": {FieldAnchor, []string{"name"}},
}

// componentState has the components that are open. Unlike htmlState, it outlasts a run.
type componentState struct {
	open      map[string][]int // by name, their places in Extras, outermost first
	stepSizes []string         // the titleSize of each <Steps>
}

// scanComponent reads a tag whose attributes were read last. It reports whether the tag
// is that of a component which it knows.
func (s *scanner) scanComponent(name, tag Span, closing bool) bool {
	element := name.Of(s.Text)
	state := &s.components
	known, isAnchor := components[element]
	switch {
	case isAnchor && closing:
		if open := state.open[element]; len(open) > 0 {
			s.Extras[open[len(open)-1]].End = tag.End
			state.open[element] = open[:len(open)-1]
		}
	case isAnchor:
		s.addComponent(element, known, tag)
	case element == "Steps" && closing:
		state.stepSizes = state.stepSizes[:max(0, len(state.stepSizes)-1)]
	case element == "Steps":
		state.stepSizes = append(state.stepSizes, s.attribute("titleSize").Of(s.Text))
	case element == "Snippet" && s.attribute("file").Len() > 0:
		s.addLink(Link{Span: tag, Text: name, Destination: s.attribute("file"), Kind: IncludeLink, Embed: true}, false)
	default:
		return false
	}
	return true
}

func (s *scanner) addComponent(element string, known component, tag Span) {
	state := &s.components
	anchor := Anchor{
		Kind:  known.kind,
		Name:  html.UnescapeString(s.attribute(known.titles...).Of(s.Text)),
		ID:    s.attribute("id").Of(s.Text),
		At:    tag.Start,
		End:   tag.End,
		Block: s.block,
	}
	size := s.attribute("titleSize").Of(s.Text)
	if n := len(state.stepSizes); n > 0 {
		size = cmp.Or(size, state.stepSizes[n-1])
	}
	if anchor.Kind == StepAnchor && (size == "h2" || size == "h3") {
		anchor.Kind = SectionAnchor
	}
	if len(s.Extras) >= maxLinks {
		s.fail(tag.Start, errLinks)
	}
	if state.open == nil {
		state.open = map[string][]int{}
	}
	if !s.hasPrefix(tag.End-len("/>"), tag.End, "/>") {
		state.open[element] = append(state.open[element], len(s.Extras))
	}
	s.Extras = append(s.Extras, anchor)
}

// attribute returns the value of the first of the names that the tag read last has.
func (s *scanner) attribute(names ...string) Span {
	for _, name := range names {
		hasName := func(a attribute) bool { return a.name.Of(s.Text) == name }
		if i := slices.IndexFunc(s.html.attributes, hasName); i >= 0 {
			return s.html.attributes[i].value
		}
	}
	return Span{}
}
