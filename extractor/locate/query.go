package locate

import (
	"math"
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"
)

// The weights of terms. A word of the question has the weight 1.
const (
	phraseWeight  = 0.15
	oneCharWeight = 0.3
	// alsoWeight is that of the words in Request.Also.
	alsoWeight = 0.5
	// olderWeight is the weight of a turn of the conversation, relative to the next turn.
	olderWeight = 0.5
	// otherRoleWeight is a further factor for a message that is not the user's.
	otherRoleWeight = 0.4
)

const (
	// maxTerms bounds the work for a long conversation, whose oldest words are dropped.
	maxTerms = 20_000
	// maxStemmed is the length in bytes of the longest word that is stemmed. No English word is longer.
	maxStemmed = 40
)

// termID is the index of a term in query.weights. A term is a word of the request,
// a phrase of two words, or one or two characters of a script without spaces.
type termID int32

// query is what a request asks for, as weighted terms.
type query struct {
	weights []float64

	words    map[string]termID      // by stem
	unspaced map[string]termID      // characters of scripts without spaces, as written
	synonyms map[string]termID      // by the stem of a synonym
	phrases  map[[2]termID]termID   // by two words that follow each other
	byPrefix map[prefix][]queryWord // the plain words, to find their other forms

	// hasPrefix marks the prefix of every word, stem and synonym. It rules out most
	// words of a text before they are stemmed.
	hasPrefix [1 << 16]bool
	// hasPhrase rules out most pairs of words in the same way; see slotOf.
	hasPhrase [1 << 16]bool
	// keepStopWords is set if the request has nothing but stop words.
	keepStopWords bool
}

type queryWord struct {
	stem string
	term termID
}

// prefix is the first two bytes of a word.
type prefix uint16

func prefixOf[T string | []byte](word T) prefix {
	var start [2]byte
	copy(start[:], word)
	return prefix(start[0])<<8 | prefix(start[1])
}

func newQuery(request Request) *query {
	q := &query{
		words:    map[string]termID{},
		unspaced: map[string]termID{},
		synonyms: map[string]termID{},
		phrases:  map[[2]termID]termID{},
		byPrefix: map[prefix][]queryWord{},
	}
	q.addRequest(request)
	if len(q.weights) == 0 {
		q.keepStopWords = true
		q.addRequest(request)
	}
	return q
}

// addRequest adds the question, the conversation from its newest message back, and the further words.
func (q *query) addRequest(request Request) {
	const minWeight = 0.01
	const shortMessage = 100 // bytes
	weight := 1.0
	q.add(request.Query, weight)
	if len(q.weights) > 0 {
		weight *= olderWeight
	}
	for _, message := range slices.Backward(request.History) {
		// A long message weighs less, or its many words would outweigh a short question.
		brevity := math.Sqrt(shortMessage / max(shortMessage, float64(len(message.Content))))
		if !strings.EqualFold(message.Role, "user") {
			q.add(message.Content, weight*brevity*otherRoleWeight)
			continue
		}
		q.add(message.Content, weight*brevity)
		if len(q.weights) > 0 {
			weight = max(minWeight, weight*olderWeight)
		}
	}
	q.add(request.Also, alsoWeight)
}

// add adds the terms of a text.
func (q *query) add(text string, weight float64) {
	var previous string // the last plain word
	var previousTerm termID
	eachWord(text, func(word string, _ int, kind wordKind) {
		if len(q.weights) >= maxTerms && weight < 1 {
			return
		}
		switch kind {
		case charPair:
			q.addTerm(q.unspaced, word, weight)
			return
		case oneChar:
			q.addTerm(q.unspaced, word, weight*oneCharWeight)
			return
		}
		folded := string(appendFolded(nil, word))
		ignored := kind == plainWord && !q.keepStopWords && isStopWord(folded) && !isAcronym(word)
		if folded == "" || ignored {
			return
		}
		term := q.addWord(folded, weight)
		if kind == wholeName {
			return
		}
		if previous != "" {
			// A phrase is stored as one word, so that "time out" also matches "timeout" and "timeOut".
			words := [2]termID{previousTerm, term}
			q.phrases[words] = q.addWord(previous+folded, weight*phraseWeight)
			q.hasPhrase[slotOf(words)] = true
		}
		previous, previousTerm = folded, term
		for _, synonym := range synonymsByStem()[stem(folded)] {
			q.hasPrefix[prefixOf(synonym)] = true
			if other, taken := q.synonyms[stem(synonym)]; !taken || q.weights[other] <= q.weights[term] {
				q.synonyms[stem(synonym)] = term
			}
		}
		entry := queryWord{stem(folded), term}
		if start := prefixOf(folded); !slices.Contains(q.byPrefix[start], entry) {
			q.byPrefix[start] = append(q.byPrefix[start], entry)
		}
	})
}

// slotOf returns the place of two words in query.hasPhrase. Other pairs may share it.
func slotOf(words [2]termID) uint16 { return uint16(words[0]<<8 ^ words[1]) }

// phraseOf returns the term of two words, if the second follows the first in the query.
func (q *query) phraseOf(first, second termID) (phrase termID, ok bool) {
	if words := [2]termID{first, second}; q.hasPhrase[slotOf(words)] {
		phrase, ok = q.phrases[words]
	}
	return phrase, ok
}

func (q *query) addWord(folded string, weight float64) termID {
	stemmed := stem(folded)
	q.hasPrefix[prefixOf(folded)] = true
	q.hasPrefix[prefixOf(stemmed)] = true
	return q.addTerm(q.words, stemmed, weight)
}

// addTerm returns the term for key, adding it if it is new. A term that is added
// several times keeps its greatest weight.
func (q *query) addTerm(terms map[string]termID, key string, weight float64) termID {
	id, ok := terms[key]
	if !ok {
		id = termID(len(q.weights))
		terms[key] = id
		q.weights = append(q.weights, 0)
	}
	q.weights[id] = max(q.weights[id], weight)
	return id
}

// stem returns the English stem of a word of ASCII letters, and any other word unchanged.
func stem(folded string) string {
	if len(folded) > maxStemmed || strings.ContainsFunc(folded, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return folded
	}
	return english.Stem(folded, true)
}

func isStopWord(folded string) bool {
	switch folded {
	case "could", "would", "shall", "might", "also", "please", "whose",
		"ll", "ve", "doesn", "didn", "isn", "aren", "wasn": // parts of contractions
		return true
	}
	return english.IsStopWord(folded)
}

// isAcronym reports whether a word is written in capitals, as "WHO" and "IT" are.
func isAcronym(word string) bool { return len(word) > 1 && word == strings.ToUpper(word) }
