package openai

import (
	"context"
	"errors"
	"math"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	noLimit = math.MaxInt
	// repliesToGrow is how many quick replies in a row raise the limit by one.
	repliesToGrow = 16
	// maxLoneTimeouts is how many lone time-outs in a row show that the server is down.
	// It exceeds the attempts of one call, since one prompt may make a model run forever.
	maxLoneTimeouts = maxAttempts + 1
	// minGatewayWait is how long a gateway must have waited for its time-out to
	// suggest that the server has a queue.
	minGatewayWait = 10 * time.Second
)

// gate limits how many requests are sent at once, after the server has shown that it
// cannot take them all. The others wait here in order, and their time-outs do not start.
type gate struct {
	mu       sync.Mutex
	limit    int
	inFlight int
	waiting  []chan pass
	// timeAllowed is how long a request may take. It starts as the client's time-out,
	// and becomes the duration of the last request that timed out.
	timeAllowed time.Duration
	// quickReplies counts the quick replies in a row. See grow.
	quickReplies int
	// loneTimeouts counts the time-outs in a row of requests that were sent alone, and
	// so cannot have been waiting behind another of this client's.
	loneTimeouts int
}

// pass is the permission to send one request.
type pass struct {
	issued time.Time
	alone  bool // no other request may be sent at the same time
}

func newGate(timeout time.Duration) *gate { return &gate{limit: noLimit, timeAllowed: timeout} }

// enter waits for a pass, which must be given back with leave or cancel.
func (g *gate) enter(ctx context.Context) (pass, error) {
	turn := make(chan pass, 1)
	g.mu.Lock()
	g.waiting = append(g.waiting, turn)
	g.admit()
	g.mu.Unlock()
	select {
	case p := <-turn:
		return p, nil
	case <-ctx.Done():
	}

	g.mu.Lock()
	g.waiting = slices.DeleteFunc(g.waiting, func(other chan pass) bool { return other == turn })
	g.mu.Unlock()
	if len(turn) > 0 { // The pass came just as the context ended.
		g.cancel()
	}
	return pass{}, ctx.Err()
}

// cancel gives back the pass of a request that was not sent or was cancelled. The limit stays.
func (g *gate) cancel() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.inFlight--
	g.admit()
}

// leave gives back a pass, and adjusts the limit to the outcome of its request.
func (g *gate) leave(p pass, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.inFlight--
	took := time.Since(p.issued)
	if !timedOut(err) {
		g.loneTimeouts = 0
	} else if p.alone {
		g.loneTimeouts++
	}
	switch {
	case err == nil:
		g.grow(took)
	case timedOut(err), gatewayTimedOut(err) && took >= minGatewayWait:
		// The limit drops to one at once: each smaller step would cost another time-out.
		g.limit = 1
		g.timeAllowed = took
		g.quickReplies = 0
	case isBusy(err) && g.inFlight > 0:
		g.limit = min(g.limit, g.inFlight)
		g.quickReplies = 0
	}
	g.admit()
}

// serverIsDown reports whether the server seems to have stopped answering.
func (g *gate) serverIsDown() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.loneTimeouts >= maxLoneTimeouts
}

// grow raises the limit after enough quick replies. A reply is quick if, at its pace,
// a server could answer limit+1 requests one after another in half of the time allowed.
func (g *gate) grow(took time.Duration) {
	if g.limit == noLimit || took > g.timeAllowed/2/time.Duration(g.limit+1) {
		g.quickReplies = 0
		return
	}
	g.quickReplies++
	if g.quickReplies == repliesToGrow {
		g.limit++
		g.quickReplies = 0
	}
}

// admit gives passes to the waiting requests, as far as the limit allows. g.mu must be held.
func (g *gate) admit() {
	for len(g.waiting) > 0 && g.inFlight < g.limit {
		g.waiting[0] <- pass{issued: time.Now(), alone: g.limit == 1}
		g.waiting = g.waiting[1:]
		g.inFlight++
	}
}

// timedOut reports whether a request reached the server and got no response in time.
// A time-out while connecting does not count, since it says nothing about a queue.
func timedOut(err error) bool {
	lost, ok := errors.AsType[*connectionError](err)
	return ok && !lost.unreachable && errors.Is(lost, context.DeadlineExceeded)
}

func gatewayTimedOut(err error) bool {
	const cloudflareTimeout = 524
	return hasStatus(err, http.StatusRequestTimeout, http.StatusGatewayTimeout, cloudflareTimeout)
}

func isBusy(err error) bool {
	return hasStatus(err, http.StatusTooManyRequests, http.StatusServiceUnavailable)
}
