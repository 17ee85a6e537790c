package region

import "strings"

// commentForms lists the comment delimiters of many languages. Where one opener is
// a prefix of another, the longer comes first.
var commentForms = [...]struct{ open, close string }{
	{"//", ""}, {"#=", "=#"}, {"#", ""}, {"--[[", "]]"}, {"--", ""}, {";", ""}, {"%", ""},
	{"/*", "*/"}, {"<!--", "-->"}, {"{/*", "*/}"}, {"{ /*", "*/ }"}, {"(*", "*)"}, {"{-", "-}"}, {"<#", "#>"},
	{"{#", "#}"}, {"{{/*", "*/}}"}, {"{{!--", "--}}"}, {"{{!", "}}"}, {"<%--", "--%>"}, {"<%#", "%>"}, {"@*", "*@"},
	{"' ", ""}, {"! ", ""}, {".. ", ""}, {"::", ""}, {"REM ", ""}, {"rem ", ""},
}

// commentBody returns the text inside a comment, if line holds one comment and nothing else.
func commentBody(line string) (string, bool) {
	line = strings.TrimSpace(line)
	for _, form := range commentForms {
		body, ok := strings.CutPrefix(line, form.open)
		if !ok {
			continue
		}
		after := ""
		if form.close != "" {
			body, after, _ = strings.Cut(body, form.close)
		}
		// The opener's last byte may repeat, as in "///" and ";;", or be followed by "!", as in "//!".
		body = strings.TrimPrefix(strings.TrimLeft(body, form.open[len(form.open)-1:]), "!")
		return strings.TrimSpace(body), after == ""
	}
	return "", false
}
