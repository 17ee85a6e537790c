package locate

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// charClass is the part that a character plays when text is split into words.
type charClass uint8

const (
	separator charClass = iota
	underscore
	lower // also letters without case
	upper
	digit
	mark     // belongs to the character before it
	unspaced // of a script that is read by pairs of characters
)

var asciiClasses = func() (classes [utf8.RuneSelf]charClass) {
	for r := range classes {
		classes[r] = classify(rune(r))
	}
	return classes
}()

// unspacedScripts put no spaces between words, so they are matched by pairs of characters.
// Korean has spaces, but joins particles to its words, so pairs suit it too.
var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan,
}

func classify(r rune) charClass {
	switch {
	case isCommonHan(r) || r == 'ー':
		return unspaced
	case r == '_':
		return underscore
	case unicode.IsLower(r):
		return lower
	case unicode.IsUpper(r):
		return upper
	case unicode.IsDigit(r):
		return digit
	case !unicode.IsLetter(r) && !unicode.IsMark(r):
		return separator
	case unicode.In(r, unspacedScripts...):
		return unspaced
	case unicode.IsMark(r):
		return mark
	}
	return lower
}

// isCommonHan is a fast test for the main block of Chinese characters.
func isCommonHan(r rune) bool { return 0x4E00 <= r && r <= 0x9FFF }

func classAt(text string, at int) (class charClass, size int) {
	if c := text[at]; c < utf8.RuneSelf {
		return asciiClasses[c], 1
	}
	r, size := utf8.DecodeRuneInString(text[at:])
	return classify(r), size
}

// wordKind says how a word was found.
type wordKind uint8

const (
	plainWord wordKind = iota // a word, or one part of a name
	wholeName                 // a name such as camelCase or snake_case, after its parts
	charPair                  // two characters of an unspaced script
	oneChar                   // one such character that has a meaning alone
)

// eachWord calls visit with the words of text as they are written, and their offsets.
func eachWord(text string, visit func(word string, at int, kind wordKind)) {
	for at := 0; at < len(text); {
		switch class, size := classAt(text, at); class {
		case lower, upper, digit:
			at = readName(text, at, visit)
		case unspaced:
			at = readUnspaced(text, at, visit)
		default:
			at += size
		}
	}
}

// readName visits the words in a run of letters, digits and underscores, and returns its end.
func readName(text string, start int, visit func(string, int, wordKind)) (end int) {
	parts := 0
	for at := start; at < len(text); {
		class, size := classAt(text, at)
		if class == underscore {
			at += size
			continue
		}
		if class == separator || class == unspaced {
			break
		}
		end = partEnd(text, at, class, size)
		visit(text[at:end], at, plainWord)
		at = end
		parts++
	}
	if parts > 1 {
		visit(text[start:end], start, wholeName)
	}
	return end
}

// partEnd returns the end of one part of a name. The parts of "parseHTTPHeader2" are
// parse, HTTP, Header and 2. previous and size describe the character at start.
func partEnd(text string, start int, previous charClass, size int) int {
	previousAt := start
	for at := start + size; at < len(text); at += size {
		var class charClass
		class, size = classAt(text, at)
		if class == mark {
			continue
		}
		if class != previous {
			if previous != upper || class != lower {
				return at
			}
			// The last of several capitals starts the next part, as the "H" of "Header" does.
			if previousAt > start && !isPluralS(text, at) {
				return previousAt
			}
		}
		previous, previousAt = class, at
	}
	return len(text)
}

// isPluralS reports whether the letter at an offset is a final "s", as in "URLs".
func isPluralS(text string, at int) bool {
	return text[at] == 's' && (at+1 == len(text) || !isLowerASCII(text[at+1]))
}

func isLowerASCII(c byte) bool { return 'a' <= c && c <= 'z' }

// readUnspaced visits the pairs of characters in a run of an unspaced script, and the
// characters that can be words alone. It returns the end of the run.
func readUnspaced(text string, start int, visit func(string, int, wordKind)) int {
	at, previous := start, start
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		if classify(r) != unspaced {
			break
		}
		if at > start {
			visit(text[previous:at+size], previous, charPair)
		}
		if isSyllableWord(r) {
			visit(text[at:at+size], at, oneChar)
		}
		previous, at = at, at+size
	}
	// A run of one character has no pair, so that character is a word in any case.
	if r, _ := utf8.DecodeRuneInString(text[start:]); previous == start && !isSyllableWord(r) {
		visit(text[start:at], start, oneChar)
	}
	return at
}

// isSyllableWord reports whether one character can be a whole word inside a run of others.
func isSyllableWord(r rune) bool { return isCommonHan(r) || unicode.In(r, unicode.Han, unicode.Hangul) }

// isAccent reports whether r is a combining accent. The marks of other scripts are often vowels, and must stay.
func isAccent(r rune) bool { return 0x300 <= r && r <= 0x36F }

// appendFolded appends a word without its case, accents and underscores.
func appendFolded(folded []byte, word string) []byte {
	for i := range len(word) {
		switch c := word[i]; {
		case c >= utf8.RuneSelf:
			return appendFoldedUnicode(folded, word[i:])
		case 'A' <= c && c <= 'Z':
			folded = append(folded, c+'a'-'A')
		case c != '_':
			folded = append(folded, c)
		}
	}
	return folded
}

func appendFoldedUnicode(folded []byte, word string) []byte {
	for _, r := range norm.NFKD.String(word) {
		switch r = unicode.ToLower(r); {
		case r == 'ß':
			folded = append(folded, "ss"...)
		case r == 'ς':
			folded = append(folded, "σ"...)
		case r != '_' && !isAccent(r):
			folded = utf8.AppendRune(folded, r)
		}
	}
	return folded
}
