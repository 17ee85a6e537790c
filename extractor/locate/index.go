package locate

import (
	"context"
	"sync"

	"github.com/mdpluck/mdpluck/internal/parallel"
)

// indexSlack is how many bytes of text an Index learns beyond twice its largest request.
const indexSlack = 8 << 20

// Index is a [Locator] for a program that searches the same files many times. It gives the
// results of [Offline], and keeps what it has learnt of each file until a request has
// another text for that path. The first search is slower for it, and later ones are faster.
//
// Edits and removed files cannot make it grow without end. It starts afresh once it has
// learnt twice the text of its largest request, and 8 MiB more.
//
// The zero value is ready to use. Goroutines may share an Index; it must not be copied
// after first use.
type Index struct {
	mu         sync.Mutex
	files      map[string]*learntFile // by path
	vocabulary *vocabulary
	// learntBytes and largestRequest count bytes of text, since the index started afresh.
	learntBytes, largestRequest int
}

// Locate implements [Locator].
func (x *Index) Locate(ctx context.Context, request Request) (*Result, error) {
	return search{read: x.read}.run(ctx, request)
}

// read matches each distinct word against the query once, and then goes through the files' numbers.
func (x *Index) read(ctx context.Context, q *query, files []File) ([]*document, error) {
	learnt, words := x.recall(files)
	numberers := sync.Pool{New: func() any { return &numberer{shared: words} }}
	err := parallel.Each(ctx, len(files), func(i int) error {
		if learnt[i] != nil {
			return nil
		}
		n := numberers.Get().(*numberer)
		defer numberers.Put(n)
		learnt[i] = n.learn(ctx, files[i])
		if ctx.Err() == nil {
			x.keep(learnt[i], words)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	matches := words.match(newMatcher(q))
	return eachDocument(ctx, q, len(files), func(m *matcher, i int) *document {
		return m.document(ctx, learnt[i].layout, learnt[i].hitFinder(q, matches))
	})
}

// recall returns what is known of each file, or nil for it, and the vocabulary of those.
func (x *Index) recall(files []File) ([]*learntFile, *vocabulary) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.files == nil || x.learntBytes > 2*x.largestRequest+indexSlack {
		x.files = map[string]*learntFile{}
		x.vocabulary = new(vocabulary)
		x.learntBytes, x.largestRequest = 0, 0
	}
	learnt := make([]*learntFile, len(files))
	size := 0
	for i, file := range files {
		size += len(file.Text)
		if known := x.files[file.Path]; known != nil && known.Text == file.Text {
			learnt[i] = known
		}
	}
	x.largestRequest = max(x.largestRequest, size)
	return learnt, x.vocabulary
}

// keep remembers a file, unless the index has started afresh since its words got their numbers.
func (x *Index) keep(file *learntFile, words *vocabulary) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.vocabulary == words {
		x.files[file.Path] = file
		x.learntBytes += len(file.Text)
	}
}

// learntFile is a file's layout, with each of its words as a number in a vocabulary.
type learntFile struct {
	*layout
	words   []wordID
	offsets []uint16 // of each word, from the start of its unit
	// firstWord says where each unit's words start. It has one more entry, for their end.
	firstWord []int32
}

// hitFinder finds the hits that matcher.appendHits would. matches is by wordID.
func (f *learntFile) hitFinder(q *query, matches []wordMatch) hitFinder {
	return func(hits []hit, n int) []hit {
		p := phraser{query: q, hits: hits}
		start, from, to := int(f.units[n].start), f.firstWord[n], f.firstWord[n+1]
		offsets := f.offsets[from:to]
		for i, id := range f.words[from:to] {
			found := &matches[id]
			p.count(found.kind)
			if found.strength > 0 {
				p.add(hit{term: found.term, strength: found.strength}, start+int(offsets[i]), found.kind)
			}
		}
		return p.hits
	}
}
