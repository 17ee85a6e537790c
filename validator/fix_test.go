package validator_test

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

func validate(t fixture.T, files fixture.Files, flavor parser.Flavor) *validator.Report {
	t.Helper()
	v := newValidator(t, files.FS(), validator.WithFlavor(flavor))
	report, err := v.Validate(context.Background(), validator.Request{Fix: true})
	fixture.NoError(t, err)
	return report
}

// fixed returns the files after a fix, having seen that a second finds nothing.
func fixed(t fixture.T, files fixture.Files, flavor parser.Flavor) fixture.Files {
	t.Helper()
	files = maps.Clone(files)
	for _, fix := range validate(t, files, flavor).Fixes {
		after, err := fix.Apply([]byte(files[fix.Path]))
		fixture.NoError(t, err)
		files[fix.Path] = string(after)
	}
	fixture.Equal(t, "second fix",
		fixture.Map(validate(t, files, flavor).Fixes, func(f validator.Fix) []validator.Edit { return f.Edits }), nil)
	return files
}

func TestFix(t *testing.T) {
	tree := fixture.Files{"new/my doc.md": "# First steps\n# A | B\n", "new/Bo's.md": "", "a/x.md": "", "b/x.md": "",
		"b/README.md": "",
		"C#/c.md":     "# C\n# C++\n", "bin/api": "", ".gitignore": "vendor/", "vendor/LICENSE": ""}
	for _, test := range []struct {
		flavor       parser.Flavor
		before, want string
	}{
		{parser.GitHub, `[t](my%20doc.md?q#First%20steps "t") [t](<./my doc.md>) <a href="/my%20doc.md">`,
			`[t](new/my%20doc.md?q#first-steps "t") [t](<./new/my doc.md>) <a href="/new/my%20doc.md">`},
		{parser.GitHub, "[r] [t][r] [t](B/)\r\r[r]: A/X.md", "[r] [t][r] [t](b/)\r\r[r]: a/x.md"},
		{parser.GitHub, "# My part\n[t](#My%20part)", "# My part\n[t](#my-part)"},
		{parser.Obsidian, "[[old/my doc#first-steps|t]] [[my doc#a--b]] [t](my%20doc#first-steps)",
			"[[new/my doc#First steps|t]] [[my doc#A B]] [t](my%20doc#First%20steps)"},
		{
			parser.Obsidian, "---\nk: '[[old/Bo''s]]'\n---\n![[./Bo's.md]]",
			"---\nk: '[[new/Bo''s]]'\n---\n![[./new/Bo's.md]]",
		},
		{parser.Obsidian, "# A\n## Linux\n# B\n## Linux\n[[#linux-1]]", "# A\n## Linux\n# B\n## Linux\n[[#B#Linux]]"},
		{parser.GitHub, "[t](C%23/c.md#C++) [t](C%23/c.md#c++)", "[t](C%23/c.md#c-1) [t](C%23/c.md#c++)"},
		{parser.Mixed, "[t](A/X.md)", "[t](a/x.md)"},
		{parser.Mixed, "[t](docs.rs/c.md) [t](~/c.md) [t](dist/c.md) [t](old/api/) [t](LICENSE) [[old/c]]", ""},
		{parser.Mixed, "[t](my%20doc.md#gone)", ""},
		{
			parser.Mixed,
			"[t](x.md) [[x]] [[old/x]] [t](README.md) [t](../my%20doc.md) [[my dog]] [[my doc#First step]]", "",
		},
	} {
		tree["src.md"] = test.before
		if test.want == "" {
			test.want = test.before
		}
		fixture.Equal(t, test.before, fixed(t, tree, test.flavor)["src.md"], test.want)
	}
}

func TestFixMendsTheLinksOfAMovedFile(t *testing.T) {
	got := fixed(t, fixture.Files{
		"index.md":       "[m](a/b/moved.md)",
		"moved.md":       "[r](README.md#b) [x](x.md) [up](../../index.md) [dir](../)",
		"README.md":      "# Root",
		"a/b/README.md":  "# B",
		"a/b/x.md":       "",
		"elsewhere/x.md": "",
	}, parser.GitHub)
	fixture.Equal(t, "moved file", got["moved.md"], "[r](a/b/README.md#b) [x](a/b/x.md) [up](index.md) [dir](a/)")
}

func TestSloppyLinkIsNoProofOfAMove(t *testing.T) {
	files := fixture.Files{
		"home.md": "[p](page.md)", "docs/page.md": "[a](README.md) [b](x.md)", "README.md": "", "docs/x.md": "",
		"q/x.md": "",
	}
	fixture.Equal(t, "page", fixed(t, files, parser.GitHub)["docs/page.md"], files["docs/page.md"])
}

