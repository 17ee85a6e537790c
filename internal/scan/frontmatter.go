package scan

import (
	"encoding/json"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// FrontMatter is where a document's metadata stands. Its span starts at 0,
// ends after the closing line, and is empty if there is none.
type FrontMatter struct {
	Span
	Body Span // between the opening and closing lines
	TOML bool
	JSON bool // It has no opening and closing lines, and is decoded as the YAML that it also is.

	text string // of Body
}

// FrontMatter finds the front matter of a text, if it is of a kind that the syntax has.
func (s Syntax) FrontMatter(text string) FrontMatter {
	switch {
	case s.Has(JSONMetadata) && strings.HasPrefix(text, "{"):
		return findJSONFrontMatter(text)
	case s.Has(Metadata):
		return FindFrontMatter(text)
	}
	return FrontMatter{}
}

func findJSONFrontMatter(text string) FrontMatter {
	var object json.RawMessage
	if json.NewDecoder(strings.NewReader(text)).Decode(&object) != nil {
		return FrontMatter{}
	}
	body := Span{End: len(object)}
	line, _, rest := source.CutLine(text[body.End:])
	if !source.IsBlank(line) {
		return FrontMatter{}
	}
	return FrontMatter{Span: Span{End: len(text) - len(rest)}, Body: body, JSON: true, text: body.Of(text)}
}

// FindFrontMatter finds where the front matter starts and ends, without decoding it.
// YAML with a syntax error is still front matter. Prose between two "---" lines is not.
func FindFrontMatter(text string) FrontMatter {
	if !strings.HasPrefix(text, "---") && !strings.HasPrefix(text, "+++") {
		return FrontMatter{}
	}
	opener, _, rest := source.CutLine(text)
	if opener = strings.TrimRight(opener, " \t"); len(opener) != 3 {
		return FrontMatter{}
	}
	found := FrontMatter{Body: Span{Start: len(text) - len(rest)}, TOML: opener == "+++"}
	for rest != "" {
		found.Body.End = len(text) - len(rest)
		var line string
		line, _, rest = source.CutLine(rest)
		line = strings.TrimRight(line, " \t")
		if closes := line == opener || !found.TOML && line == "..."; !closes {
			continue
		}
		if !found.TOML && isProse(found.Body.Of(text)) {
			break
		}
		found.End = len(text) - len(rest)
		found.text = found.Body.Of(text)
		return found
	}
	return FrontMatter{}
}

// HasAllFrontMatter reports whether the start of a text is enough to find its front matter of any kind.
func HasAllFrontMatter(start string) bool {
	if start != "" && strings.IndexByte("-+{", start[0]) < 0 {
		return true
	}
	end := (Metadata | JSONMetadata).FrontMatter(start).End
	return 0 < end && end < len(start)
}

// isProse reports whether text looks like Markdown rather than YAML, valid or not.
// A "#" line can be a heading or a comment, so the lines around it decide.
func isProse(text string) bool {
	var (
		sawKey        bool
		takesItems    bool // the last top-level key has no value on its line, so "- item" may follow
		sawSpacedHash bool // a "#" line stands next to a blank line, as a heading would
		afterBlank    bool
		afterHash     bool
	)
	startsBlank := source.IsBlank(firstLine(text))
	for text != "" {
		var line string
		line, _, text = source.CutLine(text)
		content := strings.TrimSpace(line)
		blank := content == ""
		hash := strings.HasPrefix(content, "#")
		switch {
		case blank:
			sawSpacedHash = sawSpacedHash || afterHash
		case hash:
			sawSpacedHash = sawSpacedHash || afterBlank
			if afterBlank && startsBlank && source.IsBlank(firstLine(text)) {
				return true
			}
		case isKey(content):
			sawKey = true
			if !source.IsSpace(line[0]) {
				_, value, _ := strings.Cut(content, ":")
				value = strings.TrimSpace(value)
				takesItems = value == "" || value[0] == '#' || value[0] == '&'
			}
		case !sawKey:
			return true
		case (afterBlank || afterHash) && !continuesValue(line, takesItems):
			return true
		}
		afterBlank, afterHash = blank, hash
	}
	return !sawKey && sawSpacedHash
}

// continuesValue reports whether a line can be part of the value of the YAML key above it.
func continuesValue(line string, takesItems bool) bool {
	return strings.IndexByte(" \t]}", line[0]) >= 0 || line[0] == '-' && takesItems
}

func firstLine(text string) string {
	line, _, _ := source.CutLine(text)
	return line
}

// isKey reports whether line starts a mapping.
func isKey(line string) bool {
	if strings.HasPrefix(line, "{") {
		return true
	}
	key, value, ok := strings.Cut(line, ":")
	if !ok || key == "" || strings.ContainsAny(key, "[]`*<>|") || strings.HasPrefix(key, "- ") {
		return false
	}
	if value == "" || source.IsSpace(value[0]) {
		return true
	}
	// "title:x" is a key with a forgotten space, but a sentence or a URL is not.
	return !strings.Contains(key, " ") && !strings.HasPrefix(value, "//")
}
