package openai_test

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mdpluck/mdpluck/extractor/locate/openai"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

// transport stands in for the network, so that these tests run on a fake clock.
type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

// attempts makes one call, and returns when each of its requests was sent.
func attempts(ctx context.Context, t *testing.T, answer transport, options ...openai.Option) ([]time.Duration, error) {
	var times []time.Duration
	start := time.Now()
	timed := transport(func(r *http.Request) (*http.Response, error) {
		times = append(times, time.Since(start))
		return answer(r)
	})
	options = append(options, openai.WithHTTPClient(&http.Client{Transport: timed}))
	_, err := newClient(t, "http://model.invalid/v1?key=SECRET-token", options...).Complete(ctx, prompt)
	return times, err
}

func busy(retryAfter string) transport {
	return func(*http.Request) (*http.Response, error) {
		w := httptest.NewRecorder()
		w.Header().Set("Retry-After", retryAfter)
		w.WriteHeader(http.StatusTooManyRequests)
		return w.Result(), nil
	}
}

func isPermanent(err error) bool {
	var fault interface{ Permanent() bool }
	return errors.As(err, &fault) && fault.Permanent()
}

func TestARetrySucceeds(t *testing.T) {
	s := serve(t, response{429, ""}, response{503, ""}, response{200, success})
	reply, err := newClient(t, s.url).Complete(t.Context(), prompt)
	fixture.NoError(t, err)
	fixture.Equal(t, "reply", reply.Text, "hello")
}

func TestRetryAfterIsHonoured(t *testing.T) {
	const s = time.Second
	for header, want := range map[string][]time.Duration{
		"7":                             {0, 7 * s, 14 * s, 21 * s},
		"Sat, 01 Jan 2000 00:00:30 GMT": {0, 30 * s, 30 * s, 30 * s}, // The fake clock starts at that midnight.
		"3600":                          {0},
		"1e300":                         {0},
	} {
		synctest.Test(t, func(t *testing.T) {
			times, err := attempts(t.Context(), t, busy(header))
			fixture.Equal(t, "attempts for "+header, times, want)
			fixture.Equal(t, "permanent", isPermanent(err), len(want) == 1)
		})
	}
}

func TestTheServersAdviceIsHonoured(t *testing.T) {
	const afterMs, after, should = "retry-after-ms", "retry-after", "x-should-retry"
	const ms, s = time.Millisecond, time.Second
	type headers = map[string]string
	once := []time.Duration{0}
	every := func(wait time.Duration) []time.Duration { return []time.Duration{0, wait, 2 * wait, 3 * wait} }
	for name, tc := range map[string]struct {
		status    int
		headers   headers
		times     []time.Duration
		permanent bool
	}{
		"milliseconds":           {429, headers{afterMs: "12.5"}, every(12500 * time.Microsecond), false},
		"milliseconds first":     {503, headers{afterMs: "20", after: "3600"}, every(20 * ms), false},
		"not a number":           {429, headers{afterMs: "NaN", after: "2"}, every(2 * s), false},
		"negative":               {429, headers{afterMs: "-1", after: "2"}, every(2 * s), false},
		"too many milliseconds":  {429, headers{afterMs: "1e300"}, once, true},
		"do not retry":           {500, headers{should: "false", after: "1"}, once, false},
		"do retry":               {424, headers{should: "true", after: "1"}, every(s), false},
		"do retry a wrong key":   {401, headers{should: "true", after: "1"}, every(s), true},
		"do retry, in an hour":   {424, headers{should: "true", after: "3600"}, once, true},
		"neither true nor false": {424, headers{should: "1"}, once, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			times, err := attempts(t.Context(), t, func(*http.Request) (*http.Response, error) {
				w := httptest.NewRecorder()
				for name, value := range tc.headers {
					w.Header().Set(name, value)
				}
				w.WriteHeader(tc.status)
				return w.Result(), nil
			})
			fixture.Equal(t, name+": attempts", times, tc.times)
			fixture.Equal(t, name+": permanent", isPermanent(err), tc.permanent)
		})
	}
}

func TestConnectionErrorsBackOff(t *testing.T) {
	for operation, permanent := range map[string]bool{"dial": true, "read": false} {
		synctest.Test(t, func(t *testing.T) {
			times, err := attempts(t.Context(), t, func(*http.Request) (*http.Response, error) {
				return nil, &net.OpError{Op: operation, Err: io.ErrClosedPipe}
			})
			wantError(t, err, "no response from model.invalid: "+io.ErrClosedPipe.Error())
			fixture.Equal(t, "the cause is kept", errors.Is(err, io.ErrClosedPipe), true)
			fixture.Equal(t, "permanent", isPermanent(err), permanent)
			fixture.Equal(t, "attempts", len(times), 4)
			for i := range len(times) - 1 {
				if wait, most := times[i+1]-times[i], 500*time.Millisecond<<i; wait < most/2 || wait > most {
					t.Errorf("wait %d is %v, want %v to %v", i+1, wait, most/2, most)
				}
			}
		})
	}
}

func TestEachRequestIsBoundedInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		times, err := attempts(t.Context(), t, func(r *http.Request) (*http.Response, error) {
			<-r.Context().Done()
			return nil, r.Context().Err()
		}, openai.WithTimeout(10*time.Second))
		wantError(t, err, "timed out")
		fixture.Equal(t, "the second attempt", times[1].Truncate(time.Second), 10*time.Second)
	})
}

func TestTheContextEndsAWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		times, err := attempts(ctx, t, busy("30"))
		fixture.Equal(t, "the context's error", errors.Is(err, context.DeadlineExceeded), true)
		fixture.Equal(t, "attempts", len(times), 1)
	})
}
