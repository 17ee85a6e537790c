package locate_test

import (
	"errors"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

const (
	fiveLines = "one\r\ntwö\n\n  four\nfive"
	lineTwo   = `{"ranges": [{"start_line": 2, "end_line": 2}]}`
)

var goodReplies = map[string][]string{
	lineTwo:                         {"twö"},
	`{"ranges": []}`:                nil,
	` [] `:                          nil,
	"```json\n" + lineTwo + "\n```": {"twö"},
	"```json" + lineTwo + "```":     {"twö"},
	"Here:\n```\n" + lineTwo + "\n```\nDone.":                       {"twö"},
	"<think>[1] ```</think>\n" + lineTwo:                            {"twö"},
	"hm [] </think>```json\n" + lineTwo + "```":                     {"twö"},
	`[{"start_line": "2", "end_line": 2.0}]`:                        {"twö"},
	`[{"start_line": -4, "end_line": 1}]`:                           {"one"},
	`[{"start_line": 4, "end_line": 1e30}]`:                         {"  four\nfive"},
	`[{"start_line": 2, "end_line": 3}]`:                            {"twö"},
	`[{"start_line": 3, "end_line": 3}]`:                            nil,
	`[{"start_line":1,"end_line":1,"why":"</think>"}]`:              {"one"},
	`[{"start_line":5,"end_line":4},{"start_line":1,"end_line":1}]`: {"one"},
	`[{"start_line":2,"end_line":2},{"start_line":1,"end_line":1}]`: {"one\r\ntwö"},
	`[{"start_line":4,"end_line":4},{"start_line":2,"end_line":2}]`: {"twö", "  four"},
	`[{"start_line":4,"end_line":4},{"start_line":2,"end_line":3}]`: {"twö\n\n  four"},
}

var badReplies = []string{
	"", "null", "{}", `{"ranges": null}`, "I could not say.", "Perhaps [] or so.", "[1, 2]", "[null]",
	lineTwo[:20], lineTwo + lineTwo, "```json\n" + lineTwo, "<think>```\n[]\n```", "<think>[]</think>",
	"```\n[]\n```\n```\n" + lineTwo[:30] + "\n```",
	`[{"start_line": 2}]`, `[{"start_line": 1.5, "end_line": 2}]`, `[{"start_line": 1, "end_line": 1e999}]`,
	`[{"start_line": 4, "end_line": 2}]`, `[{"start_line": 6, "end_line": 9}]`, `[{"start_line": 0, "end_line": 0}]`,
}

func TestRepliesThatAreRead(t *testing.T) {
	for reply, want := range goodReplies {
		locator, _ := withModel(t, say(reply))
		fixture.Equal(t, "passages for "+reply, texts(find(t, locator, needleIn(fiveLines))), want)
	}
}

func TestABadReplyIsTriedOnceMoreAndThenFails(t *testing.T) {
	replies := []locate.Reply{{Text: lineTwo, Incomplete: "cut off"}}
	for _, text := range badReplies {
		replies = append(replies, locate.Reply{Text: text})
	}
	for _, reply := range replies {
		t.Run(reply.Text, func(t *testing.T) {
			locator, prompts := withModel(t, func(locate.Prompt) (locate.Reply, error) { return reply, nil })
			_, err := locator.Locate(t.Context(), needleIn(fiveLines))
			wantError(t, err, "log.txt lines 1-5")
			fixture.Equal(t, "calls", len(*prompts), 2)
		})
	}
}

func TestMaxCharsCutsAModelsPassages(t *testing.T) {
	locator, _ := withModel(t, say(`[{"start_line":1,"end_line":2},{"start_line":4,"end_line":5}]`))
	for _, tc := range []struct {
		maxChars, cut int
		want          []string
	}{
		{0, 0, []string{"one\r\ntwö", "  four\nfive"}},
		{19, 0, []string{"one\r\ntwö", "  four\nfive"}},
		{18, 5, []string{"one\r\ntwö", "  four"}},
		{10, 11, []string{"one\r\ntwö"}},
		{4, 16, []string{"one"}},
		{2, 17, []string{"on"}},
	} {
		request := needleIn(fiveLines)
		request.MaxChars = tc.maxChars
		result := find(t, locator, request)
		fixture.Equal(t, "passages", texts(result), tc.want)
		fixture.Equal(t, "characters cut", result.CutChars, tc.cut)
	}
}

func FuzzReply(f *testing.F) {
	for reply := range goodReplies {
		f.Add(reply, uint8(0))
	}
	for _, reply := range badReplies {
		f.Add(reply, uint8(7))
	}
	f.Fuzz(func(t *testing.T, reply string, maxChars uint8) {
		locator, _ := withModel(t, say(reply))
		request := needleIn(fiveLines)
		request.MaxChars = int(maxChars)
		result, err := locator.Locate(t.Context(), request)
		if _, unseen := errors.AsType[*locate.UnseenError](err); err != nil && (!unseen || len(result.Spans) > 0) {
			t.Fatalf("Locate() = %+v, %v", result, err)
		}
		checkResult(t, request, result)
	})
}
