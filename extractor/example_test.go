package extractor_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/strategy"
)

var docs = fstest.MapFS{
	"plan.md": {
		Data: []byte("Read [setup](guide.md#setup), mind [power](guide.md#power), see [[terms]] <!-- include -->.\n"),
	},
	"guide.md": {Data: []byte("## Setup\n\nUnpack it.\n\n### Power\n\nPlug it in.\n\n## Use\n\nPress go.\n")},
	"terms.md": {Data: []byte("Pay on delivery.")},
}

// A subsection that is cited with its parent is stored once.
func Example() {
	ex, err := extractor.New(docs)
	if err != nil {
		log.Fatal(err)
	}
	result, err := ex.Extract(context.Background(), extractor.Request{Path: "plan.md"})
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range result.ContentIndex {
		fmt.Printf("stored: %q\n", entry.Content)
	}
	for _, link := range result.Links {
		fmt.Printf("%s: %s %q\n", link.LinkText, link.Status, link.Content)
	}
	// Output:
	// stored: "## Setup\n\nUnpack it.\n\n### Power\n\nPlug it in."
	// setup: success "## Setup\n\nUnpack it.\n\n### Power\n\nPlug it in."
	// power: success "### Power\n\nPlug it in."
	// terms: skipped ""
}

func ExampleWithStrategies() {
	include := strategy.Marker(strategy.Extract("Marked for inclusion"), "include")
	ex, err := extractor.New(docs, extractor.WithStrategies(include, strategy.Default()))
	if err != nil {
		log.Fatal(err)
	}
	result, err := ex.Extract(context.Background(), extractor.Request{Path: "plan.md"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Links[2].DecisionReason+":", result.Links[2].Content)
	// Output: Marked for inclusion: Pay on delivery.
}

// An extractor that always takes whole files too.
func ExampleFunc() {
	inner, err := extractor.New(docs)
	if err != nil {
		log.Fatal(err)
	}
	ex := extractor.Func(func(ctx context.Context, request extractor.Request) (*extractor.Result, error) {
		request.FullFiles = true
		return inner.Extract(ctx, request)
	})
	result, err := ex.Extract(context.Background(), extractor.Request{Path: "plan.md"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Links[2].Content)
	// Output: Pay on delivery.
}
