package locate_test

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

// reporter is what testing.T and rapid.T have in common.
type reporter interface {
	fixture.T
	Context() context.Context
}

func oneFile(path, text string) []locate.File { return []locate.File{{Path: path, Text: text}} }

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("error = %v, want one with %q", err, part)
	}
}

// find calls Locate, and checks the result against what every locator promises.
func find(t reporter, locator locate.Locator, request locate.Request) *locate.Result {
	t.Helper()
	result, err := locator.Locate(t.Context(), request)
	if err != nil {
		t.Fatalf("Locate: %v", err)
	}
	checkResult(t, request, result)
	return result
}

// findOffline is find for the offline locator and a plain question.
func findOffline(t reporter, files []locate.File, query string, maxChars int) *locate.Result {
	t.Helper()
	return find(t, locate.Offline(), locate.Request{Files: files, Query: query, MaxChars: maxChars})
}

var lineEnding = regexp.MustCompile(`\r\n|\r|\n`)

func checkResult(t reporter, request locate.Request, result *locate.Result) {
	t.Helper()
	if result.Spans == nil {
		t.Fatalf("Spans is nil")
	}
	texts := map[string]string{}
	for _, file := range request.Files {
		texts[file.Path] = file.Text
	}
	total := 0
	for i, p := range result.Spans {
		text := texts[p.Path]
		fixture.Equal(t, "text", p.Text, text[p.Start:p.End])
		if p.Text == "" || utf8.ValidString(text) && !utf8.ValidString(p.Text) {
			t.Fatalf("%+v is empty or splits a character", p)
		}
		fixture.Equal(t, "start line", p.StartLine, len(lineEnding.Split(text[:p.Start], -1)))
		fixture.Equal(t, "end line", p.EndLine, len(lineEnding.Split(text[:p.End], -1)))
		total += utf8.RuneCountInString(p.Text)
		if i == 0 || result.Spans[i-1].Path < p.Path {
			continue
		}
		last := result.Spans[i-1]
		if last.Path > p.Path || last.End >= p.Start {
			t.Fatalf("%+v and %+v are out of order, overlap or touch", last, p)
		}
		if between := text[last.End:p.Start]; lineEnding.FindString(between) == between {
			t.Fatalf("%+v and %+v are consecutive lines, and are not merged", last, p)
		}
	}
	if request.MaxChars > 0 && total > request.MaxChars {
		t.Fatalf("%d characters for a budget of %d", total, request.MaxChars)
	}
}

func texts(result *locate.Result) (all []string) {
	for _, p := range result.Spans {
		all = append(all, p.Text)
	}
	return all
}

func lineRanges(result *locate.Result) (ranges [][2]int) {
	for _, p := range result.Spans {
		ranges = append(ranges, [2]int{p.StartLine, p.EndLine})
	}
	return ranges
}

// haystack returns count lines, with NEEDLE on the given ones.
func haystack(count int, needles ...int) string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = "just some hay here\n"
	}
	for _, n := range needles {
		lines[n-1] = "the NEEDLE\n"
	}
	return strings.Join(lines, "")
}

func promptText(prompt locate.Prompt) string {
	var text strings.Builder
	for _, message := range prompt.Messages {
		text.WriteString(message.Content)
	}
	return text.String()
}

var numberedLine = regexp.MustCompile(`(?m)^(\d+)\| (.*)$`)

// linesShown returns the first and last line number in a prompt.
func linesShown(prompt locate.Prompt) [2]int {
	lines := numberedLine.FindAllStringSubmatch(promptText(prompt), -1)
	first, _ := strconv.Atoi(lines[0][1])
	last, _ := strconv.Atoi(lines[len(lines)-1][1])
	return [2]int{first, last}
}

// pickNeedles chooses the lines that hold NEEDLE.
func pickNeedles(prompt locate.Prompt) (locate.Reply, error) {
	var ranges []string
	for _, line := range numberedLine.FindAllStringSubmatch(promptText(prompt), -1) {
		if strings.Contains(line[2], "NEEDLE") {
			ranges = append(ranges, fmt.Sprintf(`{"start_line": %s, "end_line": %[1]s}`, line[1]))
		}
	}
	return locate.Reply{Text: `{"ranges": [` + strings.Join(ranges, ",") + `]}`}, nil
}

// answerFunc is a model that needs no context.
type answerFunc func(locate.Prompt) (locate.Reply, error)

// say always replies with text.
func say(text string) answerFunc {
	return func(locate.Prompt) (locate.Reply, error) { return locate.Reply{Text: text}, nil }
}

// withModel returns a locator whose model answers one call at a time, and the
// prompts that it has been sent.
func withModel(t reporter, answer answerFunc, options ...locate.Option) (locate.Locator, *[]locate.Prompt) {
	t.Helper()
	var mu sync.Mutex
	var prompts []locate.Prompt
	locator, err := locate.New(locate.ModelFunc(func(_ context.Context, prompt locate.Prompt) (locate.Reply, error) {
		mu.Lock()
		defer mu.Unlock()
		prompts = append(prompts, prompt)
		return answer(prompt)
	}), options...)
	if err != nil {
		t.Fatalf("New: %v", err)
	}
	return locator, &prompts
}
