package validator_test

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

func TestSweep(t *testing.T) {
	files := fixture.Files{
		".gitignore":        "\uFEFFbuild/\r\n*.draft.md\r\n",
		".git/info/exclude": "mine.md\n",
		"docs/.gitignore":   "!kept.draft.md\n!build/\n/local.md\n",
		"again.md":          "-> a.md",
		"loop":              "-> .",
	}
	for name := range strings.FieldsSeq(`a.md B.MDX c.txt mine.md x.draft.md build/o.md .github/t.md node_modules/p.md
		vendor/v/v.md [x]/y.md docs/kept.draft.md docs/local.md docs/build/b.md docs/sub/local.md`) {
		files[name] = "[top](#)"
	}
	const docs = "docs/build/b.md docs/kept.draft.md docs/sub/local.md"
	for name, test := range map[string]struct {
		request validator.Request
		want    string
	}{
		"the root":     {validator.Request{}, "B.MDX [x]/y.md a.md " + docs + " vendor/v/v.md"},
		"ignore globs": {validator.Request{Ignore: []string{"vendor/**", "docs/", "*.md"}}, "B.MDX [x]/y.md"},
		"no ignore": {
			validator.Request{Paths: []string{"docs"}, NoIgnore: true},
			"docs/build/b.md docs/kept.draft.md docs/local.md docs/sub/local.md",
		},
		"named though left": {
			validator.Request{
				Paths: []string{"x.draft.md", "c.txt", "build", ".github/", "vendor"}, Ignore: []string{"vendor/**"},
			},
			".github/t.md build/o.md c.txt vendor/v/v.md x.draft.md",
		},
		"globs": {
			validator.Request{Paths: []string{"**/local.md", "*.md", "[x]/*.md", "v*"}},
			"[x]/y.md a.md docs/sub/local.md vendor/v/v.md",
		},
		"each file once": {validator.Request{Paths: []string{"docs", "./docs/sub", "docs/sub/local.md"}}, docs},
	} {
		t.Run(name, func(t *testing.T) {
			report, err := newValidator(t, files.FS()).Validate(t.Context(), test.request)
			fixture.NoError(t, err)
			fixture.Equal(t, "files", fixture.Map(report.Links, func(l validator.Link) string { return l.SourceFile }),
				strings.Fields(test.want))
		})
	}
}

// locked refuses to open paths that start with "locked".
type locked struct{ fs.FS }

