package locate_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
)

var filler = strings.Repeat("Nothing much happened that day.\n\n", 200)

// Each budget is the length of the answer, which must therefore rank first.
func TestOfflineRanksTheAnswerFirst(t *testing.T) {
	for _, tc := range []struct{ name, path, query, before, answer, after string }{
		{"stems", "a.md", "who invented engines?", "Rain fell. ", "Watt was inventing an engine.", " Snow fell."},
		{"rare word", "a.md", "river otter", strings.Repeat("A river runs.\n\n"+filler, 5), "An otter ran.", ""},
		{"phrase", "a.md", "span kind", "Kind, old, big, bad span.\n\n" + filler, "Old, big, bad, span kind.", ""},
		{
			"wrapped line", "a.md", "ferry",
			"Rain fell. ", "On every weekday of the summer the\nferry leaves at nine.", " Snow fell.",
		},
		{
			"abbreviations", "a.txt", "ferry",
			"Rain fell. ", "Dr. J. Smith paid 3.50 for a ferry, e.g. this one.", " Snow fell.",
		},
		{"list item", "a.md", "ferry", "1. Take a long walk along the shore\n", "2. Take the ferry", "\n3. Take a bus"},
		{
			"fence", "a.md", "ferry",
			"```\nfirst_of_all(walk, along, the, shore)\n", "take(ferry). Then rest", "\nsleep()\n```",
		},
		{"chat", "a.txt", "ferry", "ann: how do we get over to the island\n", "bob: by the ferry", "\nann: good"},
		{
			"escaped breaks", "a.json", "ferry",
			`{"text": "` + strings.Repeat(`Rain fell.\n\n`, 40), `A ferry left.\n\n`, `Snow fell."}`,
		},
		{"camelCase", "a.go", "http header", "x := 1\n", "\tparseHTTPHeader(x)", "\ny := 2"},
		{"snake_case", "a.py", "maxRetryCount", "x = 1\n", "MAX_RETRY_COUNT = 3", "\ny = 2"},
		{"words run together", "a.go", "trace state", "x := 1\n", "tracestate := 3", "\ny := 2"},
		{"plural acronym", "a.md", "url", "Rain fell. ", "It lists URLs.", " Snow fell."},
		{"acronym like a stop word", "a.md", "What is the WHO?", "Guess who fell. ", "The WHO met.", " Snow fell."},
		{"only stop words", "a.md", "to be or not to be", "Rain fell. ", "To be, or not to be.", " Snow fell."},
		{"short form", "a.go", "configuration", "x := 1\n", "load(config)", "\ny := 2"},
		{"log", "a.log", "error E4012", "10:00 error E4011 disk\n", "10:01 error E4012 net", "\n10:02 ok"},
		{"accents", "a.md", "cafe STRASSE", "Es regnet. ", "Das Café an der Straße.", " Es schneit."},
		{"Russian endings", "a.md", "настройки", "Идёт дождь. ", "Откройте настройку.", " Идёт снег."},
		{"Chinese", "a.md", "缓存何时过期？", "今天下雨。", "缓存在一小时后过期。", "明天下雪。"},
		{"one Chinese character", "a.md", "猫", "今天下雨。", "我的猫很小。", "明天下雪。"},
		{"Japanese", "a.md", "サーバーの設定", "今日は雨です。", "サーバーを設定します。", "明日は雪です。"},
		{"Korean", "a.md", "서버는 어디", "비가 온다. ", "서버를 켠다.", " 눈이 온다."},
		{"Thai", "a.txt", "แมว", "ฝนตก\n", "ฉันมีแมวสองตัว", "\nหิมะตก"},
		{"link address", "a.md", "ferry", "[Go](ferry.md) now.\n\n" + filler, "A big ferry waits.", ""},
		{"too deep for the parser", "a.md", "ferry", strings.Repeat("> ", 100) + "x\n\n", "A ferry left.", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			text := filler + tc.before + tc.answer + tc.after + "\n\n" + filler
			result := findOffline(t, oneFile(tc.path, text), tc.query, utf8.RuneCountInString(tc.answer))
			fixture.Equal(t, "passages", texts(result), []string{tc.answer})
		})
	}
}

