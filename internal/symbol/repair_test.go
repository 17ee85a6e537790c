package symbol_test

import (
	"strings"
	"testing"
)

func TestErrorsStayWhereTheyAre(t *testing.T) {
	for extension, cases := range map[string]outlines{
		".go": {
			"func a() {}\nfunc b() {\n\tif c {\n}\nfunc d() {}":             "a:1 b:2-4? d:5",
			"func a() {\n\tif b\n\t}\n\tc()\n}\nfunc d() {\ne:\n\tf()\n}":   "a:1-5? d:6-9",
			"func a() {\n\tb := := 1\n}\nvar c =\nfunc d() {}":              "a:1-3 c:4? d:5",
			"const (\n\tA = 1\n\tB = )\nvar c = \"\nvar d int":              "A:2 B:3? c:4? d:5",
			"var a = `\n\tb\n\nvar c = `\n\td\n`":                           "a:1-2? c:4-6",
			"var a = f(\n" + strings.Repeat("\t+,\n", 20) + ")\nvar b bool": "a:1-22? b:23",
		},
		".py": {
			"class A:\n  def b(s):\n    c(\n  def d(s): pass\ne = 1":       "A:1-4? A.b:2-3? A.d:4 e:5",
			"def a():\n  '''Open.\ndef b():\n  '''Shut.'''\ndef c(): pass": "a:1-2? b:3-4 c:5",
			"def a():\nb =\nc = 'd\ne = 1":                                 "a:1? b:2? c:3? e:4",
		},
		".tsx": {
			"class A {\n  b() {\n    c(\n  }\n  d() {}\n}\nlet e": "A:1-6? A.b:2-4? A.d:5 e:7",
			"const a = `${\nconst b = 1":                          "a:1? b:2",
			"const a =\nconst b = 1":                              "a:1? b:2",
			"function A() {\n  return <b><c></b>\n}\nlet d":       "A:1-3? d:4",
			"let a;\n/* Open.\nlet b":                             "a:1 b:3",
		},
		".rs": {
			"impl A {\n  fn b() {\n  fn c()\n  where D: E\n  {\n  }\n}\nfn f() {}": "A.b:2? A.c:3-6 f:8",
			"const A: u8 = 1\nstruct B\nfn c() {}":                                 "A:1? B:2? c:3",
		},
		".java": {
			"class A {\n  void b() {}\n  void c() {\n    d();\n}":             "A:1-5? A.b:2 A.c:3-4?",
			"class A {\n  void b() {\n    c(); }\n    d();\n  }\n  int e;\n}": "A:1-7? A.b:2-5? A.e:6",
			"class A {\n  int b = 1\n  int c;\n}":                             "A:1-4 A.b:2? A.c:3",
			"class A\n  int b;\n  A() { b = 1; }\n}":                          "A:1-2? A:3?",
		},
	} {
		t.Run(extension, func(t *testing.T) { cases.check(t, extension) })
	}
}
