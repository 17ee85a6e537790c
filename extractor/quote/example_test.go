package quote_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/mdpluck/mdpluck/extractor/quote"
	"github.com/mdpluck/mdpluck/validator"
)

func Example() {
	files := fstest.MapFS{
		"README.md": {Data: []byte("[The port](app.py#PORT) <!-- sync -->\n\n~~~python\nPORT = 80\n~~~\n")},
		"app.py":    {Data: []byte("DEBUG = False\nPORT = 8080\n")},
	}
	v, err := validator.New(files)
	if err != nil {
		log.Fatal(err)
	}
	result, err := quote.Sync(context.Background(), v.Snapshot(), quote.Request{})
	if err != nil {
		log.Fatal(err)
	}
	for _, fix := range result.Fixes {
		after, err := fix.Apply(files[fix.Path].Data) // On disk, a workspace's Apply does this.
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s", after)
	}
	// Output:
	// [The port](app.py#PORT) <!-- sync -->
	//
	// ~~~python
	// PORT = 8080
	// ~~~
}
