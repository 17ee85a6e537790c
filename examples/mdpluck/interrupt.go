package main

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// writing is held while a temporary file exists.
var writing sync.Mutex

// catchInterrupts makes an interrupt wait for a write to end, and clear the
// progress line. Until a run has either, an interrupt simply ends it.
var catchInterrupts = sync.OnceFunc(func() {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		<-interrupts
		writing.Lock()
		progress.stop()
		os.Exit(exitInterrupted)
	}()
})

// uninterrupted lets a write end before an interrupt ends the run.
func uninterrupted(write func() error) error {
	catchInterrupts()
	writing.Lock()
	defer writing.Unlock()
	return write()
}
