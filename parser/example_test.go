package parser_test

import (
	"fmt"
	"log"

	"github.com/mdpluck/mdpluck/parser"
)

func ExampleParseString() {
	doc, err := parser.ParseString("# Plan\n\nSee [setup](guide.md#first-steps) and [[Beans#^care]].\n", parser.Mixed)
	if err != nil {
		log.Fatal(err)
	}
	for _, link := range doc.Links() {
		fmt.Println(link.Line, link.Column, link.Kind, link.Path, link.Fragment)
	}
	// Output:
	// 3 4 markdown guide.md first-steps
	// 3 38 wiki Beans ^care
}

func ExampleParsedDocument_section() {
	doc, err := parser.ParseString("## Sowing\n\nShallow drills.\n\n## Thinning\n\nIn the evening.\n", parser.Mixed)
	if err != nil {
		log.Fatal(err)
	}
	section, err := doc.Section("Thinning")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(section)
	// Output:
	// ## Thinning
	//
	// In the evening.
}
