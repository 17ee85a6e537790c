package scan

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/memo"
)

var smartMarks = memo.Regexp(`-{2,}|\.{3,}|['"]`)

// smarten applies the switch SmartyPants to prose that follows some text.
func smarten(before, prose string) string {
	if !strings.ContainsAny(prose, `-.'"`) {
		return prose
	}
	var out strings.Builder
	previous, _ := utf8.DecodeLastRuneInString(" " + before)
	end := 0
	for _, found := range smartMarks().FindAllStringIndex(prose, -1) {
		if found[0] > end {
			previous, _ = utf8.DecodeLastRuneInString(prose[:found[0]])
		}
		out.WriteString(prose[end:found[0]])
		end = found[1]
		startsWord := unicode.IsSpace(previous) || strings.ContainsRune("([{“‘—", previous)
		mark := smartMark(prose[found[0]:end], startsWord && !strings.HasPrefix(prose[end:], " "))
		out.WriteString(mark)
		previous, _ = utf8.DecodeLastRuneInString(mark)
	}
	return out.String() + prose[end:]
}

func smartMark(mark string, opens bool) string {
	switch {
	case mark == "--":
		return "—"
	case mark[0] == '.':
		return "…"
	case mark == `"` && opens:
		return "“"
	case mark == `"`:
		return "”"
	case mark == "'" && opens:
		return "‘"
	case mark == "'":
		return "’"
	}
	return mark
}
