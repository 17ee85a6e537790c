package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

type arguments map[string]any

// served is a server in this process, with a client.
type served struct {
	*server
	client *mcp.ClientSession
}

func serve(t testing.TB, files fixture.Files, options ...validator.Option) served {
	t.Helper()
	root := t.TempDir()
	files.Write(t, root)
	w, err := workspace.Options{Root: root, Validator: options}.Open()
	fixture.NoError(t, err)
	s := served{server: newServer(w, "test")}
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	session, err := s.mcp.Connect(t.Context(), serverEnd, nil)
	fixture.NoError(t, err)
	s.client, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), clientEnd, nil)
	fixture.NoError(t, err)
	t.Cleanup(func() { fixture.NoError(t, errors.Join(s.client.Close(), session.Wait(), w.Close())) })
	return s
}

// ask calls a tool, and checks that the answer has some text.
func (s served) ask(t testing.TB, tool string, in arguments, want string) {
	t.Helper()
	result, err := s.client.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: in})
	fixture.NoError(t, err)
	if text := result.Content[0].(*mcp.TextContent).Text; result.IsError || !strings.Contains(text, want) {
		t.Fatalf("%s %v gave %q, want %q", tool, in, text, want)
	}
}

// watchedCache keeps nothing, and calls a function before each parse.
type watchedCache func(context.Context) error

func (before watchedCache) Load(
	ctx context.Context, _ cache.Key, parse func() (parser.ParsedDocument, error),
) (parser.ParsedDocument, error) {
	if err := before(ctx); err != nil {
		return nil, err
	}
	return parse()
}

func TestACancelledCallStopsAtTheServer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan error, 1)
	var isLater atomic.Bool
	hangOnce := watchedCache(func(atServer context.Context) error {
		if !isLater.Swap(true) {
			cancel()
			<-atServer.Done()
			stopped <- atServer.Err()
		}
		return atServer.Err()
	})
	s := serve(t, fixture.Files{"a.md": "[b](gone.md)"}, validator.WithCache(hangOnce))
	_, err := s.client.CallTool(ctx, &mcp.CallToolParams{Name: "validate"})
	fixture.Equal(t, "the client sees the end", errors.Is(err, context.Canceled), true)
	fixture.Equal(t, "the server sees the end", errors.Is(<-stopped, context.Canceled), true)
	s.ask(t, "validate", nil, "gone.md")
}

func TestWhatWasLearntIsKeptWithinTheBound(t *testing.T) {
	var parses atomic.Int32
	count := watchedCache(func(context.Context) error {
		parses.Add(1)
		return nil
	})
	s := serve(t, fixture.Files{"a.md": "[b](b.md)", "b.md": "B", "c.md": "C"}, validator.WithCache(count))
	parsesFor := func(tool string, in arguments, want string) int32 {
		s.ask(t, tool, in, want)
		return parses.Swap(0)
	}
	refs := arguments{"target": "b.md"}
	fixture.Equal(t, "parses at first", parsesFor("refs", refs, "a.md"), 3)
	fixture.Equal(t, "parses again", parsesFor("refs", refs, "a.md"), 0)
	fixture.Files{"c.md": "[b](b.md)"}.Write(t, s.workspace.Root())
	fixture.Equal(t, "parses after an edit", parsesFor("refs", refs, "c.md"), 1)

	s.memory.maxBytes = 1
	fixture.Equal(t, "parses to show", parsesFor("show", refs, "B"), 1)
	fixture.Equal(t, "parses past the bound", parsesFor("refs", refs, "c.md"), 3)
}

// BenchmarkMemory makes 10,000 calls on 300 notes, and before each rewrites one with new
// words. It reports the highest heap in each quarter of the run, after a collection.
func BenchmarkMemory(b *testing.B) {
	const notes, calls, quarter = 300, 10_000, 10_000 / 4
	random := rand.New(rand.NewPCG(1, 2))
	name := func(n int) string { return fmt.Sprintf("d%d/n%d.md", n%10, n) }
	note := func() string {
		text := fmt.Sprintf("# Top\n\n[next](../%s#top) #work\n\nA ferry.\n\n", name(random.IntN(notes)))
		for range 40 {
			text += fmt.Sprintf("The word %d is new, and the rest of this line is as it was before.\n", random.Int32())
		}
		return text
	}
	for b.Loop() {
		files := fixture.Files{}
		for n := range notes {
			files[name(n)] = note()
		}
		s := serve(b, files, validatorOptions()...)
		var highest [4]uint64
		for n := range calls {
			edited := name(random.IntN(notes))
			fixture.Files{edited: note()}.Write(b, s.workspace.Root())
			switch n % 10 {
			case 0:
				s.ask(b, "locate", arguments{"query": "ferry"}, "ferry")
			case 1:
				s.ask(b, "refs", arguments{"target": edited}, "")
			case 2:
				s.ask(b, "extract", arguments{"source": edited, "max_tokens": 2000}, "")
			case 3:
				s.ask(b, "validate", arguments{"paths": []string{edited}}, "0 findings")
			default:
				s.ask(b, "show", arguments{"target": edited + "#top"}, "ferry")
			}
			if n%100 == 0 {
				runtime.GC()
				highest[n/quarter] = max(highest[n/quarter], heapBytes())
			}
		}
		for i, size := range highest {
			b.ReportMetric(float64(size)/(1<<20), fmt.Sprintf("MiB-by-call-%05d", (i+1)*quarter))
		}
		if slices.Max(highest[:]) > maxKeptBytes {
			b.Errorf("the heap went over its bound: %d", highest)
		}
	}
}
