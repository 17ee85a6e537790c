package render_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/fixture"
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
		v, err := validator.New(fixture.Files{"a.md": soup.Draw(t, "a"), "b.md": soup.Draw(t, "b")}.FS())
		fixture.NoError(t, err)
		site, err := render.Pages(context.Background(), v.Snapshot(), render.PagesRequest{})
		fixture.NoError(t, err)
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
