package lspserver_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/lspserver"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

var garden = fixture.Files{
	"plan.md": "# Plan\n\n🌱 [sow](guide/beans.md#sowing) [pick](guide/beans.md#harvst) [dig](dig.go#Dig)\n\n" +
		"[all](guide/beans.md) [env](.env) [line](.env#L1) [dir](guide)\n",
	"other.md":       "\uFEFF🌱 [[beans#Sowing]] [[beans#^deep]]\r\n",
	"guide/beans.md": "# Beans\n\n## Sowing\n\nFive deep. ^deep\n\n## Harvest\n\n" + strings.Repeat("Pick.\n", 100),
	"dig.go":         "package dig\n\nfunc Dig() {}\n",
	".env":           "KEY=hunter2\n",
}

// serve starts a server on some files, and opens the named ones.
func serve(t *testing.T, files fixture.Files, more object, open ...string) *client {
	root := t.TempDir()
	files.Write(t, root)
	c := start(t, root, more)
	t.Cleanup(c.stop)
	for _, name := range open {
		c.open(name, c.text(name))
	}
	return c
}

func (c *client) places(found ...location) string {
	return strings.Join(fixture.Map(found, func(l location) string {
		return fmt.Sprintf("%s:%d:%d", c.name(l.URI), l.Range.Start.Line, l.Range.Start.Character)
	}), " ")
}

func TestDefinitionsAndReferences(t *testing.T) {
	c := serve(t, garden, nil, "plan.md")
	for at, want := range map[string]string{
		"[so": "guide/beans.md:2:0", "[di": "dig.go:2:0", "[al": "guide/beans.md:0:0",
	} {
		fixture.Equal(t, at, c.places(ask[location](c, "textDocument/definition", c.after("plan.md", at))), want)
	}
	for _, at := range []string{"# P", "[dir"} {
		fixture.Equal(t, at, ask[*location](c, "textDocument/definition", c.after("plan.md", at)), nil)
	}
	for _, r := range []struct{ file, at, want string }{
		{"guide/beans.md", "## So", "other.md:0:3 other.md:0:20 plan.md:2:3"},
		{"guide/beans.md", "Five", "other.md:0:20"},
		{"guide/beans.md", "# Be", "other.md:0:3 other.md:0:20 plan.md:2:3 plan.md:2:32 plan.md:4:0"},
		{"other.md", "^de", "other.md:0:20"},
		{"dig.go", "func D", "plan.md:2:62"},
	} {
		found := ask[[]location](c, "textDocument/references", c.after(r.file, r.at))
		fixture.Equal(t, r.at, c.places(found...), r.want)
	}
	links := ask[[]struct{ Target string }](c, "textDocument/documentLink", c.after("plan.md", ""))
	fixture.Equal(t, "document links", len(links), 6)
	fixture.Equal(t, "the first", links[0].Target, string(c.uri("guide/beans.md"))+"#L3")
}

func TestHoverShowsAScreenAndNoSecret(t *testing.T) {
	markdown := object{"textDocument": object{"hover": object{"contentFormat": []string{"markdown"}}}}
	c := serve(t, garden, object{"capabilities": markdown}, "plan.md")
	screen := strings.Join(strings.SplitAfter(garden["guide/beans.md"], "\n")[:24], "")
	for at, want := range map[string]string{
		"[so":  "` guide/beans.md `\n\n## Sowing\n\nFive deep. ^deep",
		"[di":  "` dig.go `\n\n```go\nfunc Dig() {}\n```",
		"[al":  "` guide/beans.md `\n\n" + screen + "…",
		"[env": "` .env `",
		"[lin": "` .env `",
		"# P":  "",
	} {
		got := ask[struct{ Contents struct{ Value string } }](c, "textDocument/hover", c.after("plan.md", at))
		fixture.Equal(t, at, got.Contents.Value, want)
	}
}

func TestSymbols(t *testing.T) {
	type symbol struct {
		Name     string
		Children []symbol `json:",omitempty"`
	}
	nested := object{"textDocument": object{"documentSymbol": object{"hierarchicalDocumentSymbolSupport": true}}}
	c := serve(t, garden, object{"capabilities": nested})
	got := ask[[]symbol](c, "textDocument/documentSymbol", c.after("guide/beans.md", ""))
	fixture.Equal(t, "the outline", fmt.Sprint(got), "[{Beans [{Sowing []} {Harvest []}]}]")
	found := ask[[]struct{ Location location }](c, "workspace/symbol", object{"query": "VEST"})
	fixture.Equal(t, "found", len(found), 1)
	fixture.Equal(t, "its place", c.places(found[0].Location), "guide/beans.md:6:0")
}

