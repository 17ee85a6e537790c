package render_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing/fstest"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/extractor/tokens"
)

// Context for a prompt, within a budget.
func ExampleRender() {
	ctx := context.Background()
	ex, err := extractor.New(fstest.MapFS{
		"plan.md":  {Data: []byte("Read [the story](guide.md#history), then [set up](guide.md#setup).\n")},
		"guide.md": {Data: []byte("# History\n\n" + strings.Repeat("Long ago. ", 99) + "\n\n# Setup\n\nPlug it in.\n")},
	})
	if err != nil {
		log.Fatal(err)
	}
	result, err := ex.Extract(ctx, extractor.Request{Path: "plan.md"})
	if err != nil {
		log.Fatal(err)
	}
	request := render.Request{Format: render.XML, MaxTokens: 100, CountTokens: tokens.Count}
	out, err := render.Render(ctx, result, request)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(out.Text)
	// Output:
	// <context>
	// <excerpt path="guide.md" anchor="#setup" lines="5-7"># Setup
	//
	// Plug it in.</excerpt>
	// <omitted link="guide.md#history" path="plan.md" line="1" reason="Over token budget of 100" show="guide.md#history" chars="1001"/>
	// </context>
}
