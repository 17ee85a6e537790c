package tokens_test

import (
	"fmt"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/tokens"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestSpecialTokenIsText(t *testing.T) {
	n, err := tokens.Count("<|endoftext|>")
	fixture.NoError(t, err)
	fixture.Equal(t, "more than one token", n > 1, true)
}

func ExampleCount() {
	fmt.Println(tokens.Count("Hello, world!"))
	// Output: 4 <nil>
}
