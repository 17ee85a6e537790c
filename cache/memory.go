package cache

import (
	"container/list"
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/singleflight"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/parser"
)

const defaultMaxBytes = 128 << 20

// Memory is the default [Cache]. It parses a text once however many goroutines
// ask for it, keeps no failures, and drops the documents used longest ago when
// it is full.
//
// The zero value is ready to use. Goroutines may share a Memory; it must not
// be copied after first use.
type Memory struct {
	// MaxBytes bounds the estimated memory of the documents kept. If it is not
	// positive, the bound is 128 MiB. Set it before first use.
	MaxBytes int

	parsing singleflight.Group

	mu     sync.Mutex
	byKey  map[Key]*list.Element
	recent list.List // of entry, last used first
	bytes  int
}

type entry struct {
	key   Key
	doc   parser.ParsedDocument
	bytes int
}

// Load implements [Cache]. It returns as soon as ctx ends; a parse that has
// begun runs to its end for the others who wait for it.
func (m *Memory) Load(ctx context.Context, key Key, parse func() (parser.ParsedDocument, error)) (parser.ParsedDocument, error) {
	for ctx.Err() == nil {
		if doc := m.get(key); doc != nil {
			return doc, nil
		}
		led := false
		result := m.share(ctx, string(key.sum[:])+key.flavor.String(), func() (any, error) {
			led = true
			return m.fill(key, parse)
		})
		// led may be read only once the parse is known to be over.
		gaveUp := errors.Is(result.Err, context.Canceled) || errors.Is(result.Err, context.DeadlineExceeded)
		if !gaveUp || ctx.Err() == nil && led {
			doc, _ := result.Val.(parser.ParsedDocument)
			return doc, result.Err
		}
	}
	return nil, ctx.Err()
}

// share runs or joins the one parse of a key. It starts a goroutine only if the
// caller may have to leave early.
func (m *Memory) share(ctx context.Context, key string, parse func() (any, error)) (result singleflight.Result) {
	if ctx.Done() == nil {
		result.Val, result.Err, _ = m.parsing.Do(key, parse)
		return result
	}
	select {
	case result = <-m.parsing.DoChan(key, parse):
	case <-ctx.Done():
		result.Err = ctx.Err()
	}
	return result
}

func (m *Memory) fill(key Key, parse func() (parser.ParsedDocument, error)) (parser.ParsedDocument, error) {
	if doc := m.get(key); doc != nil {
		return doc, nil // Another parse ended after the caller looked.
	}
	doc, err := parse()
	if index := scan.Of(doc); err == nil && index != nil {
		m.put(entry{key, doc, index.Size()})
	}
	return doc, err
}

func (m *Memory) get(key Key) parser.ParsedDocument {
	m.mu.Lock()
	defer m.mu.Unlock()
	element, ok := m.byKey[key]
	if !ok {
		return nil
	}
	m.recent.MoveToFront(element)
	return element.Value.(entry).doc
}

func (m *Memory) put(e entry) {
	limit := m.MaxBytes
	if limit <= 0 {
		limit = defaultMaxBytes
	}
	if e.bytes > limit {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byKey == nil {
		m.byKey = map[Key]*list.Element{}
	}
	m.byKey[e.key] = m.recent.PushFront(e)
	for m.bytes += e.bytes; m.bytes > limit; {
		oldest := m.recent.Remove(m.recent.Back()).(entry)
		delete(m.byKey, oldest.key)
		m.bytes -= oldest.bytes
	}
}
