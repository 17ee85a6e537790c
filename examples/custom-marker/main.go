// Command custom-marker shows how a program adds its own marker and strategy. Links
// marked <!-- include --> are taken whole, and drafts are never taken.
package main

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/strategy"
)

const plan = `[Terms](terms.md) <!-- include -->
[Prices](prices.md#spring)
[Old terms](terms.md)
`

var docs = fstest.MapFS{
	"plan.md":   {Data: []byte(plan)},
	"terms.md":  {Data: []byte("Pay on delivery.")},
	"prices.md": {Data: []byte("---\ndraft: true\n---\n## Spring\n\nNot settled.\n")},
}

// skipDrafts skips a link whose target has "draft: true" in its front matter. For any other
// it returns the zero Decision, which leaves the link to the next strategy.
func skipDrafts(_ context.Context, in strategy.Input) (strategy.Decision, error) {
	if in.Target.Document == nil {
		return strategy.Decision{}, nil
	}
	values, err := in.Target.Document.FrontMatter()
	if err != nil || values["draft"] != true {
		return strategy.Decision{}, err
	}
	return strategy.Skip("The page is a draft"), nil
}

func main() {
	include := strategy.Marker(strategy.Extract("Marked for inclusion"), "include")
	ex, err := extractor.New(docs, extractor.WithStrategies(strategy.Func(skipDrafts), include, strategy.Default()))
	if err != nil {
		log.Fatal(err)
	}
	result, err := ex.Extract(context.Background(), extractor.Request{Path: "plan.md"})
	if err != nil {
		log.Fatal(err)
	}
	for _, link := range result.Links {
		if link.Status == extractor.StatusSuccess {
			fmt.Printf("%s: %s: %q\n", link.LinkText, link.DecisionReason, link.Content)
		} else {
			fmt.Printf("%s: %s\n", link.LinkText, link.Reason)
		}
	}
}
