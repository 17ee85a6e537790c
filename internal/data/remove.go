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
		unwanted[normalize(namesOfItem(a.Items, i, nameKey).Text)] = true
	}
	isUnwanted := func(name string) bool { return name != "" && unwanted[normalize(name)] }
	gone := &Value{Kind: List}
	var spans []source.Span
	remove := func(collection *Value, i int) {
		if span, ok := itemSpan(collection, i, name, text); ok {
			spans = append(spans, span)
			gone.Items = append(gone.Items, collection.Items[i])
			if collection.Is(Map) {
				gone.Items = append(gone.Items, collection.Keys[i])
			}
		}
	}
	parent, present := a.Into.Get(a.Keys[:len(a.Keys)-1]...), a.Into.Get(a.Keys...)
	if a.Items.Is(List) && isUnwanted(present.String()) { // A lone text stands for a list, and goes with its key.
		remove(parent, slices.Index(parent.Items, present))
	}
	for i := 0; present.Is(a.Items.Kind) && i < len(present.Items); i++ {
		names := namesOfItem(present, i, nameKey)
		var matches []int
		for n, itsName := range names.List() {
			if isUnwanted(itsName.String()) {
				matches = append(matches, n)
			}
		}
		if len(matches) > 0 && len(matches) == len(names.List()) {
			remove(present, i)
			continue
		}
		for _, n := range matches { // The item stays for its other names.
			remove(names, n)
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

// namesOfItem returns the key of a map's item. For a list's, it returns the item itself, or
// else the text or the list under nameKey.
func namesOfItem(collection *Value, i int, nameKey string) *Value {
	switch {
	case collection.Is(Map):
		return collection.Keys[i]
	case nameKey != "":
		return collection.Items[i].Get(nameKey)
	}
	return collection.Items[i]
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
		case isAlone:
			span = source.Span{End: lines.Next(last)}
		}
		spans[i] = span
	}
	return source.Union(spans)
}
