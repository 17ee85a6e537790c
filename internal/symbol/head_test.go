package symbol_test

import (
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

// In each text, "§" stands at the end of the first declaration's head.
func TestHeads(t *testing.T) {
	for extension, texts := range map[string][]string{
		".go": {
			"// Boils.\nfunc Boil(a int,\n\tb struct{},\n) interface{} {§\n\treturn nil\n}",
			"func InAssembly(\n\ta int,\n)§",
			"type Pot struct {§\n\twet bool\n}",
			"type Stir func(\n\ta int,\n)§",
			"var sizes = map[string]int{§\n\t\"a\": 1,\n}",
			"var stir = func(\n\ta int,\n) {§\n}",
			"var once = func(§\n) int {\n}()",
		},
		".py": {
			"@a(\n  b=1)\nasync def f(\n  x: int = 1,\n) -> dict[a:b]:§\n  pass",
			"class A:\n  '''Doc.\n  '''§\n  b = 1",
			"def f():§\n  ', '.join(a)",
			"A: dict[\n  str, int] = {§\n  1: 2,\n}",
		},
		".ts": {
			"/** Sows. */\nfunction f<A = {}>(\n  a = {},\n): {\n  b: 1\n} {§\n  g()\n}",
			"declare function f(): {\n  b: 1\n};§",
			"@a({\n  b: 1,\n})\nclass A\n  extends B {§\n}",
			"export const f = async <T>(\n  a: T,\n): Promise<T> =>§\n  g(a)",
			"const f = function (\n  a,\n) {§\n};",
			"const a = f(§\n  (b) => 1,\n)",
			"type Row =§\n  | 'a'\n  | 'b'",
			"module.exports = class A\n  extends B {§\n}",
		},
		".rs": {
			"/// Pours.\n#[a(b = 1)]\nfn f<T>() -> impl A<B = T>\nwhere\n    T: C,\n{§\n    g()\n}",
			"const A: [u8; 2] = [§\n    1, 2,\n];",
		},
		".java": {"@A(b = {1})\nclass C\n    extends D {§\n  int e;\n}"},
	} {
		for _, marked := range texts {
			text := strings.Replace(marked, "§", "", 1)
			found, err := scan(t, extension, text)
			fixture.NoError(t, err)
			want, _, _ := strings.Cut(marked, "§")
			fixture.Equal(t, text, found[0].Head.Of(text), want)
		}
	}
}
