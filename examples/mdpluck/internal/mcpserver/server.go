// Package mcpserver serves a tree to a coding agent by the Model Context Protocol.
// Its tools only read, and each is a few calls of the library's public API.
package mcpserver

import (
	"context"
	"errors"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

// Run serves a workspace over stdio until the client hangs up or ctx ends. The client
// is told the version.
func Run(ctx context.Context, options workspace.Options, version string) error {
	options.Validator = validatorOptions()
	w, err := open(options)
	if err != nil {
		return err
	}
	defer func() { _ = w.Close() }()
	return newServer(w, version).mcp.Run(ctx, &mcp.StdioTransport{})
}

func validatorOptions() []validator.Option {
	return []validator.Option{
		validator.WithStrictSecrets(),
		// Snapshots keep the current documents, so a large cache would mostly gather old versions.
		validator.WithCache(&cache.Memory{MaxBytes: 4 << 20}),
	}
}

// server answers each call from a snapshot of the files as they are at that moment.
type server struct {
	mcp       *mcp.Server
	workspace *workspace.Workspace
	memory    *memory
}

func newServer(w *workspace.Workspace, version string) *server {
	instructions := "Read exact parts of a tree of Markdown and code, rather than whole files. " +
		"Paths are from the root, " + w.Root() + "."
	identity := &mcp.Implementation{Name: "mdpluck", Version: version}
	s := &server{
		mcp:       mcp.NewServer(identity, &mcp.ServerOptions{Instructions: instructions}),
		workspace: w,
		memory:    newMemory(w.Validator()),
	}
	s.mcp.AddReceivingMiddleware(aroundCalls)
	addTool(s, "extract", citedFiles, s.extract,
		"Get all the sections, lines and code that a plan or design links to, each once. "+
			"Use it before you work on a task that a document describes. "+
			"Set `cite_paths` if it cites by [Source: ...] or by paths in code spans. "+
			"Use `take` when whole targets would be too much: `lead` for opening paragraphs and signatures, "+
			"`code` for the fences, `outline` for headings and declarations. "+
			"If not all fits, give a `query`, with synonyms in `also`.")
	addTool(s, "show", namedFiles, s.show,
		"Read one section, declaration, range of lines, or labelled item such as spec.md#FR-002, exactly. "+
			"Use it in place of reading a whole file, when you know the anchor or the lines.")
	addTool(s, "outline", namedFiles, s.outline,
		"List the headings or declarations of a file, a section or a folder, with their lines. "+
			"Use it to choose what to show or to cite. An anchor is given only where it is not the usual slug.")
	addTool(s, "locate", wholeTree, s.locate,
		"Search prose and code for the passages that answer a question, best first. "+
			"Use it when you do not know where to look. It matches words, so always give synonyms and "+
			"the terms that an answer would use in `also`. The next best `sections` are listed last: "+
			"if no passage answers, show one of those before you search again.")
	addTool(s, "compile", wholeTree, s.compile,
		"Gather the passages of notes whose #tags match a query. Use it for all that was written on a tagged subject.")
	addTool(s, "refs", wholeTree, s.refs,
		"List the links to a file or a section. Use it before you change, move or delete one.")
	addTool(s, "validate", wholeTree, s.validate,
		"Find broken links and anchors, with suggestions. Use it after you edit or move Markdown or cited code.")
	return s
}

// A handler answers one call of a tool with text. Its error is shown to the model.
type handler[Args any] func(context.Context, *validator.Snapshot, Args) (string, error)

// addTool registers a tool. The schema of its arguments is made from the tags of Args.
func addTool[Args any](s *server, name string, r reach, handle handler[Args], description string) {
	tool := &mcp.Tool{
		Name:        name,
		Description: description,
		InputSchema: schemaOf[Args](),
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
	}
	call := func(ctx context.Context, _ *mcp.CallToolRequest, args Args) (*mcp.CallToolResult, any, error) {
		defer s.memory.settle()
		snapshot, err := s.memory.snapshot(ctx, r, citePathsOf(args))
		text := ""
		if err == nil {
			text, err = handle(ctx, snapshot, args)
		}
		if err != nil {
			return nil, nil, errors.New(wording.Error(err))
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
	}
	mcp.AddTool(s.mcp, tool, call)
}
