package chunk_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/mdpluck/mdpluck/extractor/chunk"
	"github.com/mdpluck/mdpluck/extractor/tokens"
	"github.com/mdpluck/mdpluck/validator"
)

func ExampleSplit() {
	v, err := validator.New(fstest.MapFS{"cache.md": {Data: []byte(
		"# Cache\n\nIt lives in memory.\n\n## Expiry\n\nAn entry expires after an hour.\n",
	)}})
	if err != nil {
		log.Fatal(err)
	}
	request := chunk.Request{MaxTokens: 16, CountTokens: tokens.Count}
	result, err := chunk.Split(context.Background(), v.Snapshot(), request)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range result.Chunks {
		fmt.Printf("%s#%s %v %q\n", c.Path, c.Anchor, c.Headings, c.Text)
	}
	// Output:
	// cache.md#cache [Cache] "# Cache\n\nIt lives in memory."
	// cache.md#expiry [Cache Expiry] "## Expiry\n\nAn entry expires after an hour."
}
