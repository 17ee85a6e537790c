package openai_test

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/extractor/locate/openai"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
)

const (
	plainBody  = `{"model":"m","messages":[{"role":"user","content":"hi"}]}`
	schemaBody = `{"model":"m","messages":[{"role":"user","content":"hi"}],` +
		`"response_format":{"type":"json_schema",` +
		`"json_schema":{"name":"reply","strict":true,"schema":{"type":"object"}}}}`
)

func TestTheRequest(t *testing.T) {
	s := serve(t, response{200, success})
	reply, err := newClient(t, s.url+"/v1/?version=2", openai.WithAPIKey("sk-1\n")).Complete(t.Context(), prompt)
	fixture.NoError(t, err)
	fixture.Equal(t, "reply", reply, locate.Reply{Text: "hello"})
	t.Setenv("OPENAI_API_KEY", "not-read")
	_, err = newClient(t, s.url).Complete(t.Context(), locate.Prompt{Messages: prompt.Messages})
	fixture.NoError(t, err)
	fixture.Equal(t, "requests", s.seen(), []request{
		{"/v1/chat/completions?version=2", "Bearer sk-1", schemaBody},
		{"/chat/completions", "", plainBody},
	})
}

func TestARejectedSchemaIsDropped(t *testing.T) {
	rejection := response{400, `{"error": "no"}`}
	s := serve(t, rejection, rejection, rejection, response{200, success})
	client := newClient(t, s.url)
	_, err := client.Complete(t.Context(), prompt)
	wantError(t, err, "400") // Dropping it did not help, so the schema was not at fault.
	for range 2 {
		_, err = client.Complete(t.Context(), prompt)
		fixture.NoError(t, err)
	}
	var bodies []string
	for _, r := range s.seen() {
		bodies = append(bodies, r.Body)
	}
	fixture.Equal(t, "bodies", bodies, []string{schemaBody, plainBody, schemaBody, plainBody, plainBody})
}

func TestIncompleteReplies(t *testing.T) {
	for body, reason := range map[string]string{
		`{"choices": [{"message": {"content": "[]"}, "finish_reason": "length"}]}`:         "length",
		`{"choices": [{"message": {"content": "[]"}, "finish_reason": "content_filter"}]}`: "content_filter",
		`{"choices": [{"message": {"content": null, "refusal": "I will not"}}]}`:           "refused: I will not",
		`{"choices": [{"message": {"content": null}}]}`:                                    "null",
		`{"choices": []}`:      "not a chat completion",
		`<html>Sign in</html>`: "Sign in",
	} {
		reply, err := newClient(t, serve(t, response{200, body}).url).Complete(t.Context(), prompt)
		if err != nil || !strings.Contains(reply.Incomplete, reason) {
			t.Errorf("for %s: got %+v, %v, want a reply that is incomplete for %q", body, reply, err, reason)
		}
	}
}

func TestStatusErrors(t *testing.T) {
	type outcome struct {
		Message   string
		Calls     int
		Permanent bool
	}
	for r, want := range map[response]outcome{
		{401, `{"error": {"message": "wrong key", "code": 401}}`}:            {"wrong key", 1, true},
		{404, `{"error": "no such model"}`}:                                  {"no such model", 1, true},
		{413, `{"object": "error", "message": "too long"}`}:                  {"too long", 1, false},
		{429, `{"error": {"message": "pay", "type": "insufficient_quota"}}`}: {"pay", 1, true},
		{429, `{"error": {"message": "pay", "code": "insufficient_quota"}}`}: {"pay", 1, true},
		{429, `{"error": {"message": "slow down"}}`}:                         {"slow down", 4, false},
		{200, `{"error": {"message": "upstream failed"}}`}:                   {"upstream failed", 1, false},
		{408, ""}:                       {"", 4, false},
		{409, ""}:                       {"", 4, false},
		{502, "Bad\r\n\x1bgateway"}:     {"Bad gateway", 4, false},
		{500, strings.Repeat("x", 900)}: {strings.Repeat("x", 500) + "...", 4, false},
	} {
		s := serve(t, r)
		_, err := newClient(t, s.url).Complete(t.Context(), prompt)
		wantError(t, err, want.Message)
		status, ok := errors.AsType[*openai.StatusError](err)
		if !ok || status.StatusCode != r.status {
			t.Fatalf("for %v: error = %#v", r, err)
		}
		fixture.Equal(t, fmt.Sprint(r), outcome{status.Message, len(s.seen()), status.Permanent()}, want)
	}
}