func (l locked) Open(name string) (fs.File, error) {
	if strings.HasPrefix(name, "locked") {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	return l.FS.Open(name)
}

func TestUnreadableFilesDoNotStopTheRun(t *testing.T) {
	files := fixture.Files{
		"deep.md": strings.Repeat(">", 99), "latin.md": "\xE9 [a](no.md)", "locked.md": "", "locked/a.md": "",
		"z.md": "[a](locked.md#x)",
	}
	var progress []int
	report, err := newValidator(t, locked{files.FS()}).Validate(t.Context(),
		validator.Request{Progress: func(done, total int) { progress = append(progress, total-done) }})
	fixture.NoError(t, err)
	fixture.Equal(t, "findings", fixture.Map(report.Findings, validator.Finding.String), []string{
		"deep.md: error: Cannot read file: line 1: over the limit of 64 levels of nesting",
		"latin.md: warning: latin.md is not valid UTF-8, and was read as Windows-1252",
		"latin.md:1:3: error: Target file does not exist: no.md",
		"locked: error: Cannot read file: permission denied",
		"locked.md: error: Cannot read file: permission denied",
		"z.md:1:1: error: Cannot read target file: locked.md: permission denied",
	})
	fixture.Equal(t, "files left", progress, []int{4, 3, 2, 1, 0})
}

func TestFindingsAboutNamedFilesAndTheirTargets(t *testing.T) {
	files := fixture.Files{"a.md": "[a](w.md#x) [b](w.md#x)", "w.md": "# X\n\xE9", "out.md": "-> /a.md"}
	v := newValidator(t, files.FS())
	report, err := v.Validate(t.Context(), validator.Request{Paths: []string{"out.md", "a.md"}})
	fixture.NoError(t, err)
	found, err := v.Find(t.Context(), "w.md", "x")
	fixture.NoError(t, err)
	fixture.Equal(t, "findings",
		fixture.Map(append(report.Files, found.Findings...), func(f validator.Finding) string {
			return f.Path + " " + string(f.Code)
		}),
		[]string{"out.md outside-root", "w.md encoding", "w.md encoding"})
}

func TestFailedCalls(t *testing.T) {
	v := newValidator(t, fixture.Files{"a.md": ""}.FS())
	for name, want := range map[string]error{
		"no.md": fs.ErrNotExist, "*.txt": fs.ErrNotExist, "../a.md": validator.ErrOutsideRoot,
	} {
		_, err := v.Validate(t.Context(), validator.Request{Paths: []string{name}})
		if !errors.Is(err, want) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: error %v, want %v", name, err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := v.Validate(ctx, validator.Request{})
	fixture.Equal(t, "cancelled", errors.Is(err, context.Canceled), true)
}

func TestBadOptions(t *testing.T) {
	for name, options := range map[string][]validator.Option{
		"twice":    {validator.WithFlavor(parser.GitHub), validator.WithFlavor(parser.Obsidian)},
		"flavour":  {validator.WithFlavor(99)},
		"cache":    {validator.WithCache(nil)},
		"rule":     {validator.WithAnchorRule(nil)},
		"relative": {validator.WithRootDir("docs")},
		"zero":     {{}},
	} {
		if _, err := validator.New(fixture.Files{}.FS(), options...); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestFindingsAloneAreThoseOfAFullReport(t *testing.T) {
	links := []string{
		"[a](a.md#x)", "[b](d/b.md#word)", "[b](d/b.md#L2)", "[[b#^id]]", "[[a#word#x]]", "[c](#x)", "[d](d#x)",
		"[l](l.md#x)", "[u](u.md#é)", "# x\n", "@a.md\n",
	}
	soup := fixture.Soup(slices.Concat(fixture.CommonMark, fixture.Extensions, fixture.Sites, links, links, links)...)
	fixture.Check(t, func(t *rapid.T) {
		files := fixture.Files{"l.md": "-> d/b.md", "u.md": "# \xE9", "deep.md": strings.Repeat(">", 99)}
		for _, name := range []string{"a.md", "d/b.md", "d/README.md", "d/p.mdx", "CLAUDE.md", "docs/src.md"} {
			files[name] = "\n" + soup.Draw(t, name)
		}
		marker := rapid.SampledFrom(slices.Sorted(maps.Keys(markers))).Draw(t, "marker")
		if rapid.Bool().Draw(t, "site") {
			files[marker] = markers[marker]
		}
		flavor := rapid.SampledFrom([]parser.Flavor{parser.Mixed, parser.GitHub, parser.Obsidian}).Draw(t, "flavor")
		v := newValidator(t, files.FS(), validator.WithFlavor(flavor),
			validator.WithCitePaths(rapid.Bool().Draw(t, "paths")))
		paths := rapid.SampledFrom([][]string{nil, {"d"}, {"a.md", "l.md"}}).Draw(t, "selection")
		got, err := v.Validate(context.Background(), validator.Request{Paths: paths, FindingsOnly: true})
		fixture.NoError(t, err)
		want, err := v.Validate(context.Background(), validator.Request{Paths: paths})
		fixture.NoError(t, err)
		fixture.Equal(t, "findings", got.Findings, want.Findings)
		fixture.Equal(t, "summary", got.Summary, want.Summary)
		fixture.Equal(t, "links kept", len(got.Links)+len(got.Unchecked), 0)
	})
}

func benchmarkValidate(b *testing.B, files fixture.Files, request validator.Request) {
	fsys, size := files.OnDisk(b), 0
	for _, text := range files {
		size += len(text)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		report, err := newValidator(b, fsys).Validate(b.Context(), request)
		fixture.NoError(b, err)
		fixture.Equal(b, "valid links", report.Summary.Valid, report.Summary.Total)
	}
}

func BenchmarkValidate200Pages(b *testing.B) {
	benchmarkValidate(b, fixture.Manual(200), validator.Request{})
}

func BenchmarkValidate2200Pages(b *testing.B) {
	benchmarkValidate(b, fixture.Manual(2200), validator.Request{})
}

func BenchmarkFindingsOf2200Pages(b *testing.B) {
	benchmarkValidate(b, fixture.Manual(2200), validator.Request{FindingsOnly: true})
}
