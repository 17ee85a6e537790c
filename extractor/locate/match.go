package locate

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// How much a hit counts, where a word with the term's own stem counts 1.
const (
	relativeStrength float32 = 0.5 // a word that only starts in the same way
	synonymStrength  float32 = 0.6
	addressStrength  float32 = 0.25 // a word in the destination of a link
)

// phraseReach is in words, and lets a stop word or two come inside a phrase.
const phraseReach = 3

// hit is one place where a text has a term of the query.
type hit struct {
	at       int32
	term     termID
	strength float32
}

// matcher finds the terms of a query in texts. It serves one goroutine.
type matcher struct {
	*query
	known  map[string]hit // by folded word; without strength if it is no term
	folded []byte
}

func newMatcher(q *query) *matcher { return &matcher{query: q, known: map[string]hit{}} }

// appendHits appends the hits in text, which is at the offset base of its file.
func (m *matcher) appendHits(hits []hit, text string, base int) []hit {
	var previous hit
	distance := 0 // in words, from previous
	eachWord(text, func(word string, at int, kind wordKind) {
		if kind == plainWord {
			distance++
		}
		found := m.match(word, kind)
		if found.strength == 0 {
			return
		}
		found.at = int32(base + at)
		hits = append(hits, found)
		if kind != plainWord {
			return
		}
		if previous.strength > 0 && distance <= phraseReach {
			if phrase, ok := m.phrases[[2]termID{previous.term, found.term}]; ok {
				hits = append(hits, hit{found.at, phrase, min(previous.strength, found.strength)})
			}
		}
		previous, distance = found, 0
	})
	return hits
}

func (m *matcher) match(word string, kind wordKind) hit {
	if kind == charPair || kind == oneChar {
		if term, ok := m.unspaced[word]; ok {
			return hit{term: term, strength: 1}
		}
		return hit{}
	}
	m.folded = appendFolded(m.folded[:0], word)
	if !m.starts[startIndex(m.folded)] {
		return hit{}
	}
	found, ok := m.known[string(m.folded)]
	if !ok {
		const maxKnown = 1 << 16 // A log can have millions of distinct ids.
		if len(m.known) == maxKnown {
			clear(m.known)
		}
		folded := string(m.folded)
		found = m.lookUp(folded)
		m.known[folded] = found
	}
	if found.strength == stopWordMark {
		found.strength = 0
		if isAcronym(word) {
			found.strength = 1
		}
	}
	return found
}

// stopWordMark is the strength of a stop word that counts only in capitals.
const stopWordMark = -1

func (m *matcher) lookUp(folded string) hit {
	stemmed := stem(folded)
	term, exact := m.words[stemmed]
	switch stop := !m.keepStopWords && isStopWord(folded); {
	case stop && exact:
		return hit{term: term, strength: stopWordMark}
	case stop:
		return hit{}
	case exact:
		return hit{term: term, strength: 1}
	}
	if term, ok := m.similar[stemmed]; ok {
		return hit{term: term, strength: synonymStrength}
	}
	for _, word := range m.plain[startOf(folded)] {
		if related(word.stem, stemmed) {
			return hit{term: word.term, strength: relativeStrength}
		}
	}
	return hit{}
}

// related reports whether two stems are probably forms of one word. It stands in
// for a stemmer in other languages, and finds "config" in "configuration".
func related(a, b string) bool {
	const leastShared, mostOwn = 4, 2 // letters
	if len(a) > len(b) {
		a, b = b, a
	}
	n := 0
	for n < len(a) && a[n] == b[n] {
		n++
	}
	n = runeStart(b, n)
	shared, own, extra := utf8.RuneCountInString(a[:n]), utf8.RuneCountInString(a[n:]), utf8.RuneCountInString(b[n:])
	return own <= mostOwn && shared >= leastShared+own && extra <= shared && !strings.ContainsAny(b, "0123456789")
}

// weakenAddresses lowers the hits of text that lie in the destination of a
// Markdown link, which repeats words without saying anything.
func weakenAddresses(hits []hit, text string, base int) {
	for i := range hits {
		before := text[:int(hits[i].at)-base]
		if open := strings.LastIndex(before, "]("); open >= 0 && !strings.ContainsAny(before[open:], ") ") {
			hits[i].strength *= addressStrength
		}
	}
}

// withoutMarkup drops the hits in the number of a list item, and all in a line that
// defines a link or is an entry in a table of contents.
func withoutMarkup(hits []hit, text string, base int) []hit {
	rest := strings.TrimLeft(text, " \t>")
	if label, _, ok := strings.Cut(rest, "]: "); ok && strings.LastIndexByte(label, '[') == 0 && !strings.HasPrefix(label, "[^") {
		return nil
	}
	if entry := strings.TrimLeft(rest, "-*+.0123456789 "); len(entry) < len(rest) && strings.LastIndexByte(entry, '[') == 0 &&
		strings.Contains(entry, "](#") && strings.HasSuffix(entry, ")") {
		return nil
	}
	after := strings.TrimLeft(rest, "0123456789")
	if after == rest || !strings.HasPrefix(after, ". ") {
		return hits
	}
	return slices.DeleteFunc(hits, func(h hit) bool { return int(h.at)-base < len(text)-len(after) })
}
