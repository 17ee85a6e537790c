package source

import (
	"slices"
	"sort"
	"unicode/utf8"
)

// SortBy is a stable sort by an offset. It is quick on a sorted list of large items.
func SortBy[T any](items []T, offset func(*T) int) {
	for i := 1; i < len(items); i++ {
		if offset(&items[i]) < offset(&items[i-1]) {
			sort.SliceStable(items, func(a, b int) bool { return offset(&items[a]) < offset(&items[b]) })
			return
		}
	}
}

// Union sorts spans and joins those that overlap or touch. It reuses their memory.
func Union(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	joined := spans[:0]
	for _, span := range spans {
		if last := len(joined) - 1; last >= 0 && span.Start <= joined[last].End {
			joined[last].End = max(joined[last].End, span.End)
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

// Difference returns what is left of spans without the holes. Each list must be sorted, and
// free of overlaps.
func Difference(spans, holes []Span) (left []Span) {
	for _, span := range spans {
		for len(holes) > 0 && holes[0].End <= span.Start {
			holes = holes[1:]
		}
		for _, hole := range holes {
			if hole.Start >= span.End {
				break
			}
			if span.Start < hole.Start {
				left = append(left, Span{span.Start, hole.Start})
			}
			span.Start = hole.End
		}
		if span.Start < span.End {
			left = append(left, span)
		}
	}
	return left
}

// WholeCharacters widens a span of UTF-8 text until it cuts no character.
func WholeCharacters(text string, s Span) Span {
	s.Start = RuneStart(text, s.Start)
	for s.End < len(text) && !utf8.RuneStart(text[s.End]) {
		s.End++
	}
	return s
}
