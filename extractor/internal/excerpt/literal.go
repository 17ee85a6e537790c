package excerpt

import (
	"path"
	"strings"
	"unicode"
)

// Literal escapes text so that Markdown shows it as it is, within one line that
// it does not start.
func Literal(text string) string {
	var out strings.Builder
	runes := []rune(text)
	at := func(i int) rune {
		if i < 0 || i >= len(runes) {
			return ' '
		}
		return runes[i]
	}
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for i, r := range runes {
		switch {
		case unicode.IsControl(r):
			r = ' '
		case strings.ContainsRune("\\`*[]<", r),
			r == '_' && (!inWord(at(i-1)) || !inWord(at(i+1))),
			strings.ContainsRune("%$~", r) && (at(i-1) == r || at(i+1) == r),
			r == '&' && strings.ContainsRune(string(runes[i:min(len(runes), i+32)]), ';'):
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// Fenced puts text from a file in a fence longer than any run of backticks in it.
func Fenced(text, fileName string) string {
	longest, run := 2, 0
	for i := range len(text) {
		run++
		if text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + Language(fileName) + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence
}

// Language returns the info string for a fence that holds text of a file.
func Language(fileName string) string {
	language := strings.TrimPrefix(path.Ext(fileName), ".")
	if strings.ContainsFunc(language, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		return ""
	}
	return language
}
