package locate

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/source"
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

// hit is a place where a text has a term of the query.
type hit struct {
	at       int32 // an offset in the file
	term     termID
	strength float32 // 0 means no hit
	repeats  int32   // how many more times the same unit has the term with this strength
}

// amount returns the strengths of a hit and its repeats together.
func (h hit) amount() float64 { return float64(h.strength) * float64(1+h.repeats) }

// matcher finds the terms of a query in texts. It is not safe for concurrent use.
type matcher struct {
	*query
	known  map[string]hit // the results of lookUp
	folded []byte         // a buffer, reused for each word
	found  []hit          // a buffer, reused for each unit
}

func newMatcher(q *query) *matcher { return &matcher{query: q, known: map[string]hit{}} }

// appendHits appends the hits in text, which is at the offset base of its file.
func (m *matcher) appendHits(hits []hit, text string, base int) []hit {
	p := phraser{query: m.query, hits: hits}
	eachWord(text, func(word string, at int, kind wordKind) {
		p.count(kind)
		if found := m.match(word, kind); found.strength > 0 {
			p.add(found, base+at, kind)
		}
	})
	return p.hits
}

// phraser collects the hits of one text in order, and adds one for each phrase of the query.
type phraser struct {
	*query
	hits     []hit
	previous hit // the last one at a plain word
	distance int // in words, from previous
}

// count is called for every word, and before add.
func (p *phraser) count(kind wordKind) {
	if kind == plainWord {
		p.distance++
	}
}

// add records that the word at an offset is a hit.
func (p *phraser) add(found hit, at int, kind wordKind) {
	found.at = int32(at)
	p.hits = append(p.hits, found)
	if kind != plainWord {
		return
	}
	if p.previous.strength > 0 && p.distance <= maxPhraseDistance {
		if phrase, ok := p.phraseOf(p.previous.term, found.term); ok {
			p.hits = append(p.hits, hit{at: found.at, term: phrase, strength: min(p.previous.strength, found.strength)})
		}
	}
	p.previous = found
	p.distance = 0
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
	n = source.RuneStart(b, n)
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
	if !strings.HasPrefix(line, "[") {
		return false
	}
	label, _, ok := strings.Cut(line, "]: ")
	return ok && strings.LastIndexByte(label, '[') == 0 && !strings.HasPrefix(label, "[^")
}

// isContentsEntry reports whether a line looks like "- [Title](#title)".
func isContentsEntry(line string) bool {
	entry := strings.TrimLeft(line, "-*+.0123456789 ")
	isOneLink := strings.HasSuffix(entry, ")") && strings.LastIndexByte(entry, '[') == 0
	return len(entry) < len(line) && isOneLink && strings.Contains(entry, "](#")
}
