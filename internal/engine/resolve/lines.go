package resolve

import (
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/memo"
)

// citesLines reports whether a fragment such as L2-L4 means lines in this link.
func citesLines(profile *flavor.Profile, link *Link) bool {
	return WrittenType(link.Fragment) == Lines && (profile.Anchors.Lines || link.Kind.HasLooseFragments())
}

var lineAnchor = memo.Regexp(`^L(\d+)(?:C\d+)?(?:-L?(\d+)(?:C\d+)?)?$`)

// parseLines reads L2, L2-L4, or L2C1-L4C9, whose columns it drops.
func parseLines(fragment string) (first, last int, ok bool) {
	if !strings.HasPrefix(fragment, "L") {
		return 0, 0, false
	}
	parts := lineAnchor().FindStringSubmatch(fragment)
	if parts == nil {
		return 0, 0, false
	}
	first, _ = strconv.Atoi(parts[1]) // An overflow gives the largest int.
	last = first
	if parts[2] != "" {
		last, _ = strconv.Atoi(parts[2])
	}
	return min(first, last), max(first, last), true
}

func matchLines(doc *Document, fragment string) Match {
	first, last, ok := parseLines(fragment)
	if !ok || first < 1 || last > doc.Lines().Count() {
		return Match{}
	}
	return Match{Found: true, Doc: doc, Span: doc.Lines().Cover(first, last), Type: Lines}
}
