package data

import (
	"strings"
	"unicode"
)

// key writes a map's key with what follows it.
func (w *writer) key(name string) string {
	isWord := !strings.ContainsFunc(name, func(c rune) bool { return !unicode.IsLetter(c) && c != '_' })
	if !isWord || name == "" || w.format != inScript {
		name = w.literal(name, w.quote)
	}
	if w.format == inTOML {
		return name + " = "
	}
	return name + ": "
}

// item writes item i of a collection on one line.
func (w *writer) item(collection *Value, i int) string {
	if collection.Is(Map) {
		return w.key(collection.Keys[i].Text) + w.inline(collection.Items[i])
	}
	return w.inline(collection.Items[i])
}

// inline writes a value on one line.
func (w *writer) inline(value *Value) string {
	switch value.Kind {
	case List:
		return "[" + w.inlineItems(value) + "]"
	case Map:
		return "{ " + w.inlineItems(value) + " }"
	}
	return w.literal(value.Text, w.quote)
}

func (w *writer) inlineItems(collection *Value) string {
	items := make([]string, len(collection.Items))
	for i := range items {
		items[i] = w.item(collection, i)
	}
	return strings.Join(items, ", ")
}

// bracketedLines writes the items of an array or an object, each after a line break. A
// collection under a key has a line for each of its own items.
func (w *writer) bracketedLines(collection *Value, indent string) string {
	lines := make([]string, len(collection.Items))
	for i, item := range collection.Items {
		line := w.item(collection, i)
		if !item.Is(Scalar) && (collection.Is(Map) || w.spreadsItems) {
			inline := w.inline(item)
			opener, closer := inline[:1], inline[len(inline)-1:]
			inside := w.bracketedLines(item, deeper(indent)) + w.newline + indent
			line = strings.TrimSuffix(line, inline) + opener + inside + closer
		}
		lines[i] = w.newline + indent + line
	}
	return strings.Join(lines, ",") + w.trailingComma
}

// block writes the items of a collection as a block of YAML, each after a line break.
func (w *writer) block(collection *Value, indent string) string {
	var out strings.Builder
	for i, item := range collection.Items {
		out.WriteString(w.newline + indent)
		switch {
		case collection.Is(List):
			out.WriteString("- " + w.inline(item))
		case item.Is(Scalar):
			out.WriteString(w.item(collection, i))
		default:
			out.WriteString(collection.Keys[i].Text + ":" + w.block(item, indent+"  "))
		}
	}
	return out.String()
}
