package goldmarkext_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/yuin/goldmark"
	meta "github.com/yuin/goldmark-meta"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"

	"github.com/mdpluck/mdpluck/extractor/goldmarkext"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

func newMarkdown(
	t *testing.T, files fixture.Files, request render.PagesRequest, options ...goldmark.Option,
) goldmark.Markdown {
	t.Helper()
	v, err := validator.New(files.FS())
	fixture.NoError(t, err)
	request.Name = htmlName
	publisher, err := render.NewPublisher(t.Context(), v.Snapshot(), request)
	fixture.NoError(t, err)
	return goldmark.New(append(options, goldmark.WithExtensions(goldmarkext.New(publisher)))...)
}

// convert returns a page's HTML, or else the error.
func convert(markdown goldmark.Markdown, path string, source []byte) (string, render.Page) {
	var out strings.Builder
	pc := goldmarkext.NewContext(context.Background(), path)
	if err := markdown.Convert(source, &out, parser.WithContext(pc)); err != nil {
		return out.String() + err.Error(), pc.Page
	}
	return out.String(), pc.Page
}

func TestPages(t *testing.T) {
	autoIDs := goldmark.WithParserOptions(parser.WithAutoHeadingID())
	for name, test := range map[string]struct {
		files   fixture.Files
		options []goldmark.Option
		want    string
	}{
		"only cited headings get ids": {
			files: fixture.Files{"a.md": "![[b]]\n\n# Use\n# Über\n# Rest\n[o](#über)", "b.md": "# Use\n[[a#Use|a]]"},
			want: "<h1>Use</h1>\n<p><a href=\"#use-1\">a</a></p>\n<h1 id=\"use-1\">Use</h1>\n" +
				"<h1 id=\"über\">Über</h1>\n<h1>Rest</h1>\n<p><a href=\"#%C3%BCber\">o</a></p>\n",
		},
		"our ids replace the parser's": {
			files:   fixture.Files{"a.md": "# Über_all\n\n$$\n# x\n$$\n\nTwo\nlines\n---\n# Set {#set}\n"},
			options: []goldmark.Option{autoIDs},
			want: "<h1 id=\"über_all\">Über_all</h1>\n<p>$$</p>\n<h1 id=\"x\">x</h1>\n<p>$$</p>\n" +
				"<h2 id=\"twolines\">Two\nlines</h2>\n<h1 id=\"set\">Set</h1>\n",
		},
		"block ids need no raw HTML": {
			files: fixture.Files{
				"a.md": "A <a id=\"raw\"></a> ^x\n\n- B\n\n^y\n\n![[b]]",
				"b.md": "<script>1</script>\n",
			},
			want: "<p>A <!-- raw HTML omitted --><!-- raw HTML omitted --><a id=\"^x\"></a></p>\n" +
				"<ul>\n<li>B</li>\n</ul>\n<p><a id=\"^y\"></a></p>\n<!-- raw HTML omitted -->\n",
		},
		"embedded text meets the caller's extensions and settings": {
			files: fixture.Files{"a.md": "> ![[b]]", "b.md": "~~old~~ <b>new</b>"},
			options: []goldmark.Option{
				goldmark.WithExtensions(extension.Strikethrough), goldmark.WithRendererOptions(html.WithUnsafe()),
			},
			want: "<blockquote>\n<p><del>old</del> <b>new</b></p>\n</blockquote>\n",
		},
		"a site's includes": {
			files: fixture.Files{
				"book.toml": "[book]\nsrc = '.'", "SUMMARY.md": "[A](a.md)",
				"a.md": "```go\n{{#include m.go:2}}\n```", "m.go": "one\na < b\n",
			},
			want: "<pre><code class=\"language-go\">a &lt; b\n</code></pre>\n",
		},
	} {
		markdown := newMarkdown(t, test.files, render.PagesRequest{}, test.options...)
		got, _ := convert(markdown, "a.md", []byte(test.files["a.md"]))
		fixture.Equal(t, name, got, test.want)
	}
}

