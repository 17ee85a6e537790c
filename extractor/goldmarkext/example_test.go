package goldmarkext_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/parser"

	"github.com/mdpluck/mdpluck/extractor/goldmarkext"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/validator"
)

var notes = fstest.MapFS{
	"Home.md":  {Data: []byte("![[Beans#^depth]]\n\nSee [[Beans#Sowing|sowing]] and [[Peas]].\n")},
	"Beans.md": {Data: []byte("# Sowing\n\nSow *deep*. ^depth\n")},
}

func htmlName(source string) string { return strings.TrimSuffix(source, ".md") + ".html" }

func Example() {
	ctx := context.Background()
	v, _ := validator.New(notes) // Only an option can make it fail.
	publisher, err := render.NewPublisher(ctx, v.Snapshot(), render.PagesRequest{Name: htmlName, SkipDrafts: true})
	if err != nil {
		log.Fatal(err)
	}
	markdown := goldmark.New(goldmark.WithExtensions(goldmarkext.New(publisher)))
	pc := goldmarkext.NewContext(ctx, "Home.md")
	if err := markdown.Convert(notes["Home.md"].Data, os.Stdout, parser.WithContext(pc)); err != nil {
		log.Fatal(err)
	}
	fmt.Println(pc.Page.Findings)
	// Output:
	// <p>Sow <em>deep</em>.</p>
	// <p>See <a href="Beans.html#sowing">sowing</a> and [[Peas]].</p>
	// [Home.md:3:33: error: Target file does not exist: Peas]
}
