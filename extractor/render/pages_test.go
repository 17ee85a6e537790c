package render_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

func ExamplePages() {
	v, err := validator.New(fstest.MapFS{
		"Home.md":  {Data: []byte("# Home\n\n![[Beans#Care]]\n\n## Care\n")},
		"Beans.md": {Data: []byte("# Care\n\nSee [[Home#Care|the rest]].\n")},
	})
	if err != nil {
		log.Fatal(err)
	}
	name := func(source string) string { return strings.TrimSuffix(source, ".md") + ".html" }
	site, err := render.Pages(context.Background(), v.Snapshot(), render.PagesRequest{Name: name})
	if err != nil {
		log.Fatal(err)
	}
	for _, page := range site.Pages {
		fmt.Printf("%s %q, linked from %s\n", page.Name, page.Text, page.Backlinks[0].URL)
	}
	// Output:
	// Beans.html "# Care\n\nSee [the rest](Home.html#care-1).\n", linked from Home.html
	// Home.html "# Home\n\n## Care\n\nSee [the rest](#care-1).\n\n## Care\n", linked from Beans.html
}

func pages(t fixture.T, files fixture.Files, request render.PagesRequest) *render.PagesResult {
	t.Helper()
	v, err := validator.New(files.FS())
	fixture.NoError(t, err)
	site, err := render.Pages(context.Background(), v.Snapshot(), request)
	fixture.NoError(t, err)
	return site
}

func textsOf(site *render.PagesResult) fixture.Files {
	texts := fixture.Files{}
	for _, page := range site.Pages {
		texts[page.Name] = page.Text
	}
	return texts
}

func TestPagesRequest(t *testing.T) {
	files := fixture.Files{
		"d/a.md": "---\nk: v # c\n---\n[[b#B]] [[gone]] [g][r]\n\n[[b]]\n\n[r]: gone.md\n",
		"b.md":   "---\ndraft: true\n---\n# B\n",
		"p.png":  "",
	}
	const broken = " [[gone]] [g][r]\n\n"
	const definition = "\n\n[r]: gone.md\n"
	const plain = "[b > B](../b.md#b)" + broken + "[b](../b.md)" + definition
	const alone = "b" + broken + "b" + definition
	takeAll := func(context.Context, strategy.Input) (strategy.Decision, error) { return strategy.Extract("All"), nil }
	brokenTo := func(url string) func(string, parser.Link) (string, error) {
		return func(string, parser.Link) (string, error) { return url, nil }
	}
	for name, test := range map[string]struct {
		request render.PagesRequest
		want    string
	}{
		"zero":         {render.PagesRequest{}, plain},
		"front matter": {render.PagesRequest{KeepFrontMatter: true}, "---\nk: v # c\n---\n" + plain},
		"paths":        {render.PagesRequest{Paths: []string{"d", "p.png"}}, alone},
		"drafts":       {render.PagesRequest{SkipDrafts: true, Strategy: strategy.Default()}, alone},
		"select": {
			render.PagesRequest{Select: func(path string, _ parser.ParsedDocument) bool { return path != "b.md" }},
			alone,
		},
		"strategy": {
			render.PagesRequest{Strategy: strategy.Func(takeAll)},
			"[b > B](../b.md#b)" + broken + "# B" + definition,
		},
		"URLs": {
			render.PagesRequest{LinkURL: func(path string, to render.Destination) (string, error) {
				return "/" + to.Target.Path + "?from=" + path, nil
			}},
			"[b > B](/b.md?from=d/a.md)" + broken + "[b](/b.md?from=d/a.md)" + definition,
		},
		"broken links with a URL": {
			render.PagesRequest{BrokenLink: brokenTo("/new")},
			"[b > B](../b.md#b) [gone](/new) [g][r]\n\n[b](../b.md)\n\n[r]: /new\n",
		},
		"broken links as text": {
			render.PagesRequest{BrokenLink: brokenTo("")},
			"[b > B](../b.md#b) gone g\n\n[b](../b.md)\n\n\n",
		},
	} {
		site := pages(t, files, test.request)
		fixture.Equal(t, name, textsOf(site)["d/a.md"], test.want)
		isNoError := func(f validator.Finding) bool { return f.Status != validator.StatusError }
		faults := slices.DeleteFunc(site.Findings, isNoError)
		fixture.Equal(t, name+": errors", fixture.Map(faults, validator.Finding.String), []string{
			"d/a.md:4:9: error: Target file does not exist: gone",
			"d/a.md:4:18: error: Target file does not exist: gone.md",
		})
	}
}

func TestPagesFail(t *testing.T) {
	v, err := validator.New(fixture.Files{"a.md": "[[b]] [x](b.txt)", "b.md": "", "b.txt": ""}.FS())
	fixture.NoError(t, err)
	noURL := func(string, render.Destination) (string, error) { return "", errors.New("no URL") }
	for want, request := range map[string]render.PagesRequest{
		"a.md: no URL":                  {LinkURL: noURL},
		"c.md: file does not exist":     {Paths: []string{"c.md"}},
		"a.md and b.md would both be x": {Name: func(string) string { return "x" }},
		"a.md: the page of b.md would replace the attachment b.txt": {
			Name: func(source string) string { return source[:1] + ".txt" },
		},
	} {
		_, err := render.Pages(t.Context(), v.Snapshot(), request)
		fixture.Equal(t, "error", fmt.Sprint(err), want)
	}
}

