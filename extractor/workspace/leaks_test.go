package workspace_test

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor/compile"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

// linkForms are ways to cite a note. FILE is its path from the citing note, and NAME its stem.
var linkForms = []string{
	"[[NAME]]", "[[NAME#Part]]", "[[NAME#Parts]]", "![[NAME]]", "![[NAME#Part]]", "![[NAME#^b]]", "![[NAME#L1-L9]]",
	"> ![[NAME]]", "| a |\n|-|\n| ![[NAME#^b]] |", "![](FILE)", "[a](FILE#part)", "[a](FILE) <!-- force-extract -->",
	"[a][NAME]\n\n[NAME]: FILE", "a[^NAME]\n\n[^NAME]: ![[NAME]]", `<a href="FILE">a</a>`, "![](FILE.txt#L1-L9)",
	"{{#include FILE}}", "{{#include FILE:2:9}}", "```\n{{#include FILE}}\n```", "{{#include FILE.txt}}",
}

// privacy is a way to make a note private, by its folder or its text. The zero value, and open/, leave it public.
type privacy struct{ folder, front, text string }

var privacies = []privacy{
	{}, {}, {}, {}, {folder: "open/"}, {folder: "open/"},
	{front: "draft: true\n"}, {front: "publish: false\n"}, {front: "title: a: b\n"}, {front: "tags: [private]\n"},
	{text: "#private/diary"}, {folder: "git/"}, {folder: "config/"}, {folder: ".trash/"},
}

func (p privacy) isPrivate() bool { return p != privacy{} && p.folder != "open/" }

// notesWithSecrets generates notes that cite each other. The word "hush" is in the text, the
// headings, the aliases and the attachments of each private one. Each also has a symlink.
func notesWithSecrets(t *rapid.T) (files fixture.Files, public []string) {
	files = fixture.Files{".gitignore": "git/", ".mdpluck.yaml": "ignore: [config/**]"}
	kinds := rapid.SliceOfN(rapid.SampledFrom(privacies), 2, 6).Draw(t, "notes")
	pathOf := func(i int) string { return fmt.Sprintf("%sn%d.md", kinds[i].folder, i) }
	for i, kind := range kinds {
		word := "hush"
		if !kind.isPrivate() {
			word = "shown"
			public = append(public, pathOf(i))
		}
		const note = "---\naliases: [%s]\n%s---\n# Part\n\n%[1]s %[3]s ^b\n\n## Parts %[1]s\n\n![](%[1]s%[4]d.png)\n"
		text := fmt.Sprintf(note, word, kind.front, kind.text, i)
		for range rapid.IntRange(0, 4).Draw(t, "links") {
			to := rapid.IntRange(0, len(kinds)-1).Draw(t, "target")
			file := strings.Repeat("../", strings.Count(pathOf(i), "/")) + pathOf(to)
			form := rapid.SampledFrom(linkForms).Draw(t, "form")
			text += "\n" + strings.NewReplacer("NAME", fmt.Sprint("n", to), "FILE", file).Replace(form) + "\n"
		}
		files[pathOf(i)] = text
		files[pathOf(i)+".txt"] = "-> " + path.Base(pathOf(i))
		files[fmt.Sprintf("%s%s%d.png", kind.folder, word, i)] = word
	}
	if rapid.Bool().Draw(t, "is a book") {
		files["book.toml"] = "[book]\nsrc = '.'\n"
		files["SUMMARY.md"] = ""
		for i := range kinds {
			files["SUMMARY.md"] += "- [a](" + pathOf(i) + ")\n"
		}
		public = append(public, "SUMMARY.md")
	}
	slices.Sort(public)
	return files, public
}

func TestNothingOfAPrivateNoteIsExported(t *testing.T) {
	notPrivate, err := compile.Matcher("NOT private")
	fixture.NoError(t, err)
	fixture.Check(t, func(rt *rapid.T) {
		files, public := notesWithSecrets(rt)
		v := newVault(t, files)
		result, err := v.Export(t.Context(), v.out, render.PagesRequest{Select: notPrivate})
		fixture.NoError(rt, err)
		written := fixture.Read(rt, v.out)
		all := strings.ToLower(fmt.Sprintf("%v\n%#v", written, *result.PagesResult))
		fixture.Equal(rt, "the word is in "+all, strings.Contains(all, "hush"), false)

		isNoPage := func(name string) bool { return path.Ext(name) != ".md" }
		fixture.Equal(rt, "pages", slices.DeleteFunc(slices.Sorted(maps.Keys(written)), isNoPage), public,
			cmpopts.EquateEmpty())
		for _, page := range result.Pages {
			fixture.Equal(rt, "its own text is in "+page.Path,
				strings.Contains(written[page.Name], "shown"), page.Path != "SUMMARY.md")
			for _, from := range page.Backlinks {
				fixture.Equal(rt, "the backlink "+from.Path+" is public", slices.Contains(public, from.Path), true)
			}
		}
	})
}
