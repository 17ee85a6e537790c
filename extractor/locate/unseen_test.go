package locate_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

var errDown, errBusy = errors.New("down"), errors.New("too\nbusy")

// failAt fails the windows that start at the given lines.
func failAt(faults map[int]error) answerFunc {
	return func(prompt locate.Prompt) (locate.Reply, error) {
		if err := faults[linesShown(prompt)[0]]; err != nil {
			return locate.Reply{}, err
		}
		return pickNeedles(prompt)
	}
}

func TestFailedWindowsAreNamedAndTheRestIsKept(t *testing.T) {
	locator, prompts := withModel(t, failAt(map[int]error{81: errDown, 161: errDown, 241: errBusy, 481: errDown}))
	result, err := locator.Locate(t.Context(), needleIn(haystack(550, 90, 200, 330)))
	fixture.Equal(t, "lines", lineRanges(result), [][2]int{{90, 90}, {330, 330}})
	fixture.Equal(t, "error", fmt.Sprint(err),
		"not seen: log.txt lines 101-260, log.txt lines 501-550: down; log.txt lines 261-320: too busy")
	fixture.Equal(t, "calls", len(*prompts), 7)
	unseen, ok := errors.AsType[*locate.UnseenError](err)
	busyGap := locate.Gap{Path: "log.txt", StartLine: 261, EndLine: 320, Err: errBusy}
	if !ok || !errors.Is(err, errBusy) || unseen.Gaps[1] != busyGap {
		t.Errorf("error = %#v, want an UnseenError with each gap and its cause", err)
	}
}

func TestAFailedWindowThatOthersCoverIsNoError(t *testing.T) {
	locator, _ := withModel(t, failAt(map[int]error{51: errDown}), locate.WithWindow(100, 50))
	fixture.Equal(t, "lines", lineRanges(find(t, locator, needleIn(haystack(550, 120)))), [][2]int{{120, 120}})
}

func TestASecondReplyMakesUpForABadOne(t *testing.T) {
	replies := []string{"Hm.", lineTwo}
	locator, _ := withModel(t, func(locate.Prompt) (reply locate.Reply, _ error) {
		reply.Text, replies = replies[0], replies[1:]
		return reply, nil
	})
	fixture.Equal(t, "passages", texts(find(t, locator, needleIn(fiveLines))), []string{"twö"})
}

type wrongKey struct{}

func (wrongKey) Error() string   { return "wrong key" }
func (wrongKey) Permanent() bool { return true }

func TestAModelThatCannotAnswerIsLeftAlone(t *testing.T) {
	for fault, maxCalls := range map[error]int{fmt.Errorf("calling: %w", wrongKey{}): 4, errDown: 19} {
		locator, prompts := withModel(t, func(locate.Prompt) (locate.Reply, error) { return locate.Reply{}, fault })
		request := needleIn(haystack(3000))
		for n := range 11 {
			request.Files = append(request.Files, locate.File{Path: fmt.Sprint("more", n), Text: "hay"})
		}
		_, err := locator.Locate(t.Context(), request)
		wantError(t, err, "not seen: log.txt lines 1-3000, more0 lines 1-1, ")
		wantError(t, err, fault.Error()+"; and 2 more")
		if len(*prompts) > maxCalls || strings.Count(err.Error(), fault.Error()) != 1 {
			t.Errorf("%d calls and the error %q, want at most %d and one cause", len(*prompts), err, maxCalls)
		}
	}
}

func TestAFewCallsRunAtOnceUntilTheContextEnds(t *testing.T) {
	for want, options := range map[int][]locate.Option{
		4: nil,
		1: {locate.WithParallelCalls(1)},
		9: {locate.WithParallelCalls(9)},
	} {
		synctest.Test(t, func(t *testing.T) {
			started := make(chan struct{}, 100)
			hang := func(ctx context.Context, _ locate.Prompt) (locate.Reply, error) {
				started <- struct{}{}
				<-ctx.Done()
				return locate.Reply{}, ctx.Err()
			}
			locator, err := locate.New(locate.ModelFunc(hang), options...)
			fixture.NoError(t, err)
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			result, err := locator.Locate(ctx, needleIn(haystack(1000)))
			if result != nil || !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("Locate() = %v, %v, want only the context's error", result, err)
			}
			fixture.Equal(t, "calls", len(started), want)
		})
	}
}
