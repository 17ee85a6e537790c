package locate

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/source"
)

// linkStrength is how much a word counts that a link elsewhere uses for a section or a file.
const linkStrength = 0.5

// addLinkTexts gives sections and files the words by which other files cite them. A
// locator has texts and no tree, so a link is followed only by its exact path or a unique name.
func addLinkTexts(documents []*document) {
	byPath, byName := map[string]*document{}, map[string]*document{}
	for _, d := range documents {
		name := strings.ToLower(strings.TrimSuffix(path.Base(d.Path), ".md"))
		if _, taken := byName[name]; taken {
			byName[name] = nil
		} else {
			byName[name] = d
		}
		byPath[d.Path] = d
	}
	headings := map[*document]map[string]int{}
	for _, d := range documents {
		for i := 0; d.markdown != nil && len(documents) > 1 && i < len(d.markdown.Links); i++ {
			link := &d.markdown.Links[i]
			isOutside := func(h hit) bool { return int(h.at) < link.Text.Start || int(h.at) >= link.Text.End }
			hits := slices.DeleteFunc(slices.Clone(d.hitsIn(d.unitsIn(link.Text))), isOutside)
			if len(hits) == 0 {
				continue
			}
			name, _, fragment := d.markdown.Address(link)
			target := byPath[path.Join(path.Dir(d.Path), name)]
			if target == nil {
				target = byName[strings.ToLower(strings.TrimSuffix(path.Base(name), ".md"))]
			}
			if target == nil || target == d || target.markdown == nil {
				continue
			}
			if headings[target] == nil {
				headings[target], target.cited = target.headingsByLetters(), map[int][]hit{}
			}
			if n, ok := headings[target][letters(fragment)]; fragment == "" {
				target.nameHits = withWeak(target.nameHits, hits)
			} else if ok {
				target.cited[n] = withWeak(target.cited[n], hits)
			}
		}
	}
}

// withWeak adds the terms that are new.
func withWeak(known, hits []hit) []hit {
	for _, h := range hits {
		if !slices.ContainsFunc(known, func(k hit) bool { return k.term == h.term }) {
			h.strength *= linkStrength
			known = append(known, h)
		}
	}
	return known
}

func (d *document) headingsByLetters() map[string]int {
	numbers := map[string]int{}
	for n, h := range slices.Backward(d.headings) {
		numbers[letters(h.Of(d.Text))] = n
	}
	return numbers
}

// letters is the same for a heading and for its slug.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, source.Fold(text))
}
