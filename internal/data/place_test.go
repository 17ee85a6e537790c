package data_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/internal/source"
)

// scalars returns the keys and scalars of a tree, depth first.
func scalars(value *data.Value) (found []*data.Value) {
	if value.Is(data.Scalar) {
		return []*data.Value{value}
	}
	for i, item := range value.Items {
		if value.Is(data.Map) {
			found = append(found, value.Keys[i])
		}
		found = append(found, scalars(item)...)
	}
	return found
}

func texts(value *data.Value) []string { return fixture.Map(scalars(value), (*data.Value).String) }

// read reads one of some files as a config that may import the others.
func read(t fixture.T, files map[string]string, name string) *data.Value {
	t.Helper()
	value, err := data.Config(name, files[name], func(_, relative string) (string, string, bool) {
		text, ok := files[path.Clean(relative)]
		return path.Clean(relative), text, ok
	})
	fixture.NoError(t, err)
	return value
}

// format says how to write configs of one kind.
type format struct {
	name string
	// layout has a %s for each of six strings: a key and its value, two items of a list,
	// and another key and value. All its other scalars are fixed.
	layout string
	// spellings returns the ways to write a string.
	spellings func(text string) []string
	// decode reads one literal by itself.
	decode func(t fixture.T, literal string) string
}

func doubleQuoted(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

func decodeScript(t fixture.T, literal string) (text string) {
	if literal[0] == '\'' {
		literal = `"` + strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `"`, `\"`).Replace(literal[1:len(literal)-1]) + `"`
	}
	fixture.NoError(t, json.Unmarshal([]byte(literal), &text))
	return text
}

var formats = []format{
	{
		name:   "c.yml",
		layout: "# é 'a'\n%s: %s # \"b\"\nlist:\n  - %s\n  - [é🌱, %s, {%s: %s}]\n",
		spellings: func(text string) []string {
			singleQuoted := "'" + strings.ReplaceAll(text, "'", "''") + "'"
			all := []string{doubleQuoted(text), strconv.QuoteToASCII(text), singleQuoted}
			if !strings.ContainsAny(text, " #:,[]{}") {
				all = append(all, text)
			}
			return all
		},
		decode: func(t fixture.T, literal string) string {
			documents, err := data.YAML(literal)
			fixture.NoError(t, err)
			return documents[0].Text
		},
	},
	{
		name: "c.toml",
		layout: "# é 'a\nm = \"\"\"\n'\\\"\"\"#\"\"\"\"\n[t.\"u\"]\nn = 1.5\n%s = %s # \"b\n" +
			"[['r']]\nl = [\n['''x''''],\n[%s],%s, {'d' . %s=%s}]\n[[\"r\"]]\n",
		spellings: func(text string) []string {
			all := []string{doubleQuoted(text), strconv.QuoteToASCII(text)}
			if !strings.Contains(text, "'") {
				all = append(all, "'"+text+"'")
			}
			return all
		},
		decode: func(t fixture.T, literal string) string {
			if literal[0] != '"' && literal[0] != '\'' {
				return literal // a bare key
			}
			decoded, err := data.DecodeTOML("v = " + literal)
			fixture.NoError(t, err)
			return decoded["v"].(string)
		},
	},
	{
		name:   "c.json",
		layout: "{%s: %s,\n\"é\": [%s, %s, {%s: %s}]}\n",
		spellings: func(text string) []string {
			return []string{doubleQuoted(text), strings.ReplaceAll(doubleQuoted(text), "/", `\/`)}
		},
		decode: decodeScript,
	},
	{
		name: "c.ts",
		layout: "// é 'a\nconst first = {%s: %s}\n" +
			"export default define({...first, 'é': [%s, /* \" */ %s, {%s: %s}]})\n",
		spellings: func(text string) []string {
			return []string{doubleQuoted(text), "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(text) + "'"}
		},
		decode: decodeScript,
	},
}

func TestAPlaceHoldsItsValue(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom(strings.Split(`a|a|é|🌱|/|.md|"|'|\|#| |=|:1|,|[|]|{|}`, "|")), 0, 4)
	fixture.Check(t, func(t *rapid.T) {
		format := rapid.SampledFrom(formats).Draw(t, "format")
		layout := strings.ReplaceAll(format.layout, "\n", rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "ending"))
		var text string
		want := map[int]string{} // by the offset of the literal
		for part := range strings.SplitSeq(layout, "%s") {
			text += part
			if len(want) < 6 {
				value := "x" + strings.Join(pieces.Draw(t, "pieces"), "")
				want[len(text)] = value
				text += rapid.SampledFrom(format.spellings(value)).Draw(t, "literal")
			}
		}
		got := map[int]string{}
		for _, value := range scalars(read(t, map[string]string{format.name: text}, format.name)) {
			if value.Place == nil {
				continue
			}
			literal := value.Place.Span
			if value.Place.Quote != 0 {
				literal = source.Span{Start: literal.Start - 1, End: literal.End + 1}
			}
			fixture.Equal(t, text, format.decode(t, literal.Of(text)), value.Text)
			if strings.HasPrefix(value.Text, "x") {
				got[literal.Start] = value.Text
			}
		}
		fixture.Equal(t, text, got, want)
	})
}

