package data_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

// shown writes a value on one line, with "?" for what is computed.
func shown(value *data.Value) string {
	switch {
	case value.Is(data.Computed):
		return "?"
	case value.Is(data.Scalar):
		return value.Text
	case value.Is(data.Null):
		return "null"
	}
	items := fixture.Map(value.Items, shown)
	for i, key := range value.Keys {
		items[i] = key.Text + ":" + items[i]
	}
	return fmt.Sprint(items)
}

func TestWhatAScriptExports(t *testing.T) {
	files := map[string]string{
		"named.js":  "const own = {a: 1}\nexport {own as shared}",
		"plain.js":  "export default {a: 2}",
		"all.js":    "export * from './all.js'\nexport * from './named.js'",
		"common.js": "const b = 3\nmodule.exports = {b}",
		"loop.js":   "export {default} from './loop.js'",
	}
	for text, want := range map[string]string{
		"const c = {a: 0}\nexport {c as default}":                            "[a:0]",
		"export {default} from './plain.js'":                                 "[a:2]",
		"export {shared as default} from './named.js'":                       "[a:1]",
		"import './x.css'\nimport {shared} from './all.js'\nexport = shared": "[a:1]",
		"const {b: c} = require('./common.js')\nexports.default = {c}":       "[c:3]",
		"import p from './plain.js'\nexport default {b: p.a, c: p.gone}":     "[b:2 c:?]",
		"export {default} from './loop.js'":                                  "?",

		"const n = 'x'\nexport default [`/${n}/`, '/' + n + '/', `${f()}`, 1 + 2]": "[/x/ /x/ ? ?]",
		"const n = 'x'\nexport default {[n]: 1, [f(n)]: 2}":                        "[x:1 ...:?]",
		"export default {a: 1, ...(test ? {b: 2} : {}), c: [...more]}":             "[a:1 b:? c:[?]]",
		"export default {...more, async a() {}}":                                   "[...:? a:?]",

		`export default ['\u00e9\x41\u{1F331}\ud83c\udf31', '\t\.\\n\'', 'a\` + "\nb']": "[éA🌱🌱 \t.\\n' ab]",
	} {
		files["c.js"] = text
		fixture.Equal(t, text, shown(read(t, files, "c.js")), want)
	}
}

func TestAStringThatDoublesIsComputed(t *testing.T) {
	var text strings.Builder
	for n := range 60 {
		fmt.Fprintf(&text, "const s%d = s%d + s%[2]d\n", n+1, n)
	}
	files := map[string]string{"c.js": "const s0 = 'x'\n" + text.String() + "export default [s2, s60]"}
	fixture.Equal(t, "strings", shown(read(t, files, "c.js")), "[xxxx ?]")
}
