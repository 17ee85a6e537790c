package pack

import (
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/parser"
)

// Part returns a copy of an extracted visit that takes just a span, in whole characters.
func (v *Visit) Part(span source.Span) Visit {
	part := *v
	part.IsPart = true
	part.Target.Type = resolve.Lines
	part.Target.Span = source.WholeCharacters(v.To.Text, span)
	part.Target.Part = nil
	return part
}

// Split returns a visit for each part that a strategy has chosen in an extracted visit's
// target, in source order. Parts that overlap or touch become one. What an include
// leaves out stays out.
func (v *Visit) Split(chosen []parser.Span) (parts []Visit) {
	spans := make([]source.Span, len(chosen))
	for i, span := range chosen {
		spans[i] = source.WholeCharacters(v.To.Text, source.Span(span))
	}
	spans = source.Union(spans)
	if len(spans) == 1 && spans[0] == v.Span() {
		return []Visit{*v}
	}
	shaped := *v
	if shaped.Whole == nil {
		shaped.Whole = new(v.Target)
	}
	for _, span := range source.Difference(spans, v.Target.Omitted()) {
		parts = append(parts, shaped.Part(span))
	}
	return parts
}

// Unshaped returns the visit as it was before it was split.
func (v *Visit) Unshaped() *Visit {
	if v.Whole == nil {
		return v
	}
	whole := *v
	whole.IsPart = false
	whole.Target = *v.Whole
	whole.Whole = nil
	return &whole
}
