package data

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

// writer adds items to the text of one file.
type writer struct {
	format
	text    string
	lines   source.Lines
	newline string
	quote   byte // of new texts
	// trailingComma ends the last of some lines in brackets, and is "," or "".
	trailingComma string
	// spreadsItems gives each key of a list's item a line of its own.
	spreadsItems bool
}

func newWriter(name, text string) *writer {
	w := &writer{format: formatOf(name), text: text, lines: source.NewLines(text)}
	_, ending, _ := source.CutLine(text)
	w.newline = cmp.Or(ending, "\n")
	if w.format != inYAML && strings.Count(text, "'") > strings.Count(text, `"`) {
		w.quote = '\''
	}
	return w
}

func insertion(at int, text string) source.Edit {
	return source.Edit{Span: source.Span{Start: at, End: at}, Text: text}
}

// lineEnd returns the end of the line that holds an offset, before its line break.
func (w *writer) lineEnd(offset int) int { return w.lines.At(offset).End }

// indentAt returns the white space that starts the line which holds an offset.
func (w *writer) indentAt(offset int) string {
	line := w.lines.At(offset).Of(w.text)
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// deeper returns the indent of the next level in brackets.
func deeper(indent string) string {
	if strings.HasPrefix(indent, "\t") {
		return indent + "\t"
	}
	return indent + "  "
}

// atEnd appends lines, each of which starts with a line break, to the text.
func (w *writer) atEnd(lines string) source.Edit {
	if w.text == "" || strings.HasSuffix(w.text, w.newline) {
		lines = strings.TrimPrefix(lines, w.newline) + w.newline
	}
	return insertion(len(w.text), lines)
}

// lastPlace returns the place of the item that a collection has last in the text. It is nil
// if the collection is empty, or has an item with no place.
func lastPlace(collection *Value) (last *Place) {
	for _, item := range collection.Items {
		if item.Place == nil {
			return nil
		}
		if last == nil || item.Place.Start > last.Start {
			last = item.Place
		}
	}
	return last
}

// add adds the items of more to a collection in YAML, JSON or a script.
func (w *writer) add(into, more *Value) (source.Edit, bool) {
	if into.Bounds == nil || into.Bounds.Start >= len(w.text) {
		return source.Edit{}, false
	}
	start := into.Bounds.Start
	if w.format != inYAML {
		return w.addInBrackets(into.Bounds.Span, more), true
	}
	last := lastPlace(into)
	if last != nil && last.File == into.Bounds.File && last.Start >= start {
		w.quote = last.Quote
	} else { // It may be inherited, or an alias.
		last = nil
	}
	indent := strings.Repeat(" ", start-w.lines.At(start).Start)
	switch isInBrackets := w.text[start] == '[' || w.text[start] == '{'; {
	case isInBrackets && last != nil:
		return insertion(last.Literal().End, ", "+w.inlineItems(more)), true
	case isInBrackets && len(into.Items) > 0:
		return insertion(start+1, w.inlineItems(more)+", "), true
	case isInBrackets:
		return insertion(start+1, w.inlineItems(more)), true
	case indent == "" && into.Is(Map):
		return w.atEnd(w.block(more, "")), true
	case last != nil:
		return insertion(w.lineEnd(last.End), w.block(more, indent)), true
	}
	return insertion(start, strings.TrimLeft(w.block(more, indent), "\r\n ")+w.newline+indent), true
}

// fill gives items to a key of YAML that has no value.
func (w *writer) fill(key *Place, items *Value) (source.Edit, bool) {
	if key == nil || w.format != inYAML {
		return source.Edit{}, false
	}
	indent := strings.Repeat(" ", key.Literal().Start-w.lines.At(key.Start).Start)
	return insertion(w.lineEnd(key.End), w.block(items, indent+"  ")), true
}

// addInBrackets adds items to an array or an object, each on a line of its own if the others are.
func (w *writer) addInBrackets(bounds source.Span, more *Value) source.Edit {
	isEmpty := bounds.Len() == len("[")
	endsInComma := w.text[bounds.End-1] == ','
	comma := ","
	if isEmpty || endsInComma {
		comma = ""
	}
	rest := w.text[bounds.End:w.lineEnd(bounds.End-1)]
	if after := strings.TrimSpace(rest); after != "" && !strings.HasPrefix(after, "//") {
		if !isEmpty {
			comma += " "
		}
		return insertion(bounds.End, comma+w.inlineItems(more))
	}
	indent := w.indentAt(bounds.End - 1)
	if isEmpty {
		indent = deeper(indent)
	}
	if endsInComma {
		w.trailingComma = ","
	}
	lastLine := w.lines.At(bounds.End - 1).Of(w.text)
	w.spreadsItems = more.Is(List) && strings.HasPrefix(strings.TrimSpace(lastLine), "}")
	lines := w.bracketedLines(more, indent)
	return source.Edit{Span: source.Span{Start: bounds.End, End: bounds.End + len(rest)}, Text: comma + rest + lines}
}

// addToTOML adds texts to an array at the top level, or keys to a table. present may be nil.
func (w *writer) addToTOML(keys []string, present, more *Value) (source.Edit, bool) {
	var last *Place
	if present != nil {
		last = lastPlace(present)
	}
	if last != nil {
		w.quote = last.Quote
		rest := strings.TrimSpace(w.text[last.Literal().End:w.lineEnd(last.End)])
		if more.Is(List) || strings.HasPrefix(rest, "}") || strings.HasPrefix(rest, ",") {
			return insertion(last.Literal().End, ", "+w.inlineItems(more)), true
		}
	}
	if present == nil && more.Is(List) { // Before any table, a key is at the top level.
		at := len(w.text)
		if header := tableHeader().FindStringIndex(w.text); header != nil {
			at = header[0]
		}
		return insertion(at, keys[0]+" = "+w.inline(more)+w.newline), true
	}
	var lines strings.Builder
	for i := range more.Keys {
		lines.WriteString(w.newline + w.item(more, i))
	}
	header := "[" + strings.Join(keys, ".") + "]"
	assignment := regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(keys[len(keys)-1]) + `\s*=\s*[\[{]`)
	switch opener := assignment.FindStringIndex(w.text); {
	case last != nil:
		indented := strings.ReplaceAll(lines.String(), w.newline, w.newline+w.beforeKey(present, last))
		return insertion(w.lineEnd(last.End), indented), true
	case present == nil:
		return w.atEnd(w.newline + w.newline + header + lines.String()), true
	case strings.Contains(w.text, header):
		return insertion(w.lineEnd(strings.Index(w.text, header)), lines.String()), true
	case opener != nil:
		return insertion(opener[1], w.inlineItems(more)), true
	}
	return source.Edit{}, false
}

// beforeKey returns what stands on the line of a TOML table's value before its key: an indent, and
// the table's own name if the key is dotted.
func (w *writer) beforeKey(table *Value, value *Place) string {
	line := w.lines.At(value.Start)
	for i, key := range table.Keys {
		if table.Items[i].Place == value && key.Place != nil && line.Contains(key.Place.Span) {
			return w.text[line.Start:key.Place.Literal().Start]
		}
	}
	return w.indentAt(value.Start)
}

var tableHeader = memo.Regexp(`(?m)^[ \t]*\[[^,\r\n]*\][ \t\r]*(?:#|$)`)
