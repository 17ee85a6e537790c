package slug

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
)

// Kramdown has the settings on which the ids of Jekyll's parser depend. The zero value is Jekyll's default.
type Kramdown struct {
	// Native is kramdown's own syntax in place of GitHub's. Its slugs are those of [OfNativeKramdown].
	Native bool
	// OnlyExplicit gives a heading an id only if its author wrote one.
	OnlyExplicit bool
	// Prefix starts each slug, and FootnotePrefix each footnote's label.
	Prefix, FootnotePrefix string
}

// Rule returns the rule for those settings.
func (k Kramdown) Rule() *Rule {
	return &Rule{
		IDs:       k.ids,
		Braces:    kramdownBraces,
		Footnotes: []string{"fn:" + k.FootnotePrefix},
		FootnoteUse: func(label string, n int) string {
			id := "fnref:" + k.FootnotePrefix + label
			if n > 1 {
				id += ":" + strconv.Itoa(n-1)
			}
			return id
		},
	}
}

// kramdownID matches "#" and a name as XML has them.
var kramdownID = memo.Regexp(`^#[\pL_:][\pL\pM\pN\x{200C}\x{200D}·_:.-]*$`)

func kramdownBraces(list string, spaced bool) bool { return spaced && kramdownID().MatchString(list) }

// ids numbers repeats by their slug alone, so two headings can end up with one id.
func (k Kramdown) ids(anchors []scan.Anchor) []string {
	ids, counts := make([]string, len(anchors)), map[string]int{}
	for i := range anchors {
		a := &anchors[i]
		if a.Kind != scan.HeadingAnchor {
			continue
		}
		text, id := Braces(kramdownBraces).Cut(a)
		if a.Title() == a.Name { // Any id that it has is from the line above or below.
			id = cmp.Or(a.ID, id)
		}
		if id != "" || k.OnlyExplicit {
			ids[i] = id
			continue
		}
		slug := OfKramdown(withoutFootnotes(a, text))
		if k.Native {
			slug = OfNativeKramdown(a.Name)
		}
		ids[i] = k.Prefix + slug
		if n := counts[slug]; n > 0 {
			ids[i] += "-" + strconv.Itoa(n)
		}
		counts[slug]++
	}
	return ids
}

// OfKramdown returns the slug of a heading's rendered text. It differs from GitHub's in tabs and in "Σ".
func OfKramdown(text string) string {
	return inOwnCase(strings.ToLower(strings.NewReplacer("İ", "i\u0307", "\t", " ").Replace(text)))
}

// OfNativeKramdown keeps ASCII letters, digits and "-", from the first letter on.
func OfNativeKramdown(text string) string {
	isLetter := func(r rune) bool { return r <= unicode.MaxASCII && unicode.IsLetter(r) }
	isWord := func(r rune) bool { return isLetter(r) || '0' <= r && r <= '9' }
	text = strings.TrimLeftFunc(strings.ReplaceAll(text, "_", ""), func(r rune) bool { return !isLetter(r) })
	return cmp.Or(strings.ToLower(keep(text, isWord, isASCIISpace)), "section")
}
