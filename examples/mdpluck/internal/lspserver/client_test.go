package lspserver_test

import (
	"context"
	"encoding/json"
	"maps"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/lspserver"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

// The client has its own types and conversions, so that a fault in the server's cannot hide.
type (
	object   map[string]any
	position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	span struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	location struct {
		URI   uri.URI
		Range span
	}
	textEdit struct {
		Range   span
		NewText string
	}
	workspaceEdit struct{ Changes map[uri.URI][]textEdit }
	diagnostic    struct {
		Range span
		Code  string
	}
)

// client is an editor. It counts UTF-16 units.
type client struct {
	t       fixture.T
	root    string
	pipe    net.Conn
	conn    jsonrpc2.Conn
	ended   chan error
	buffers map[string]string

	mu          sync.Mutex
	diagnostics map[string][]diagnostic
	messages    []string
}

// start serves a folder. more is added to the parameters of initialize.
func start(t fixture.T, root string, more object, options ...validator.Option) *client {
	ours, theirs := net.Pipe()
	c := &client{
		t: t, root: root, pipe: ours, ended: make(chan error, 1),
		buffers: map[string]string{}, diagnostics: map[string][]diagnostic{},
	}
	go func() {
		c.ended <- lspserver.Run(context.Background(), theirs, theirs, workspace.Options{Validator: options}, "test")
		_ = theirs.Close()
	}()
	c.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(ours))
	c.conn.Go(context.Background(), c.receive)
	params := object{"rootUri": uri.File(root), "capabilities": object{}}
	maps.Copy(params, more)
	fixture.NoError(t, c.call("initialize", params, nil))
	c.tell("initialized", object{})
	return c
}

func (c *client) stop() {
	fixture.NoError(c.t, c.call("shutdown", nil, nil))
	c.tell("exit", nil)
	fixture.NoError(c.t, <-c.ended)
}

func (c *client) receive(_ context.Context, message *jsonrpc2.Request) (any, error) {
	var params struct {
		URI         uri.URI
		Diagnostics []diagnostic
		Message     string
	}
	err := json.Unmarshal(message.Params(), &params)
	c.mu.Lock()
	defer c.mu.Unlock()
	switch message.Method() {
	case "textDocument/publishDiagnostics":
		c.diagnostics[c.name(params.URI)] = params.Diagnostics
	case "window/showMessage":
		c.messages = append(c.messages, params.Message)
	}
	return nil, err
}

func (c *client) call(method string, params, result any) error {
	var raw jsonrpc2.RawMessage
	if _, err := c.conn.Call(context.Background(), method, params, &raw); err != nil || result == nil || len(raw) == 0 {
		return err
	}
	return json.Unmarshal(raw, result)
}

func (c *client) tell(method string, params any) {
	fixture.NoError(c.t, c.conn.Notify(context.Background(), method, params))
}

func ask[Result any](c *client, method string, params object) (result Result) {
	c.t.Helper()
	fixture.NoError(c.t, c.call(method, params, &result))
	return result
}

func (c *client) path(name string) string { return filepath.Join(c.root, filepath.FromSlash(name)) }
func (c *client) uri(name string) uri.URI { return uri.File(c.path(name)) }
func (c *client) id(name string) object   { return object{"uri": c.uri(name)} }

func (c *client) name(address uri.URI) string {
	name, _ := filepath.Rel(c.root, address.FsPath())
	return filepath.ToSlash(name)
}

// text returns a file as the editor would show it.
func (c *client) text(name string) string {
	if text, isOpen := c.buffers[name]; isOpen {
		return text
	}
	raw, err := os.ReadFile(c.path(name))
	fixture.NoError(c.t, err)
	return strings.TrimPrefix(string(raw), "\uFEFF")
}

// after returns the parameters for the place after the first match of some text.
func (c *client) after(name, text string) object {
	at := positionOf(c.text(name), strings.Index(c.text(name), text)+len(text))
	return object{"textDocument": c.id(name), "position": at, "range": span{at, at}, "context": object{}}
}

func (c *client) open(name, text string) {
	c.buffers[name] = text
	item := object{"uri": c.uri(name), "languageId": "markdown", "version": 1, "text": text}
	c.tell("textDocument/didOpen", object{"textDocument": item})
}

func (c *client) close(name string) {
	delete(c.buffers, name)
	c.tell("textDocument/didClose", object{"textDocument": c.id(name)})
}

// replace edits a buffer between two offsets.
func (c *client) replace(name string, start, end int, with string) {
	old := c.buffers[name]
	c.buffers[name] = old[:start] + with + old[end:]
	change := object{"range": span{positionOf(old, start), positionOf(old, end)}, "text": with}
	c.tell("textDocument/didChange", object{"textDocument": c.id(name), "contentChanges": []object{change}})
}

// write changes a file on disk, and does not tell the server.
func (c *client) write(name, text string) {
	fixture.NoError(c.t, os.MkdirAll(filepath.Dir(c.path(name)), 0o755))
	fixture.NoError(c.t, os.WriteFile(c.path(name), []byte(text), 0o644))
}

func (c *client) report(name string) {
	c.tell("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": c.uri(name), "type": 2}}})
}

// edited returns the texts that an edit would give.
func (c *client) edited(edit workspaceEdit) fixture.Files {
	files := fixture.Files{}
	for address, edits := range edit.Changes {
		old := c.text(c.name(address))
		text := old
		for _, e := range slices.Backward(edits) {
			text = text[:offsetOf(old, e.Range.Start)] + e.NewText + text[offsetOf(old, e.Range.End):]
		}
		files[c.name(address)] = text
	}
	return files
}

// await waits until get, which may look at what the server has sent, returns what is wanted.
func await[V any](c *client, what string, want V, get func() V) {
	c.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(time.Millisecond) {
		c.mu.Lock()
		got := get()
		c.mu.Unlock()
		if cmp.Equal(got, want) || time.Now().After(deadline) {
			fixture.Equal(c.t, what, got, want)
			return
		}
	}
}

// awaitCodes waits until a file's diagnostics have some codes.
func (c *client) awaitCodes(name, want string) {
	c.t.Helper()
	await(c, name, want, func() string {
		if c.diagnostics[name] == nil {
			return "nothing was sent"
		}
		return strings.Join(fixture.Map(c.diagnostics[name], func(d diagnostic) string { return d.Code }), " ")
	})
}

var lineEnding = regexp.MustCompile(`\r\n|\r|\n`)

func positionOf(text string, offset int) position {
	lines := lineEnding.Split(text[:offset], -1)
	return position{len(lines) - 1, len(utf16.Encode([]rune(lines[len(lines)-1])))}
}

func offsetOf(text string, p position) (offset int) {
	if p.Line > 0 {
		offset = lineEnding.FindAllStringIndex(text, -1)[p.Line-1][1]
	}
	return offset + len(string(utf16.Decode(utf16.Encode([]rune(text[offset:]))[:p.Character])))
}
