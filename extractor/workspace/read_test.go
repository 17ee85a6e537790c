package workspace_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

func messagesIn(t *testing.T, files fixture.Files) []string {
	t.Helper()
	report, err := open(t, files).Validator().Validate(t.Context(), validator.Request{FindingsOnly: true})
	fixture.NoError(t, err)
	return fixture.Map(report.Findings, func(f validator.Finding) string { return f.Message })
}

func TestAFolderIsListedWholeHoweverLong(t *testing.T) {
	files := fixture.Files{"a.md": "[gone](gone.png)\n"}
	for i := range 400 {
		name := fmt.Sprintf("%s%d.png", strings.Repeat("é", 100), i)
		files[name] = ""
		files["a.md"] += "![a](" + name + ")\n"
	}
	fixture.Equal(t, "messages", messagesIn(t, files), []string{"Target file does not exist: gone.png"})
}

// A check for findings only reads just the start of a page for its front matter, where that is enough.
func TestFrontMatterCountsWhereverItEnds(t *testing.T) {
	files := fixture.Files{
		"docusaurus.config.js": `module.exports = {presets: [["classic", {docs: {}}]]}`,
		"docs/a.md":            "[gone](/docs/gone)\n",
	}
	for length := 980; length < 1030; length++ {
		for i, ending := range []string{"\n", "\r\n", "\r"} {
			slug := fmt.Sprintf("s%d-%d", length, i)
			page := "---\nnote: " + strings.Repeat("x", length) + "\nslug: " + slug + "\n---\n\nText.\n"
			files["docs/page-"+slug+".md"] = strings.ReplaceAll(page, "\n", ending)
			files["docs/a.md"] += "[a](/docs/" + slug + ")\n"
		}
	}
	fixture.Equal(t, "messages", messagesIn(t, files), []string{"Target file does not exist: /docs/gone"})
}

func TestFrontMatterOfAFileThatCannotBeReadDoesNotCount(t *testing.T) {
	page := func(slug string) string { return "---\nslug: " + slug + "\n---\n\n" + strings.Repeat("Text.\n", 500) }
	got := messagesIn(t, fixture.Files{
		"docusaurus.config.js": `module.exports = {presets: [["classic", {docs: {}}]]}`,
		"docs/a.md":            "[a](/docs/binary) [a](/docs/large) [a](/docs/wide)\n",
		"docs/b.md":            page("binary") + "\x00\xff",
		"docs/c.md":            page("large") + strings.Repeat("x", 32<<20),
		"docs/d.md":            "\xff\xfe" + strings.Join(strings.Split(page("wide"), ""), "\x00") + "\x00",
	})
	got = slices.DeleteFunc(got, func(message string) bool { return strings.HasPrefix(message, "Cannot read") })
	fixture.Equal(t, "messages", got, []string{
		"Target file does not exist: /docs/binary", "Target file does not exist: /docs/large",
	})
}
