// Command quickstart prints what the sample plan cites. Run it from the top of the checkout.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/mdpluck/mdpluck/extractor"
)

func main() {
	ex, err := extractor.New(os.DirFS("examples/sample"))
	if err != nil {
		log.Fatal(err)
	}
	res, err := ex.Extract(context.Background(), extractor.Request{Path: "plan.md"})
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range res.ContentIndex {
		fmt.Printf("--- %s\n%s\n", entry.Sources[0].Path, entry.Content)
	}
}