func TestSourceStandsInForTheFile(t *testing.T) {
	files := fixture.Files{
		"a.md":     "---\ntitle: A\n---\n# Saved\n",
		"b.md":     "[[a#Saved]] ![[p.png]] [[gone]]",
		"p.png":    "",
		"draft.md": "---\ndraft: true\n---\nHUSH",
	}
	markdown := newMarkdown(t, files, render.PagesRequest{SkipDrafts: true})
	for _, test := range []struct{ path, source, want string }{
		{"a.md", "# Saved\n", "<h1 id=\"saved\">Saved</h1>\n"},
		{"a.md", "", ""},
		{"d/new.md", "# N\n[[a|a]] [[#N]] ![[draft]]",
			"<h1 id=\"n\">N</h1>\n<p><a href=\"../a.html\">a</a> <a href=\"#n\">N</a> draft</p>\n"},
		{"draft.md", "HUSH", "draft.md: the note is not published"},
		{"a.md", files["draft.md"], "a.md: the note is not published"},
		{"../a.md", "A", "../a.md: leads outside the root"},
	} {
		got, _ := convert(markdown, test.path, []byte(test.source))
		fixture.Equal(t, test.path+" as "+test.source, got, test.want)
	}
	_, page := convert(markdown, "a.md", []byte("[x](x.md)\n\n![[b]]"))
	fixture.Equal(t, "findings", fixture.Map(page.Findings, validator.Finding.String), []string{
		"a.md:1:1: error: Target file does not exist: x.md",
		"b.md:1:1: error: Anchor not found: #Saved in a.md",
		"b.md:1:24: error: Target file does not exist: gone",
	})
	fixture.Equal(t, "attachments", page.Attachments, []string{"p.png"})
	fixture.Equal(t, "backlinks", page.Backlinks, []render.Backlink{{Path: "b.md", URL: "b.html"}})

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for want, pc := range map[error]*goldmarkext.Context{
		render.ErrWithheld: goldmarkext.NewContext(t.Context(), "draft.md"),
		fs.ErrNotExist:     goldmarkext.NewContext(t.Context(), "gone.md"),
		context.Canceled:   goldmarkext.NewContext(ended, "b.md"),
	} {
		err := markdown.Convert(nil, new(strings.Builder), parser.WithContext(pc))
		fixture.Equal(t, fmt.Sprint(err, " is ", want), errors.Is(err, want), true)
	}
}

func TestOtherWaysToCallGoldmark(t *testing.T) {
	files := fixture.Files{"a.md": "---\ntitle: A\n---\n# H\n\n![[b]] [[#H]]", "b.md": "Long enough to move the text"}
	markdown := newMarkdown(t, files, render.PagesRequest{KeepFrontMatter: true}, goldmark.WithExtensions(meta.Meta))
	source := []byte(files["a.md"])
	pc := goldmarkext.NewContext(t.Context(), "a.md")
	root := markdown.Parser().Parse(text.NewReader(source), parser.WithContext(pc))
	fixture.Equal(t, "front matter", meta.Get(pc), map[string]any{"title": "A"})

	var out strings.Builder
	fixture.NoError(t, markdown.Renderer().Render(&out, source, root.FirstChild()))
	fixture.NoError(t, markdown.Convert([]byte("[[b]]"), &out))
	fixture.Equal(t, "one node, and then a text that is no page", out.String(), "<h1 id=\"h\">H</h1>\n<p>[[b]]</p>\n")
}

func TestGoroutinesShareOneMarkdown(t *testing.T) {
	files := fixture.Manual(8)
	for name := range files {
		files[name] += "![[page0#Topic 1]]\n\nEnd. ^end\n"
	}
	alone, shared := newMarkdown(t, files, render.PagesRequest{}), newMarkdown(t, files, render.PagesRequest{})
	want := map[string]string{}
	for name := range files {
		want[name], _ = convert(alone, name, nil)
		fixture.Equal(t, name+" is a page", strings.HasSuffix(want[name], "<a id=\"^end\"></a></p>\n"), true)
	}
	var all sync.WaitGroup
	for name, saved := range files {
		for _, source := range []string{saved, saved, saved + "\n"} {
			all.Go(func() {
				got, _ := convert(shared, name, []byte(source))
				fixture.Equal(t, name, got, want[name])
			})
		}
	}
	all.Wait()
}

// The examples come with goldmark's module.
func TestCommonMarkRendersAsWithoutTheExtension(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "github.com/yuin/goldmark")
	dir, err := list.Output()
	fixture.NoError(t, err)
	spec, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "_test", "spec.json"))
	fixture.NoError(t, err)
	var examples []struct {
		Markdown string
		Example  int
	}
	fixture.NoError(t, json.Unmarshal(spec, &examples))
	fixture.Equal(t, "examples", len(examples), 652)
	const emptyFrontMatter = 98
	for _, options := range [][]goldmark.Option{nil, {goldmark.WithRendererOptions(html.WithUnsafe())}} {
		plain := goldmark.New(options...)
		for _, example := range examples {
			var want strings.Builder
			fixture.NoError(t, plain.Convert([]byte(example.Markdown), &want))
			extended := newMarkdown(t, fixture.Files{"d/a.md": example.Markdown}, render.PagesRequest{}, options...)
			if got, _ := convert(extended, "d/a.md", []byte(example.Markdown)); example.Example != emptyFrontMatter {
				fixture.Equal(t, fmt.Sprintf("example %d, %q", example.Example, example.Markdown), got, want.String())
			}
		}
	}
}
