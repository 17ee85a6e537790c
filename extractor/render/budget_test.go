package render_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/extractor/tokens"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

func countWords(text string) (int, error) { return len(strings.Fields(text)), nil }

func TestWhatABudgetKeeps(t *testing.T) {
	result := extract(t, fixture.Files{
		"src.md": "[[a#Big|big]] [[a#Sub|sub]] [[a#Early|early]] [[a#Forced|forced]] %%force-extract%%",
		"a.md": "# Big\n" + strings.Repeat("word ", 50) + "[[#Behind|behind]]\n## Sub\nx\n" +
			"# Early\n[[#Deep|deep]]\n# Forced\nx\n# Behind\n# Deep\n",
	}, 2)
	for budget, want := range map[int]string{
		2:   "",
		3:   "forced",
		9:   "sub early forced",
		20:  "sub early forced deep",
		66:  "big sub early forced behind deep",
		999: "big sub early forced behind deep",
	} {
		out := rendered(t, result, render.Request{MaxTokens: budget, CountTokens: countWords})
		var kept []string
		for _, link := range out.Result.Links {
			if link.Status == extractor.StatusSuccess {
				kept = append(kept, link.LinkText)
				continue
			}
			if link.SkipCause != extractor.SkipOverBudget || !strings.HasPrefix(link.Reason, "Over token budget") {
				t.Errorf("%s: reason %q", link.LinkText, link.Reason)
			}
		}
		fixture.Equal(t, "kept", strings.Join(kept, " "), want)
	}
	fixture.Equal(t, "the original's tokens", result.Stats.Tokens, nil)
}

func TestLaterExcerptIsTriedAfterOneThatCostsMoreThanItSeemed(t *testing.T) {
	result := extract(t, fixture.Files{
		"src.md": "[[a#S]] [[b#S]] [[c#S]]", "a.md": "# S\n[r]\n# Z\n[r]: u", "c.md": "# S\nsmall",
		"b.md": "# S\n" + strings.Repeat("[r] ", 20) + "\n# Z\n[r]: v", // Each label is renamed.
	}, 1)
	out := rendered(t, result, render.Request{Format: render.Markdown, MaxTokens: 150, CountTokens: tokens.Count})
	causes := fixture.Map(out.Result.Links, func(l extractor.Link) extractor.SkipCause { return l.SkipCause })
	fixture.Equal(t, "skipped", causes, []extractor.SkipCause{"", extractor.SkipOverBudget, ""})
}

func TestCountingIsInProportion(t *testing.T) {
	const lines = 2000
	var source, text strings.Builder
	for n := 1; n <= lines; n++ {
		fmt.Fprintf(&source, "[a](a.txt#L%d-L%d)\n", n, n+1)
		fmt.Fprintf(&text, "line%d\n", n)
	}
	result := extract(t, fixture.Files{"src.md": source.String(), "a.txt": text.String() + "end\n"}, 1)
	counted := 0
	counter := func(text string) (int, error) {
		counted += len(text)
		return countWords(text)
	}
	rendered(t, result, render.Request{CountTokens: counter})
	fixture.Equal(t, "bytes counted without a budget", counted, 0)

	out := rendered(t, result, render.Request{MaxTokens: lines / 2, CountTokens: counter})
	if counted > 20*text.Len() || len(out.Result.ContentIndex) == 0 {
		t.Errorf("counted %d bytes for a file of %d, and kept %d entries",
			counted, text.Len(), len(out.Result.ContentIndex))
	}
}

func TestPackSaysWhatWasLeftOut(t *testing.T) {
	result := extract(t, fixture.Files{"src.md": "[[a#A]] [[gone]]", "a.md": "# A\n" + strings.Repeat("word ", 99)}, 1)
	for budget, want := range map[int]string{
		12: "## Left out\n\nLinks: 1 broken, 1 over the token budget.\n",
		50: "## Left out\n\n- Link to a#A at src.md:1: Over token budget of 50 (499 characters; show a.md#A)\n" +
			"- Link to gone at src.md:1: Link failed validation: Target file does not exist: gone\n",
	} {
		request := render.Request{Format: render.Markdown, MaxTokens: budget, CountTokens: countWords}
		fixture.Equal(t, "pack", rendered(t, result, request).Text, want)
	}
	request := render.Request{Format: render.Markdown, MaxTokens: 5, CountTokens: countWords}
	_, err := render.Render(t.Context(), result, request)
	fixture.Equal(t, "too small", errors.Is(err, render.ErrBudgetTooSmall), true)
}

func TestPackNeverPassesItsBudget(t *testing.T) {
	// Under this counter, a whole text costs more than its parts.
	quadratic := func(text string) (int, error) { return len(text)/6 + len(text)*len(text)/20000, nil }
	counters := []func(string) (int, error){tokens.Count, quadratic}
	fixture.Check(t, func(t *rapid.T) {
		result := extract(t, fixture.LinkedTree().Draw(t, "tree"), rapid.IntRange(1, 3).Draw(t, "depth"))
		request := render.Request{
			Format:      rapid.SampledFrom([]render.Format{render.Markdown, render.XML}).Draw(t, "format"),
			MaxTokens:   rapid.IntRange(30, 900).Draw(t, "budget"),
			CountTokens: counters[rapid.IntRange(0, 1).Draw(t, "counter")],
		}
		out, err := render.Render(context.Background(), result, request)
		fixture.NoError(t, err)
		used, err := request.CountTokens(out.Text)
		fixture.NoError(t, err)
		if used > request.MaxTokens || used != *out.Result.Stats.Tokens {
			t.Fatalf("%d tokens, reported as %d, for a budget of %d", used, *out.Result.Stats.Tokens, request.MaxTokens)
		}

		request.MaxTokens = 0
		whole := rendered(t, result, request).Text
		request.MaxTokens, err = request.CountTokens(whole)
		fixture.NoError(t, err)
		fixture.Equal(t, "under a budget that just holds it all", rendered(t, result, request).Text, whole)
	})
}
