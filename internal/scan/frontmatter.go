package scan

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

// FrontMatter is where a document's metadata stands. Its span starts at 0,
// ends after the closing line, and is empty if there is none.
type FrontMatter struct {
	Span
	Body Span // between the opening and closing lines
	TOML bool

	text string // of Body
}

// FindFrontMatter finds the boundaries without decoding anything. YAML that is
// merely broken is still front matter; prose between two rules is not.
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
		if line = strings.TrimRight(line, " \t"); line != opener && (found.TOML || line != "...") {
			continue
		}
		if !found.TOML && isProse(found.Body.Of(text)) {
			break
		}
		found.End, found.text = len(text)-len(rest), found.Body.Of(text)
		return found
	}
	return FrontMatter{}
}

// isProse reports whether text reads as Markdown rather than as YAML, sound
// or broken. A "#" line can be either, so the lines around it decide.
func isProse(text string) bool {
	var sawKey, takesItems, afterBlank, afterHash, sawSpacedHash bool
	startsBlank := source.IsBlank(firstLine(text))
	for text != "" {
		var line string
		line, _, text = source.CutLine(text)
		content := strings.TrimSpace(line)
		blank, hash := content == "", strings.HasPrefix(content, "#")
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
		case (afterBlank || afterHash) && strings.IndexByte(" \t]}", line[0]) < 0 && (line[0] != '-' || !takesItems):
			return true
		}
		afterBlank, afterHash = blank, hash
	}
	return !sawKey && sawSpacedHash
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
	return value == "" || source.IsSpace(value[0]) || !strings.Contains(key, " ") && !strings.HasPrefix(value, "//")
}
