package locate_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/mdpluck/mdpluck/extractor/locate"
)

func ExampleOffline() {
	result, err := locate.Offline().Locate(context.Background(), locate.Request{
		Files: []locate.File{{
			Path: "cache.md",
			Text: "# Cache\n\nIt lives in memory. An entry expires after an hour. Keys are hashes.\n",
		}},
		Query:    "When do entries expire?",
		MaxChars: 40,
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, passage := range result.Spans {
		fmt.Printf("%s:%d: %s\n", passage.Path, passage.StartLine, passage.Text)
	}
	// Output: cache.md:3: An entry expires after an hour.
}

func ExampleReadFiles() {
	root := fstest.MapFS{ // or os.DirFS("project")
		"main.go":  {Data: []byte("package main\n")},
		"logo.png": {},
		".env":     {Data: []byte("KEY=secret\n")},
	}
	files, findings, err := locate.ReadFiles(context.Background(), root, locate.Selection{})
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range files {
		fmt.Println(file.Path)
	}
	for _, finding := range findings {
		fmt.Printf("%s: %s\n", finding.Path, finding.Message)
	}
	// Output:
	// main.go
	// .env: Skipped: it may be a secret: its name starts with .env
}

// firstLine stands in for a real model, such as an openai.Client.
var firstLine = locate.ModelFunc(func(context.Context, locate.Prompt) (locate.Reply, error) {
	return locate.Reply{Text: `{"ranges": [{"start_line": 1, "end_line": 1}]}`}, nil
})

func ExampleNew() {
	locator, err := locate.New(firstLine, locate.WithSafeZoneTokens(8000))
	if err != nil {
		log.Fatal(err)
	}
	result, err := locator.Locate(context.Background(), locate.Request{
		Files:   []locate.File{{Path: "app.ini", Text: "port = 8080\ndebug = false\n"}},
		History: []locate.Message{{Role: "user", Content: "Where does it listen?"}},
	})
	if _, partial := errors.AsType[*locate.UnseenError](err); partial {
		log.Print(err) // The result has what the other windows found.
	} else if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Spans[0].Text)
	// Output: port = 8080
}
