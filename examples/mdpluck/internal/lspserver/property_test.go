package lspserver_test

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

var (
	places = []string{"docs/a.md", "docs/b.md", "docs/c.md", "docs/d/a.md", "docs/d/é 🌱.md", "e.md"}
	pieces = []string{
		"\n", "\r\n", "\r\n\r\n", "\n\n", "🌱", "é𝒳 ", "\n# One\n", "\r\n## Two 🌱\r\n",
		" ^id\n", "[", "](", "[[", "`",
		"[a](a.md#one)", "[b](b.md#two-)", "[🌱](../c.md)", "[d](d/a.md#L2)", "[[a#One]]", "[[b#^id]]", "[[é 🌱]]",
		"[h](#one)", "[e](../e.md#one)", "[s](b c.md)", "[u][v]", "\n[v]: c.md#one\n", strings.Repeat("🌱 ", 120),
	}
	marks = rapid.SampledFrom([]string{"", "\uFEFF"})
	texts = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 10), func(p []string) string {
		return strings.Join(p, "")
	})
)

func TestDiagnosticsEqualThoseOfAFreshCheck(t *testing.T) {
	newFolder := t.TempDir
	fixture.Check(t, func(t *rapid.T) {
		root := newFolder()
		c := start(t, root, nil)
		defer c.stop()
		kind := rapid.SampledFrom([]string{"notes.txt", "mkdocs.yml", ".obsidian/app.json"}).Draw(t, "kind")
		for _, name := range append([]string{kind}, places[:4]...) {
			text := "site_name: x"
			if name != kind {
				text = marks.Draw(t, "mark") + texts.Draw(t, "text")
			}
			c.write(name, text)
			c.report(name)
		}
		for range 20 {
			c.randomStep(t, rapid.SampledFrom(places).Draw(t, "file"))
			await(c, "diagnostics", c.freshDiagnostics(), func() map[string][]diagnostic {
				sent := maps.Clone(c.diagnostics)
				maps.DeleteFunc(sent, func(name string, all []diagnostic) bool {
					_, isOpen := c.buffers[name]
					return !isOpen && len(all) == 0
				})
				return sent
			})
		}
	})
}

// randomStep does something to a file that a user might.
func (c *client) randomStep(t *rapid.T, name string) {
	text, isOpen := c.buffers[name]
	_, statErr := os.Stat(c.path(name))
	switch step := rapid.IntRange(0, 9).Draw(t, "step"); {
	case step == 9:
		c.write(name, marks.Draw(t, "mark")+texts.Draw(t, "text"))
		c.report(name)
	case step == 8 && statErr == nil:
		fixture.NoError(t, os.Remove(c.path(name)))
		c.report(name)
	case (step == 7 || step == 1) && statErr == nil:
		c.move(name, rapid.SampledFrom(places).Draw(t, "to"))
	case !isOpen && statErr == nil: // Most editors hide a byte order mark, and some do not.
		c.open(name, marks.Draw(t, "mark")+c.text(name))
	case !isOpen:
		c.open(name, texts.Draw(t, "text"))
	case step == 6:
		c.close(name)
	case step == 5 || step == 2:
		c.write(name, text)
		c.tell("textDocument/didSave", object{"textDocument": c.id(name)})
	default:
		start := boundaryBefore(text, rapid.IntRange(0, len(text)).Draw(t, "start"))
		end := boundaryBefore(text, rapid.IntRange(start, min(len(text), start+20)).Draw(t, "end"))
		c.replace(name, start, end, texts.Draw(t, "text"))
	}
}

// boundaryBefore steps back out of a character or a CRLF.
func boundaryBefore(text string, at int) int {
	for 0 < at && at < len(text) && (!utf8.RuneStart(text[at]) || text[at-1:at+1] == "\r\n") {
		at--
	}
	return at
}

// move moves a file as an editor does, if the new path is free.
func (c *client) move(from, to string) {
	_, isOpen := c.buffers[to]
	if _, err := os.Stat(c.path(to)); err == nil || isOpen {
		return
	}
	files := object{"files": []object{{"oldUri": c.uri(from), "newUri": c.uri(to)}}}
	var edit workspaceEdit
	err := c.call("workspace/willRenameFiles", files, &edit)
	if err != nil && !strings.Contains(err.Error(), "no spelling") {
		fixture.NoError(c.t, err)
	}
	for name, text := range c.edited(edit) {
		if old, isOpen := c.buffers[name]; isOpen {
			c.replace(name, 0, len(old), text)
		} else {
			c.open(name, text)
		}
	}
	fixture.NoError(c.t, os.MkdirAll(filepath.Dir(c.path(to)), 0o755))
	fixture.NoError(c.t, os.Rename(c.path(from), c.path(to)))
	if text, isOpen := c.buffers[from]; isOpen {
		c.close(from)
		c.open(to, text)
	}
	c.tell("workspace/didRenameFiles", files)
}

// freshDiagnostics checks the open files as the CLI would if all were saved.
func (c *client) freshDiagnostics() map[string][]diagnostic {
	want := map[string][]diagnostic{}
	if len(c.buffers) == 0 {
		return want
	}
	saved := fixture.Read(c.t, c.root)
	maps.Copy(saved, c.buffers)
	files := saved.FS()
	for _, dir := range []string{"docs", "docs/d"} { // A folder may have been left empty.
		if info, err := os.Stat(c.path(dir)); err == nil {
			files[dir] = &fstest.MapFile{Mode: info.Mode()}
		}
	}
	v, err := validator.New(files)
	fixture.NoError(c.t, err)
	request := validator.Request{Paths: slices.Collect(maps.Keys(c.buffers)), Diagnose: true}
	report, err := v.Validate(context.Background(), request)
	fixture.NoError(c.t, err)
	for name := range c.buffers {
		want[name] = []diagnostic{}
	}
	for _, d := range report.Diagnostics {
		text := saved[d.Path]
		mark := len(text) - len(strings.TrimLeft(text, "\uFEFF"))
		at := span{positionOf(text, mark+d.Range.Start.Offset), positionOf(text, mark+d.Range.End.Offset)}
		want[d.Path] = append(want[d.Path], diagnostic{at, string(d.Code)})
	}
	return want
}
