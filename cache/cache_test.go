package cache_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
)

// load reports whether the cache had to parse.
func load(t *testing.T, c cache.Cache, text string, flavor parser.Flavor) (parsed bool) {
	t.Helper()
	doc, err := c.Load(t.Context(), cache.NewKey(text, flavor), func() (parser.ParsedDocument, error) {
		parsed = true
		return parser.ParseString(text, flavor)
	})
	fixture.NoError(t, err)
	fixture.Equal(t, "content", doc.Content(), text)
	return parsed
}

func TestKeyIsTextAndFlavor(t *testing.T) {
	c := new(cache.Memory)
	got := []bool{
		load(t, c, "a", parser.Mixed),
		load(t, c, "a", parser.Mixed),
		load(t, c, "a", parser.GitHub),
		load(t, c, "", parser.Mixed),
	}
	fixture.Equal(t, "parsed", got, []bool{true, false, true, true})
}

func TestMemoryIsBounded(t *testing.T) {
	c := &cache.Memory{MaxBytes: 250_000}
	got := fixture.Map(strings.Fields("a b a c a b huge huge a"), func(word string) bool {
		return load(t, c, strings.Repeat(word, 100_000), parser.Mixed)
	})
	fixture.Equal(t, "parsed", got, []bool{true, true, false, true, false, true, true, true, false})
}

func TestFailureIsNotKept(t *testing.T) {
	c := new(cache.Memory)
	failure := errors.New("no")
	fail := func() (parser.ParsedDocument, error) { return nil, failure }
	_, err := c.Load(t.Context(), cache.NewKey("a", parser.Mixed), fail)
	fixture.Equal(t, "failed", errors.Is(err, failure), true)
	fixture.Equal(t, "parsed again", load(t, c, "a", parser.Mixed), true)
}

func TestWaitersShareOneParseAndOutliveItsCaller(t *testing.T) {
	for name, leaderFails := range map[string]bool{"its parse goes on": false, "its parse gives up too": true} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := new(cache.Memory)
				release := make(chan struct{})
				ctx, giveUp := context.WithCancel(t.Context())
				var group sync.WaitGroup
				var parses atomic.Int32
				group.Go(func() {
					_, err := c.Load(ctx, cache.NewKey("a", parser.Mixed), func() (parser.ParsedDocument, error) {
						<-release
						if leaderFails {
							return nil, ctx.Err()
						}
						parses.Add(1)
						return parser.ParseString("a", parser.Mixed)
					})
					fixture.Equal(t, "cancelled", errors.Is(err, context.Canceled), true)
				})
				synctest.Wait()
				for range 20 {
					group.Go(func() {
						if load(t, c, "a", parser.Mixed) {
							parses.Add(1)
						}
					})
				}
				giveUp()
				synctest.Wait()
				close(release)
				group.Wait()
				fixture.Equal(t, "parses", parses.Load(), 1)
			})
		})
	}
}

func ExampleMemory() {
	documents := &cache.Memory{MaxBytes: 16 << 20} // Pass it to WithCache.
	const text = "# Plan\n"
	key := cache.NewKey(text, parser.Mixed)
	for range 3 {
		_, err := documents.Load(context.Background(), key, func() (parser.ParsedDocument, error) {
			fmt.Println("parsing")
			return parser.ParseString(text, parser.Mixed)
		})
		if err != nil {
			log.Fatal(err)
		}
	}
	// Output: parsing
}
