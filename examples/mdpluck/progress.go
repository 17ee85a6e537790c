package main

import (
	"fmt"
	"os"
	"sync"
	"time"
)

// progress is a line on stderr that shows only on a terminal, and only once a
// run has proved slow.
var progress progressLine

type progressLine struct {
	mu          sync.Mutex
	timer       *time.Timer
	activity    string
	done, total int
	shown       bool
}

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// start returns the function that the library reports to.
func (p *progressLine) start(activity string) func(done, total int) {
	if !canDraw(os.Stderr) {
		return nil
	}
	catchInterrupts()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.activity, p.done, p.total, p.timer = activity, 0, 0, time.AfterFunc(progressDelay, p.draw)
	return func(done, total int) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.done, p.total = done, total
	}
}

func (p *progressLine) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	line := p.activity + "..."
	if p.total > 0 {
		line += fmt.Sprintf(" %d of %d files read", p.done, p.total)
	}
	fmt.Fprint(os.Stderr, clearLine, line)
	p.shown = true
	p.timer.Reset(progressInterval)
}

func (p *progressLine) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
	}
	if p.shown {
		fmt.Fprint(os.Stderr, clearLine)
	}
	p.timer, p.shown = nil, false
}
