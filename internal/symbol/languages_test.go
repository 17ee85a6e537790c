package symbol_test

import "testing"

func TestGo(t *testing.T) {
	outlines{
		"package p\n\n// Pot holds soil.\ntype Pot struct{ wet bool }\n\n" +
			"// Wets.\nfunc (p *Pot) Water() {\n\ts := \"}\"\n}": "Pot:3-4 Pot.Water:6-9",

		"// Sizes.\nconst (\n\t// Seeds.\n\tSmall = 1 // one\n\tLarge\n\t_\n)": "Small:3-4 Large:5",
		"var a, b = 1,\n\t2; var c int":                                        "a:1-2 b:1-2 c:2",
		"var a = map[int]int{\n\t1: 2,\n}\nvar b = `\nfunc c() {\n`":           "a:1-3 b:4-6",
		"var a = func() {\n\tvar b int\n}\ntype F func(int)":                   "a:1-3 F:4",
		"func (s *Set[K, V]) Has() {}\nfunc ((T)) M()":                         "Set.Has:1 T.M:2",
		"type I interface {\n\tio.Reader\n\t// Pours.\n\tPour()\n}":            "I:1-5 I.Pour:3-4",
		"// Apart.\n\nfunc init() {}\nfunc init() {}":                          "init:3 init:4",
		"import \"a\"\n\n//line b.y:90\nfunc é() {\n}":                         "é:3-5",
	}.check(t, ".go")
}

func TestPython(t *testing.T) {
	outlines{
		"class Bed:\n  @a.b(\n1)\n  def rake(\n    x,\n  ):\n    '''\ndef no(): pass\n    '''\n\n" +
			"  # Hoe.\n  async def hoe(s): pass": "Bed:1-12 Bed.rake:2-9 Bed.hoe:11-12",

		"A = (\n5)\nb: int\nc = d = 1; e, (f, *g) = h":                "A:1-2 b:3 c:4 d:4 e:4 f:4 g:4",
		"a.b = 1\na[b] = 1\na += 1\na >= 1\nf(a=1)\nlambda a=1: a":    "",
		"type A[T] = list[T]\ntype = 1":                               "A:1 type:2",
		"try:\n  import a\nexcept E:\n  def a(): pass\nif b: C = 1":   "a:4 C:5",
		"def a():\n  b = 1\n  def c(): pass\n  # Inside.\ndef d(): 1": "a:1-3 d:5",
		"def a():\n  b = 1 + \\\n2\n# Out.\n  return b":               "a:1-5",
		"#!/bin/python\ndef a(): pass":                                "a:2",
		"@overload\ndef a(x): ...\n@overload\ndef a(): ...":           "a:1-4",
		"if b:\n  def a(): ...\ndef a(): ...":                         "a:2 a:3",
		"a = None\ndef a(): pass\na = wrap(a)":                        "a:2",
		"a = f\"{d[\"#\"]:#x} {{ {\nb}\"\nc = rf'\\{d}\\''":           "a:1-2 c:3",
		"class A:\n\tclass B:\n\t\tc = 1 // 2 /* 3\n\td = 1":          "A:1-4 A.B:2-3 A.B.c:3 A.d:4",
	}.check(t, ".py")
}

func TestScript(t *testing.T) {
	cases := outlines{
		"/** Sows. */\nexport function sow(n: A): void\n" +
			"export function sow(n) {\n  return /[}]/.test(`${n}}`)\n}": "sow:1-5",

		"const thin = (n) =>\n  n / 2\n\ntype Row =\n  | 'a'\n  | 'b'\nlet c":     "thin:1-2 Row:4-6 c:7",
		"const a = b\n  .c()\n  ? d\n  : e\nf()\nconst g = h++\ni()":              "a:1-4 g:6",
		"const a = b\n;[c] = d\nconst e = f!\nconst g = h as I<J>\nk()":           "a:1 e:3 g:4",
		"const a = b >\n  c\nconst d = e<f\nconst g = h>i":                        "a:1-2 d:3 g:4",
		"var a = f<B, C>(),\n  // Dee.\n  d: E<F, G>;":                            "a:1 d:2-3",
		"const { a, b: [c, ...d], e = 1 } = f":                                    "a:1 c:1 d:1 e:1",
		"const a = function <\n  T,\n>() {}\nconst b: () => <\n  T\n>() => T = c": "a:1-3 b:4-6",
		"const a = is\nconst b = c as\n  D\nlet e":                                "a:1 b:2-3 e:4",
		"const a = b()\n{\n}\nconst c = function ()\n{\n}":                        "a:1 c:4-6",
		"const a = async <\n  T,\n>() => {}":                                      "a:1-3",
		"function a(): { b: 1 }\n{\n}\nasync function* c(d): d is {} {\n}":        "a:1-3 c:4-5",
		"if (a) /[{]/.test(b)\nconst c = (d) / 2, e = f.in / 2":                   "c:2 e:2",
		"if(a){}function b(){}class C{d(){}}var e=1":                              "b:1 C:1 C.d:1 e:1",
		"import type A from 'a'\nexport type { B }\ntype\nC\nexport default {}":   "",
		"module.exports = class A {\n  b() {}\n}\nexport default class {c(){}}":   "A:1-3 A.b:2",

		"namespace a.b {\n  export const enum C { D = 1,\n E }\n}": "a.b:1-4 a.b.C:2-3 a.b.C.D:2 a.b.C.E:3",

		"declare module 'a' {\n  let b: C\n}\ndeclare global { var d }":       "b:2 global:4 global.d:4",
		"interface A<T = {}> {\n  b?: C\n  [d: E]: F\n  g(): H,\n  (i): J\n}": "A:1-6 A.b:2 A.g:4",

		"@a({})\nexport class B {\n  @c() d = 1\n  static { e() }\n" +
			"  static async *f() {}\n  #g\n  'h'() {}\n}": "B:1-8 B.d:3 B.f:5 B.#g:6",
		"class A {\n  get b() {}\n  set b(c) {}\n  get() {}\n  static\n  d = () => {\n  }\n" +
			"  async\n  e() {}\n}": "A:1-10 A.b:2-3 A.get:4 A.d:5-7 A.async:8 A.e:9",
	}
	cases.check(t, ".ts")
	cases.check(t, ".tsx")
	outlines{"const a = <B>c\nconst d = '</B>'": "a:1 d:2"}.check(t, ".ts")
}

