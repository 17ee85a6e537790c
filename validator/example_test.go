package validator_test

import (
	"context"
	"fmt"
	"log"
	"regexp"
	"strings"
	"testing/fstest"

	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

var docs = fstest.MapFS{
	"plan.md":       {Data: []byte("See [setup](docs/guide.md#frist-steps) and [the rest](guide.md).\n")},
	"docs/guide.md": {Data: []byte("# Guide\n\n## First steps\n\nPlug it in.\n")},
}

func Example() {
	v, err := validator.New(docs, validator.WithFlavor(parser.GitHub))
	if err != nil {
		log.Fatal(err)
	}
	report, err := v.Validate(context.Background(), validator.Request{})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range report.Findings {
		fmt.Println(finding, "->", finding.Suggestion)
	}
	// Output:
	// plan.md:1:5: error: Anchor not found: #frist-steps in docs/guide.md -> #first-steps
	// plan.md:1:44: error: Target file does not exist: guide.md -> docs/guide.md
}

func ExampleFix_Apply() {
	v, err := validator.New(docs)
	if err != nil {
		log.Fatal(err)
	}
	report, err := v.Validate(context.Background(), validator.Request{Fix: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, fix := range report.Fixes {
		after, err := fix.Apply(docs[fix.Path].Data)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %s", fix.Path, after) // The misspelt anchor has no certain answer.
	}
	// Output: plan.md: See [setup](docs/guide.md#frist-steps) and [the rest](docs/guide.md).
}

// A wiki that joins the words of a heading with underscores.
func ExampleAnchorRule() {
	// #region rule
	rule := validator.AnchorRuleFunc(func(
		ctx context.Context, in validator.AnchorInput,
	) (validator.AnchorMatch, error) {
		for _, anchor := range in.Document.Anchors() {
			if strings.ReplaceAll(anchor.Text, " ", "_") == in.Fragment {
				return validator.AnchorMatch{Found: true, Span: anchor.Span}, nil
			}
		}
		return validator.DefaultAnchorRule(parser.GitHub).Match(ctx, in)
	})
	// #endregion
	v, err := validator.New(docs, validator.WithAnchorRule(rule))
	if err != nil {
		log.Fatal(err)
	}
	target, err := v.Find(context.Background(), "docs/guide.md", "First_steps")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(target.Text)
	// Output:
	// ## First steps
	//
	// Plug it in.
}

// An editor keeps one snapshot, and lays each change over it.
func ExampleSnapshot() {
	ctx := context.Background()
	v, err := validator.New(fstest.MapFS{"Beans.md": {Data: []byte("# Care\n")}})
	if err != nil {
		log.Fatal(err)
	}
	snapshot, err := v.Snapshot().WithBuffer("Plan.md", []byte("See [[Baens]].\n"))
	if err != nil {
		log.Fatal(err)
	}
	report, err := snapshot.Validate(ctx, validator.Request{Paths: []string{"Plan.md"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Findings[0], "- try", report.Findings[0].Suggestion)

	link, err := snapshot.Resolve(ctx, "Plan.md", parser.Link{Kind: parser.LinkWiki, Path: "Beans", Fragment: "Care"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(link.Target.Path, link.Target.StartLine)
	// Output:
	// Plan.md:1:5: error: Target file does not exist: Baens - try Beans
	// Beans.md 1
}

// makefile takes each rule of a Makefile for a declaration.
type makefile struct{}

func (makefile) Declarations(_ context.Context, text string) (all []validator.Declaration, _ error) {
	for _, at := range regexp.MustCompile(`(?m)^([\w-]+):.*(\n\t.*)*`).FindAllStringSubmatchIndex(text, -1) {
		all = append(all, validator.Declaration{Name: text[at[2]:at[3]], Span: parser.Span{Start: at[0], End: at[1]}})
	}
	return all, nil
}

func ExampleLanguage() {
	files := fstest.MapFS{"rules.mk": {Data: []byte("build:\n\tgo build\n\ntest: build\n")}}
	v, err := validator.New(files, validator.WithLanguages(map[string]validator.Language{".mk": makefile{}}))
	if err != nil {
		log.Fatal(err)
	}
	found, err := v.Find(context.Background(), "rules.mk", "build")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.AnchorType, found.StartLine, found.EndLine)
	// Output: symbol 1 2
}
