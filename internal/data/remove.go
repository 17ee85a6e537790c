package data

import (
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// Undo returns the spans of a file's text to delete, so that the collection no longer has the items.
// Two items are the same if normalize gives one result for their names. An item that cannot be told
// from its neighbours stays, and all stay if the text would not read back as what it was without them.
func (a Addition) Undo(name, text string, normalize func(string) string) []source.Span {
	if len(a.Items.Items) == 0 {
		return nil
	}
	nameKey := "" // In a list of maps, the first key names an item.
	if first := a.Items.Items[0]; a.Items.Is(List) && first.Is(Map) {
		nameKey = first.Keys[0].Text
	}
	unwanted := map[string]bool{}
	for i := range a.Items.Items {
		unwanted[normalize(itemName(a.Items, i, nameKey))] = true
	}
	present := a.Into.Get(a.Keys...)
	if !present.Is(a.Items.Kind) {
		return nil
	}
	gone := &Value{Kind: present.Kind}
	var spans []source.Span
	for i, item := range present.Items {
		span, ok := itemSpan(present, i, name, text)
		if itsName := itemName(present, i, nameKey); !ok || itsName == "" || !unwanted[normalize(itsName)] {
			continue
		}
		spans = append(spans, span)
		gone.Items = append(gone.Items, item)
		if present.Is(Map) {
			gone.Keys = append(gone.Keys, present.Keys[i])
		}
	}
	spans = withSeparators(text, spans)
	var left strings.Builder
	for _, kept := range source.Difference([]source.Span{{End: len(text)}}, spans) {
		left.WriteString(kept.Of(text))
	}
	if len(spans) == 0 || !(Addition{Keys: a.Keys, Items: gone}).makes(name, left.String(), text) {
		return nil
	}
	return spans
}

// itemName returns the key of a map's item. For a list's, it is its text, or else that under nameKey.
func itemName(collection *Value, i int, nameKey string) string {
	switch {
	case collection.Is(Map):
		return collection.Keys[i].Text
	case nameKey != "":
		return collection.Items[i].Get(nameKey).String()
	}
	return collection.Items[i].String()
}

// itemSpan returns where item i of a collection is written in a file, with its key.
func itemSpan(collection *Value, i int, file, text string) (span source.Span, ok bool) {
	switch item := collection.Items[i]; {
	case item.Place != nil && item.Place.File == file:
		span = item.Place.Literal()
	case item.Is(Map) && item.Bounds != nil && item.Bounds.File == file && formatOf(file) != inYAML:
		span = item.Bounds.Span
		rest := strings.TrimLeft(text[span.End:], space)
		if !strings.HasPrefix(rest, "}") {
			return span, false
		}
		span.End = len(text) - len(rest) + len("}")
	default:
		return span, false
	}
	// A value that follows something else is a constant's, or an alias's.
	before := strings.TrimRight(text[:span.Start], space)
	if collection.Is(List) {
		return span, !strings.HasSuffix(before, "=") && !strings.HasSuffix(before, ":")
	}
	key := collection.Keys[i].Place
	if key == nil || key.File != file || key.Literal().End != len(strings.TrimRight(before, space+":=")) {
		return span, false
	}
	span.Start = key.Literal().Start
	return span, true
}

const space = " \t\r\n"

// withSeparators joins the spans of items that are neighbours, and widens each by the comma, the
// dash or the lines that would be left over.
func withSeparators(text string, items []source.Span) (spans []source.Span) {
	slices.SortFunc(items, func(a, b source.Span) int { return a.Start - b.Start })
	for _, item := range items {
		last := len(spans) - 1
		if last >= 0 && strings.Trim(text[min(spans[last].End, item.Start):item.Start], space+",-") == "" {
			spans[last].End = item.End
		} else {
			spans = append(spans, item)
		}
	}
	lines := source.NewLines(text)
	for i, span := range spans {
		after, hasComma := strings.CutPrefix(strings.TrimLeft(text[span.End:], " \t"), ",")
		if hasComma {
			span.End = len(text) - len(strings.TrimLeft(after, " \t"))
		}
		before := strings.TrimRight(text[:span.Start], space)
		first, last := lines.Range(span)
		lead := text[lines.Line(first).Start:span.Start]
		trail := strings.TrimSpace(text[span.End:lines.Line(last).End])
		isAlone := strings.Trim(lead, " \t-") == "" &&
			(trail == "" || strings.HasPrefix(trail, "#") || strings.HasPrefix(trail, "//"))
		switch {
		case !hasComma && strings.HasSuffix(before, ","):
			span.Start = len(before) - len(",")
		case isAlone && first > 1:
			span = source.Span{Start: lines.Line(first - 1).End, End: lines.Line(last).End}
		}
		spans[i] = span
	}
	return source.Union(spans)
}
