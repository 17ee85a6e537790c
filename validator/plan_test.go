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

// carriedOut returns the files after a plan.
func carriedOut(t fixture.T, files fixture.Files, plan *validator.Plan) fixture.Files {
	t.Helper()
	edited, after := maps.Clone(files), fixture.Files{}
	for _, fix := range plan.Fixes {
		text, err := fix.Apply([]byte(files[fix.Path]))
		fixture.NoError(t, err)
		edited[fix.Path] = string(text)
	}
	for name, text := range edited {
		for _, move := range plan.Moves {
			if strings.HasPrefix(name+"/", move.From+"/") {
				name = move.To + name[len(move.From):]
				break
			}
		}
		after[name] = text
	}
	return after
}

// planned makes a move, or with an anchor a rename.
func planned(t fixture.T, files fixture.Files, from, to string, options ...validator.Option) (*validator.Plan, error) {
	snapshot := newValidator(t, files.FS(), options...).Snapshot()
	if name, fragment, ok := strings.Cut(from, "#"); ok {
		return snapshot.PlanRename(context.Background(), name, fragment, to)
	}
	return snapshot.PlanMove(context.Background(), strings.Split(from, ","), to)
}

func TestPlans(t *testing.T) {
	for name, test := range map[string]struct {
		files    fixture.Files
		from, to string
		want     fixture.Files // less what stays as it is
	}{
		"a folder keeps the links inside it": {
			fixture.Files{
				"d/a.md": "[b](b.md) [no](gone.md) [up](../up.md) [r](../)",
				"d/b.md": "",
				"s.md":   "[d](d/) [[d/a]] [[a]]",
			},
			"d", "x/y",
			fixture.Files{
				"x/y/a.md": "[b](b.md) [no](gone.md) [up](../../up.md) [r](../../)",
				"x/y/b.md": "",
				"s.md":     "[d](x/y/) [[x/y/a]] [[a]]",
			},
		},
		"several go into a folder": {
			fixture.Files{"a.md": "[b](b.md) [c](d/c.md)", "b.md": "", "d/c.md": ""}, "a.md,b.md", "d",
			fixture.Files{"d/a.md": "[b](b.md) [c](c.md)", "d/b.md": ""},
		},
		"all that names a file": {
			fixture.Files{
				"CLAUDE.md":    "---\nk: '[[b]]'\n---\n@b.md `b.md:1` [a](<b.md>)\n\n[unused]: b.md\n",
				"b.md":         "x",
				".github/x.md": "[b](../b.md)",
			}, "b.md", "it's new.md",
			fixture.Files{
				"CLAUDE.md": "---\nk: '[[it''s new]]'\n---\n" +
					"@it's\\ new.md `it's new.md:1` [a](<it%27s new.md>)\n\n[unused]: it%27s%20new.md\n",
				"it's new.md": "x", ".github/x.md": "[b](../it%27s%20new.md)",
			},
		},
		"letter case alone": {
			fixture.Files{"a.md": "", "s.md": "[a](a.md) [[a]]"},
			"a.md", "A.md", fixture.Files{"A.md": "", "s.md": "[a](A.md) [[a]]"},
		},
		"a folder's page": {
			fixture.Files{"d/README.md": "# X", "d/a.md": "", "s.md": "[d](d/#x)"},
			"d/README.md", "x.md", fixture.Files{"x.md": "# X", "s.md": "[d](x.md#x)"},
		},
		"a heading that holds a link": {
			fixture.Files{"a.md": "", "b.md": "# On [[a]]\n", "s.md": "[b](b.md#on-a)"}, "a.md", "z.md",
			fixture.Files{"z.md": "", "b.md": "# On [[z]]\n", "s.md": "[b](b.md#on-z)"},
		},
		"a book's partial and summary": {
			fixture.Files{
				"src/SUMMARY.md": "- [a](a.md)\n- [b](b.md)",
				"src/a.md":       "{{#include ../p.md}}",
				"p.md":           "[b](b.html)",
				"src/b.md":       "",
			},
			"src/b.md", "src/d/c.md",
			fixture.Files{"src/SUMMARY.md": "- [a](a.md)\n- [b](d/c.md)", "p.md": "[b](d/c.html)", "src/d/c.md": ""},
		},
		"what leads nowhere on a site": {
			fixture.Files{
				"hugo.toml":                        "",
				"layouts/_markup/render-link.html": "GetPage",
				"content/g/a.md":                   "[term](g) [no](../gone/)",
			},
			"content/g/a.md", "content/a.md",
			fixture.Files{"content/a.md": "[term](g) [no](../g/gone/)"},
		},
		"a heading in each spelling": {
			fixture.Files{
				"a.md": "# A\n## Old one ##\n### In\n[me](#old-one)",
				"s.md": "[[a#Old one]] [[a#Old one#In|x]] [t](a.md#Old%20one)",
			},
			"a.md#old-one", "New: two",
			fixture.Files{
				"a.md": "# A\n## New: two ##\n### In\n[me](#new-two)",
				"s.md": "[[a#New: two]] [[a#New: two#In|x]] [t](a.md#New%3A%20two)",
			},
		},
		"a heading with an id": {
			fixture.Files{"a.md": "# A {#id}\n[a](#id)"}, "a.md#id", "B", fixture.Files{"a.md": "# B {#id}\n[a](#id)"},
		},
		"a heading with an HTML anchor": {
			fixture.Files{"a.md": "# A <a id=\"x\"></a>\n[a](#x)"},
			"a.md#x", "B", fixture.Files{"a.md": "# B <a id=\"x\"></a>\n[a](#x)"},
		},
		"a name keeps its spelling": {
			fixture.Files{"é (1).md": "", "s.md": "[a](<é (1).md>) [b](%C3%A9%20(1).md)"}, "é (1).md", "d/",
			fixture.Files{"d/é (1).md": "", "s.md": "[a](<d/é (1).md>) [b](d/%C3%A9%20(1).md)"},
		},
		"a part of a page moves": {
			fixture.Files{
				"mkdocs.yml": "markdown_extensions: [pymdownx.snippets]",
				"docs/a.md":  `--8<-- "docs/p.md"`,
				"docs/p.md":  "## Part",
				"docs/b.md":  "[p](a.md#part)",
			},
			"docs/p.md", "docs/q.md",
			fixture.Files{"docs/a.md": `--8<-- "docs/q.md"`, "docs/q.md": "## Part"},
		},
		"a part's link stays in the docs folder": {
			fixture.Files{
				"mkdocs.yml": "markdown_extensions: [pymdownx.snippets]",
				"docs/a.md":  `--8<-- "inc/p.md"`,
				"inc/p.md":   "[b](b.md)",
				"docs/b.md":  "",
			},
			"docs/b.md", "docs/c.md",
			fixture.Files{"inc/p.md": "[b](c.md)", "docs/c.md": ""},
		},
		"an alias and a base": {
			fixture.Files{
				"docusaurus.config.js": "module.exports = {baseUrl: '/r/', presets: ['classic']}", "docs/b.md": "",
				"docs/a.md": "[b](@site/docs/b.md) [b](/docs/b) [b](/r/docs/b)",
			}, "docs/b.md", "docs/c.md",
			fixture.Files{"docs/a.md": "[b](@site/docs/c.md) [b](/docs/c) [b](/r/docs/c)", "docs/c.md": ""},
		},
		"an asset behind an alias": {
			fixture.Files{
				"docusaurus.config.js": "module.exports = {presets: ['classic']}",
				"static/x.png":         "",
				"docs/a.md":            "![x](@site/static/x.png)",
			},
			"static/x.png", "static/y.png",
			fixture.Files{"docs/a.md": "![x](@site/static/y.png)", "static/y.png": ""},
		},
		"an included section": {
			fixture.Files{".vitepress/config.js": "", "a.md": "## S\nx", "b.md": "<!--@include: ./a.md#s-->"},
			"a.md#s", "New",
			fixture.Files{"a.md": "## New\nx", "b.md": "<!--@include: ./a.md#new-->"},
		},
		"a block": {
			fixture.Files{"a.md": "x ^one\n", "s.md": "![[a#^one]]"},
			"a.md#^one", "^two", fixture.Files{"a.md": "x ^two\n", "s.md": "![[a#^two]]"},
		},
	} {
		plan, err := planned(t, test.files, test.from, test.to, validator.WithCitePaths(true))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		after := carriedOut(t, test.files, plan)
		maps.DeleteFunc(after, func(name, text string) bool {
			old, existed := test.files[name]
			return existed && old == text
		})
		fixture.Equal(t, name, after, test.want)
	}
}

