package vitepress

import (
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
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
var parameter = site.Pattern(`:(\w+)(\([^)]*\))?([*+?])?|\([^)]*\)`)

// readRewrites returns the rewrites that can be read, and whether those are all.
func readRewrites(setting *data.Value) (list rewrites, complete bool) {
	complete = setting.Is(data.Null) || setting.Is(data.Map)
	for from, to := range setting.Fields() {
		pattern, err := regexp.Compile(routePattern(from))
		if err != nil || !to.Is(data.Scalar) {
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
			return path.Clean(r.from.ReplaceAllString(name, r.to))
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
	pattern := "^"
	end := 0
	for _, found := range parameter().FindAllStringIndex(route, -1) {
		written := route[found[0]:found[1]]
		parts := parameter().FindStringSubmatch(written)
		name, expression, repeat := parts[1], parts[2], parts[3]
		switch {
		case name == "":
			expression = written
		case expression == "" && (repeat == "*" || repeat == "+"):
			expression = ".*"
		case expression == "":
			expression = "[^/]+?"
		}
		pattern += regexp.QuoteMeta(route[end:found[0]]) + "(?P<" + groups.name(name) + ">" + expression + ")"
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
