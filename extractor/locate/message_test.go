package locate_test

import (
	"encoding/json"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestAMessageIsReadFromEachFormOfContent(t *testing.T) {
	for content, want := range map[string]string{
		`"Why?"`: "Why?",
		`null`:   "",
		`[]`:     "",

		`[{"type": "text", "text": "One"}, {"type": "text", "text": ""}, {"text": "two"}]`:           "One\ntwo",
		`[{"type": "input_text", "text": "in"}, {"type": "output_text", "text": "out"}]`:             "in\nout",
		`[{"type": "image_url", "image_url": {"url": "data:,"}}, {"type": "text", "text": "This?"}]`: "This?",
		`[{"type": "reasoning", "text": "Hm"}, {"type": "tool_use", "input": {"text": 1}}]`:          "",

		`[{"type": "thinking", "thinking": [{"type": "text", "text": "Hm"}]}, {"type": "text", "text": "A"}]`: "A",
	} {
		var history []locate.Message
		err := json.Unmarshal([]byte(`[{"role": "user", "name": "me", "content": `+content+`}]`), &history)
		fixture.NoError(t, err)
		fixture.Equal(t, content, history, []locate.Message{{Role: "user", Content: want}})
	}
}

func TestAMalformedMessageIsAnError(t *testing.T) {
	for message, part := range map[string]string{
		`{"content": 7}`:                             "content is neither",
		`{"content": {"text": "a"}}`:                 "content is neither",
		`{"content": [7]}`:                           "content is neither",
		`{"content": [{"type": "text", "text": 7}]}`: "content is neither",
		`{"role": 7}`:                                "role",
		`"hello"`:                                    "string",
	} {
		wantError(t, json.Unmarshal([]byte(message), new(locate.Message)), part)
	}
}