func TestOfflineWeighsWhatAPassageStandsUnder(t *testing.T) {
	const sentence = "The default timeout is ten seconds, unless a caller has set another one."
	const statement = "    timeout = default_timeout(seconds=10, unless=caller.has_set_another)"
	prose := filler + sentence + "\n\n" + filler
	code := strings.Repeat("    step()\n", 500) + statement
	// In each pair, the second file must win.
	for name, files := range map[string][]locate.File{
		"heading": {
			{Path: "a.md", Text: "# Importer\n\n" + prose},
			{Path: "b.md", Text: "# Exporter\n\n" + prose},
		},
		"outer heading": {
			{Path: "a.md", Text: "# Exporter\n\n# Limits\n\n" + prose},
			{Path: "b.md", Text: "# Exporter\n\n## Limits\n\n" + prose},
		},
		"not a heading": {
			{Path: "a.md", Text: "```\n# Exporter\n```\n\n" + prose},
			{Path: "b.md", Text: "Exporter\n===\n\n" + prose},
		},
		"declaration": {
			{Path: "a.py", Text: "def importer():\n" + code},
			{Path: "b.py", Text: "def exporter():\n" + code},
		},
		"path": {{Path: "a.md", Text: prose}, {Path: "exporter.md", Text: prose}},
	} {
		t.Run(name, func(t *testing.T) {
			result := findOffline(t, files, "exporter default timeout", len(sentence))
			fixture.Equal(t, "file", result.Spans[0].Path, files[1].Path)
		})
	}
}

func TestOfflineSpendsTheBudget(t *testing.T) {
	size := func(text string, maxChars int) int {
		return len(strings.Join(texts(findOffline(t, oneFile("a.md", text), "the ferry", maxChars)), ""))
	}
	if got := size(strings.Repeat("A ferry left. ", 1000), 0); got < 3950 || got > 4000 {
		t.Errorf("the default budget gave %d characters, want nearly 4000", got)
	}
	if got := size(filler+"A ferry left.\n\n"+filler, 1e6); got < 100 || got > 1500 {
		t.Errorf("one match gave %d characters, want it and its neighbours only", got)
	}
	fixture.Equal(t, "characters for a stop word in common", size("The rain fell.", 0), 0)
	fixture.Equal(t, "characters for an empty file", size("", 0), 0)
}

func TestOfflineClosesASmallHole(t *testing.T) {
	const steps = "1. Buy a ticket for the night ferry at the office by the harbour.\n2. Wait.\n" +
		"3. Board the night ferry when the steward calls out your number."
	other := "Some other ferry, which is of no concern to anyone who travels by day.\n\n"
	result := findOffline(t, oneFile("a.md", other+filler+steps+"\n"+filler), "night ferry", len(steps))
	fixture.Equal(t, "passages", texts(result), []string{steps})
}

func TestOfflineCutsALongLineAroundTheMatch(t *testing.T) {
	hay := strings.Repeat("hay ", 5000)
	for _, maxChars := range []int{7, 30, 1000} {
		result := findOffline(t, oneFile("a.js", hay+"needle "+hay), "needle", maxChars)
		if len(result.Spans) != 1 || !strings.Contains(result.Spans[0].Text, "needle") {
			t.Errorf("with %d characters: got %q, want one passage with the needle", maxChars, texts(result))
		}
	}
}

func TestOfflinePrefersTheLatestWords(t *testing.T) {
	files := oneFile("a.md", "A ferry left.\n\n"+filler+"A train left.\n\n"+filler+"A plane left.")
	history := []locate.Message{
		{Role: "user", Content: "Any ferry?"},
		{Role: "assistant", Content: "A plane?"},
		{Role: "user", Content: "No, a train."},
	}
	for query, want := range map[string]string{
		"":                   "A train left.",
		"and what about it?": "A train left.",
		"plane":              "A plane left.",
	} {
		request := locate.Request{Files: files, Query: query, History: history, MaxChars: len(want)}
		result := find(t, locate.Offline(), request)
		fixture.Equal(t, fmt.Sprintf("passages for %q", query), texts(result), []string{want})
	}
}

