package mcpserver

import (
	"cmp"
	"context"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/validator"
)

const (
	// maxKeptBytes bounds the heap between calls.
	maxKeptBytes = 512 << 20
	// maxIndexedBytes is the most text for which a search keeps an index. That of more
	// might not fit within maxKeptBytes, and would then be built for nothing.
	maxIndexedBytes = 96 << 20
	// idleDelay is how long after a call the server gives unused memory back to the system.
	idleDelay = 2 * time.Second
)

// reach says how much of the tree a tool reads. To bring a snapshot up to date takes a look
// at every file that it has read, so tools of different reach do not share one.
type reach int

const (
	namedFiles reach = iota // Nothing is kept but the validator's cache.
	citedFiles
	wholeTree
)

// memory is all that the server has learnt of the files. Goroutines may share it.
type memory struct {
	validator *validator.Validator
	maxBytes  uint64
	idle      *time.Timer // It runs between calls.

	mu        sync.Mutex
	snapshots map[reach]*validator.Snapshot
	index     *locate.Index
}

func newMemory(v *validator.Validator) *memory {
	m := &memory{validator: v, maxBytes: maxKeptBytes, idle: time.AfterFunc(idleDelay, debug.FreeOSMemory)}
	m.forget()
	return m
}

// snapshot starts a call, and returns the files as they are now. citePaths, if not nil, wins
// over the config.
func (m *memory) snapshot(ctx context.Context, r reach, citePaths *bool) (*validator.Snapshot, error) {
	m.idle.Stop()
	fresh := m.validator.Snapshot()
	on := fresh.WithCitePaths(true) == fresh // as configured
	if citePaths != nil {
		on = *citePaths
	}
	if r == namedFiles {
		return fresh.WithCitePaths(on), nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	next, err := cmp.Or(m.snapshots[r], fresh).Refresh(ctx)
	if err != nil {
		return nil, err
	}
	m.snapshots[r] = next.WithCitePaths(on)
	return m.snapshots[r], nil
}

// locator returns what should search some files.
func (m *memory) locator(files []locate.File) locate.Locator {
	size := 0
	for _, file := range files {
		size += len(file.Text)
	}
	if size > maxIndexedBytes {
		return locate.Offline()
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.index
}

// settle ends a call. It forgets everything if the heap is over its bound.
func (m *memory) settle() {
	if heapBytes() > m.maxBytes {
		runtime.GC() // Much of it may be the call's garbage.
		if heapBytes() > m.maxBytes {
			m.forget()
			debug.FreeOSMemory()
		}
	}
	m.idle.Reset(idleDelay)
}

func (m *memory) forget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.snapshots = map[reach]*validator.Snapshot{}
	m.index = new(locate.Index)
}

// heapBytes returns the size of all objects, with the garbage that is yet to be collected.
func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
