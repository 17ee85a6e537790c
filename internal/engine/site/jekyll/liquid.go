package jekyll

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
)

// certainty says how well the value of some Liquid is known. A greater one is worse.
type certainty uint8

const (
	certain certainty = iota
	// assumed means that a variable is set nowhere that we read, and was taken to be empty.
	assumed
	unknown
)

// filterStep matches an output's first value, or one of its filters: a string, or else a name with any argument.
var filterStep = memo.Regexp(`^\s*("[^"]*"|'[^']*'|[\w.-]+)\s*(?::\s*("[^"]*"|'[^']*'|[\w.-]+)\s*)?(?:\||$)`)

// fill returns an address on a page with its outputs filled in. The site's own host is left out.
func (r *rules) fill(address, page string) (string, certainty) {
	var filled strings.Builder
	worst, end := certain, 0
	for code := range scan.FindLiquid(address) {
		if code.Name != "" {
			return "", unknown
		}
		value, known := r.evaluate(code.Target.Of(address), page)
		filled.WriteString(address[end:code.Start] + value)
		worst = max(worst, known)
		end = code.End
	}
	text := filled.String() + address[end:]
	if strings.HasPrefix(text, "//") { // With a host before it, a doubled "/" does no harm.
		text = text[1:]
	}
	return text, worst
}

// evaluate returns the value of an output such as `"/a" | relative_url`.
func (r *rules) evaluate(output, page string) (value string, worst certainty) {
	for first := true; output != ""; first = false {
		step := filterStep().FindStringSubmatch(output)
		if step == nil {
			return "", unknown
		}
		output = output[len(step[0]):]
		name, operand := step[1], step[2]
		if first {
			name, operand = "append", name
		}
		argument, known := r.valueOf(operand, page)
		worst = max(worst, known)
		switch name {
		case "append":
			value += argument
		case "prepend":
			value = argument + value
		case "relative_url", "absolute_url":
			if !scan.IsExternal(value) {
				value = r.site.Base.Prefix(value)
			}
		default:
			return "", unknown
		}
	}
	return value, worst
}

// valueOf returns the value of a string or a variable. No operand at all is empty.
func (r *rules) valueOf(operand, page string) (string, certainty) {
	keys := strings.Split(operand, ".")
	var value *data.Value
	switch {
	case operand == "" || operand == "site.url":
		return "", certain
	case operand[0] == '"' || operand[0] == '\'':
		return operand[1 : len(operand)-1], certain
	case operand == "site.baseurl" || operand == "site.github.url" || operand == "site.github.baseurl":
		return strings.TrimSuffix(string(r.site.Base), "/"), certain
	case keys[0] == "site" && len(keys) > 1:
		value = r.config.Get(keys[1:]...)
		if value == nil && len(keys) == 2 {
			return "", assumed
		}
	case keys[0] == "page" && len(keys) > 1:
		value = r.pageVariable(page, keys[1]).Get(keys[2:]...)
	}
	if !value.Is(data.Scalar) || strings.Contains(value.Text, "{") {
		return "", unknown
	}
	return value.Text, certain
}

// pageVariable returns any key of a page's front matter, or else its default.
func (r *rules) pageVariable(page, key string) *data.Value {
	f := r.classify(page)
	file, _, err := r.site.Files.BorrowUnguarded(page)
	if err != nil || f.role == partial {
		return nil
	}
	f.front = r.site.FrontMatterOf(file, []string{key})
	return r.setting(f, key)
}

// remoteVariables lists the settings, and those one level down, that hold the address of another site.
func (r *rules) remoteVariables() string {
	const most = 200 // Each link that starts with a variable searches the list.
	var names []string
	add := func(name string, value *data.Value) {
		if name != "site.url" && name != "site.baseurl" && scan.IsExternal(value.String()) && len(names) < most {
			names = append(names, name+" ")
		}
	}
	for key, value := range r.config.Fields() {
		add("site."+key, value)
		for inner, value := range value.Fields() {
			add("site."+key+"."+inner, value)
		}
	}
	return strings.Join(names, "")
}
