package locate

import (
	"context"
	"slices"
	"strings"
	"sync"
)

// wordID is the index of a word in vocabulary.words.
type wordID int32

// word is a word as it is written.
type word struct {
	text string
	kind wordKind
}

// wordIDs has the numbers of words by kind and text, since a map is fastest with a string as its key.
type wordIDs [oneChar + 1]map[string]wordID

func (ids *wordIDs) set(w word, id wordID) {
	if ids[w.kind] == nil {
		ids[w.kind] = map[string]wordID{}
	}
	ids[w.kind][w.text] = id
}

// wordMatch is what a word of a vocabulary is to one query.
type wordMatch struct {
	term     termID
	strength float32 // 0 means no hit
	kind     wordKind
}

// vocabulary gives each distinct word a number. Goroutines may share it.
type vocabulary struct {
	mu    sync.Mutex
	ids   wordIDs
	words []word
}

// add returns a word's number, and the vocabulary's own copy of the word.
func (v *vocabulary) add(w word) (word, wordID) {
	v.mu.Lock()
	defer v.mu.Unlock()
	id, ok := v.ids[w.kind][w.text]
	if !ok {
		w.text = strings.Clone(w.text) // It must not keep its file's text alive.
		id = wordID(len(v.words))
		v.ids.set(w, id)
		v.words = append(v.words, w)
	}
	return v.words[id], id
}

// match returns what each word so far is to a query.
func (v *vocabulary) match(m *matcher) []wordMatch {
	v.mu.Lock()
	words := v.words // Later words are appended, which leaves these as they are.
	v.mu.Unlock()
	matches := make([]wordMatch, len(words))
	for i, w := range words {
		found := m.match(w.text, w.kind)
		matches[i] = wordMatch{found.term, found.strength, w.kind}
	}
	return matches
}

// numberer turns the words of files into numbers, for one goroutine. It remembers
// them, and so seldom waits for the shared vocabulary.
type numberer struct {
	shared *vocabulary
	known  wordIDs
	// words and offsets are buffers, reused for each file.
	words   []wordID
	offsets []uint16
}

// learn stops early if ctx ends, which the caller must check.
func (n *numberer) learn(ctx context.Context, file File) *learntFile {
	f := &learntFile{layout: layoutOf(ctx, file)}
	f.firstWord = make([]int32, len(f.units)+1)
	n.words, n.offsets = n.words[:0], n.offsets[:0]
	for i := 0; i < len(f.units) && !hasEnded(ctx, i+1); i++ {
		eachWord(f.units[i].span().Of(file.Text), func(text string, at int, kind wordKind) {
			n.words = append(n.words, n.idOf(word{text, kind}))
			n.offsets = append(n.offsets, uint16(at))
		})
		f.firstWord[i+1] = int32(len(n.words))
	}
	f.words, f.offsets = slices.Clone(n.words), slices.Clone(n.offsets)
	return f
}

func (n *numberer) idOf(w word) wordID {
	id, ok := n.known[w.kind][w.text]
	if !ok {
		w, id = n.shared.add(w)
		n.known.set(w, id)
	}
	return id
}