func TestPlansThatAreRefused(t *testing.T) {
	files := fixture.Files{
		"a.md":         "# A\n\nx ^x\n\ny ^y\n\nTwo\nlines\n---\n",
		"d/b.md":       "[[a]] [s](../s.md#s)",
		"s.md":         "# S",
		"a.go":         "package a\nvar V int",
		"w/mkdocs.yml": "", "w/docs/a.md": "",
	}
	for test, want := range map[[2]string]string{
		{"a.md", "d/b.md"}:       "cannot move a.md: d/b.md: file already exists",
		{"gone.md", "x.md"}:      "cannot move gone.md: file does not exist",
		{"d", "d/e"}:             "cannot move d: d/e lies inside it",
		{"a.md", "../a.md"}:      "cannot move a.md: ../a.md leads outside the root",
		{"a.md", "a.go/a.md"}:    "cannot move a.md: a.go is not a folder",
		{"a.md", ".git/a.md"}:    "cannot move a.md: .git/a.md is Git's own",
		{"a.go", "\xff.go"}:      `cannot move a.go: "\xff.go" is not UTF-8`,
		{"d,d/b.md", "e"}:        "cannot move d/b.md: it collides with the move of d",
		{"a.md", "C#.md"}:        "d/b.md:1: [[a]]: no spelling of this link would cite what it does now",
		{"a.md#a", "B\n# C"}:     "would not be read as that heading's text",
		{"s.md", "s.txt"}:        "no spelling",
		{"w/docs", "w/manual"}:   "cannot move w/docs: the config of the site in w looks for its pages there",
		{"a.md#a", "## B"}:       "give its text alone",
		{"a.md#a", " "}:          "the new name is empty",
		{"a.md#^x", "y"}:         "another block has the id y",
		{"a.md#^x", "not an id"}: "would not be read as",
		{"a.md#Two lines", "B"}:  "several lines",
		{"a.go#V", "W"}:          "only a Markdown heading or a block's id",
	} {
		if _, err := planned(t, files, test[0], test[1]); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: error %v, want %q", test, err, want)
		}
	}
}

