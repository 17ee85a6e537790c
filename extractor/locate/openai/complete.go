package openai

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/source"
)

const maxResponseSize = 4 << 20

var errTooLarge = fmt.Errorf("the response is %w of 4 MiB", source.ErrLimit)

// Complete sends the prompt, with no temperature and no token limit. It asks for
// the prompt's schema as a strict response_format. If the server answers 400 or
// 422, it asks again without the schema. If that works, later calls leave it out too.
//
// Connection errors, timeouts and the statuses 408, 409, 429 and 5xx are tried
// four times in all, with jittered back-off or after the server's Retry-After-Ms
// or Retry-After. A spent quota is not retried. X-Should-Retry overrides both
// rules, but a wait of more than a minute is never made. An error that the
// server reports is a [*StatusError].
//
// The reply's text is its content, which may come in parts, or else the JSON that
// its reasoning ends with. A reply that is cut off, filtered, refused, null or
// only reasoning is not an error: it has Incomplete set.
func (c *Client) Complete(ctx context.Context, prompt locate.Prompt) (locate.Reply, error) {
	if c.endpoint == nil {
		return locate.Reply{}, errors.New("the client was not made by New")
	}
	request := chatRequest{Model: c.model, Messages: prompt.Messages}
	if len(prompt.Schema) == 0 || c.schemaRejected.Load() {
		return c.send(ctx, request)
	}
	schema := namedSchema{Name: "reply", Strict: true, Schema: prompt.Schema}
	request.Format = &responseFormat{Type: "json_schema", JSONSchema: schema}
	reply, err := c.send(ctx, request)
	// Any bad request may be a refusal of the schema: servers word that in too many ways to recognise.
	if hasStatus(err, http.StatusBadRequest, http.StatusUnprocessableEntity) {
		request.Format = nil
		reply, err = c.send(ctx, request)
		if err == nil {
			c.schemaRejected.Store(true)
		}
	}
	return reply, err
}

type chatRequest struct {
	Model    string           `json:"model"`
	Messages []locate.Message `json:"messages"`
	Format   *responseFormat  `json:"response_format,omitempty"`
}

type responseFormat struct {
	Type       string      `json:"type"`
	JSONSchema namedSchema `json:"json_schema"`
}

type namedSchema struct {
	Name   string          `json:"name"`
	Strict bool            `json:"strict"`
	Schema json.RawMessage `json:"schema"`
}

// post makes one HTTP request.
func (c *Client) post(ctx context.Context, body []byte) (locate.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return locate.Reply{}, c.connectionError(err)
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json")
	if c.key != "" {
		request.Header.Set("Authorization", "Bearer "+c.key)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return locate.Reply{}, c.connectionError(err)
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxResponseSize+1))
	switch {
	case response.StatusCode/100 != 2:
		return locate.Reply{}, c.statusError(response, data)
	case err != nil:
		return locate.Reply{}, c.connectionError(err)
	case len(data) > maxResponseSize:
		return locate.Reply{}, errTooLarge
	}
	return c.decode(response, data)
}
