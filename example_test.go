package mdpluck_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/mdpluck/mdpluck/extractor"
)

// The main job, on the sample tree.
func Example() {
	ex, err := extractor.New(os.DirFS("examples/sample"))
	if err != nil {
		log.Fatal(err)
	}
	result, err := ex.Extract(context.Background(), extractor.Request{Path: "plan.md"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(result.Links), "links,", len(result.ContentIndex), "entries")
	// Output: 3 links, 2 entries
}
