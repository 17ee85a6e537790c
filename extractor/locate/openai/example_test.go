package openai_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/extractor/locate/openai"
)

func Example() {
	// This stands in for a real server.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %q}}]}`, `{"ranges": [{"start_line": 2, "end_line": 2}]}`)
	}))
	model, err := openai.New(server.URL+"/v1", "my-model", openai.WithAPIKey("my-key"))
	if err != nil {
		log.Fatal(err)
	}
	locator, err := locate.New(model)
	if err != nil {
		log.Fatal(err)
	}
	result, err := locator.Locate(context.Background(), locate.Request{
		Files: []locate.File{{Path: "app.ini", Text: "debug = false\nport = 8080\n"}},
		Query: "Where does it listen?",
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Spans[0].Text)
	server.Close()
	// Output: port = 8080
}
