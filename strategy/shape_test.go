package strategy_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// inputFor returns the input for a link to a reference, whose file has the text.
func inputFor(t *testing.T, reference, text string) strategy.Input {
	t.Helper()
	name, fragment, _ := strings.Cut(reference, "#")
	v, err := validator.New(fixture.Files{name: text}.FS())
	fixture.NoError(t, err)
	found, err := v.Find(t.Context(), name, fragment)
	fixture.NoError(t, err)
	return strategy.Input{Target: found.Target}
}

// In each text, the parts that the shape takes stand between « and ».
func TestShapes(t *testing.T) {
	unmark := strings.NewReplacer("«", "", "»", "")
	for _, test := range []struct {
		shape             strategy.Shape
		reference, marked string
	}{
		{strategy.Lead, "a.md", "---\nk: v\n---\n«Title\n===\n\n- a\n- b»\n\nMore."},
		{strategy.Lead, "a.md", "<!-- lint -->\n\n[r]: u\n\n«No heading.»\n\n# A"},
		{strategy.Lead, "a.md#a", "«# A»\n\n## B\n\nNot A's."},
		{strategy.Lead, "a.md#x", "<a id=\"x\"></a>\n\n«# A»\n\n%% to do %%\n\n«Text.»\n\nMore."},
		{strategy.Lead, "a.md#a", "«> # A\n> Text.»\n>\n> More."},
		{strategy.Lead, "a.md", "<!-- nothing -->"},
		{strategy.Code, "a.md", "- Run:\n«  ```sh\n  ls\n  ```»\n\nText.\n\n    indented\n\n«~~~\nopen»"},
		{strategy.Outline, "a.md#b", "# A\n«## B»\n```\n# no\n```\n«### C»\n## D"},
		{strategy.Outline, "a.md", "«# A»\n\n%%\n# Hidden\n%%\n\n<!--\n# Hidden\n-->\n\n«<h2>B</h2>»"},
		{strategy.Outline, "a.py", "import b\n«class A:»\n«  def f(self):»\n    pass"},
		{strategy.Outline, "a.txt", "Plain."},
		{strategy.Lead, "A.java#f", "class A {\n«  void f() {»\n  }\n«  void f(int a) {»\n  }\n}"},
		{strategy.Lead, "a.py#A", "«class A:»\n  def f(self):\n    pass"},
		{strategy.Lead, "a.go#L2-L5", "package p\n«func a() {»\n}\nfunc b() {\n}"},
		{strategy.Lead, "a.go", "// Copyright.\n\n//go:build x\n\n«// Package p\n//\n// boils.»\npackage p\n// No."},
		{strategy.Lead, "a.py", "#!/bin/python\n# -*- coding: utf-8 -*-\n«\"\"\"Boils.\n\"\"\"»\nimport a"},
		{strategy.Lead, "a.sh", "#!/bin/sh\n«# Lists\n#\n# all.»\n\n# No.\nls"},
		{strategy.Lead, "a.c", "\n«/* Copyright.\n */»\n#include <a.h>"},
		{strategy.Lead, "a.rs", "#![no_std]\n// No."},
	} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			marked := strings.ReplaceAll(test.marked, "\n", ending)
			text := unmark.Replace(marked)
			decision, err := test.shape.Decide(t.Context(), inputFor(t, test.reference, text))
			fixture.NoError(t, err)
			parts, _ := decision.Parts()
			got, at := "", 0
			for _, part := range parts {
				got += text[at:part.Start] + "«" + text[part.Start:part.End] + "»"
				at = part.End
			}
			fixture.Equal(t, string(test.shape)+" of "+test.reference, got+text[at:], marked)
		}
	}
}

func TestUnknownShapeFails(t *testing.T) {
	_, err := strategy.Shape("gist").Decide(t.Context(), strategy.Input{})
	fixture.Equal(t, "error", fmt.Sprint(err), `unknown shape "gist": want lead, code or outline`)
}

