package validator_test

import (
	"context"
	"fmt"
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

func onlyNew(t fixture.T, then, now fixture.Files, options ...validator.Option) *validator.Report {
	t.Helper()
	report, err := newValidator(t, now.FS(), options...).Validate(context.Background(), validator.Request{
		Past: &validator.Past{Files: then.FS()}, OnlyNew: true, FindingsOnly: true, Diagnose: true,
	})
	fixture.NoError(t, err)
	return report
}

func TestWhichFaultsAreNew(t *testing.T) {
	const old = "An [old](gone.md) one.\n"
	const snippets = "site_name: S\nmarkdown_extensions: [pymdownx.snippets]"
	type files = fixture.Files
	for name, test := range map[string]struct {
		then, edits files
		want        string
		old         int
	}{
		"a copy above":       {files{"a.md": old}, files{"a.md": "[old](gone.md)\n\n" + old}, "a.md:1 error", 1},
		"a copy of the file": {files{"a.md": old}, files{"b.md": old}, "b.md:1 error", 1},
		"other words":        {files{"a.md": old}, files{"a.md": "\nAll [new](gone.md) text"}, "", 1},
		"another fault":      {files{"a.md": old}, files{"a.md": "An [old](lost.md) one.\n"}, "a.md:1 error", 0},
		"a split page": {
			files{"a.md": sowing + "\n" + old}, files{"a.md": sowing, "d/b.md": picking + "\n" + old}, "", 1,
		},
		"a mended fault excuses no other": {
			files{"a.md": old}, files{"gone.md": "", "d/b.md": "[x](../gone.md#x)"}, "d/b.md:1 error", 0,
		},
		"nor does one that is deleted": {
			files{"d/a.md": "[x](b.txt)", "c.md": "See [x](b.txt)", "b.txt": ""},
			files{"d/a.md": gone, "b.txt": gone}, "c.md:1 error", 0,
		},
		"a move that breaks a link": {
			files{"a.md": sowing + old + "[x](x.txt)", "x.txt": "", "e/x.txt": ""},
			files{"a.md": gone, "d/a.md": sowing + old + "[x](x.txt)"}, "d/a.md:3 error", 1,
		},
		"a warning grows worse": {files{"a.md": "[b](b.md)", "d/b.md": ""}, files{"d/b.md": gone}, "a.md:1 error", 0},
		"an error grows better": {files{"a.md": "[b](b.md)"}, files{"d/b.md": ""}, "", 1},
		"a new fallback":        {files{"a.md": "", "d/b.md": ""}, files{"a.md": "[b](b.md)"}, "a.md:1 warning", 0},
		"a lost excuse": {
			files{"a.md": "[a](gone.md) <!-- mdpluck-ignore -->"}, files{"a.md": "[a](gone.md)"}, "a.md:1 error", 0,
		},
		"near misses": {
			files{"a.md": "[a][oak]"}, files{"a.md": "[b][elm]\n\n[a][oak]"}, "a.md:1 warning", 1,
		},
		"whole files": {
			files{"a.md": sowing + "\xE9", "b.md": "", "c.md": "-> ../out.md", "e.md": "-> gone.md"},
			files{"a.md": gone, "d/a.md": sowing + "\xE9", "b.md": "\xE9"}, "b.md:0 warning", 3,
		},
		"an old config": {files{"mkdocs.yml": "site_name: [", "docs/a.md": ""}, files{"docs/b.md": ""}, "", 1},
		"a new config": {
			files{"mkdocs.yml": snippets, "docs/a.md": ""},
			files{"mkdocs.yml": "site_name: ["}, "mkdocs.yml:2 error", 0,
		},
		"a page that leaves its site": {
			files{"mkdocs.yml": snippets, "docs/a.md": "[b](b.md)", "docs/b.md": sowing},
			files{"mkdocs.yml": snippets + "\nexclude_docs: b.md"}, "docs/a.md:1 error", 0,
		},
		"a part of a page": {
			files{"mkdocs.yml": snippets, "docs/a.md": `--8<-- "p.md"`, "p.md": "[x](x.txt)", "x.txt": ""},
			files{"p.md": "[x](x.txt)\n\n[y](y.txt)"}, "p.md:3 error", 1,
		},
		"an imported file": {
			files{"CLAUDE.md": "@a.md", "a.md": "@./gone.md"}, files{"a.md": "One.\n\n@./gone.md"}, "", 1,
		},
	} {
		now := maps.Clone(test.then)
		maps.Copy(now, test.edits)
		maps.DeleteFunc(now, func(_, text string) bool { return text == gone })
		report := onlyNew(t, test.then, now)
		got := fixture.Map(report.Findings, func(f validator.Finding) string {
			return fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Status)
		})
		fixture.Equal(t, name, strings.Join(got, ", "), test.want)
		fixture.Equal(t, name+": old faults", report.OldFaults, test.old)
	}
}

