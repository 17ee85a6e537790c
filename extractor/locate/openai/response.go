package openai

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/locate"
)

// cutOff holds the values of finish_reason that mean that an answer is not whole.
var cutOff = []string{"length", "model_length", "content_filter", "error"}

type chatResponse struct {
	Choices []choice        `json:"choices"`
	Error   json.RawMessage `json:"error"`
}

type choice struct {
	FinishReason string `json:"finish_reason"`
	Message      struct {
		Content          *content `json:"content"`
		Refusal          string   `json:"refusal"`
		ReasoningContent thinking `json:"reasoning_content"`
		Reasoning        thinking `json:"reasoning"`
	} `json:"message"`
}

// content is what a message holds, by kind. In JSON it is a string or an array of parts.
// Parts of one kind are joined with nothing between them, since a server may split anywhere.
type content struct {
	text, refusal string
	thinking      thinking
}

func (c *content) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &c.text) == nil {
		return nil
	}
	var parts []struct {
		textPart
		Refusal  string   `json:"refusal"`
		Thinking thinking `json:"thinking"`
	}
	if err := json.Unmarshal(data, &parts); err != nil {
		return err
	}
	var text, refusal, thoughts strings.Builder
	for _, part := range parts {
		text.WriteString(part.text())
		refusal.WriteString(part.Refusal)
		thoughts.WriteString(string(part.Thinking))
	}
	*c = content{text.String(), refusal.String(), thinking(thoughts.String())}
	return nil
}

type textPart struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// text returns the part's text, or "" if it is not a text part.
func (p textPart) text() string {
	if p.Type == "text" || p.Type == "output_text" || p.Type == "" {
		return p.Text
	}
	return ""
}

// thinking is a model's reasoning, read from a string or an array of text parts.
// No standard defines its form, so any other form is read as empty, not as an error.
type thinking string

func (t *thinking) UnmarshalJSON(data []byte) error {
	var parts []textPart
	if json.Unmarshal(data, (*string)(t)) != nil && json.Unmarshal(data, &parts) == nil {
		var text strings.Builder
		for _, part := range parts {
			text.WriteString(part.text())
		}
		*t = thinking(text.String())
	}
	return nil
}

// conclusion returns the JSON object or array that is all of the thinking, its
// last line, or the fence that ends it. Anything earlier may be a draft.
func (t thinking) conclusion() (answer string, ok bool) {
	const fence = "```"
	text := strings.TrimSpace(string(t))
	ending := afterLast(text, "\n")
	if body, fenced := strings.CutSuffix(text, fence); fenced {
		ending = strings.TrimPrefix(afterLast(body, fence), "json")
	}
	for _, answer := range []string{text, strings.TrimSpace(ending)} {
		if strings.IndexAny(answer, "{[") == 0 && json.Valid([]byte(answer)) {
			return answer, true
		}
	}
	return "", false
}

// afterLast returns what follows the last separator, or all of text if it has none.
func afterLast(text, separator string) string {
	if at := strings.LastIndex(text, separator); at >= 0 {
		return text[at+len(separator):]
	}
	return text
}

// decode reads the body of a response whose status is 2xx.
func (c *Client) decode(response *http.Response, data []byte) (locate.Reply, error) {
	var chat chatResponse
	err := json.Unmarshal(data, &chat)
	switch {
	case err == nil && len(chat.Choices) > 0:
		return c.replyIn(chat.Choices[0]), nil
	case len(chat.Error) > 0 && string(chat.Error) != "null":
		// Gateways report some errors with the status 200.
		return locate.Reply{}, c.statusError(response, data)
	}
	reason := fmt.Sprintf("the response is not a chat completion: %q", c.sanitize(string(data)))
	return locate.Reply{Incomplete: reason}, nil
}

func (c *Client) replyIn(choice choice) locate.Reply {
	message := choice.Message
	var said content
	if message.Content != nil {
		said = *message.Content
	}
	reply := locate.Reply{Text: said.text}
	switch {
	case message.Refusal != "" || said.refusal != "":
		reply.Incomplete = "the model refused: " + c.sanitize(message.Refusal+" "+said.refusal)
	case slices.Contains(cutOff, choice.FinishReason):
		reply.Incomplete = "it was cut off (finish_reason " + choice.FinishReason + ")"
	case strings.TrimSpace(said.text) == "":
		if found, ok := replyInThinking(message.ReasoningContent, message.Reasoning, said.thinking); ok {
			return found
		}
		if message.Content == nil {
			reply.Incomplete = "its content is null"
		}
	}
	return reply
}

// replyInThinking looks for the answer at the end of a model's reasoning. A strict schema
// can stop a model from closing its <think> block, and the server then reports the answer
// as reasoning. ok is false if there is no reasoning at all.
func replyInThinking(places ...thinking) (reply locate.Reply, ok bool) {
	for _, thoughts := range places {
		if answer, found := thoughts.conclusion(); found {
			return locate.Reply{Text: answer}, true
		}
		ok = ok || strings.TrimSpace(string(thoughts)) != ""
	}
	return locate.Reply{Incomplete: "it has reasoning but no answer"}, ok
}