// spellings has the ways in which each flavour links from docs/g/ to a page's section.
var spellings = map[parser.Flavor][]string{
	parser.GitHub:     {"[l](../DIR/NAME.md#ID)", "[l](/docs/DIR/NAME.md)", `<a href="../DIR/NAME.md#ID">l</a>`},
	parser.Obsidian:   {"[[NAME#TITLE]]", "[[DIR/NAME|l]]", "[l](../DIR/NAME.md#TITLE)"},
	parser.Mixed:      {"[[NAME#TITLE]]", "![[docs/DIR/NAME]]", "[l](../DIR/NAME.md#ID)"},
	parser.MkDocs:     {"[l](../DIR/NAME.md#ID)", "[l](../../DIR/NAME/#ID)", "[l](/DIR/NAME/)"},
	parser.Docusaurus: {"[l](../DIR/NAME.md#ID)", "[l](/docs/DIR/NAME#ID)", "[l](../DIR/NAME)"},
	parser.Hugo: {
		`[l]({{< relref "/DIR/NAME.md#ID" >}})`, `[l]({{< ref "DIR/NAME" >}}#ID)`, "[l](../../DIR/NAME/#ID)",
	},
	parser.MdBook:    {"[l](../DIR/NAME.md#ID)", "[l](../DIR/NAME.html)"},
	parser.VitePress: {"[l](../DIR/NAME#ID)", "[l](/DIR/NAME.html#ID)", "[l](../DIR/NAME.md)"},
}

