package site

import (
	"regexp"
	"strings"
)

// Wildcard is a route with parameters, such as "/docs/[...slug]" or "/docs/:slug*".
type Wildcard struct {
	// Prefix is the text before the first parameter.
	Prefix string

	parameter *regexp.Regexp
	pattern   *regexp.Regexp // nil if it is too large, or not UTF-8
	names     []string       // of the pattern's groups
}

// NewWildcard reads a route in which an expression matches the parameters. One that holds
// "..." or "*" stands for any number of segments, "[#]" for a number, and any other for a part
// of one segment.
func NewWildcard(route string, parameter *regexp.Regexp) *Wildcard {
	route = strings.TrimSuffix(route, "/")
	literals := parameter.Split(route, -1)
	w := &Wildcard{Prefix: literals[0], parameter: parameter}
	var pattern strings.Builder
	for i, written := range parameter.FindAllString(route, -1) {
		w.names = append(w.names, parameterName(written))
		before, startsSegment := strings.CutSuffix(literals[i], "/")
		switch isRest := ContainsAny(written, "...", "*", "+"); {
		case isRest && startsSegment:
			pattern.WriteString(regexp.QuoteMeta(before) + "(?:/(.*))?")
		case isRest:
			pattern.WriteString(regexp.QuoteMeta(literals[i]) + "(.*)")
		case written == "[#]":
			pattern.WriteString(regexp.QuoteMeta(literals[i]) + `(\d+)`)
		default:
			pattern.WriteString(regexp.QuoteMeta(literals[i]) + "([^/]+)")
		}
	}
	w.pattern, _ = regexp.Compile("^" + pattern.String() + regexp.QuoteMeta(literals[len(literals)-1]) + "$")
	return w
}

func parameterName(written string) string { return strings.Trim(written, "[].:*+?") }

// Matches reports whether a URL fits the route. A last "/" makes no difference.
func (w *Wildcard) Matches(url string) bool {
	_, ok := w.Fill(url, "")
	return ok
}

// Fill matches a URL, and puts the values of the parameters into another route.
func (w *Wildcard) Fill(url, route string) (filled string, ok bool) {
	if w.pattern == nil || !strings.HasPrefix(url+"/", w.Prefix) {
		return "", false
	}
	values := w.pattern.FindStringSubmatch(strings.TrimSuffix(url, "/"))
	if values == nil {
		return "", false
	}
	return w.parameter.ReplaceAllStringFunc(route, func(written string) string {
		for i, name := range w.names {
			if name == parameterName(written) {
				return values[i+1]
			}
		}
		return written
	}), true
}
