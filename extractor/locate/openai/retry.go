package openai

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"github.com/mdpluck/mdpluck/extractor/locate"
)

const (
	maxAttempts   = 4
	firstBackOff  = 500 * time.Millisecond
	maxRetryAfter = time.Minute
)

// send posts a request until it succeeds, or is not worth repeating.
func (c *Client) send(ctx context.Context, request chatRequest) (locate.Reply, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return locate.Reply{}, fmt.Errorf("encoding the prompt: %w", err)
	}
	for attempt := 1; ; attempt++ {
		var reply locate.Reply
		reply, err = c.attempt(ctx, body, err)
		if err == nil {
			return reply, nil
		}
		if ctx.Err() != nil {
			return locate.Reply{}, ctx.Err()
		}
		delay, retry := delayAfter(err, attempt)
		if !retry || attempt == maxAttempts {
			return locate.Reply{}, err
		}
		select {
		case <-ctx.Done():
			return locate.Reply{}, ctx.Err()
		case <-time.After(delay):
		}
	}
}

// attempt posts a request once the gate allows it. previous is the error of the attempt
// before, if any. While the server seems to be down, a request that timed out is not
// repeated, but a first attempt is still sent, to learn whether the server is back.
func (c *Client) attempt(ctx context.Context, body []byte, previous error) (locate.Reply, error) {
	pass, err := c.gate.enter(ctx)
	if err != nil {
		return locate.Reply{}, err
	}
	if timedOut(previous) && c.gate.serverIsDown() {
		c.gate.cancel()
		return locate.Reply{}, serverDownError{previous}
	}
	reply, err := c.post(ctx, body)
	if ctx.Err() != nil {
		c.gate.cancel()
		return reply, err
	}
	c.gate.leave(pass, err)
	if timedOut(err) && c.gate.serverIsDown() {
		return locate.Reply{}, serverDownError{err}
	}
	return reply, err
}

// delayAfter says whether to repeat a failed attempt, and when.
func delayAfter(err error, attempt int) (delay time.Duration, retry bool) {
	backOff := firstBackOff << (attempt - 1)
	backOff -= rand.N(backOff / 2)
	if errors.As(err, new(serverDownError)) {
		return 0, false
	}
	status, ok := errors.AsType[*StatusError](err)
	if !ok {
		lost, ok := errors.AsType[*connectionError](err)
		return backOff, ok && !lost.untrusted
	}
	if status.hasRetryAfter {
		backOff = status.retryAfter
	}
	return backOff, status.worthRepeating()
}

// retryAdvice is what a response's headers say about repeating its request.
type retryAdvice struct {
	asksForRetry, forbidsRetry bool
	retryAfter                 time.Duration
	hasRetryAfter              bool
}

func adviceIn(header http.Header) retryAdvice {
	verdict := header.Get("X-Should-Retry")
	wait, hasWait := waitIn(header)
	return retryAdvice{
		asksForRetry: verdict == "true", forbidsRetry: verdict == "false",
		retryAfter: wait, hasRetryAfter: hasWait,
	}
}

// waitIn returns the wait in Retry-After-Ms, or else in Retry-After, which holds seconds or an HTTP date.
func waitIn(header http.Header) (time.Duration, bool) {
	if wait, ok := parseWait(header.Get("Retry-After-Ms"), time.Millisecond); ok {
		return wait, true
	}
	after := header.Get("Retry-After")
	if date, err := http.ParseTime(after); err == nil {
		return max(0, time.Until(date)), true
	}
	return parseWait(after, time.Second)
}

func parseWait(number string, unit time.Duration) (time.Duration, bool) {
	if count, err := strconv.ParseFloat(number, 64); err == nil && count >= 0 {
		return time.Duration(min(count, math.MaxInt32) * float64(unit)), true
	}
	return 0, false
}
