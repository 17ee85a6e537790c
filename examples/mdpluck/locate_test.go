package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestLocateKeepsWhatTheOtherWindowsFound(t *testing.T) {
	const key = "sk-test-0123456789"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		answer := `{"ranges": [{"start_line": 2, "end_line": 2}]}`
		if err != nil || r.Header.Get("Authorization") != "Bearer "+key || strings.Contains(string(body), "POISON") {
			answer = "I cannot say, " + key
		}
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %q}, "finish_reason": "stop"}]}`, answer)
	}))
	defer server.Close()
	t.Setenv("OPENAI_BASE_URL", server.URL)
	t.Setenv("OPENAI_API_KEY", key)
	dir := t.TempDir()
	fixture.Files{
		"a.txt":     "one\ntwo\n",
		"b.txt":     "POISON\n", // The model's answer about this is no JSON, and repeats the key.
		"chat.json": "\uFEFF" + `[{"role": "user", "content": "Which?"}]`,
	}.Write(t, dir)

	stdout, stderr := mdpluck(t, dir, "", exitFailed, "locate", "*.txt", "--history", "chat.json", "--model", "m")
	fixture.Equal(t, "stdout", stdout, "# a.txt lines 2-2\ntwo\n")
	if !strings.Contains(stderr, "b.txt") || strings.Contains(stderr, key) || strings.Count(stderr, "\n") != 1 {
		t.Errorf("stderr %q: want one line that names b.txt and not the key", stderr)
	}
}

func TestParallelAndTimeoutReachTheClient(t *testing.T) {
	var calls, running, most atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		if calls.Add(1) == 1 {
			<-r.Context().Done() // Only a time-out ends this call.
			return
		}
		most.Store(max(most.Load(), running.Add(1)))
		time.Sleep(10 * time.Millisecond)
		running.Add(-1)
		fmt.Fprint(w, `{"choices": [{"message": {"content": "[{\"start_line\": 1, \"end_line\": 1}]"}}]}`)
	}))
	defer server.Close()
	dir := t.TempDir()
	fixture.Files{"a.txt": "one", "b.txt": "two", "c.txt": "three"}.Write(t, dir)
	stdout, _ := mdpluck(t, dir, "", exitDone, "locate", ".", "--query", "q",
		"--model", "m", "--base-url", server.URL, "--parallel", "1", "--timeout", "1s")
	fixture.Equal(t, "passages", strings.Count(stdout, "# "), 3)
	fixture.Equal(t, "the most calls at once", most.Load(), 1)
}
