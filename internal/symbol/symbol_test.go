package symbol_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/symbol"
)

var extensions = []string{".go", ".py", ".ts", ".tsx", ".rs", ".java"}

func scan(t testing.TB, extension, text string) ([]symbol.Declaration, error) {
	t.Helper()
	scanner, ok := symbol.For("a" + extension)
	if !ok {
		t.Fatalf("no scanner for %s", extension)
	}
	return scanner(text)
}

// outlines maps texts to their declarations: "name:line" or "name:first-last",
// with "?" after one that is doubtful.
type outlines map[string]string

// check tries each text with every line ending.
func (cases outlines) check(t *testing.T, extension string) {
	t.Helper()
	for text, want := range cases {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			text := strings.ReplaceAll(text, "\n", ending)
			found, err := scan(t, extension, text)
			fixture.NoError(t, err)
			checkSpans(t, text, found)
			lines := source.NewLines(text)
			got := fixture.Map(found, func(d symbol.Declaration) string { return describe(d, lines) })
			fixture.Equal(t, fmt.Sprintf("%q", text), strings.Join(got, " "), want)
		}
	}
}

func describe(d symbol.Declaration, lines source.Lines) string {
	first, last := lines.Range(d.Span)
	row := fmt.Sprintf("%s:%d", d.Name, first)
	if last > first {
		row += fmt.Sprintf("-%d", last)
	}
	if d.Doubtful {
		row += "?"
	}
	return row
}

// checkSpans checks the properties that declarations have for any text.
func checkSpans(t *testing.T, text string, found []symbol.Declaration) {
	t.Helper()
	lines := source.NewLines(text)
	previous := 0
	for _, d := range found {
		inOrder := previous <= d.Span.Start && d.Span.Start < d.Span.End && d.Span.End <= len(text)
		if !inOrder || lines.At(d.Span.Start).Start != d.Span.Start || lines.At(d.Span.End).End != d.Span.End {
			t.Fatalf("%+v is out of order or not whole lines in %q", d, text)
		}
		if d.Name == "" || d.Depth != 1+strings.Count(d.Name, ".") {
			t.Fatalf("%+v has a bad name or depth in %q", d, text)
		}
		if d.Head.Start != d.Span.Start || !d.Span.Contains(d.Head) || lines.At(d.Head.End).End != d.Head.End {
			t.Fatalf("%+v has a head that is not its first lines in %q", d, text)
		}
		previous = d.Span.Start
	}
}

func TestFor(t *testing.T) {
	for names, want := range map[string]bool{
		"a.go a.py a.pyi a.js a.mjs a.cjs a.jsx a.ts a.d.ts a.mts a.cts a.tsx a.rs b/A.java A.PY": true,
		"go a.md a.json a.go/b a.c": false,
	} {
		for name := range strings.FieldsSeq(names) {
			_, ok := symbol.For(name)
			fixture.Equal(t, name, ok, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for name, c := range map[string]struct{ extension, text string }{
		"size":         {".py", strings.Repeat(" ", source.MaxSize+1)},
		"tokens":       {".java", strings.Repeat(";", 4_000_001)},
		"brackets":     {".go", strings.Repeat("(", 1001)},
		"templates":    {".ts", strings.Repeat("`${", 1001)},
		"elements":     {".tsx", strings.Repeat("<a>", 1001)},
		"declarations": {".py", strings.Repeat("a=", 250_001) + "1"},
		"depth":        {".rs", strings.Repeat("mod a {", 101) + strings.Repeat("}", 101)},
		"names":        {".java", "enum " + strings.Repeat("A", 1<<20) + "{" + strings.Repeat("B,", 16) + "}"},
		"rereading":    {".rs", strings.Repeat("/*\n", 10_000)},
		"go/parser":    {".go", "var a = f(" + strings.Repeat("1,", 1<<19) + ")"},
	} {
		_, err := scan(t, c.extension, c.text)
		fixture.Equal(t, name, errors.Is(err, source.ErrLimit), true)
	}
}

// samples holds a piece of source code for each extension. The benchmark replaces "§" with a number.
var samples = map[string]string{
	".go": "// Pot§ holds soil.\ntype Pot§ struct{ wet bool }\n\n" +
		"// Water wets the soil.\nfunc (p *Pot§) Water(litres int) error {\n" +
		"\tif litres > limits[\"pot\"] {\n\t\treturn fmt.Errorf(`too much: %d`, litres)\n\t}\n" +
		"\tp.wet = true\n\treturn nil\n}\n\nconst (\n\tSmall§ = iota\n\tLarge§\n)\n",
	".py": "DEPTH§ = (5, 6)\n\nclass Bed§(Base):\n" +
		"    # Levels it.\n    @cached\n    def rake(self, passes: int = 1):\n" +
		"        \"\"\"Rake the bed.\n        \"\"\"\n" +
		"        for n in range(passes):\n            log(f\"pass {n:>2}\")\n\n",
	".ts": "/** Sows. */\nexport function sow§<T>(n: number): Row<T> {\n" +
		"  return /[}]/.test(`${n}}`) ? rows[n / 2] : null\n}\n\n" +
		"export class Tray§ {\n  private cells = new Map<string, number>()\n" +
		"  get size() { return this.cells.size }\n}\n",
	".tsx": "// Shows a row.\nexport const Row§ = ({ seeds }: Props) => (\n  <ul className=\"row\">\n" +
		"    {seeds.map((s) => <li key={s.id}>It's {s.name}</li>)}\n  </ul>\n);\n",
	".rs": "/// A can.\n#[derive(Debug)]\npub struct Can§<'a>(&'a str);\n\nimpl<'a> Can§<'a> {\n" +
		"    pub fn pour(&self) -> char {\n        let _ = r#\"}\"#;\n        '}'\n    }\n}\n",
	".java": "class Shed§ {\n  private final Map<String, Tool> tools = new HashMap<>();\n\n" +
		"  /** Opens. */\n  @Override\n" +
		"  <T> void open(T key) throws Exception {\n    if (key == null) { fail(\"no key\", '}'); }\n  }\n}\n",
}

func FuzzScan(f *testing.F) {
	for i, extension := range extensions {
		f.Add(uint8(i), samples[extension])
	}
	f.Fuzz(func(t *testing.T, language uint8, text string) {
		found, err := scan(t, extensions[int(language)%len(extensions)], text)
		if err != nil && !errors.Is(err, source.ErrLimit) {
			t.Fatal(err)
		}
		checkSpans(t, text, found)
	})
}

func BenchmarkScan(b *testing.B) {
	for _, extension := range extensions {
		b.Run(extension[1:], func(b *testing.B) {
			var text strings.Builder
			for n := 0; text.Len() < 1<<20; n++ {
				text.WriteString(strings.ReplaceAll(samples[extension], "§", fmt.Sprint(n)))
			}
			b.SetBytes(int64(text.Len()))
			b.ReportAllocs()
			for b.Loop() {
				_, err := scan(b, extension, text.String())
				fixture.NoError(b, err)
			}
		})
	}
}
