package chunk

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/extractor/internal/prose"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// finerCuts returns the cuts of the best kind that a part has, once the document's own
// are used up. Each has text on both sides. It returns none only for a single code point.
func (d *document) finerCuts(p part) []cut {
	span := source.Trim(d.text, p.Span)
	if p.before == characterLevel || p.after == characterLevel {
		return d.middleCut(span) // All of this word was searched before it was first halved.
	}
	finders := [...]func(source.Span) []cut{d.lineCuts, d.sentenceCuts, d.wordCuts, d.punctuationCuts}
	for _, find := range finders {
		if cuts := find(span); len(cuts) > 0 {
			return cuts
		}
	}
	return d.middleCut(span)
}

// lineCuts returns the cuts between lines. The best are at blank lines. Then prose is best
// cut where a sentence ends too, and code where it is indented least.
func (d *document) lineCuts(span source.Span) (cuts []cut) {
	first, last := d.lines.Range(span)
	if first == last {
		return nil
	}
	kind := d.kindAt(span.Start)
	var sentenceEnds []int
	if kind == scan.Paragraph {
		sentenceEnds = slices.Collect(prose.SentenceEnds(d.text, span))
	}
	above := first
	for n := first + 1; n <= last; n++ {
		line := d.lines.Line(n)
		if source.IsBlank(line.Of(d.text)) {
			continue
		}
		l := lineLevel
		if n > above+1 {
			l = blankLineLevel
		}
		if kind != scan.Paragraph {
			l = l.plus(max(d.indentOf(above), d.indentOf(n)))
		} else if _, ok := slices.BinarySearch(sentenceEnds, source.Trim(d.text, d.lines.Line(above)).End); !ok {
			l = l.plus(1)
		}
		c := newCut(d.text, line.Start, l)
		endsTableHeader := kind == scan.Table && n <= first+2
		partsFenceFromCode := kind == scan.Fence && (above == first || n == last)
		if endsTableHeader || partsFenceFromCode {
			c.level = lineLevel.plus(maxNuance)
		}
		cuts = append(cuts, c)
		above = n
	}
	return cuts
}

// kindAt returns the kind of the block on the line at an offset. Outside Markdown, all is
// one paragraph or one block of code.
func (d *document) kindAt(offset int) scan.BlockKind {
	if d.markdown != nil {
		if i := d.markdown.BlockAt(source.Trim(d.text, d.lines.At(offset)).End - 1); i != scan.None {
			return d.markdown.Blocks[i].Kind
		}
	}
	if d.isProse {
		return scan.Paragraph
	}
	return scan.IndentedCode
}

func (d *document) indentOf(n int) int {
	line := d.lines.Line(n)
	return source.Trim(d.text, line).Start - line.Start
}

func (d *document) sentenceCuts(span source.Span) (cuts []cut) {
	for end := range prose.SentenceEnds(d.text, span) {
		if rest := source.Trim(d.text, source.Span{Start: end, End: span.End}); rest.Len() > 0 {
			cuts = append(cuts, newCut(d.text, rest.Start, sentenceLevel))
		}
	}
	return cuts
}

// wordCuts returns the cuts at spaces. Those after a clause are better.
func (d *document) wordCuts(span source.Span) (cuts []cut) {
	lastText := span.Start
	for at := span.Start + 1; at < span.End; at++ {
		if source.IsSpace(d.text[at]) {
			continue
		}
		if at > lastText+1 {
			l := wordLevel
			if strings.IndexByte(",;:", d.text[lastText]) >= 0 {
				l = clauseLevel
			}
			cuts = append(cuts, newCut(d.text, at, l))
		}
		lastText = at
	}
	return cuts
}

// punctuationCuts returns the cuts between punctuation and a letter or digit, for text
// without spaces: Chinese, a URL, minified code.
func (d *document) punctuationCuts(span source.Span) (cuts []cut) {
	afterPunctuation := false
	for i, r := range span.Of(d.text) {
		if afterPunctuation && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			cuts = append(cuts, newCut(d.text, span.Start+i, punctuationLevel))
		}
		afterPunctuation = unicode.IsPunct(r)
	}
	return cuts
}

// middleCut returns a cut between two code points near the middle of a span. If it can,
// it avoids those that a reader sees as one character.
func (d *document) middleCut(span source.Span) []cut {
	const reach = 64 // bytes to either side
	text := span.Of(d.text)
	_, firstSize := utf8.DecodeRuneInString(text)
	if firstSize == len(text) {
		return nil
	}
	middle := max(firstSize, source.RuneStart(text, len(text)/2))
	for distance := range reach {
		for _, at := range [...]int{middle - distance, middle + distance} {
			if 0 < at && at < len(text) && startsCharacter(text, at) {
				return []cut{{at: int32(span.Start + at), level: characterLevel}}
			}
		}
	}
	return []cut{{at: int32(span.Start + middle), level: characterLevel}}
}

// startsCharacter reports whether a code point starts at an offset, and is no accent or
// later part of an emoji.
func startsCharacter(text string, at int) bool {
	const joiner = '\u200d'
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	r, _ := utf8.DecodeRuneInString(text[at:])
	isSkinTone := '\U0001F3FB' <= r && r <= '\U0001F3FF'
	mayBeInFlag := unicode.Is(unicode.Regional_Indicator, before) && unicode.Is(unicode.Regional_Indicator, r)
	continues := unicode.IsMark(r) || r == joiner || before == joiner || isSkinTone || mayBeInFlag
	return utf8.RuneStart(text[at]) && !continues
}
