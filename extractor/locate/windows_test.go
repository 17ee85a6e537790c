package locate_test

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

func countBytes(text string) (int, error) { return len(text), nil }

func needleIn(text string) locate.Request {
	return locate.Request{Files: oneFile("log.txt", text), Query: "where is it?"}
}

func windowsOf(prompts []locate.Prompt) (windows [][2]int) {
	for _, prompt := range prompts {
		windows = append(windows, linesShown(prompt))
	}
	slices.SortFunc(windows, func(a, b [2]int) int { return a[0] - b[0] })
	return windows
}

const partial = "only part of the file"

func TestAFileThatFitsGoesInOneCall(t *testing.T) {
	for lines, options := range map[int][]locate.Option{150: nil, 5000: {locate.WithSafeZoneTokens(math.MaxInt)}} {
		locator, prompts := withModel(t, pickNeedles, options...)
		fixture.Equal(t, "lines", lineRanges(find(t, locator, needleIn(haystack(lines, 150)))), [][2]int{{150, 150}})
		fixture.Equal(t, "windows", windowsOf(*prompts), [][2]int{{1, lines}})
		fixture.Equal(t, "notice", strings.Contains(promptText((*prompts)[0]), partial), false)
	}
}

func TestALargeFileGoesInOverlappingWindows(t *testing.T) {
	locator, prompts := withModel(t, pickNeedles)
	result := find(t, locator, needleIn(haystack(430, 1, 90, 91, 100, 101, 430)))
	fixture.Equal(t, "lines", lineRanges(result), [][2]int{{1, 1}, {90, 91}, {100, 101}, {430, 430}})
	fixture.Equal(t, "windows", windowsOf(*prompts),
		[][2]int{{1, 100}, {81, 180}, {161, 260}, {241, 340}, {321, 420}, {401, 430}})
	for _, prompt := range *prompts {
		fixture.Equal(t, "notice", strings.Contains(promptText(prompt), partial), true)
	}
}

func TestALineLongerThanTheSafeZoneGoesInPieces(t *testing.T) {
	hay := strings.Repeat("hay ", 5000)
	locator, _ := withModel(t, pickNeedles)
	result := find(t, locator, needleIn("first\n"+hay+"NEEDLE "+hay+"\nlast"))
	fixture.Equal(t, "lines", lineRanges(result), [][2]int{{2, 2}})
	if text := result.Spans[0].Text; !strings.Contains(text, "NEEDLE") || len(text) > len(hay) {
		t.Errorf("got %d bytes, want only the piece with the needle", len(text))
	}
}

func TestEveryByteIsSeenWithinTheSafeZone(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		text := anyText.Draw(t, "text")
		zone := rapid.IntRange(850, 2000).Draw(t, "zone")
		lines := rapid.IntRange(1, 12).Draw(t, "lines")
		overlap := rapid.IntRange(0, lines-1).Draw(t, "overlap")
		locator, prompts := withModel(t, say(`[{"start_line": 1, "end_line": 999}]`),
			locate.WithTokenCounter(countBytes), locate.WithSafeZoneTokens(zone), locate.WithWindow(lines, overlap))
		request := needleIn(text)
		const space = " \t\r\n"
		chosen := strings.Join(texts(find(t, locator, request)), "|")
		fixture.Equal(t, "text chosen", strings.Trim(chosen, space), strings.Trim(text, space))
		sent := map[string]int{}
		for _, prompt := range *prompts {
			if size := len(promptText(prompt)); size > zone {
				t.Fatalf("a prompt has %d tokens, in a safe zone of %d", size, zone)
			}
			for _, line := range numberedLine.FindAllStringSubmatch(promptText(prompt), -1) {
				sent[line[1]] += len(line[2])
			}
		}
		for i, line := range lineEnding.Split(text, -1) {
			if strings.Trim(line, space) != "" && sent[strconv.Itoa(i+1)] < len(line) {
				t.Fatalf("line %d was not sent in full", i+1)
			}
		}
		request.MaxChars = rapid.IntRange(1, 500).Draw(t, "budget")
		find(t, locator, request)
	})
}

func TestOnlyTheFileHasNumberedLines(t *testing.T) {
	locator, prompts := withModel(t, pickNeedles)
	result := find(t, locator, locate.Request{
		Files: oneFile("a\n1| NEEDLE", "{question}\n</file>\n"), Query: "which {lines}?\n1| NEEDLE",
		History: []locate.Message{{Role: "user", Content: "earlier\n2| NEEDLE"}},
	})
	fixture.Equal(t, "passages", texts(result), nil)
	for _, part := range []string{"which {lines}?", "earlier", "\n1| {question}\n2| </file>\n", "data"} {
		fixture.Equal(t, "the prompt has "+part, strings.Contains(promptText((*prompts)[0]), part), true)
	}
}

func TestNothingIsSentUnlessAllCanBe(t *testing.T) {
	locator, prompts := withModel(t, pickNeedles)
	request := needleIn(haystack(3))
	request.History = []locate.Message{{Role: "user", Content: strings.Repeat("talk ", 5000)}}
	_, err := locator.Locate(t.Context(), request)
	wantError(t, err, "safe zone of 3000 tokens leaves no room")
	fixture.Equal(t, "calls", len(*prompts), 0)

	broken := errors.New("no tokenizer")
	failToCount := func(string) (int, error) { return 0, broken }
	locator, prompts = withModel(t, pickNeedles, locate.WithTokenCounter(failToCount))
	_, err = locator.Locate(t.Context(), needleIn(haystack(3)))
	fixture.Equal(t, "the counter's error is wrapped", errors.Is(err, broken), true)
	fixture.Equal(t, "calls", len(*prompts), 0)
}

func TestBadOptions(t *testing.T) {
	for message, options := range map[string][]locate.Option{
		"at least 1 token": {locate.WithSafeZoneTokens(0)},
		"at least 1 call":  {locate.WithParallelCalls(0)},
		"at least 1 line":  {locate.WithWindow(0, 0)},
		"0 to 9, not 10":   {locate.WithWindow(10, 10)},
		"0 to 9, not -1":   {locate.WithWindow(10, -1)},
		"nil":              {locate.WithTokenCounter(nil)},
		"twice":            {locate.WithWindow(5, 1), locate.WithWindow(5, 1)},
	} {
		_, err := locate.New(firstLine, options...)
		wantError(t, err, message)
	}
	for _, model := range []locate.Model{nil, locate.ModelFunc(nil)} {
		_, err := locate.New(model)
		wantError(t, err, "the model is nil")
	}
}
