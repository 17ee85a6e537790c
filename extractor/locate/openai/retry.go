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
		reply, err := c.post(ctx, body)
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

// delayAfter says whether to repeat a failed attempt, and when.
func delayAfter(err error, attempt int) (delay time.Duration, retry bool) {
	backOff := firstBackOff << (attempt - 1)
	backOff -= rand.N(backOff / 2)
	status, ok := errors.AsType[*StatusError](err)
	if !ok {
		lost, ok := errors.AsType[*connectionError](err)
		return backOff, ok && !lost.untrusted
	}
	if status.hasRetryAfter {
		backOff = status.retryAfter
	}
	return backOff, status.transient() && !status.Permanent()
}

// parseRetryAfter reads a number of seconds or an HTTP date.
func parseRetryAfter(header string) (time.Duration, bool) {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, math.MaxInt32) * float64(time.Second)), true
	}
	if date, err := http.ParseTime(header); err == nil {
		return max(0, time.Until(date)), true
	}
	return 0, false
}
