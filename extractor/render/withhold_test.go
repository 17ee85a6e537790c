package render_test

import (
	"fmt"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

func TestNothingOfAWithheldFileIsPublished(t *testing.T) {
	const note = "# Plan\n\nHUSH ![[hidden.png]] [[Home]] ^x\n"
	files := fixture.Files{
		".gitignore": "private/", "private/Diary.md": note, "private/scan.png": "HUSH",
		"old/Old.md": note, "old/README.md": note, "old/p.png": "HUSH", "old/m.py": "def f(): HUSH\n",
		".trash/Binned.md": note, ".env.md": note,
		"note.txt": "-> private/Diary.md", "alias.png": "-> old/p.png",
		"hidden.png": "HUSH", "shown.png": "",
	}
	const noPage, ignored = "it is not among the pages", "it is ignored"
	for _, test := range []struct{ link, text, target, why string }{
		{"[[Diary|my diary]]", "my diary", "private/Diary.md", noPage},
		{"![[Diary]]", "Diary", "private/Diary.md", noPage},
		{"![[Old#Plan]]", "Old > Plan", "old/Old.md", noPage},
		{"![[Old#^x|it]]", "it", "old/Old.md", noPage},
		{"![[Old#L3|it]]", "it", "old/Old.md", noPage},
		{"[*a*](old/Old.md#plan 'title')", "*a*", "old/Old.md", noPage},
		{"[a](old/)", "a", "old/README.md", noPage},
		{"[a](.trash/Binned.md)", "a", ".trash/Binned.md", noPage},
		{"[a](note.txt)", "a", "note.txt", noPage},
		{"[![a](shown.png)](old/Old.md)", "![a](shown.png)", "old/Old.md", noPage},
		{`<a href="old/Old.md">a</a>`, `<a href="old/Old.md">a</a>`, "old/Old.md", noPage},
		{"[a]\n\n[a]: old/Old.md", "[a]\n\n[a]: old/Old.md", "old/Old.md", noPage},
		{"![a](old/p.png)", "a", "old/p.png", ignored},
		{"![a](alias.png)", "a", "alias.png", ignored},
		{"![[m.py#f|f]]", "f", "old/m.py", ignored},
		{"![[scan.png]]", "scan.png", "private/scan.png", "it may be a secret: git ignores it"},
		{"[a](.env.md)", "a", ".env.md", "it may be a secret: its name starts with .env"},
	} {
		files["Home.md"] = "![p](shown.png)\n\n" + test.link
		v, err := validator.New(files.FS(), validator.WithIgnore("old/**"))
		fixture.NoError(t, err)
		site, err := render.Pages(t.Context(), v.Snapshot(), render.PagesRequest{})
		fixture.NoError(t, err)
		fixture.Equal(t, "pages with "+test.link, site.Pages,
			[]render.Page{{Path: "Home.md", Name: "Home.md", Text: "![p](shown.png)\n\n" + test.text}})
		fixture.Equal(t, "attachments with "+test.link, site.Attachments, []string{"shown.png"})
		fixture.Equal(t, "findings", fixture.Map(site.Findings, func(f validator.Finding) string { return f.Message }),
			[]string{
				"Skipped: it may be a secret: its name starts with .env",
				fmt.Sprintf("Target is not published: %s (%s)", test.target, test.why),
			})
	}
}

func TestBrokenOrExcusedLinkPublishesNothing(t *testing.T) {
	files := fixture.Files{
		".gitignore": "b.md",
		"a.md":       "[a](b.md#gone) [b](b.md) <!-- mdpluck-ignore -->\n\n![[b]] <!-- mdpluck-ignore -->",
		"b.md":       "HUSH",
	}
	v, err := validator.New(files.FS())
	fixture.NoError(t, err)
	site, err := render.Pages(t.Context(), v.Snapshot(), render.PagesRequest{})
	fixture.NoError(t, err)
	fixture.Equal(t, "attachments", site.Attachments, nil)
	fixture.Equal(t, "page", site.Pages[0].Text,
		"[a](b.md#gone) [b](b.md) <!-- mdpluck-ignore -->\n\n[b](b.md) <!-- mdpluck-ignore -->")
}
