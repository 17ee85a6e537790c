package openai_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/extractor/locate/openai"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

var needleLine = regexp.MustCompile(`(\d+)\| NEEDLE`)

// pickNeedle answers with the line of the prompt that holds NEEDLE.
func pickNeedle(w http.ResponseWriter, body []byte) {
	ranges := "[]"
	if match := needleLine.FindSubmatch(body); match != nil {
		ranges = fmt.Sprintf(`[{"start_line": %s, "end_line": %[1]s}]`, match[1])
	}
	fmt.Fprintf(w, `{"choices": [{"message": {"content": %q}}]}`, ranges)
}

// search locates in the given number of windows, each with one needle, and counts the needles found.
func search(t *testing.T, client *openai.Client, windows int, options ...locate.Option) (found int, err error) {
	t.Helper()
	var files []locate.File
	for n := range windows {
		files = append(files, locate.File{Path: fmt.Sprintf("file%03d", n), Text: "hay\nNEEDLE\n"})
	}
	locator, err := locate.New(client, options...)
	fixture.NoError(t, err)
	result, err := locator.Locate(t.Context(), locate.Request{Files: files, Query: "where?"})
	return len(result.Spans), err
}

// inProcess reaches a handler with no network, so that it runs on a fake clock.
func inProcess(t *testing.T, handler http.HandlerFunc, options ...openai.Option) *openai.Client {
	direct := transport(func(r *http.Request) (*http.Response, error) {
		w, done := httptest.NewRecorder(), make(chan struct{})
		go func() {
			defer close(done)
			handler(w, r)
		}()
		t.Cleanup(func() { <-done })
		select {
		case <-done:
		case <-r.Context().Done():
		}
		if err := r.Context().Err(); err != nil {
			return nil, err
		}
		return w.Result(), nil
	})
	options = append(options, openai.WithHTTPClient(&http.Client{Transport: direct}))
	return newClient(t, "http://model.invalid/v1", options...)
}

// oneSlot is a server that works on one call at a time.
type oneSlot struct {
	work time.Duration
	// noQueue turns a call away while the slot is taken.
	noQueue bool
	// stubborn finishes the calls that the client has given up.
	stubborn bool
	// gateway, if set, is how long a proxy in front of the server waits before it answers 504.
	gateway time.Duration
}

func (s oneSlot) handler(requests *atomic.Int32) http.HandlerFunc {
	slot := make(chan struct{}, 1)
	return func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		body, _ := io.ReadAll(r.Body)
		ctx := r.Context()
		if s.stubborn {
			ctx = context.WithoutCancel(ctx)
		}
		if s.gateway > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, s.gateway)
			defer cancel()
		}
		if s.noQueue && len(slot) > 0 {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		select {
		case slot <- struct{}{}:
			defer func() { <-slot }()
		case <-ctx.Done():
		}
		select {
		case <-time.After(s.work):
			pickNeedle(w, body)
		case <-ctx.Done():
			w.WriteHeader(http.StatusGatewayTimeout)
		}
	}
}

func TestAServerWithOneSlotAnswersEveryWindow(t *testing.T) {
	const s, windows = time.Second, 40
	twoMinutes := []openai.Option{openai.WithTimeout(2 * time.Minute)}
	for name, tc := range map[string]struct {
		server     oneSlot
		options    []openai.Option
		parallel   int
		maxRepeats int32
	}{
		"the defaults":           {oneSlot{work: 45 * s}, nil, 4, 0},
		"a very slow model":      {oneSlot{work: 400 * s}, nil, 4, 4},
		"a short time-out":       {oneSlot{work: 45 * s}, twoMinutes, 4, 4},
		"many at once":           {oneSlot{work: 45 * s}, twoMinutes, 32, 32},
		"one at once":            {oneSlot{work: 110 * s}, twoMinutes, 1, 0},
		"it finishes lost calls": {oneSlot{work: 45 * s, stubborn: true}, twoMinutes, 4, 4},
		"it has no queue":        {oneSlot{work: 45 * s, noQueue: true}, nil, 4, 6},
		"behind a gateway":       {oneSlot{work: 45 * s, gateway: 60 * s}, nil, 4, 4},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var requests atomic.Int32
				start := time.Now()
				client := inProcess(t, tc.server.handler(&requests), tc.options...)
				found, err := search(t, client, windows, locate.WithParallelCalls(tc.parallel))
				fixture.NoError(t, err)
				fixture.Equal(t, "windows answered", found, windows)
				repeats := requests.Load() - windows
				lost := time.Since(start) - windows*tc.server.work
				t.Logf("%d calls repeated, %v lost", repeats, lost)
				if repeats > tc.maxRepeats || lost > time.Duration(min(tc.maxRepeats, 4))*tc.server.work {
					t.Errorf("too much waste, where at most %d calls may be repeated", tc.maxRepeats)
				}
			})
		})
	}
}

