package excerpt

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// Literal escapes text so that Markdown shows it as it is. Control characters become spaces.
// The result must not start a line, where more characters have a meaning.
func Literal(text string) string {
	var out strings.Builder
	runes := []rune(text)
	for i, r := range runes {
		if unicode.IsControl(r) {
			r = ' '
		} else if mayBeMarkup(runes, i) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// mayBeMarkup reports whether Markdown could read runes[i] as something other than itself.
func mayBeMarkup(runes []rune, i int) bool {
	const longestEntity = 32
	before, after := ' ', ' '
	if i > 0 {
		before = runes[i-1]
	}
	if i+1 < len(runes) {
		after = runes[i+1]
	}
	switch r := runes[i]; r {
	case '\\', '`', '*', '[', ']', '<':
		return true
	case '_': // Inside a word it is no emphasis.
		return !isAlphanumeric(before) || !isAlphanumeric(after)
	case '%', '$', '~': // A pair starts a comment, math or strikethrough.
		return before == r || after == r
	case '&': // It may start an entity, such as &amp;.
		return slices.Contains(runes[i:min(len(runes), i+longestEntity)], ';')
	}
	return false
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// Fenced returns text as a fenced code block, in the language of a file's name. The fence is
// longer than any run of backticks in the text.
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
	if strings.ContainsFunc(language, func(r rune) bool { return !isAlphanumeric(r) }) {
		return ""
	}
	return language
}