func TestAResponseIsBounded(t *testing.T) {
	s := serve(t, response{200, strings.Repeat(" ", 4<<20) + success})
	_, err := newClient(t, s.url).Complete(t.Context(), prompt)
	fixture.Equal(t, "over the limit", errors.Is(err, parser.ErrLimit), true)
}

func TestCredentialsAreNeverShown(t *testing.T) {
	const key, password, token = "sk/SECRET-key", "SECRET-password", "SECRET-token"
	basic := base64.StdEncoding.EncodeToString([]byte("me:" + password))
	echo := strings.Join([]string{key, `sk\/SECRET-key`, "sk%2FSECRET-key", password, token, basic}, " ")
	for _, r := range []response{
		{401, `{"error": {"message": "` + echo + `", "type": "` + key + `"}}`},
		{500, echo},
		{500, strings.Repeat("x", 490) + key},
		{200, echo},
		{200, `{"choices": [{"message": {"refusal": "` + echo + `"}}]}`},
	} {
		url := strings.Replace(serve(t, r).url, "//", "//me:"+password+"@", 1) + "?key=" + token
		client := newClient(t, url, openai.WithAPIKey(key))
		reply, err := client.Complete(t.Context(), prompt)
		shown := fmt.Sprintf("%+v %v %#v %+v", reply, err, err, client)
		leaks := strings.Contains(shown, "SECRET") || strings.Contains(shown, basic)
		if leaks || !strings.Contains(shown, "[redacted]") {
			t.Errorf("credentials are not redacted in %s", shown)
		}
	}
}

func TestRedirectsStayOnTheServer(t *testing.T) {
	other := serve(t, response{200, success})
	url := listen(t, func(w http.ResponseWriter, r *http.Request) {
		switch strings.TrimSuffix(r.URL.Path, "/chat/completions") {
		case "/away":
			http.Redirect(w, r, other.url, http.StatusTemporaryRedirect)
		case "/loop":
			http.Redirect(w, r, r.URL.Path, http.StatusTemporaryRedirect)
		case "/moved":
			http.Redirect(w, r, "/here", http.StatusPermanentRedirect)
		default:
			_, _ = io.WriteString(w, success)
		}
	})
	for _, options := range [][]openai.Option{nil, {openai.WithHTTPClient(new(http.Client))}} {
		for _, path := range []string{"/away", "/loop"} {
			_, err := newClient(t, url+path, options...).Complete(t.Context(), prompt)
			wantError(t, err, "redirect that is not followed")
		}
		reply, err := newClient(t, url+"/moved", options...).Complete(t.Context(), prompt)
		fixture.NoError(t, err)
		fixture.Equal(t, "reply", reply.Text, "hello")
	}
	fixture.Equal(t, "requests to the other server", other.seen(), nil)
}

func TestBadArguments(t *testing.T) {
	const url = "http://model.invalid/v1"
	for _, tc := range []struct {
		url, model, message string
		options             []openai.Option
	}{
		{"", "m", "no default", nil},
		{"model.invalid:8080", "m", "not an http", nil},
		{"http://me:SECRET@[bad", "m", "not an http", nil},
		{url, " ", "no model", nil},
		{url, "m", "printable", []openai.Option{openai.WithAPIKey("SECRET\nkey")}},
		{url, "m", "nil", []openai.Option{openai.WithHTTPClient(nil)}},
		{url, "m", "positive", []openai.Option{openai.WithTimeout(0)}},
	} {
		_, err := openai.New(tc.url, tc.model, tc.options...)
		wantError(t, err, tc.message)
		fixture.Equal(t, "the error shows a secret", strings.Contains(err.Error(), "SECRET"), false)
	}
	_, err := new(openai.Client).Complete(t.Context(), prompt)
	wantError(t, err, "New")
}
