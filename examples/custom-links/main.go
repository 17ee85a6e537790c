// Command custom-links is "mv OLD NEW" for a tree in which ADR-0042 cites the file
// 0042-*.md, wherever that is. It shows how a program adds a link syntax of its own.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path"
	"regexp"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

var adr = regexp.MustCompile(`\bADR-(\d{4})\b`)

func findADRs(_ context.Context, _ string, doc parser.ParsedDocument) (links []validator.FoundLink, _ error) {
	text := doc.Content()
	for _, at := range adr.FindAllStringSubmatchIndex(text, -1) {
		links = append(links, validator.FoundLink{
			Span:    parser.Span{Start: at[0], End: at[1]},
			Path:    "/**/" + text[at[2]:at[3]] + "-*.md",
			Respell: func(name, _ string) (string, bool) { return fmt.Sprintf("ADR-%.4s", path.Base(name)), true },
		})
	}
	return links, nil
}

func move(ctx context.Context, from, to string) error {
	w, err := workspace.Options{Validator: []validator.Option{validator.WithLinkFinder(findADRs)}}.Open()
	if err != nil {
		return err
	}
	defer func() { _ = w.Close() }()
	plan, err := w.PlanMove(ctx, []string{from}, to)
	if err != nil {
		return err
	}
	for _, f := range plan.Findings {
		fmt.Printf("%s:%d: %s\n", f.Path, f.Line, f.Message)
	}
	return w.ApplyPlan(ctx, plan)
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: custom-links OLD NEW")
	}
	if err := move(context.Background(), os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}