func TestJSX(t *testing.T) {
	outlines{
		"const A = () =>\n  <p b=\"\\\">It's // {c} :(\nconst d = 1\n  </p>\nlet e": "A:1-4 e:5",
		"const A = <><B.C {...d} /* > */ e={<f />} />{/* } */}</>\nlet g":           "A:1 g:2",
		"const A = <List<Row> b='\n'>'</List>\nlet c":                               "A:1-2 c:3",
		"const a = <T,>(b: T) => b\ntype C = <T>(d: T) => T\nconst E = <T>'</T>":    "a:1 C:2 E:3",
	}.check(t, ".tsx")
}

func TestRust(t *testing.T) {
	outlines{
		"/// A can.\n#[derive(Debug)]\npub struct Can<'a>(&'a str);\n" +
			"impl<'a> Can<'a> {\n  pub fn pour() {\n    r#\"\"}\"#; '}'\n  }\n}": "Can:1-3 Can.pour:5-7",

		"impl<T: Fn() -> U> a::B<T> for &mut c::D<T>\nwhere T: E {\n  type F = G;\n}": "D.F:3",
		"impl A for [u8] { fn b() {} }\nimpl dyn 'a + C + Send { const D: u8 = 1; }":  "A.b:1 C.D:2",
		"//! File.\n#![a]\nmod b {\n  //! Module.\n  pub(crate) const fn c() {}\n}":   "b:3-6 b.c:5",
		"/// Apart.\n\nfn a() {}\n// Apart.\n\nfn r#b() {}":                           "a:1-3 b:6",
		"trait A {\n  fn b<const N: u8 = { 1 }>();\n}\nenum C {\n  #[d]\n  E(F),\n}":  "A:1-3 A.b:2 C:4-7 C.E:5-6",
		"const A: B = B {\n}\n.c();\nstatic mut D: u8 = b'\\'';\nconst _: () = ();":   "A:1-3 D:4",
		"/* /* */ fn a() {} */\n\nuse b::{c};\nunsafe extern \"C\" { fn d(); }":       "d:4",
		"macro_rules! a {\n  () => { fn b() {} };\n}\nc!(fn d() {});":                 "a:1-3",
		"a::on_unix! {\n  fn b() {}\n}\nthread_local! { static C: u8 = 1 }":           "b:2 C:4",
	}.check(t, ".rs")
}

func TestJava(t *testing.T) {
	outlines{
		"package a;\nclass Shed {\n  /** Opens. */\n  @B({\"c\"})\n" +
			"  <T> void open(T key) throws E {\n    char c = '}';\n  }\n}": "Shed:2-8 Shed.open:3-7",

		"class A {\n  A() {};\n  A(int b) {}\n  static {}\n  void c() {}\n}":      "A:1-6 A.A:2-3 A.c:5",
		"class A {\n  Map<B, C> d = new E<F, G>() {\n  },\n  h[];\n}":             "A:1-5 A.d:2-3 A.h:4",
		"class A {\n  int size;\n  int size() { return size; }\n}":                "A:1-4 A.size:3",
		"enum A {\n  @B C(1) { void d() {} },\n  E;\n  int f;\n}":                 "A:1-5 A.C:2 A.E:3 A.f:4",
		"record A<T>(T b) {\n  A {}\n  void record() {}\n}":                       "A:1-4 A.A:2 A.record:3",
		"@interface A {\n  int[] b() default {\n  };\n}":                          "A:1-4 A.b:2-3",
		"interface A\nextends B\n{\n  String C = \"\"\"\n}\"\"\";\n  class D {}}": "A:1-6 A.C:4-5 A.D:6",
	}.check(t, ".java")
}
