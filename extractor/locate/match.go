package locate

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The strengths of hits. A word with the same stem as the query's has the strength 1.
const (
	prefixStrength      float32 = 0.5 // a word that shares only a long prefix
	synonymStrength     float32 = 0.6
	destinationStrength float32 = 0.25 // a factor for a word in the destination of a link
	// onlyAsAcronym is no real strength. It marks a stop word that the query wrote in
	// capitals, such as "IT", and that is a hit only where the text does so too.
	onlyAsAcronym float32 = -1
)

// maxPhraseDistance is how far apart, in words, the two terms of a phrase may be.
// It lets a stop word or two come between them.
const maxPhraseDistance = 3

// hit is one place where a text has a term of the query.
type hit struct {
	at       int32 // an offset in the file
	term     termID
	strength float32 // 0 means no hit
}

// matcher finds the terms of a query in texts. It is not safe for concurrent use.
type matcher struct {
	*query
	known  map[string]hit // the results of lookUp
	folded []byte         // a buffer, reused for each word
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
		if previous.strength > 0 && distance <= maxPhraseDistance {
			if phrase, ok := m.phrases[[2]termID{previous.term, found.term}]; ok {
				hits = append(hits, hit{found.at, phrase, min(previous.strength, found.strength)})
			}
		}
		previous = found
		distance = 0
	})
	return hits
}

// match returns the term and strength of a word as written, or the zero hit.
func (m *matcher) match(word string, kind wordKind) hit {
	if kind == charPair || kind == oneChar {
		if term, ok := m.unspaced[word]; ok {
			return hit{term: term, strength: 1}
		}
		return hit{}
	}
	m.folded = appendFolded(m.folded[:0], word)
	if !m.hasPrefix[prefixOf(m.folded)] {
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
	if found.strength == onlyAsAcronym {
		found.strength = 0
		if isAcronym(word) {
			found.strength = 1
		}
	}
	return found
}

// lookUp matches a folded word by its stem, else as a synonym, and else by its prefix.
func (m *matcher) lookUp(folded string) hit {
	stemmed := stem(folded)
	term, exact := m.words[stemmed]
	switch stop := !m.keepStopWords && isStopWord(folded); {
	case stop && exact:
		return hit{term: term, strength: onlyAsAcronym}
	case stop:
		return hit{}
	case exact:
		return hit{term: term, strength: 1}
	}
	if term, ok := m.synonyms[stemmed]; ok {
		return hit{term: term, strength: synonymStrength}
	}
	for _, word := range m.byPrefix[prefixOf(folded)] {
		if related(word.stem, stemmed) {
			return hit{term: word.term, strength: prefixStrength}
		}
	}
	return hit{}
}

// related reports whether two stems are probably forms of one word. It stands in
// for a stemmer in other languages, and finds "config" in "configuration".
func related(a, b string) bool {
	const minShared, maxShortEnding = 4, 2 // letters
	if len(a) > len(b) {
		a, b = b, a
	}
	n := 0
	for n < len(a) && a[n] == b[n] {
		n++
	}
	n = runeStart(b, n)
	shared := utf8.RuneCountInString(a[:n])
	shortEnding := utf8.RuneCountInString(a[n:])
	longEnding := utf8.RuneCountInString(b[n:])
	if shortEnding > maxShortEnding || longEnding > shared {
		return false
	}
	return shared >= minShared+shortEnding && !strings.ContainsAny(b, "0123456789")
}

// weakenDestinations lowers the strength of hits in the destinations of Markdown
// links, which repeat words without saying anything. text is at the offset base of its file.
func weakenDestinations(hits []hit, text string, base int) {
	if !strings.Contains(text, "](") {
		return
	}
	for i := range hits {
		before := text[:int(hits[i].at)-base]
		if open := strings.LastIndex(before, "]("); open >= 0 && !strings.ContainsAny(before[open:], ") ") {
			hits[i].strength *= destinationStrength
		}
	}
}

// withoutMarkup drops the hits that are not in a unit's content: those in the number
// of a list item, in a link definition, or in an entry of a table of contents.
// It works in place. text is the unit's, and is at the offset base of its file.
func withoutMarkup(hits []hit, text string, base int) []hit {
	line := strings.TrimLeft(text, " \t>")
	if isLinkDefinition(line) || isContentsEntry(line) {
		return nil
	}
	afterNumber := strings.TrimLeft(line, "0123456789")
	if afterNumber == line || !strings.HasPrefix(afterNumber, ". ") {
		return hits
	}
	numberEnd := base + len(text) - len(afterNumber)
	return slices.DeleteFunc(hits, func(h hit) bool { return int(h.at) < numberEnd })
}

// isLinkDefinition reports whether a line looks like "[label]: url", and is not a footnote.
func isLinkDefinition(line string) bool {
	label, _, ok := strings.Cut(line, "]: ")
	return ok && strings.LastIndexByte(label, '[') == 0 && !strings.HasPrefix(label, "[^")
}

// isContentsEntry reports whether a line looks like "- [Title](#title)".
func isContentsEntry(line string) bool {
	entry := strings.TrimLeft(line, "-*+.0123456789 ")
	isOneLink := strings.LastIndexByte(entry, '[') == 0 && strings.HasSuffix(entry, ")")
	return len(entry) < len(line) && isOneLink && strings.Contains(entry, "](#")
}
