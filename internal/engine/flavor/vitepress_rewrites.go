package flavor

import (
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/data"
)

var routeParameter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`:(\w+)(\([^)]*\))?([*+?])?|\([^)]*\)`) })

// newRewriter returns the function that VitePress's "rewrites" stand for, and
// whether all of them could be read.
func newRewriter(rewrites *data.Value) (rewrite func(string) string, known bool) {
	type rule struct {
		from *regexp.Regexp
		to   string
	}
	var rules []rule
	known = rewrites.Is(data.Null) || rewrites.Is(data.Map)
	for from, to := range rewrites.Fields() {
		pattern, err := regexp.Compile(routePattern(from))
		if err != nil || !to.Is(data.Scalar) {
			known = false
			continue
		}
		unnamed := 0
		rules = append(rules, rule{pattern, routeParameter().ReplaceAllStringFunc(to.Text, func(parameter string) string {
			return "${" + parameterName(routeParameter().FindStringSubmatch(parameter)[1], &unnamed) + "}"
		})})
	}
	return func(name string) string {
		for _, r := range rules {
			if r.from.MatchString(name) {
				return path.Clean(r.from.ReplaceAllString(name, r.to))
			}
		}
		return name
	}, known
}

// routePattern turns a pattern such as "packages/:name/docs/:rest*" into a
// regular expression with named groups.
func routePattern(route string) string {
	if strings.HasPrefix(route, "^") {
		return route
	}
	pattern, at, unnamed := "^", 0, 0
	for _, found := range routeParameter().FindAllStringIndex(route, -1) {
		parts := routeParameter().FindStringSubmatch(route[found[0]:found[1]])
		matches := "[^/]+?"
		switch {
		case parts[1] == "":
			matches = parts[0]
		case parts[2] != "":
			matches = parts[2]
		case parts[3] == "*" || parts[3] == "+":
			matches = ".*"
		}
		pattern += regexp.QuoteMeta(route[at:found[0]]) + "(?P<" + parameterName(parts[1], &unnamed) + ">" + matches + ")"
		at = found[1]
	}
	return pattern + regexp.QuoteMeta(route[at:]) + "$"
}

// parameterName numbers the parameters that have no name.
func parameterName(name string, unnamed *int) string {
	if name == "" {
		name = strconv.Itoa(*unnamed)
		*unnamed++
	}
	return "p" + name
}
