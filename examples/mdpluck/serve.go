package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

func (a *app) serveCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "mcp",
		Short:   "Serve the root to an agent over stdio, with tools that only read",
		Example: "  mdpluck mcp --scope docs",
		Args:    arguments(cobra.NoArgs),
		RunE: func(command *cobra.Command, _ []string) error {
			options := a.options()
			// The snapshot keeps what is current, so the cache would only gather old versions.
			options.Validator = []validator.Option{validator.WithStrictSecrets(), validator.WithCache(&cache.Memory{MaxBytes: 1 << 20})}
			w, err := options.Open()
			if err != nil {
				return err
			}
			return newServer(w).Run(command.Context(), &mcp.StdioTransport{})
		},
	}
}

// tools answers from one snapshot, which each call refreshes.
type tools struct {
	w *workspace.Workspace

	mu       sync.Mutex
	snapshot *validator.Snapshot
}

func (t *tools) now(ctx context.Context) (*validator.Snapshot, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	next, err := t.snapshot.Refresh(ctx)
	if err == nil {
		t.snapshot = next
	}
	return next, err
}

func newServer(w *workspace.Workspace) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "mdpluck", Version: version()}, &mcp.ServerOptions{
		Instructions: "Read exact parts of a tree of Markdown and code, rather than whole files. Paths are from the root, " + w.Root() + ".",
	})
	t := &tools{w: w, snapshot: w.Validator().Snapshot()}
	addTool(server, t, "extract", t.extract,
		"Get all the sections, lines and code that a plan or design links to, each once. Use it before you work on a task that a document describes.")
	addTool(server, t, "show", t.show,
		"Read one section, block, declaration or range of lines, exactly. Use it in place of reading a whole file, when you know the anchor or the lines.")
	addTool(server, t, "outline", t.outline,
		"List the headings of a Markdown file or the declarations of a source file, with sizes and anchors. Use it to choose what to show or to cite.")
	addTool(server, t, "locate", t.locate,
		"Search prose and code for the passages that answer a question, best first. Use it when you do not know where to look. It matches words, and few synonyms.")
	addTool(server, t, "compile", t.compile, "Gather the passages of notes whose #tags match a query. Use it for all that was written on a tagged subject.")
	addTool(server, t, "refs", t.refs, "List the links to a file or a section. Use it before you change, move or delete one.")
	addTool(server, t, "validate", t.validate, "Find broken links and anchors, with suggestions. Use it after you edit or move Markdown or cited code.")
	return server
}

// addTool registers a tool whose answer is text. Its error goes to the model.
func addTool[In any](server *mcp.Server, t *tools, name string, answer func(context.Context, *validator.Snapshot, In) (string, error), description string) {
	tool := &mcp.Tool{Name: name, Description: description, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}}
	mcp.AddTool(server, tool, func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		snapshot, err := t.now(ctx)
		text := ""
		if err == nil {
			text, err = answer(ctx, snapshot, in)
		}
		if err != nil {
			return nil, nil, errors.New(strings.NewReplacer("--max-tokens", "max_tokens", "--full-files", "full_files").Replace(explain(err)))
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
	})
}

// The bound on an answer, and the bytes that about fill it.
const (
	answerTokens = 8000
	answerBytes  = 3 * answerTokens
)

// bounded cuts a long text, at the end of a line if it can. The note on how to get the
// rest is told how many whole lines were kept.
func bounded(text string, rest func(lines int) string) string {
	if len(text) <= answerBytes {
		return text
	}
	kept := strings.ToValidUTF8(text[:answerBytes], "")
	if end := strings.LastIndexByte(kept, '\n'); end > 0 {
		kept = kept[:end+1]
	}
	return fmt.Sprintf("%s\n[%d more bytes were cut. %s]", kept, len(text)-len(kept), rest(strings.Count(kept, "\n")))
}

func advise(advice string) func(int) string { return func(int) string { return advice } }
