package workspace_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

// This gives the verdicts of "mdpluck validate examples/sample", config included.
func Example() {
	w, err := workspace.Open("../../examples/sample")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = w.Close() }()
	report, err := w.Validator().Validate(context.Background(), validator.Request{Paths: w.Paths()})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Summary.Total, "links,", len(report.Findings), "findings")
	// Output: 4 links, 0 findings
}