func TestPositionsCountBytesIfTheClientOffersThat(t *testing.T) {
	c := serve(t, garden, object{"capabilities": object{"general": object{"positionEncodings": []string{"utf-8"}}}})
	c.open("new.md", "🌱 [a](gone.md) [[bea")
	want := []diagnostic{{span{position{0, 5}, position{0, 17}}, "file-not-found"}}
	await(c, "diagnostics", want, func() []diagnostic { return c.diagnostics["new.md"] })
	at := object{"textDocument": c.id("new.md"), "position": position{0, 23}}
	list := ask[struct{ Items []struct{ TextEdit textEdit } }](c, "textDocument/completion", at)
	fixture.Equal(t, "the first", list.Items[0].TextEdit, textEdit{span{position{0, 20}, position{0, 23}}, "beans"})
}

func TestRenamesAndMovesAreEditsAndWriteNothing(t *testing.T) {
	c := serve(t, garden, nil, "plan.md")
	params := c.after("plan.md", "[so")
	prepared := ask[struct{ Placeholder string }](c, "textDocument/prepareRename", params)
	fixture.Equal(t, "the old name", prepared.Placeholder, "Sowing")
	params["newName"] = "Planting out"
	fixture.Equal(t, "the rename", c.edited(ask[workspaceEdit](c, "textDocument/rename", params)), fixture.Files{
		"guide/beans.md": strings.Replace(garden["guide/beans.md"], "Sowing", "Planting out", 1),
		"plan.md":        strings.Replace(garden["plan.md"], "#sowing", "#planting-out", 1),
		"other.md":       "🌱 [[beans#Planting out]] [[beans#^deep]]\r\n",
	})
	moves := object{"files": []object{
		{"oldUri": c.uri("guide"), "newUri": c.uri("crops")}, {"oldUri": c.uri("dig.go"), "newUri": c.uri("x/dig.go")},
	}}
	want := strings.NewReplacer("guide", "crops", "dig.go", "x/dig.go").Replace(garden["plan.md"])
	got := c.edited(ask[workspaceEdit](c, "workspace/willRenameFiles", moves))
	fixture.Equal(t, "the moves", got, fixture.Files{"plan.md": want})
	fixture.Equal(t, "the disk", fixture.Read(t, c.root), garden)
}

func TestCodeActions(t *testing.T) {
	const text = "[a](B.md) [b](b.md#harvst) [c](sub/b.md)\n\n[q](dig.go#Dig) <!-- sync -->\n\n```go\nold\n```\n"
	c := serve(t, fixture.Files{"a.md": text, "b.md": "# Harvest\n", "dig.go": garden["dig.go"]}, nil, "a.md")
	all := strings.NewReplacer("B.md", "b.md", "sub/", "").Replace(text)
	const allTitle = "Make all 2 certain repairs in this file"
	for at, want := range map[string]map[string]string{
		"[a": {"Change to b.md": strings.Replace(text, "B.md", "b.md", 1), allTitle: all},
		"[b": {"Change to b.md#harvest": strings.Replace(text, "harvst", "harvest", 1), allTitle: all},
		"ol": {"Update the stale quote in this file": strings.Replace(text, "old", "func Dig() {}", 1)},
	} {
		got := map[string]string{}
		for _, action := range ask[[]struct {
			Title string
			Edit  workspaceEdit
		}](c, "textDocument/codeAction", c.after("a.md", at)) {
			got[action.Title] = c.edited(action.Edit)["a.md"]
		}
		fixture.Equal(t, at, got, want)
	}
}

func TestASitesConfigHasLinksToo(t *testing.T) {
	files := fixture.Files{"mkdocs.yml": "site_name: x\nnav:\n  - a.md\n  - gone.md\n", "docs/a.md": "# A"}
	c := serve(t, files, nil, "mkdocs.yml")
	c.awaitCodes("mkdocs.yml", "file-not-found")
	found := ask[location](c, "textDocument/definition", c.after("mkdocs.yml", "- a"))
	fixture.Equal(t, "place", c.places(found), "docs/a.md:0:0")
}

func TestItFollowsTheDiskWithoutEvents(t *testing.T) {
	c := serve(t, fixture.Files{"a.md": "[b](b.md#x)", "b.md": "# X"}, nil, "a.md")
	c.awaitCodes("a.md", "")
	fixture.NoError(t, os.Remove(c.path("b.md")))
	c.awaitCodes("a.md", "file-not-found")
}

