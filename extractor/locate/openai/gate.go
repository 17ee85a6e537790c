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
	// repliesToGrow is how many quick replies in a row earn one more place.
	repliesToGrow = 16
	// maxSilences is more than one call's attempts, so that a prompt on which the
	// model never stops is not taken for a dead server.
	maxSilences = maxAttempts + 1
	// leastGatewayWait is the soonest that a gateway's time-out suggests a queue.
	leastGatewayWait = 10 * time.Second
)

// gate holds requests back once the server has shown that it cannot take them
// all at once. They wait here in order, where their time-outs do not run.
type gate struct {
	mu       sync.Mutex
	limit    int
	inFlight int
	waiting  []chan pass
	// patience is how long a request may take: that of the last one to time out.
	patience time.Duration
	// quickReplies and silences are counted in a row. A silence is a time-out
	// with no response that no other request of this client can have caused.
	quickReplies, silences int
}

// pass is a request's place at the server.
type pass struct {
	issued time.Time
	alone  bool
}

func newGate(timeout time.Duration) *gate { return &gate{limit: noLimit, patience: timeout} }

// enter waits for a place, which must be given back with leave or cancel.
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
	if len(turn) > 0 { // The place came just as the context ended.
		g.cancel()
	}
	return pass{}, ctx.Err()
}

// cancel gives back a place whose request says nothing about the server.
func (g *gate) cancel() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.inFlight--
	g.admit()
}

// leave gives back a place, and sets the limit by what came of its request.
func (g *gate) leave(p pass, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.inFlight--
	took := time.Since(p.issued)
	if !timedOut(err) {
		g.silences = 0
	} else if p.alone {
		g.silences++
	}
	switch {
	case err == nil:
		g.grow(took)
	case timedOut(err), gatewayTimedOut(err) && took >= leastGatewayWait:
		// Straight to one: each step on the way down would cost another time-out.
		g.limit, g.patience, g.quickReplies = 1, took, 0
	case turnedAway(err) && g.inFlight > 0:
		g.limit, g.quickReplies = min(g.limit, g.inFlight), 0
	}
	g.admit()
}

// silent reports whether the server seems to have stopped answering.
func (g *gate) silent() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.silences >= maxSilences
}

// grow counts a reply as quick if a server with one slot could clear a queue
// with one more place in half of the time allowed.
func (g *gate) grow(took time.Duration) {
	if g.limit == noLimit || took > g.patience/2/time.Duration(g.limit+1) {
		g.quickReplies = 0
		return
	}
	g.quickReplies++
	if g.quickReplies == repliesToGrow {
		g.limit, g.quickReplies = g.limit+1, 0
	}
}

func (g *gate) admit() {
	for len(g.waiting) > 0 && g.inFlight < g.limit {
		g.waiting[0] <- pass{issued: time.Now(), alone: g.limit == 1}
		g.waiting, g.inFlight = g.waiting[1:], g.inFlight+1
	}
}

// timedOut leaves out a connection that was never made, which stood in no queue.
func timedOut(err error) bool {
	lost, ok := errors.AsType[*connectionError](err)
	return ok && !lost.unreachable && errors.Is(lost, context.DeadlineExceeded)
}

func gatewayTimedOut(err error) bool {
	const cloudflareTimeout = 524
	return hasStatus(err, http.StatusRequestTimeout, http.StatusGatewayTimeout, cloudflareTimeout)
}

func turnedAway(err error) bool {
	return hasStatus(err, http.StatusTooManyRequests, http.StatusServiceUnavailable)
}