func TestAChosenSeverityHoldsForANewFallback(t *testing.T) {
	then := fixture.Files{"a.md": "[b](b.md)", "b.md": sowing}
	now := fixture.Files{"a.md": "[b](b.md)", "d/b.md": sowing}
	fixture.Equal(t, "errors", onlyNew(t, then, now).Summary.Errors, 1)
	lenient := validator.WithSeverity(map[validator.Code]validator.Status{validator.CodePathMismatch: "warning"})
	fixture.Equal(t, "warnings", onlyNew(t, then, now, lenient).Summary.Warnings, 1)
}

// history is a tree under random edits. Each of its links has a label of its own.
type history struct {
	t     *rapid.T
	files fixture.Files
	next  int
}

func (h *history) number() int {
	h.next++
	return h.next
}

func (h *history) page() string {
	return rapid.SampledFrom(slices.Sorted(maps.Keys(h.files))).Draw(h.t, "page")
}

// paragraph draws one with a link, which is often to the same missing place as another.
func (h *history) paragraph() string {
	destination := rapid.SampledFrom([]string{
		"gone.md", "../gone.md", "/gone.md", "#gone", "#top-part", "/PAGE", "/PAGE#top-part", "/PAGE#gone",
	}).Draw(h.t, "destination")
	destination = strings.Replace(destination, "PAGE", h.page(), 1)
	return fmt.Sprintf("Note %[1]d has [l%[1]d](%s) here.", h.number(), destination)
}

// insert puts a paragraph between two others of a page.
func (h *history) insert(text string) {
	name := h.page()
	paragraphs := strings.Split(h.files[name], "\n\n")
	at := rapid.IntRange(0, len(paragraphs)).Draw(h.t, "place")
	h.files[name] = strings.Join(slices.Insert(paragraphs, at, text), "\n\n")
}

// reorganise shifts lines, or moves a page with or without mending the links.
func (h *history) reorganise() {
	from := h.page()
	folder := rapid.SampledFrom([]string{"a", "b", "a/c"}).Draw(h.t, "folder")
	to := path.Join(folder, fmt.Sprintf("moved%d.md", h.number()))
	switch rapid.SampledFrom([]string{"shift", "mended move", "bare move"}).Draw(h.t, "step") {
	case "shift":
		h.insert("More\nwords.")
	case "mended move":
		plan, err := planned(h.t, h.files, from, to, validator.WithFlavor(parser.GitHub))
		fixture.NoError(h.t, err)
		h.files = carriedOut(h.t, h.files, plan)
	default:
		h.files[to] = h.files[from]
		delete(h.files, from)
	}
}

func labelOf(d validator.Diagnostic) string { return d.Link.Text }

// faulty returns the labels of the links that a plain check reports.
func (h *history) faulty() []string {
	v := newValidator(h.t, h.files.FS(), validator.WithFlavor(parser.GitHub))
	report, err := v.Validate(context.Background(), validator.Request{Diagnose: true})
	fixture.NoError(h.t, err)
	return fixture.Map(report.Diagnostics, labelOf)
}

func TestExactlyTheFaultsThatAChangeBringsAreNew(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		h := &history{t: t, files: fixture.Files{}}
		for i, name := range []string{"a/one.md", "a/two.md", "b/one.md", "a/c/three.md"} {
			h.files[name] = "# Top part\n\n"
			for word := range 60 {
				h.files[name] += fmt.Sprintf("w%d-%d ", i, word)
			}
		}
		for range rapid.IntRange(4, 12).Draw(t, "links") {
			h.insert(h.paragraph())
		}
		then, wasFaulty := maps.Clone(h.files), h.faulty()

		for range rapid.IntRange(1, 4).Draw(t, "changes") {
			h.reorganise()
		}
		for range rapid.IntRange(0, 3).Draw(t, "new links") {
			h.insert(h.paragraph())
		}
		if rapid.Bool().Draw(t, "renames a heading") {
			name := h.page()
			h.files[name] = strings.Replace(h.files[name], "# Top part", "# Other", 1)
		}

		all := h.faulty()
		isOld := func(label string) bool { return slices.Contains(wasFaulty, label) }
		want := slices.DeleteFunc(slices.Clone(all), isOld)
		report := onlyNew(t, then, h.files, validator.WithFlavor(parser.GitHub))
		got := fixture.Map(report.Diagnostics, labelOf)
		fixture.Equal(t, fmt.Sprintf("new faults of %q since %q", h.files, then), fmt.Sprint(got), fmt.Sprint(want))
		fixture.Equal(t, "old faults", report.OldFaults, len(all)-len(want))
	})
}
