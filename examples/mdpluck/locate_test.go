package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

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
	fixture.Files{"a.txt": "one\ntwo\n", "b.txt": "POISON\n", "chat.json": "\uFEFF" + `[{"role": "user", "content": "Which?"}]`}.Write(t, dir)

	stdout, stderr := mdpluck(t, dir, "", exitFailed, "locate", "*.txt", "--history", "chat.json", "--model", "m")
	fixture.Equal(t, "stdout", stdout, "# a.txt lines 2-2\ntwo\n")
	if !strings.Contains(stderr, "b.txt") || strings.Contains(stderr, key) || strings.Count(stderr, "\n") != 1 {
		t.Errorf("stderr %q: want one line that names b.txt and not the key", stderr)
	}
}