func TestFileThatCannotBeScannedIsSkipped(t *testing.T) {
	decision, err := strategy.Outline.Decide(t.Context(), inputFor(t, "a.go", strings.Repeat("(", 2000)))
	fixture.NoError(t, err)
	fixture.Equal(t, decision.Reason, decision.Action, strategy.ActionSkip)
}

func TestDecisionsWithPartsCompareByValue(t *testing.T) {
	some := strategy.Extract("Some")
	seen := map[strategy.Decision]bool{some.Only(parser.Span{End: 300}): true, some.Only(): true}
	fixture.Equal(t, "the same parts", seen[some.Only(parser.Span{End: 300}, parser.Span{})], true)
	fixture.Equal(t, "other parts", seen[some.Only(parser.Span{End: 301})], false)
	fixture.Equal(t, "the whole", seen[some], false)
}

func TestTake(t *testing.T) {
	in := inputFor(t, "a.md#a", "# A\n\nText.\n\n```\nls\n```")
	all, heading, fence := strategy.Extract("All"), parser.Span{End: 3}, parser.Span{Start: 12, End: 22}
	urgent := func(d strategy.Decision) strategy.Decision {
		d.Priority = 1
		return d
	}
	chooser := strategy.Chain(strategy.Marker(all, "@all"), strategy.Default())
	code := strategy.Extract("Only the code").Only(fence)
	for trailing, want := range map[string]strategy.Decision{
		"":                                  strategy.Extract("Only the outline").Only(heading),
		"<!-- a note -->":                   strategy.Extract("Only the outline").Only(heading),
		"@all":                              all,
		"%%stop-extract%%":                  strategy.Skip("Stop marker prevents extraction"),
		"%%extract-code%%":                  code,
		"%%force-extract%%%%extract-code%%": urgent(code),
	} {
		in.Link.Trailing = trailing
		got, err := strategy.Take(strategy.Outline, chooser).Decide(t.Context(), in)
		fixture.NoError(t, err)
		fixture.Equal(t, trailing, got, want)
	}
	for name, test := range map[string]struct {
		shape, chooser strategy.Strategy
		want           strategy.Decision
	}{
		"the shape abstains":      {strategy.Chain(), always(all), all},
		"the chooser abstains":    {strategy.Code, strategy.Chain(), strategy.Decision{}},
		"the chooser names parts": {strategy.Code, always(all.Only(heading)), all.Only(heading)},
		"the priority stays":      {strategy.Code, always(urgent(all)), urgent(code)},
	} {
		got, err := strategy.Take(test.shape, test.chooser).Decide(t.Context(), in)
		fixture.NoError(t, err)
		fixture.Equal(t, name, got, test.want)
	}
}

type always strategy.Decision

func (a always) Decide(context.Context, strategy.Input) (strategy.Decision, error) {
	return strategy.Decision(a), nil
}

type named struct{ always }

func (named) String() string { return "our rule" }

func fromTheTop(_ context.Context, in strategy.Input) (strategy.Decision, error) {
	return strategy.Extract("Top").Only(parser.Span{End: len(in.Target.Text)}), nil
}

func TestPartOutsideTheTargetNamesItsStrategy(t *testing.T) {
	in := inputFor(t, "a.md#b", "# A\n# B")
	choosing := func(start, end int) always {
		return always(strategy.Extract("Odd").Only(parser.Span{Start: start, End: end}))
	}
	for want, faulty := range map[string]strategy.Strategy{
		`strategy_test.fromTheTop ("Top") chose bytes 0 to 3`: strategy.Func(fromTheTop),
		`strategy_test.always ("Odd") chose bytes 6 to 5`:     choosing(6, 5),
		`our rule ("Odd") chose bytes 4 to 8`:                 named{choosing(4, 8)},
	} {
		_, err := strategy.Chain(strategy.Take(faulty, strategy.Default())).Decide(t.Context(), in)
		if !strings.HasSuffix(fmt.Sprint(err), want+" of a.md, which are no part of the target at 4 to 7") {
			t.Errorf("%v, want %s", err, want)
		}
	}
}
