package region

import "strings"

// commentForms has how comments open and close. Where one opening starts with
// another, the longer comes first.
var commentForms = [...]struct{ open, close string }{
	{"//", ""}, {"#=", "=#"}, {"#", ""}, {"--[[", "]]"}, {"--", ""}, {";", ""}, {"%", ""},
	{"/*", "*/"}, {"<!--", "-->"}, {"{/*", "*/}"}, {"{ /*", "*/ }"}, {"(*", "*)"}, {"{-", "-}"}, {"<#", "#>"},
	{"{#", "#}"}, {"{{/*", "*/}}"}, {"{{!--", "--}}"}, {"{{!", "}}"}, {"<%--", "--%>"}, {"<%#", "%>"}, {"@*", "*@"},
	{"' ", ""}, {"! ", ""}, {".. ", ""}, {"::", ""}, {"REM ", ""}, {"rem ", ""},
}

// commentBody returns the text of a comment, in any language, that has line to itself.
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
		// The last byte may repeat, as in "///" and ";;", and "//!" is a comment too.
		body = strings.TrimPrefix(strings.TrimLeft(body, form.open[len(form.open)-1:]), "!")
		return strings.TrimSpace(body), after == ""
	}
	return "", false
}