func TestALongReplyDoesNotDrownTheQuestion(t *testing.T) {
	const aside, answer = "Boats sail slowly home.", "A train left at midday."
	history := []locate.Message{{Role: "user", Content: "Any train?"}, {Role: "assistant", Content: aside + filler}}
	files := oneFile("a.md", aside+"\n\n"+filler+answer)
	request := locate.Request{Files: files, History: history, MaxChars: len(answer)}
	fixture.Equal(t, "passages", texts(find(t, locate.Offline(), request)), []string{answer})
}

func TestOfflineScoresAlikeInEveryFile(t *testing.T) {
	files := []locate.File{
		{Path: "a.md", Text: "A ferry left."},
		{Path: "b.md", Text: "A ferry came."},
		{Path: "c.md", Text: "A night ferry left."},
	}
	spans := findOffline(t, files, "night ferry", 0).Spans
	if len(spans) != 3 || spans[0].Score != spans[1].Score || spans[2].Score <= spans[0].Score {
		t.Errorf("got %+v, want equal scores for a.md and b.md, and a higher one for c.md", spans)
	}
}

var anyText = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"ferry", "NEEDLE", "nightFerry", "the", "Rain",
	" ", " ", ". ", "\n", "\n", "\n\n", "\r\n", "\r", "\t", "# ", "```", "](", `\n`,
	"缓存", "。", "é", "\u0301", "🙂", "\xff", "\xe7", "\x80", "_",
	strings.Repeat(" ", 90), strings.Repeat("x", 450), strings.Repeat("存", 150),
}), 0, 60), func(parts []string) string { return strings.Join(parts, "") })

func TestOfflineKeepsItsPromisesForAnyText(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		request := locate.Request{
			Query:    "night ferry 缓存 " + anyText.Draw(t, "query"),
			MaxChars: rapid.IntRange(1, 1500).Draw(t, "budget"),
		}
		for _, name := range []string{"a.md", "b.go", "c.txt"} {
			request.Files = append(request.Files, locate.File{Path: name, Text: anyText.Draw(t, name)})
		}
		result := find(t, locate.Offline(), request)
		slices.Reverse(request.Files)
		fixture.Equal(t, "the result for the files in another order", find(t, locate.Offline(), request), result)
	})
}

func TestBadRequests(t *testing.T) {
	byModel, prompts := withModel(t, pickNeedles)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	files := oneFile("a.md", "A ferry left.")
	for name, locator := range map[string]locate.Locator{"offline": locate.Offline(), "model": byModel} {
		t.Run(name, func(t *testing.T) {
			for message, request := range map[string]locate.Request{
				"nothing to look for": {Files: files, Query: " ", History: []locate.Message{{Role: "user"}}},
				"negative":            {Files: files, Query: "ferry", MaxChars: -1},
				"two files":           {Files: slices.Repeat(files, 2), Query: "ferry"},
			} {
				_, err := locator.Locate(t.Context(), request)
				wantError(t, err, message)
			}
			huge := oneFile("a", strings.Repeat("x", 32<<20+1))
			_, err := locator.Locate(t.Context(), locate.Request{Files: huge, Query: "x"})
			fixture.Equal(t, "a huge file is over the limit", errors.Is(err, parser.ErrLimit), true)
			_, err = locator.Locate(ended, locate.Request{Files: files, Query: "ferry"})
			fixture.Equal(t, "an ended context is the error", errors.Is(err, context.Canceled), true)
			fixture.Equal(t, "passages in no files", len(find(t, locator, locate.Request{Query: "ferry"}).Spans), 0)
		})
	}
	fixture.Equal(t, "calls", len(*prompts), 0)
}

func TestResultJSON(t *testing.T) {
	scored := locate.Passage{Path: "a", Span: parser.Span{End: 1}, StartLine: 1, EndLine: 1, Score: 1.5, Text: "x"}
	unscored := scored
	unscored.Score = 0
	got, err := json.Marshal(locate.Result{Spans: []locate.Passage{scored, unscored}, CutChars: 3})
	fixture.NoError(t, err)
	fixture.Equal(t, "JSON", string(got), `{"spans":[`+
		`{"path":"a","start":0,"end":1,"startLine":1,"endLine":1,"score":1.5,"text":"x","headings":[],"anchor":""},`+
		`{"path":"a","start":0,"end":1,"startLine":1,"endLine":1,"text":"x","headings":[],"anchor":""}]}`)
}