func TestLinkWithin(t *testing.T) {
	files := fixture.Files{
		"one.md": "# Lids\n\n[l](two.md#lids) [t](two.md) [up](src.md) [[plain]] [[two#^b|b]] " +
			"[o](#lids) [x](out.md#x)\n",
		"two.md":   "---\nk: v\n---\n# Two\n\n## Lids\n\nBoil. ^b\n\nCool. ^c\n",
		"plain.md": "- No heading.\n",
		"out.md":   "# X\n",
		"m.py":     "def f(): pass\n",
	}
	for name, test := range map[string]struct {
		isPortable bool
		text, want string
	}{
		"a book": {true, "# Book\n\n![[one]]\n\n![[two]]\n\n![[plain]]\n",
			"# Book\n\n# Lids\n\n[l](#lids-1) [t](#two) [up](#book) [plain](#plain) [b](#^b) " +
				"[o](#lids) [x](out.md#x)\n\n" +
				"# Two\n\n## Lids\n\nBoil.<a id=\"^b\"></a>\n\nCool.\n\n<a id=\"plain\"></a>\n\n- No heading.\n"},
		"only what is shown": {false, "[[two#Two]] [[two#Lids]] [[two]]\n\n![[two#Lids]]\n",
			"[[two#Two]] [two > Lids](#lids) [[two]]\n\n## Lids\n\nBoil. ^b\n\nCool. ^c\n"},
		"ids that are taken": {true, "# Two\n\n[[two#^b|b]] ^b\n\n![[two#^b]]\n",
			"# Two\n\n[b](#two-1)<a id=\"^b\"></a>\n\n<a id=\"two-1\"></a>Boil.\n"},
		"code": {true, "See [f](m.py#f).\n\n![[m.py#f]]\n",
			"See [f](#m).\n\n<a id=\"m\"></a>\n\n```py\ndef f(): pass\n```\n"},
	} {
		files["src.md"] = test.text
		request := render.Request{Format: render.Inline, Portable: test.isPortable, LinkWithin: true}
		fixture.Equal(t, name, rendered(t, extract(t, files, 1), request).Text, test.want)
	}
}

func TestInlineForAGenerator(t *testing.T) {
	files := fixture.Files{"b.md": "One\n===\n\nText %%x%% ^b\n\n![[c]]\n", "c.md": "# One\n"}
	linkURL := func(to render.Destination) (string, error) { return "/x y/" + to.Target.Path, nil }
	for name, test := range map[string]struct {
		request    render.Request
		text, want string
	}{
		"own links follow their headings": {
			text: "[a](#one) [[#One]] [t](#two)\n\n![[c]]\n\n# One\n# Two\n",
			want: "[a](#one-1) [One](#one-1) [t](#two)\n\n# One\n\n# One\n# Two\n",
		},
		"headings shift at each depth": {
			request: render.Request{ShiftHeadings: true, Portable: true},
			text:    "---\nk: v\n---\n#### A\n![[b]]\n",
			want:    "#### A\n##### One\n\nText \n\n###### One\n",
		},
		"a table, a definition and an id": {
			request: render.Request{Portable: true},
			text:    "# T {#t}\n|a|\n|-|\n|[[b#^b\\|x]] [r]|\n\n[r]: c#One\n",
			want:    "# T<a id=\"t\"></a>\n|a|\n|-|\n|[x](b.md#^b) [r]|\n\n[r]: c.md#one\n",
		},
		"callouts": {
			request: render.Request{Portable: true},
			text:    "> [!tip]- Dig\n> Deep.\n\n> [!NOTE]\n> Stays.",
			want:    "> **Tip:** Dig  \n> Deep.\n\n> [!NOTE]\n> Stays.",
		},
		"a caller's URLs": {
			request: render.Request{LinkURL: linkURL},
			text:    "[a](c.md#one) [b](gone.md)",
			want:    "[a](/x%20y/c.md) [b](gone.md)",
		},
	} {
		test.request.Format = render.Inline
		files["src.md"] = test.text
		fixture.Equal(t, name, rendered(t, extract(t, files, 1), test.request).Text, test.want)
	}
}

func TestAnyTextMakesAPage(t *testing.T) {
	pieces := []string{
		"![[a]]", "![[b#word]]", "[[#word]]", "[[b#^id]]", "\n# word\n", "[^n]\n\n[^n]: [[a]]\n", "\r\n",
	}
	soup := fixture.Soup(slices.Concat(fixture.CommonMark, fixture.Extensions, pieces, pieces)...)
	fixture.Check(t, func(t *rapid.T) {
		files := fixture.Files{"a.md": soup.Draw(t, "a"), "b.md": soup.Draw(t, "b")}
		asText := func(string, parser.Link) (string, error) { return "", nil }
		site := pages(t, files, render.PagesRequest{BrokenLink: asText})
		fixture.Equal(t, fmt.Sprint("pages, with ", site.Findings), len(site.Pages), 2)
	})
}

func BenchmarkPages(b *testing.B) {
	for _, pages := range []int{200, 2000} {
		files := fixture.Manual(pages)
		for name, text := range files {
			files[name] = text + "![[page0#Topic 1]]\n"
		}
		fsys := files.OnDisk(b)
		for name, job := range map[string]func(*validator.Snapshot) error{
			"validate": func(s *validator.Snapshot) error {
				_, err := s.Validate(b.Context(), validator.Request{})
				return err
			},
			"build": func(s *validator.Snapshot) error {
				_, err := render.Pages(b.Context(), s, render.PagesRequest{})
				return err
			},
		} {
			b.Run(fmt.Sprint(name, pages), func(b *testing.B) {
				for b.Loop() {
					v, err := validator.New(fsys)
					fixture.NoError(b, err)
					fixture.NoError(b, job(v.Snapshot()))
				}
			})
		}
	}
}
