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
// the prompt's schema as a strict response_format; if the server answers 400, it
// asks again without, and if that works it leaves the schema out from then on.
//
// Connection errors, timeouts and the statuses 408, 409, 429 and 5xx are tried
// four times in all, with jittered back-off or after the server's Retry-After.
// A spent quota is not retried, nor is a Retry-After of more than a minute
// waited for. An error that the server reports is a [*StatusError].
//
// A reply that is cut off, filtered, refused or null is not an error: it has
// Incomplete set.
func (c *Client) Complete(ctx context.Context, prompt locate.Prompt) (locate.Reply, error) {
	if c.endpoint == nil {
		return locate.Reply{}, errors.New("the client was not made by New")
	}
	request := chatRequest{Model: c.model, Messages: prompt.Messages}
	if len(prompt.Schema) == 0 || c.schemaRejected.Load() {
		return c.send(ctx, request)
	}
	request.Format = &responseFormat{Type: "json_schema", JSONSchema: namedSchema{Name: "reply", Strict: true, Schema: prompt.Schema}}
	reply, err := c.send(ctx, request)
	// Servers word this refusal in too many ways to tell it from another 400.
	if status, ok := errors.AsType[*StatusError](err); ok && status.StatusCode == http.StatusBadRequest {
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

type chatResponse struct {
	Choices []struct {
		FinishReason string `json:"finish_reason"`
		Message      struct {
			Content *string `json:"content"`
			Refusal string  `json:"refusal"`
		} `json:"message"`
	} `json:"choices"`
	Error json.RawMessage `json:"error"`
}

func (c *Client) decode(response *http.Response, data []byte) (locate.Reply, error) {
	var chat chatResponse
	if err := json.Unmarshal(data, &chat); err != nil || len(chat.Choices) == 0 {
		// Gateways report some errors with the status 200.
		if len(chat.Error) > 0 && string(chat.Error) != "null" {
			return locate.Reply{}, c.statusError(response, data)
		}
		return locate.Reply{Incomplete: fmt.Sprintf("the response is not a chat completion: %q", c.quotable(string(data)))}, nil
	}
	var reply locate.Reply
	choice := chat.Choices[0]
	if choice.Message.Content != nil {
		reply.Text = *choice.Message.Content
	}
	switch {
	case choice.Message.Refusal != "":
		reply.Incomplete = "the model refused: " + c.quotable(choice.Message.Refusal)
	case choice.FinishReason == "length" || choice.FinishReason == "content_filter" || choice.FinishReason == "error":
		reply.Incomplete = "it was cut off (finish_reason " + choice.FinishReason + ")"
	case choice.Message.Content == nil:
		reply.Incomplete = "its content is null"
	}
	return reply, nil
}
