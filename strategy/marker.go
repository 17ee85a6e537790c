package strategy

import (
	"slices"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/parser"
)

// Marker returns a strategy that gives decision for a link that has any of the
// markers, as [Input.HasMarker] finds them, and abstains for other links.
func Marker(decision Decision, markers ...string) Strategy {
	markers = slices.Clone(markers)
	strategy := when(decision, func(in Input) bool { return slices.ContainsFunc(markers, in.HasMarker) })
	strategy.markers = markers
	if decision.isPartial { // The parts are checked against the target.
		strategy.TextIf = everyLink
	}
	return strategy
}

// markersOf returns the markers that a strategy of this package looks for.
func markersOf(strategy Strategy) []string {
	own, _ := strategy.(builtin)
	return own.markers
}

// HasMarker reports whether a marker follows the link on its line, before the
// next link and outside code spans.
//
// A plain word, made of letters, digits, "-" and "_", counts when it is all
// that a comment holds: %%word%% or <!-- word -->. Any other marker, such as
// {{skip}} or @api, counts as literal text.
func (in Input) HasMarker(marker string) bool {
	if marker == "" || !strings.Contains(in.Link.Trailing, marker) {
		return false
	}
	literal := strings.ContainsFunc(marker, func(r rune) bool {
		return r != '-' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	return literal || slices.ContainsFunc(in.Link.Comments(), func(c parser.Comment) bool { return c.Text == marker })
}