func TestFixLeavesAloneWhatItCannotWrite(t *testing.T) {
	for text, test := range map[string]struct {
		now  string
		want error
	}{
		"[a](B.md)":      {"[a](B.md) more", validator.ErrChanged},
		"\xE9 [a](B.md)": {"\xE9 [a](B.md)", validator.ErrNotUTF8},
	} {
		_, err := validate(t, fixture.Files{"a.md": text, "b.md": ""}, parser.GitHub).Fixes[0].Apply([]byte(test.now))
		if !errors.Is(err, test.want) {
			t.Errorf("%q: error %v, want %v", text, err, test.want)
		}
	}
}

func withoutDestinations(t fixture.T, text string) string {
	doc, err := parser.ParseString(text, parser.Mixed)
	fixture.NoError(t, err)
	spans := fixture.Map(doc.Links(), func(l parser.Link) parser.Span { return l.Destination })
	slices.SortFunc(spans, func(a, b parser.Span) int { return b.Start - a.Start })
	for _, span := range slices.Compact(spans) {
		text = text[:span.Start] + text[span.End:]
	}
	return text
}

func TestFixChangesNothingButDestinations(t *testing.T) {
	soup := fixture.Soup(slices.Concat(fixture.CommonMark, fixture.Extensions, []string{"\r\n"})...)
	fixture.Check(t, func(t *rapid.T) {
		files := fixture.Files{
			"src.md": soup.Draw(t, "text"), "new/a.md": "# X", "new/b c.md": "", "(new)/D.md": "# x!",
		}
		after := fixed(t, files, parser.Mixed)
		fixture.Equal(t, "the rest", withoutDestinations(t, after["src.md"]), withoutDestinations(t, files["src.md"]))
	})
}

func TestFixUndoesAMove(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		files := fixture.LinkedTree().Draw(t, "tree")
		name := rapid.SampledFrom([]string{"a.md", "lib/b.md"}).Draw(t, "moved")
		files["else where/"+path.Base(name)] = files[name]
		delete(files, name)
		for _, link := range validate(t, fixed(t, files, parser.Mixed), parser.Mixed).Links {
			// Without history, a file is never taken for its own namesake.
			if link.Code != "" && !strings.HasPrefix(path.Base(link.SourceFile), path.Base(link.Path)) {
				t.Errorf("%s", link.Finding())
			}
		}
	})
}

func TestLineEndingsChangeNoVerdict(t *testing.T) {
	soup := fixture.Soup(slices.Concat(fixture.CommonMark, fixture.Extensions, []string{
		"[l](#L3)", "[w](#word)", "[[#^id]]",
	})...)
	fixture.Check(t, func(t *rapid.T) {
		text, flavor := soup.Draw(t, "text"), parser.Flavor(rapid.IntRange(0, 2).Draw(t, "flavor"))
		verdicts := func(ending string) []validator.Code {
			report := validate(t, fixture.Files{"a.md": strings.ReplaceAll(text, "\n", ending)}, flavor)
			return fixture.Map(report.Links, func(l validator.Link) validator.Code { return l.Code })
		}
		fixture.Equal(t, "CRLF", verdicts("\r\n"), verdicts("\n"))
	})
}

func TestCallerCanBuildAFix(t *testing.T) {
	edit := func(start, end int, text string) validator.Edit {
		return validator.Edit{Span: parser.Span{Start: start, End: end}, Text: text}
	}
	for want, edits := range map[string][]validator.Edit{
		"\uFEFF[a](néw.md)!":                         {edit(12, 12, "!"), edit(4, 8, "néw")},
		"a.md: edits overlap at byte 6":              {edit(4, 8, "x"), edit(6, 7, "y")},
		"a.md: bytes 5 to 8 are no span of the file": {edit(5, 8, "x")},
	} {
		got, err := validator.Fix{Path: "a.md", Edits: edits}.Apply([]byte("\uFEFF[a](öld.md)"))
		if err != nil {
			got = []byte(err.Error())
		}
		fixture.Equal(t, "result", string(got), want)
	}
}

func TestFixForAnEmptyFileAppliesToNoOther(t *testing.T) {
	late := validator.NewFix("a.md", "", validator.Edit{Text: "New."})
	if _, err := late.Apply([]byte("Saved since.")); !errors.Is(err, validator.ErrChanged) {
		t.Errorf("error %v, want ErrChanged", err)
	}
}
