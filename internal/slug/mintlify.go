package slug

import (
	"cmp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
)

// Mintlify is the rule of Mintlify, which also gives ids to some components.
var Mintlify = &Rule{
	IDs:       mintlifyIDs,
	Braces:    mintlifyBraces,
	Footnotes: []string{"user-content-fn-", "user-content-fnref-"},
}

// MintlifyLevels is the deepest level of heading to which Mintlify gives a slug.
const MintlifyLevels = 4

// mintlifyBraces takes an id or a comment.
func mintlifyBraces(list string, _ bool) bool {
	return strings.HasPrefix(strings.TrimSpace(list), "#") || strings.HasPrefix(list, "/*")
}

func mintlifyIDs(anchors []scan.Anchor) []string {
	ids := make([]string, len(anchors))
	headings, tabs, accordions, fields := numberer{}, numberer{}, numberer{}, numberer{}
	for i := range anchors {
		a := &anchors[i]
		switch a.Kind {
		case scan.HeadingAnchor:
			text, id := Braces(mintlifyBraces).Cut(a)
			if strings.HasSuffix(a.Name, "*/}") {
				id = ""
			}
			if id != "" || a.Level <= MintlifyLevels {
				ids[i] = headings.nextFromTwo(cmp.Or(id, joinWords(text)))
			}
		case scan.HTMLAnchor:
			if 0 < a.Level && a.Level <= MintlifyLevels {
				ids[i] = headings.nextFromTwo(joinWords(a.Text))
			}
		case scan.SectionAnchor:
			ids[i] = headings.nextFromTwo(cmp.Or(a.ID, joinWords(a.Name)))
		case scan.TabAnchor:
			ids[i] = tabs.nextFromTwo(cmp.Or(a.ID, joinWords(a.Name)))
		case scan.AccordionAnchor:
			ids[i] = accordions.next(cmp.Or(a.ID, asciiWords(a.Text)))
		case scan.FieldAnchor:
			ids[i] = fields.next(cmp.Or(a.ID, asciiWords("param-"+splitCamelCase(a.Name))))
		case scan.StepAnchor:
			ids[i] = a.ID
		}
		ids[i] = dropMarks(ids[i])
	}
	return ids
}

// nextFromTwo is like next, but the first repeat ends in "-2".
func (used numberer) nextFromTwo(base string) string {
	slug := used.next(base)
	used[slug] = max(used[slug], 1)
	return slug
}

// OfMintlify returns the id of a heading's text, if no other heading has the same.
func OfMintlify(text string) string { return dropMarks(joinWords(text)) }

func joinWords(text string) string {
	return joinLetters(strings.FieldsFunc(lower(text), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(".!~*'()-", r)
	}))
}

// asciiWords keeps the ASCII letters and digits of a text, less their accents.
func asciiWords(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(spelledOut().Replace(strings.ToLower(text))))
	return joinLetters(strings.FieldsFunc(text, func(r rune) bool {
		return r > unicode.MaxASCII || !isLetterOrNumber(r)
	}))
}

var (
	spelledOut = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("&", " and ", "ä", "ae", "ö", "oe", "ü", "ue", "ß", "ss")
	})
	loneLetter = memo.Regexp(`([^-_])-([st])(-|$)`)
	wordStart  = memo.Regexp(`([a-z\d])([A-Z])`)
	acronymEnd = memo.Regexp(`([A-Z]{2,})(\d)|([A-Z])([A-Z][a-rt-z\d])`)
)

// joinLetters joins words with "-". A lone "s" or "t" is taken for the end of a word such as "it's".
func joinLetters(words []string) string {
	return loneLetter().ReplaceAllString(strings.Join(words, "-"), "$1$2$3")
}

// splitCamelCase puts spaces between the words of a name such as "baseURLPath".
func splitCamelCase(name string) string {
	return acronymEnd().ReplaceAllString(wordStart().ReplaceAllString(name, "$1 $2"), "$1$3 $2$4")
}

// dropMarks removes emoji and some punctuation from an id.
func dropMarks(id string) string { return droppedMarks().ReplaceAllString(id, "") }

var droppedMarks = memo.Regexp(`[?,;:!'"()[\]{}` + pictographs + `]`)

// pictographs has Unicode's class Extended_Pictographic, and the characters that join or vary emoji.
const pictographs = `\x{A9}\x{AE}\x{200D}\x{203C}\x{2049}\x{2122}\x{2139}\x{2194}-\x{2199}\x{21A9}-\x{21AA}` +
	`\x{231A}-\x{231B}\x{2328}\x{23CF}\x{23E9}-\x{23F3}\x{23F8}-\x{23FA}\x{24C2}\x{25AA}-\x{25AB}\x{25B6}\x{25C0}` +
	`\x{25FB}-\x{25FE}\x{2600}-\x{2604}\x{260E}\x{2611}\x{2614}-\x{2615}\x{2618}\x{261D}\x{2620}\x{2622}-\x{2623}` +
	`\x{2626}\x{262A}\x{262E}-\x{262F}\x{2638}-\x{263A}\x{2640}\x{2642}\x{2648}-\x{2653}\x{265F}-\x{2660}\x{2663}` +
	`\x{2665}-\x{2666}\x{2668}\x{267B}\x{267E}-\x{267F}\x{2692}-\x{2697}\x{2699}\x{269B}-\x{269C}` +
	`\x{26A0}-\x{26A1}\x{26A7}\x{26AA}-\x{26AB}\x{26B0}-\x{26B1}\x{26BD}-\x{26BE}\x{26C4}-\x{26C5}\x{26C8}` +
	`\x{26CE}-\x{26CF}\x{26D1}\x{26D3}-\x{26D4}\x{26E9}-\x{26EA}\x{26F0}-\x{26F5}\x{26F7}-\x{26FA}\x{26FD}` +
	`\x{2702}\x{2705}\x{2708}-\x{270D}\x{270F}\x{2712}\x{2714}\x{2716}\x{271D}\x{2721}\x{2728}\x{2733}-\x{2734}` +
	`\x{2744}\x{2747}\x{274C}\x{274E}\x{2753}-\x{2755}\x{2757}\x{2763}-\x{2764}\x{2795}-\x{2797}\x{27A1}\x{27B0}` +
	`\x{27BF}\x{2934}-\x{2935}\x{2B05}-\x{2B07}\x{2B1B}-\x{2B1C}\x{2B50}\x{2B55}\x{3030}\x{303D}\x{3297}\x{3299}` +
	`\x{FE0E}-\x{FE0F}\x{1F000}-\x{1FAFF}`
