package locate

import (
	"math"
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"
)

// How much each kind of term counts, where a word of the question counts 1.
const (
	phraseWeight  = 0.15
	oneCharWeight = 0.3
	fillerWeight  = 0.3
	// A turn counts this much of the one after it, and what the user did not say less again.
	olderWeight = 0.5
	modelWeight = 0.4
)

const (
	// maxTerms bounds the work for a long conversation, whose oldest words are dropped.
	maxTerms = 20_000
	// maxStemmed is the length in bytes beyond which a word is not English.
	maxStemmed = 40
)

// termID indexes query.weights.
type termID int32

// query is what a request asks for, as weighted terms.
type query struct {
	weights []float64
	// words has the terms by stem, and unspaced has them as written.
	words, unspaced map[string]termID
	// similar has them by the stems of their synonyms.
	similar map[string]termID
	// phrases has a term for each two words that follow each other.
	phrases map[[2]termID]termID
	// plain has the plain words by their first two bytes, to find their other forms.
	plain map[[2]byte][]queryWord
	// starts has the first two bytes of every word and stem: a cheap first test.
	starts [1 << 16]bool
	// keepStopWords is set if the request has no other words.
	keepStopWords bool
}

type queryWord struct {
	stem string
	term termID
}

func newQuery(request Request) *query {
	q := &query{
		words: map[string]termID{}, unspaced: map[string]termID{}, similar: map[string]termID{},
		phrases: map[[2]termID]termID{}, plain: map[[2]byte][]queryWord{},
	}
	q.addRequest(request)
	if len(q.weights) == 0 {
		q.keepStopWords = true
		q.addRequest(request)
	}
	return q
}

func (q *query) addRequest(request Request) {
	const leastWeight = 0.01
	const shortMessage = 100 // bytes
	weight := 1.0
	q.add(request.Query, weight)
	if len(q.weights) > 0 {
		weight *= olderWeight
	}
	for _, message := range slices.Backward(request.History) {
		// A long message must not drown a short question by its number of words.
		brevity := math.Sqrt(shortMessage / max(shortMessage, float64(len(message.Content))))
		if !strings.EqualFold(message.Role, "user") {
			q.add(message.Content, weight*brevity*modelWeight)
			continue
		}
		q.add(message.Content, weight*brevity)
		if len(q.weights) > 0 {
			weight = max(leastWeight, weight*olderWeight)
		}
	}
}

func (q *query) add(text string, weight float64) {
	var previous string
	var previousTerm termID
	eachWord(text, func(word string, _ int, kind wordKind) {
		if len(q.weights) >= maxTerms && weight < 1 {
			return
		}
		switch kind {
		case charPair:
			q.term(q.unspaced, word, weight)
			return
		case oneChar:
			q.term(q.unspaced, word, weight*oneCharWeight)
			return
		}
		folded := string(appendFolded(nil, word))
		if folded == "" || kind == plainWord && !q.keepStopWords && isStopWord(folded) && !isAcronym(word) {
			return
		}
		weight := weight
		if kind == plainWord && isFiller(folded) {
			weight *= fillerWeight
		}
		term := q.word(folded, weight)
		if kind == wholeName {
			return
		}
		if previous != "" {
			// Joined, the phrase also matches a name or a word that is written as one.
			q.phrases[[2]termID{previousTerm, term}] = q.word(previous+folded, weight*phraseWeight)
		}
		previous, previousTerm = folded, term
		for _, other := range synonyms()[stem(folded)] {
			q.starts[startIndex(other)], q.similar[stem(other)] = true, term
		}
		entry, start := queryWord{stem(folded), term}, startOf(folded)
		if !slices.Contains(q.plain[start], entry) {
			q.plain[start] = append(q.plain[start], entry)
		}
	})
}

func (q *query) word(folded string, weight float64) termID {
	stemmed := stem(folded)
	q.starts[startIndex(folded)], q.starts[startIndex(stemmed)] = true, true
	return q.term(q.words, stemmed, weight)
}

// term finds or adds a term, which keeps the greatest weight that it is given.
func (q *query) term(terms map[string]termID, key string, weight float64) termID {
	id, ok := terms[key]
	if !ok {
		id = termID(len(q.weights))
		terms[key], q.weights = id, append(q.weights, 0)
	}
	q.weights[id] = max(q.weights[id], weight)
	return id
}

func startOf[T string | []byte](word T) (start [2]byte) {
	copy(start[:], word)
	return start
}

func startIndex[T string | []byte](word T) int {
	start := startOf(word)
	return int(start[0])<<8 | int(start[1])
}

// stem gives the English stem of a word of ASCII letters, and leaves any other.
func stem(folded string) string {
	if len(folded) > maxStemmed || strings.ContainsFunc(folded, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return folded
	}
	return english.Stem(folded, true)
}

func isStopWord(folded string) bool {
	switch folded {
	case "could", "would", "shall", "might", "also", "please", "whose", "ll", "ve", "doesn", "didn", "isn", "aren", "wasn":
		return true
	}
	return english.IsStopWord(folded)
}

// isFiller reports whether a word belongs to the asking more than to the subject. Such
// words are rare in manuals, and would count much for that.
func isFiller(folded string) bool {
	switch stem(folded) {
	case "happen", "like", "certain", "way", "want", "need", "possibl", "get", "use", "one", "two", "yes", "thing", "someth", "know",
		"mean", "work", "good", "still", "alreadi", "even", "ever", "realli", "actual", "go", "put", "let", "look", "tell", "much":
		return true
	}
	return len(folded) > len("family") && strings.HasSuffix(folded, "ly")
}

// isAcronym tells "WHO" and "IT" from the stop words.
func isAcronym(word string) bool { return len(word) > 1 && word == strings.ToUpper(word) }
