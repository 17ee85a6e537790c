package extractor_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing/fstest"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/strategy"
)

// The manual quotes the regions in this file.

var manual = fstest.MapFS{
	"plan.md": {Data: []byte("[API](api.md) <!-- include -->\n[Short](log.md#short) [Long](log.md#long)\n")},
	"api.md":  {Data: []byte("GET /beans")},
	"log.md":  {Data: []byte("# Short\n# Long\n" + strings.Repeat("word ", 3000))},
}

func printTaken(ex extractor.Extractor, err error) {
	if err != nil {
		log.Fatal(err)
	}
	result, err := ex.Extract(context.Background(), extractor.Request{Path: "plan.md"})
	if err != nil {
		log.Fatal(err)
	}
	for _, link := range result.Links {
		fmt.Println(link.LinkText, link.Status)
	}
}

func ExampleWithStrategies_marker() {
	// #region marker
	include := strategy.Marker(strategy.Extract("Marked for inclusion"), "include", "@api")
	ex, err := extractor.New(manual, extractor.WithStrategies(include, strategy.Default()))
	// #endregion
	printTaken(ex, err)
	// Output:
	// API success
	// Short success
	// Long success
}

func ExampleWithStrategies_byLength() {
	// #region strategy
	short := strategy.Func(func(_ context.Context, in strategy.Input) (strategy.Decision, error) {
		if len(in.Target.Text) > 10_000 {
			return strategy.Skip("Too long"), nil
		}
		return strategy.Decision{}, nil
	})
	// #endregion
	printTaken(extractor.New(manual, extractor.WithStrategies(short, strategy.Default())))
	// Output:
	// API skipped
	// Short success
	// Long skipped
}

func ExampleWithStrategies_take() {
	// #region take
	ex, err := extractor.New(manual, extractor.WithStrategies(strategy.Take(strategy.Outline, strategy.Default())))
	// #endregion
	printTaken(ex, err)
	// Output:
	// API skipped
	// Short success
	// Long success
}

func ExampleWithCache() {
	// #region cache
	shared := &cache.Memory{MaxBytes: 512 << 20}
	ex, err := extractor.New(manual, extractor.WithCache(shared))
	// #endregion
	printTaken(ex, err)
	// Output:
	// API skipped
	// Short success
	// Long success
}
