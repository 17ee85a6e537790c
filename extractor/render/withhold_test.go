package render_test

import (
	"fmt"
	"slices"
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
		"open.md": "-> private/Diary.md", ".trash/p.png": "HUSH",
		"hidden.png": "HUSH", "shown.png": "",
	}
	const noPage, ignored = "it is not among the pages", "it is ignored"
	for _, test := range []struct{ link, text, target, why string }{
		{"[[Diary|my diary]]", "my diary", "private/Diary.md", noPage},
		{"![[Diary]]", "Diary", "private/Diary.md", noPage},
		{"![[Old#Plan]]", "Old", "old/Old.md", noPage},
		{"![[Old#^x|it]]", "it", "old/Old.md", noPage},
		{"![[Old#L3|it]]", "it", "old/Old.md", noPage},
		{"[*a*](old/Old.md#plan 'title')", "*a*", "old/Old.md", noPage},
		{"[a](old/)", "a", "old/README.md", noPage},
		{"[a](.trash/Binned.md)", "a", ".trash/Binned.md", noPage},
		{"[a](note.txt)", "a", "note.txt", noPage},
		{"[![a](shown.png)](old/Old.md)", "![a](shown.png)", "old/Old.md", noPage},
		{`<a href="old/Old.md">a</a>`, "a", "old/Old.md", noPage},
		{`<A class=x HREF='old/Old.md'> *a* </A >`, " *a* ", "old/Old.md", noPage},
		{`<a id="x" href="old/Old.md">a</a>`, `<a id="x">a</a>`, "old/Old.md", noPage},
		{"<a href=old/Old.md>\n\na\n\n</a>", "<a>\n\na\n\n</a>", "old/Old.md", noPage},
		{`<img src="old/p.png" alt="a <b>">`, "a &lt;b&gt;", "old/p.png", ignored},
		{`<video src="old/p.png" controls></video>`, "<video controls></video>", "old/p.png", ignored},
		{"[a]\n\n[a]: old/Old.md", "a\n\n", "old/Old.md", noPage},
		{"[a][]\n\n[a]: old/Old.md 'title'", "a\n\n", "old/Old.md", noPage},
		{"![b][a]\n\n[a]: old/p.png", "b\n\n", "old/p.png", ignored},
		{"[[Old#Plans|a]]", "a", "old/Old.md", noPage},
		{"![a](.trash/p.png)", "a", ".trash/p.png", ignored},
		{"[a](open.md)", "a", "open.md", noPage},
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
		fixture.Equal(t, "pages with "+test.link, textsOf(site),
			fixture.Files{"Home.md": "![p](shown.png)\n\n" + test.text})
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
		"a b <!-- mdpluck-ignore -->\n\nb <!-- mdpluck-ignore -->")
}

func TestEmbeddedReferenceLinkToADraftBecomesText(t *testing.T) {
	site := pages(t, fixture.Files{
		"a.md":     "[r] ![[b#One]]\n\n[r]: b.md\n",
		"b.md":     "# One\n\n[x][r]\n\n# Two\n\n[r]: draft.md\n",
		"draft.md": "---\ndraft: true\n---\n",
	}, render.PagesRequest{SkipDrafts: true})
	fixture.Equal(t, "pages", textsOf(site), fixture.Files{
		"a.md": "[r] \n\n# One\n\nx\n\n[r]: b.md\n",
		"b.md": "# One\n\nx\n\n# Two\n\n\n",
	})
	fixture.Equal(t, "findings", fixture.Map(site.Findings, validator.Finding.String),
		[]string{"b.md:3:1: warning: Target is not published: draft.md (it is not among the pages)"})
}

func TestFrontMatterKeepsItsLinkToADraft(t *testing.T) {
	files := fixture.Files{"a.md": "---\nup: '[[b]]'\n---\n", "b.md": "---\ndraft: true\n---\n"}
	site := pages(t, files, render.PagesRequest{SkipDrafts: true, KeepFrontMatter: true})
	fixture.Equal(t, "pages", textsOf(site), fixture.Files{"a.md": files["a.md"]})
	fixture.Equal(t, "findings", fixture.Map(site.Findings, validator.Finding.String),
		[]string{"a.md:2:6: warning: Target is not published: b.md (it is not among the pages)"})
}

