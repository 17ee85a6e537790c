package vitepress

import (
	"cmp"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/memo"
)

// rewrite is one entry of the config's "rewrites", such as
// "packages/:name/docs/:rest*": ":name/:rest*".
type rewrite struct {
	from *regexp.Regexp
	to   string // a template for from.ReplaceAllString
}

type rewrites []rewrite

// parameter matches ":name", ":name(regexp)" and "(regexp)". A named one may end
// with "*", "+" or "?".
var parameter = memo.Regexp(`:(\w+)(\([^)]*\))?([*+?])?|\([^)]*\)`)

// readRewrites returns the rewrites that can be read, and whether those are all.
func readRewrites(setting *data.Value) (list rewrites, complete bool) {
	complete = setting.Is(data.Null) || setting.Is(data.Map)
	for from, to := range setting.Fields() {
		pattern, err := regexp.Compile(routePattern(from))
		hasGroup := strings.Contains(from, "{") && !strings.HasPrefix(from, "^")
		if err != nil || !to.Is(data.Scalar) || hasGroup {
			complete = false
			continue
		}
		var groups groupNamer
		template := parameter().ReplaceAllStringFunc(to.Text, func(written string) string {
			return "${" + groups.name(parameter().FindStringSubmatch(written)[1]) + "}"
		})
		list = append(list, rewrite{pattern, template})
	}
	return list, complete
}

// apply returns where the first rewrite that matches moves a path from the source folder.
func (list rewrites) apply(name string) string {
	for _, r := range list {
		if r.from.MatchString(name) {
			return path.Join(".", r.from.ReplaceAllString(name, r.to))
		}
	}
	return name
}

// routePattern turns the left side of a rewrite into a regular expression with a
// named group for each parameter. One that starts with "^" is such an expression already.
func routePattern(route string) string {
	if strings.HasPrefix(route, "^") {
		return route
	}
	var groups groupNamer
	pattern := "(?i)^"
	end := 0
	for _, found := range parameter().FindAllStringIndex(route, -1) {
		written := route[found[0]:found[1]]
		parts := parameter().FindStringSubmatch(written)
		name, expression, repeat := parts[1], parts[2], parts[3]
		expression = cmp.Or(expression, "[^/]+?")
		if name == "" {
			expression = written
		}
		if repeat == "*" || repeat == "+" {
			expression += "(?:/" + expression + ")*"
		}
		group := "(?P<" + groups.name(name) + ">" + expression + ")"
		literal := route[end:found[0]]
		if repeat == "*" || repeat == "?" { // The "/" before an optional parameter is optional with it.
			if before, ok := strings.CutSuffix(literal, "/"); ok {
				literal = before
				group = "/" + group
			}
			group = "(?:" + group + ")?"
		}
		pattern += regexp.QuoteMeta(literal) + group
		end = found[1]
	}
	return pattern + regexp.QuoteMeta(route[end:]) + "$"
}

// groupNamer names the groups of one route. It numbers the parameters that have no name.
type groupNamer struct{ unnamed int }

func (g *groupNamer) name(parameter string) string {
	if parameter == "" {
		parameter = strconv.Itoa(g.unnamed)
		g.unnamed++
	}
	return "p" + parameter
}
