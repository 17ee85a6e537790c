package extractor_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
)

func tables(_ context.Context, in strategy.Input) (strategy.Decision, error) {
	var parts []parser.Span
	for _, block := range in.Target.Blocks() {
		if block.Kind == parser.BlockTable {
			parts = append(parts, block.Span)
		}
	}
	return strategy.Extract("Only the tables").Only(parts...), nil
}

// This strategy takes only the tables of whatever a link cites.
func ExampleWithStrategies_tables() {
	files := fstest.MapFS{
		"plan.md": {Data: []byte("See [the sizes](jars.md#sizes) and [the lids](jars.md#lids).")},
		"jars.md": {Data: []byte("# Sizes\n\nWe have one.\n\n| Jar | ml |\n|---|---|\n| Tall | 500 |\n\n# Lids\n")},
	}
	ex, err := extractor.New(files, extractor.WithStrategies(strategy.Func(tables)))
	if err != nil {
		log.Fatal(err)
	}
	result, err := ex.Extract(context.Background(), extractor.Request{Path: "plan.md"})
	if err != nil {
		log.Fatal(err)
	}
	for _, link := range result.Links {
		fmt.Println(link.Content + link.Reason)
	}
	// Output:
	// | Jar | ml |
	// |---|---|
	// | Tall | 500 |
	// Link not eligible for extraction: Found nothing to take: Only the tables
}
