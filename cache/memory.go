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
	bytes int // the estimated memory of doc
}

// Load implements [Cache]. It returns as soon as ctx ends; a parse that has
// begun runs to its end for the others who wait for it.
func (m *Memory) Load(
	ctx context.Context, key Key, parse func() (parser.ParsedDocument, error),
) (parser.ParsedDocument, error) {
	for ctx.Err() == nil {
		if doc := m.get(key); doc != nil {
			return doc, nil
		}
		parsedHere := false
		result := m.parseOnce(ctx, string(key.sum[:])+key.flavor.String(), func() (any, error) {
			parsedHere = true
			return m.parseAndKeep(key, parse)
		})
		// If another caller's parse was cancelled, this caller tries again with its own.
		// parsedHere is safe to read only while ctx is live: otherwise the parse may still be running.
		cancelled := errors.Is(result.Err, context.Canceled) || errors.Is(result.Err, context.DeadlineExceeded)
		if !cancelled || ctx.Err() == nil && parsedHere {
			doc, _ := result.Val.(parser.ParsedDocument)
			return doc, result.Err
		}
	}
	return nil, ctx.Err()
}

// parseOnce calls parse, or waits for the call that is already running for key.
// It starts a goroutine only if ctx can end, since it must then return early.
func (m *Memory) parseOnce(ctx context.Context, key string, parse func() (any, error)) (result singleflight.Result) {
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

func (m *Memory) parseAndKeep(key Key, parse func() (parser.ParsedDocument, error)) (parser.ParsedDocument, error) {
	if doc := m.get(key); doc != nil {
		return doc, nil // Another parse ended after the caller looked.
	}
	doc, err := parse()
	if index := scan.Of(doc); err == nil && index != nil {
		m.put(entry{key, doc, index.Size()})
	}
	return doc, err
}

// get returns the document for key and marks it as just used, or returns nil.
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

// put keeps a document unless it alone is over the limit, and evicts the least
// recently used ones to make room.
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
	m.bytes += e.bytes
	for m.bytes > limit {
		oldest := m.recent.Remove(m.recent.Back()).(entry)
		delete(m.byKey, oldest.key)
		m.bytes -= oldest.bytes
	}
}