func TestOneSlotOnLoopback(t *testing.T) {
	var requests atomic.Int32
	url := listen(t, oneSlot{work: 100 * time.Millisecond}.handler(&requests))
	client := newClient(t, url, openai.WithTimeout(600*time.Millisecond))
	found, err := search(t, client, 12, locate.WithParallelCalls(12))
	fixture.NoError(t, err)
	fixture.Equal(t, "windows answered", found, 12)
	fixture.Equal(t, "some calls timed out", requests.Load() > 12, true)
}

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func TestASilentServerIsGivenUpAndLaterTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var awake atomic.Bool
		client := inProcess(t, func(w http.ResponseWriter, r *http.Request) {
			if !awake.Load() {
				hang(w, r)
			}
			body, _ := io.ReadAll(r.Body)
			pickNeedle(w, body)
		})
		start := time.Now()
		_, err := search(t, client, 50)
		wantError(t, err, "timed out")
		fixture.Equal(t, "permanent", isPermanent(err), true)
		fixture.Equal(t, "time on the fake clock", time.Since(start).Truncate(time.Minute), time.Hour)

		awake.Store(true)
		found, err := search(t, client, 50)
		fixture.NoError(t, err)
		fixture.Equal(t, "windows answered", found, 50)
	})
}

func TestAPromptThatNeverEndsLosesOnlyItsWindow(t *testing.T) {
	for _, parallel := range []int{1, 4} {
		synctest.Test(t, func(t *testing.T) {
			client := inProcess(t, func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				if text := string(body); strings.Contains(text, "file002") || strings.Contains(text, "file006") {
					hang(w, r)
				}
				pickNeedle(w, body)
			})
			found, err := search(t, client, 12, locate.WithParallelCalls(parallel))
			wantError(t, err, "not seen: file002 lines 1-2, file006 lines 1-2: ")
			fixture.Equal(t, "windows answered", found, 10)
		})
	}
}

func TestQuickRepliesLiftTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var mu sync.Mutex
		var atOnce []int32
		var requests, running atomic.Int32
		client := inProcess(t, func(w http.ResponseWriter, r *http.Request) {
			if requests.Add(1) <= 4 {
				hang(w, r)
				return
			}
			mu.Lock()
			atOnce = append(atOnce, running.Add(1))
			mu.Unlock()
			time.Sleep(time.Second)
			running.Add(-1)
			pickNeedle(w, nil)
		})
		_, err := search(t, client, 80)
		fixture.NoError(t, err)
		fixture.Equal(t, "most at once after the time-outs", slices.Max(atOnce[:16]), 1)
		fixture.Equal(t, "most at once in the end", slices.Max(atOnce), 4)
	})
}

func TestACallThatEndsEarlyKeepsNoPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var requests atomic.Int32
		client := inProcess(t, func(w http.ResponseWriter, r *http.Request) {
			if requests.Add(1) <= 2 {
				hang(w, r)
			}
			pickNeedle(w, nil)
		}, openai.WithTimeout(time.Minute))
		giveUpAfter := func(wait time.Duration) {
			ctx, cancel := context.WithTimeout(t.Context(), wait)
			defer cancel()
			_, err := client.Complete(ctx, prompt)
			fixture.Equal(t, "the context's error", errors.Is(err, context.DeadlineExceeded), true)
		}
		go giveUpAfter(90 * time.Second) // Its second attempt takes the only place.
		time.Sleep(70 * time.Second)
		giveUpAfter(time.Second)
		fixture.Equal(t, "requests", requests.Load(), 2)
		_, err := client.Complete(t.Context(), prompt)
		fixture.NoError(t, err)
	})
}