func TestWhichValuesHaveAPlace(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"c.yml", "a: &x b\nc: *x\nd: !ENV e\nf: |\n  g\nh: i\n  j\nk: 'l\n  m'\nn: ''\no: ! 'p'", "a c d f h k n  o"},
		{"c.yml", "a: \"\u2028\"\nb: b", ""},
		{"c.toml", "a = '''b'''\nc-d.e_f = ''\ng = 1\nh = ['i']", "a e_f  i"},
		{"c.js", "const b = 'c'\nexport default {a: 'x\\ty', b, d: `e\nf`, g: `h`, i: 'j' + 'k'}", "a c d g h i"},
		{"c.js", "import nav from './nav.json'\nexport default {a: nav}", "a nav.json:b"},
	} {
		files := map[string]string{test.name: test.text, "nav.json": ` ["b"]`}
		var got []string
		for _, value := range scalars(read(t, files, test.name)) {
			if place := value.Place; place != nil {
				got = append(got, strings.TrimPrefix(place.File+":", test.name+":")+place.Of(files[place.File]))
			}
		}
		fixture.Equal(t, test.text, strings.Join(got, " "), test.want)
	}
}

func TestFindingPlacesChangesNoTOML(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"'", "'", `"`, `"`, `"""`, "'''", `\`, `\u00e9`, "a", "1", ":", "#", "\n", "\r\n", " ", "=", ".", ",",
		"[", "]", "{", "}", "''", `"s"`, "'t'", "\nb = ", "\n['h']\n", "k = 'v'",
	})
	around := rapid.SampledFrom([]string{"%s", "'%s'", `"%s"`, `"""%s"""`, "'''%s'''", "[%s]", "{%s}", "''%s"})
	fixture.Check(t, func(t *rapid.T) {
		inner := strings.Join(rapid.SliceOfN(piece, 0, 5).Draw(t, "pieces"), "")
		text := "v = " + fmt.Sprintf(around.Draw(t, "around"), inner) + "\nz = 'end'"
		want, wantErr := data.TOML(text)
		got, err := data.Config("c.toml", text, nil)
		fixture.Equal(t, text, fmt.Sprint(err), fmt.Sprint(wantErr))
		if err == nil {
			fixture.Equal(t, text, texts(got), texts(want))
		}
	})
}

func TestThousandsOfRedirectsAreWithinTheLimit(t *testing.T) {
	const redirect = "[[redirects]] # a.b = c\nfrom = '/a.b.html'\nto = '../c.html?d=e'\nstatus = 301\nforce = true\n"
	text := strings.Repeat(redirect, 5000)
	config := read(t, map[string]string{"netlify.toml": text}, "netlify.toml")
	fixture.Equal(t, "redirects", len(config.Get("redirects").List()), 5000)

	_, err := data.Config("netlify.toml", text+redirect, nil)
	fixture.Equal(t, "one more is refused", errors.Is(err, source.ErrLimit), true)
}
