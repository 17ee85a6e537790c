package openai_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/extractor/locate/openai"
)

const success = `{"choices": [{"message": {"content": "hello"}, "finish_reason": "stop"}]}`

var prompt = locate.Prompt{
	Messages: []locate.Message{{Role: "user", Content: "hi"}},
	Schema:   json.RawMessage(`{"type":"object"}`),
}

type response struct {
	status int
	body   string
}

type request struct{ URL, Authorization, Body string }

// server gives its responses in order, and then repeats the last.
type server struct {
	url      string
	mu       sync.Mutex
	requests []request
}

func serve(t *testing.T, responses ...response) *server {
	s := new(server)
	s.url = listen(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		next := responses[min(len(s.requests), len(responses)-1)]
		s.requests = append(s.requests, request{r.URL.String(), r.Header.Get("Authorization"), string(body)})
		s.mu.Unlock()
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(next.status)
		_, _ = io.WriteString(w, next.body)
	})
	return s
}

func (s *server) seen() []request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func listen(t *testing.T, handler http.HandlerFunc) (url string) {
	listener := httptest.NewServer(handler)
	t.Cleanup(listener.Close)
	return listener.URL
}

func newClient(t *testing.T, url string, options ...openai.Option) *openai.Client {
	t.Helper()
	client, err := openai.New(url, "m", options...)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("error = %v, want one with %q", err, part)
	}
}
