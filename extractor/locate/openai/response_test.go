package openai_test

import (
	"fmt"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

func replyTo(t *testing.T, message, finishReason string) locate.Reply {
	t.Helper()
	body := fmt.Sprintf(`{"choices": [{"message": {%s}, "finish_reason": %q}]}`, message, finishReason)
	reply, err := newClient(t, serve(t, response{200, body}).url).Complete(t.Context(), prompt)
	fixture.NoError(t, err)
	return reply
}

func TestTheAnswerIsFoundInEachFormOfReply(t *testing.T) {
	for _, message := range []string{
		`"content": "", "reasoning_content": "[1,2]"`,
		`"content": "\n\n", "reasoning_content": " [1,2]\n"`,
		`"content": null, "reasoning": "[1,2]"`,
		`"reasoning_content": "Hm.", "reasoning": "[1,2]"`,
		`"content": [], "reasoning": "Perhaps\n[3]\nNo:\n[1,2]"`,
		"\"reasoning\": \"```\\n[3]\\n```\\nNo:\\n```json\\n[1,2]\\n```\\n\"",
		`"content": "[1,2]", "reasoning_content": "[3]"`,
		`"content": "[1,2]", "reasoning": {"effort": "low"}, "reasoning_content": null`,
		`"content": [{"type": "text", "text": "[1,"}, {"type": "reference", "reference_ids": [3]},
			{"type": "text", "text": "2]"}]`,
		`"content": [{"type": "thinking", "thinking": [{"type": "text", "text": "[3]"}]},
			{"type": "text", "text": "[1,2]"}]`,
		`"content": [{"type": "thinking", "thinking": "[3]"}, {"type": "reasoning", "text": "[4]"},
			{"type": "output_text", "text": "[1,2]"}]`,
		`"content": [{"type": "thinking",
			"thinking": [{"type": "text", "text": "[1,"}, {"type": "text", "text": "2]"}]}]`,
	} {
		fixture.Equal(t, message, replyTo(t, message, "stop"), locate.Reply{Text: "[1,2]"})
	}
	reply := replyTo(t, `"reasoning_content": "{\n\"a\":\n[]\n}"`, "stop")
	fixture.Equal(t, "JSON on several lines", reply, locate.Reply{Text: "{\n\"a\":\n[]\n}"})
}

func TestADraftOrAPartIsNotTakenForTheAnswer(t *testing.T) {
	const noAnswer = "it has reasoning but no answer"
	for _, tc := range []struct{ message, finishReason, want string }{
		{`"content": "", "reasoning_content": "Perhaps\n[]\nbut wait"`, "stop", noAnswer},
		{"\"reasoning\": \"```json\\n[]\\n```\\nBut wait\"", "stop", noAnswer},
		{`"content": [{"type": "thinking", "thinking": "Line\n7"}]`, "stop", noAnswer},
		{`"content": "", "reasoning_content": "[]"`, "length", "it was cut off (finish_reason length)"},
		{`"content": [{"type": "text", "text": "[]"}]`, "model_length", "it was cut off (finish_reason model_length)"},
		{`"content": [{"type": "refusal", "refusal": "No"}], "reasoning": "[]"`, "stop", "the model refused: No"},
	} {
		fixture.Equal(t, tc.message, replyTo(t, tc.message, tc.finishReason).Incomplete, tc.want)
	}
}

func TestASchemaRejectedWith422IsDropped(t *testing.T) {
	s := serve(t, response{422, `{"detail": "response_format"}`}, response{200, success})
	_, err := newClient(t, s.url).Complete(t.Context(), prompt)
	fixture.NoError(t, err)
	fixture.Equal(t, "requests", s.seen(), []request{
		{"/chat/completions", "", schemaBody},
		{"/chat/completions", "", plainBody},
	})
}