func linkedSite(t *rapid.T, flavor parser.Flavor) fixture.Files {
	pages, files := []string{"g/a", "g/b", "h/a", "h/c"}, fixture.Files{}
	for _, page := range pages {
		text := fmt.Sprintf("## One\n\n%[1]s first\n\n## Two\n\n%[1]s second\n\n## Links\n\n", page)
		for range 4 {
			dir, name, _ := strings.Cut(rapid.SampledFrom(pages).Draw(t, "page"), "/")
			title := rapid.SampledFrom([]string{"One", "Two"}).Draw(t, "title")
			fill := strings.NewReplacer("DIR", dir, "NAME", name, "TITLE", title, "ID", strings.ToLower(title))
			text += fill.Replace(rapid.SampledFrom(spellings[flavor]).Draw(t, "spelling")) + "\n"
		}
		files["docs/"+page+".md"] = text
		if flavor == parser.MdBook {
			files["docs/SUMMARY.md"] += "- [p](" + page + ".md)\n"
		}
	}
	if flavor > parser.Obsidian {
		maps.Copy(files, markers)
		files["hugo.toml"] += "\nmarkup.goldmark.renderer.unsafe = true"
	}
	return files
}

// citedWords returns, for each link, the words that only its target has.
func citedWords(t fixture.T, files fixture.Files, flavor parser.Flavor) (words []string) {
	marked := func(text string) string { return strings.Split(text, "\n")[2] }
	for _, link := range validate(t, files, flavor).Links {
		if link.Status == validator.StatusError {
			t.Errorf("%s", link.Finding())
		} else if path.Base(link.SourceFile) != "SUMMARY.md" {
			words = append(words,
				fmt.Sprint(marked(files[link.SourceFile]), link.Line, link.Target.AnchorType, link.Target.StartLine,
					marked(files[link.Target.Path])))
		}
	}
	slices.Sort(words)
	return words
}

func TestEveryLinkKeepsItsText(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		flavor := rapid.SampledFrom(slices.Sorted(maps.Keys(spellings))).Draw(t, "flavor")
		files := linkedSite(t, flavor)
		want := citedWords(t, files, flavor)
		for step := range 3 {
			pages := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool {
				return strings.Count(name, "/") < 2
			})
			from := rapid.SampledFrom(pages).Draw(t, "from")
			to := fmt.Sprintf(rapid.SampledFrom([]string{
				"docs/g/n%d.md", "docs/n%d/a.md", "docs/g/deep/n%d/two words.md",
			}).Draw(t, "to"), step)
			switch rapid.IntRange(0, 2).Draw(t, "kind") {
			case 0:
				from, to = path.Dir(from), fmt.Sprint("docs/folder", step)
			case 1:
				outline, err := newValidator(t, files.FS(), validator.WithFlavor(flavor)).Outline(t.Context(), from)
				fixture.NoError(t, err)
				from += "#" + outline.Headings[0].Anchor
				to = rapid.SampledFrom([]string{"Crème 2", "Why? Because", "Two"}).Draw(t, "title")
			}
			plan, err := planned(t, files, from, to, validator.WithFlavor(flavor))
			if to == "Two" && flavor == parser.Obsidian && err != nil {
				continue // Obsidian cannot name the second of two equal headings.
			}
			fixture.NoError(t, err)
			files = carriedOut(t, files, plan)
			fixture.Equal(t, "what is cited", citedWords(t, files, flavor), want)
		}
	})
}

func TestBacklinks(t *testing.T) {
	files := fixture.Files{
		"d/b.md": "# A\n## B\n# C\n",
		"l.md":   "-> d/b.md",
		"s.md":   "[a](l.md#b)\n[b](d/b.md#gone)\n[c](d/b.md#L3) <!-- mdpluck-ignore -->\n[d](s.md)",
	}
	for reference, want := range map[string][]int{"d": {1, 2, 3}, "l.md": {1, 2, 3}, "d/b.md#a": {1}, "d/b.md#c": {3}} {
		name, fragment, _ := strings.Cut(reference, "#")
		found, err := newValidator(t, files.FS()).Snapshot().Backlinks(t.Context(), name, fragment)
		fixture.NoError(t, err)
		fixture.Equal(t, reference, fixture.Map(found.Links, func(l validator.Link) int { return l.Line }), want)
	}
}