func TestAConfigWithAnErrorIsShownAndOutlived(t *testing.T) {
	c := serve(t, fixture.Files{"a.md": "[b](gone.md)", ".mdpluck.yaml": "version: 1\nflavor: ["}, nil, "a.md")
	errorsShown := func() int { return strings.Count(strings.Join(c.messages, ""), ".mdpluck.yaml") }
	await(c, "errors shown", 1, errorsShown)
	configure := func(text string) {
		c.write(".mdpluck.yaml", text)
		c.report(".mdpluck.yaml")
	}
	configure("version: 1\n")
	c.awaitCodes("a.md", "file-not-found")
	configure("version: 1\nflavor: none\n")
	await(c, "errors shown", 2, errorsShown)
	c.replace("a.md", 0, 0, "[c](#x) ")
	c.awaitCodes("a.md", "anchor-not-found file-not-found")
	configure("version: 1\nseverity:\n  file-not-found: 'off'\n")
	c.awaitCodes("a.md", "anchor-not-found")
}

func TestEachFolderHasItsOwnRoot(t *testing.T) {
	files := fixture.Files{
		"one/.mdpluck.yaml": "version: 1", "one/docs/a.md": "[t](../top.md) [o](../../two/b.md)", "one/top.md": "",
		"two/b.md": "[t](/b.md) [g](/top.md)",
	}
	c := serve(t, files, object{"rootUri": nil, "workspaceFolders": []object{}})
	c.open("two/b.md", files["two/b.md"]) // With no folder, its own is served.
	c.awaitCodes("two/b.md", "file-not-found")
	folders := []object{{"uri": c.uri("one/docs"), "name": "docs"}}
	c.tell("workspace/didChangeWorkspaceFolders", object{"event": object{"added": folders}})
	c.open("one/docs/a.md", files["one/docs/a.md"])
	c.awaitCodes("one/docs/a.md", "outside-root")
	c.tell("workspace/didChangeWorkspaceFolders", object{"event": object{"removed": folders}})
	c.awaitCodes("one/docs/a.md", "")
}

func TestFilesAreSpeltThroughTheClientsSymlink(t *testing.T) {
	dir := t.TempDir()
	garden.Write(t, filepath.Join(dir, "real"))
	if err := os.Symlink("real", filepath.Join(dir, "link")); err != nil {
		t.Skip(err)
	}
	c := start(t, filepath.Join(dir, "link"), nil)
	defer c.stop()
	found := ask[location](c, "textDocument/definition", c.after("plan.md", "[di"))
	fixture.Equal(t, "place", c.places(found), "dig.go:2:0")
}

func TestWrongMessagesDoNotEndTheServer(t *testing.T) {
	c := serve(t, garden, nil, "plan.md")
	c.tell("textDocument/didChange", object{"textDocument": 7})
	c.tell("textDocument/didChange", object{"textDocument": c.id("never-opened.md"), "contentChanges": []object{}})
	c.tell("textDocument/didClose", nil)
	c.tell("$/cancelRequest", object{"id": []int{1}})
	c.tell("$/cancelRequest", object{"id": 99})
	c.tell("no/such", object{})
	_, err := c.pipe.Write([]byte("Content-Length: 2\r\n\r\n{]"))
	fixture.NoError(t, err)
	at := func(address uri.URI) object {
		return object{"textDocument": object{"uri": address}, "position": position{9999, 9999}, "newName": "x"}
	}
	for _, r := range []struct {
		method string
		params any
		want   jsonrpc2.Code
	}{
		{"no/such", object{}, jsonrpc2.MethodNotFound},
		{"initialize", object{}, jsonrpc2.InvalidRequest},
		{"textDocument/hover", object{"position": "here"}, jsonrpc2.InvalidParams},
		{"textDocument/hover", at(c.uri("gone.md")), -32803},
		{"textDocument/rename", at(c.uri("plan.md")), -32803},
		{"textDocument/hover", at(c.uri("../outside.md")), 0},
		{"textDocument/completion", at("untitled:1"), 0},
		{"textDocument/completion", at(c.uri("plan.md")), 0},
		{"textDocument/codeAction", at(c.uri("dig.go")), 0},
		{"textDocument/documentSymbol", at(c.uri("dig.go")), 0},
		{"workspace/willRenameFiles", object{"files": []object{{"oldUri": "x", "newUri": ""}}}, 0},
	} {
		var got jsonrpc2.Code
		if failure, ok := errors.AsType[*jsonrpc2.Error](c.call(r.method, r.params, nil)); ok {
			got = failure.Code
		}
		fixture.Equal(t, fmt.Sprint(r.method, r.params), got, r.want)
	}
	c.replace("plan.md", 0, 0, "[half](gui [[ <a href=\"\n\n[a](gone.md)\n\n")
	c.awaitCodes("plan.md", "file-not-found anchor-not-found")
}

func TestExitWithoutShutdown(t *testing.T) {
	c := start(t, t.TempDir(), nil)
	c.tell("exit", nil)
	fixture.Equal(t, "it is told apart", errors.Is(<-c.ended, lspserver.ErrNoShutdown), true)
}