func TestIncludeOfADraftIsRemoved(t *testing.T) {
	site := pages(t, fixture.Files{
		"book.toml":      "",
		"src/SUMMARY.md": "[A](a.md)\n- [B](b.md)",
		"src/a.md":       "A\n\n{{#include draft.md}}\n\n```\n{{#include draft.md:4}}\n```\n\n{{#include part.md}}\n",
		"src/b.md":       "[h](a.md#hush) [p](a.md#part)",
		"src/part.md":    "# Part",
		"src/draft.md":   "---\ndraft: true\n---\n# Hush\n\n[x](hush.md)\n",
	}, render.PagesRequest{SkipDrafts: true})
	fixture.Equal(t, "page", textsOf(site)["src/a.md"], "A\n\n\n\n```\n\n```\n\n# Part\n")
	fixture.Equal(t, "links to what it includes", textsOf(site)["src/b.md"], "h [p](a.md#part)")
	fixture.Equal(t, "codes", fixture.Map(site.Findings, func(f validator.Finding) validator.Code { return f.Code }),
		slices.Repeat([]validator.Code{validator.CodeSkippedFile}, 3))
}

func TestDraftsAndDoubts(t *testing.T) {
	const page, draft, doubt = "a page", "left out", "left out with a warning"
	for front, want := range map[string]string{
		"":                                         page,
		"---\ndraft: false\npublish: yes\n---\n":   page,
		"---\ndraft:\n---\n":                       page,
		"---\npublished: 2025-01-15\n---\n":        page,
		"---\ntitle: 'draft: true'\n---\n":         page,
		"---\nseries: {draft: true}\n---\n":        page,
		"---\n\nA rule, and prose.\n\n---\n":       page,
		"Write\n\n```\n---\ndraft: true\n```\n":    page,
		"---\ndraft: true\n---\n":                  draft,
		"\uFEFF---\r\nDraft: 'Yes' # x\r\n---\r\n": draft,
		"---\n{\"publish\": false}\n...\n":         draft,
		"---\npublished: false\n---\n":             draft,
		"---\ndraft: true\ndraft: false\n---\n":    draft,
		"---\ndraft\u00A0: true\n---\n":            draft,
		"---\nx: &x {draft: true}\n<<: *x\n---\n":  draft,
		"+++\ndraft = true\n+++\n":                 draft,
		"{\"draft\": true}\n":                      draft,
		"---\ndraft: maybe\n---\n":                 doubt,
		"---\ndraft: “true”\n---\n":                doubt,
		"---\npublish: [web]\n---\n":               doubt,
		"---\ntitle: a: b\n---\n":                  doubt,
		"---\ndraft:true\n---\n":                   doubt,
		"---\ndraft：true\n---\n":                   doubt,
		"---\ndraft = true\n---\n":                 doubt,
		"---\ndraft: true\n":                       doubt,
		"\n---\ndraft: true\n---\n":                doubt,
		"<!-- x -->\n---\ndraft: true\n---\n":      doubt,
		"—\ndraft: true\n—\n":                      doubt,
		"+++\ndraft: true\n+++\n":                  doubt,
		"{\"title\": \"a\", \"draft\": true,}\n":   doubt,
	} {
		site := pages(t, fixture.Files{"a.md": front + "Text\n"}, render.PagesRequest{SkipDrafts: true})
		got := page
		if len(site.Pages) == 0 && slices.Equal(site.LeftOut, []string{"a.md"}) {
			got = draft
		}
		if len(site.Findings) == 1 && site.Findings[0].Code == validator.CodeFrontMatter {
			got += " with a warning"
		}
		fixture.Equal(t, front, got, want)
	}
}
