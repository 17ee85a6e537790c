package lspserver_test

import (
	"context"
	"errors"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

func TestARunningRequestIsCancelled(t *testing.T) {
	const slowID = 2 // The client numbers its requests, and initialize is the first.
	for name, test := range map[string]struct {
		stop func(*client)
		want jsonrpc2.Code
	}{
		"by the client": {func(c *client) { c.tell("$/cancelRequest", object{"id": slowID}) }, -32800},
		"by an edit":    {func(c *client) { c.replace("a.md", 0, 0, "More.\n\n") }, -32801},
	} {
		t.Run(name, func(t *testing.T) {
			started := make(chan struct{}, 1)
			hang := func(ctx context.Context, path string, _ parser.ParsedDocument) ([]validator.FoundLink, error) {
				if path == "slow.md" {
					started <- struct{}{}
					<-ctx.Done()
				}
				return nil, ctx.Err()
			}
			root := t.TempDir()
			fixture.Files{"a.md": "[b](b.md)\n", "b.md": "", "slow.md": "Text.\n"}.Write(t, root)
			c := start(t, root, nil, validator.WithLinkFinder(hang))
			defer c.stop()
			c.open("a.md", c.text("a.md"))

			slow, answered := object{"textDocument": c.id("slow.md")}, make(chan error, 1)
			go func() { answered <- c.call("textDocument/documentLink", slow, nil) }()
			<-started
			definition := func() string {
				return c.places(ask[location](c, "textDocument/definition", c.after("a.md", "[b")))
			}
			fixture.Equal(t, "an answer in the meantime", definition(), "b.md:0:0")

			test.stop(c)
			failure, ok := errors.AsType[*jsonrpc2.Error](<-answered)
			if !ok {
				t.Fatal("the request did not fail with a code")
			}
			fixture.Equal(t, "code", failure.Code, test.want)
			fixture.Equal(t, "an answer afterwards", definition(), "b.md:0:0")
		})
	}
}
