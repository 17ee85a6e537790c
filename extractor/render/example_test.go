package render_test

import (
	"context"
	"fmt"
	"log"
	"regexp"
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

// redacting returns an extractor whose entries have no match of a pattern.
func redacting(inner extractor.Extractor, secret *regexp.Regexp) extractor.Extractor {
	return extractor.Func(func(ctx context.Context, request extractor.Request) (*extractor.Result, error) {
		result, err := inner.Extract(ctx, request)
		if err != nil {
			return nil, err
		}
		for i, entry := range result.ContentIndex {
			result.ContentIndex[i].Content = secret.ReplaceAllString(entry.Content, "(redacted)")
		}
		return &extractor.Result{ContentIndex: result.ContentIndex, Links: result.Links}, nil
	})
}

// An extractor that redacts another's result. It returns a new Result, which is always rendered
// from its contents, so nothing is shown that the pattern was not tried on.
func ExampleRender_redacted() {
	ctx := context.Background()
	ex, err := extractor.New(fstest.MapFS{
		"plan.md":  {Data: []byte("First [log in](guide.md#keys).\n")},
		"guide.md": {Data: []byte("# Keys\n\nUse sk-12345 for staging.\n")},
	})
	if err != nil {
		log.Fatal(err)
	}
	result, err := redacting(ex, regexp.MustCompile(`sk-\w+`)).Extract(ctx, extractor.Request{Path: "plan.md"})
	if err != nil {
		log.Fatal(err)
	}
	out, err := render.Render(ctx, result, render.Request{Format: render.Markdown})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(out.Text)
	// Output:
	// ## File: guide.md#keys
	//
	// Lines 1-3
	//
	// # Keys
	//
	// Use (redacted) for staging.
}
