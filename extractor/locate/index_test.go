package locate_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestAnIndexAnswersAsOfflineDoes(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		var index locate.Index
		tree := map[string]string{}
		for range 5 {
			tree[rapid.SampledFrom([]string{"a.md", "b.go", "c.txt"}).Draw(t, "path")] = anyText.Draw(t, "text")
			request := locate.Request{
				Query:    "night ferry 缓存 " + anyText.Draw(t, "query"),
				MaxChars: rapid.IntRange(1, 500).Draw(t, "budget"),
			}
			for name, text := range tree {
				request.Files = append(request.Files, locate.File{Path: name, Text: text})
			}
			fixture.Equal(t, "result", find(t, &index, request), find(t, locate.Offline(), request))
		}
	})
}

func TestAnIndexStillAnswersAfterItStartsAfresh(t *testing.T) {
	var index locate.Index
	steady := locate.File{Path: "a.txt", Text: "A ferry left."}
	for n := range 12 {
		edited := locate.File{Path: "b.log", Text: fmt.Sprint("otter", n, strings.Repeat(" ", 1<<20))}
		result := find(t, &index, locate.Request{Files: []locate.File{steady, edited}, Query: "ferry otter"})
		fixture.Equal(t, "passages", texts(result), []string{steady.Text, fmt.Sprint("otter", n)})
	}
}

// endsSoon is a context that ends once it has been asked some times whether it has.
type endsSoon struct {
	context.Context
	left int
}

func (c *endsSoon) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnIndexKeepsNoHalfReadFile(t *testing.T) {
	files := oneFile("a.log", strings.Repeat("hay\n", 3000)+"needle")
	request := locate.Request{Files: files, Query: "needle", MaxChars: 6}
	for checks := range 12 {
		var index locate.Index
		_, err := index.Locate(&endsSoon{t.Context(), checks}, request)
		fixture.Equal(t, "cancelled", errors.Is(err, context.Canceled), true)
		fixture.Equal(t, "passages", texts(find(t, &index, request)), []string{"needle"})
	}
}
