package validator_test

import (
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

// When the cited lines are no longer there word for word, a diff says where they went.
func TestEditedLinesAreFollowedByADiff(t *testing.T) {
	const head, tail = "The first line of the file.\n", "The last line of the file.\n"
	const cited = sowing + "Water them well in the first weeks.\n" + picking
	const added = "A new line.\nAnd another.\n"
	edited := func(old, text string) string { return strings.Replace(cited, old, text, 1) }
	for name, test := range map[string]struct{ now, want string }{
		"edited in place":            {head + edited("well", "daily") + tail, "L2-L4"},
		"edited and pushed down":     {added + head + edited("well", "daily") + tail, "L4-L6"},
		"edited and pulled up":       {edited("well", "daily") + tail, "L1-L3"},
		"the first line is reworded": {added + head + edited("May", "June") + tail, "L4-L6"},
		"a line is added inside":     {head + edited("Water", "Hoe.\nWater") + tail + added, "L2-L5"},
		"a line is removed inside":   {added + head + sowing + picking + tail, "L4-L5"},
		"the last line is removed":   {added + head + edited(picking, "") + tail, "L2-L4"},
		"all are replaced":           {added + head + "One.\nTwo.\nThree.\n" + tail, "L2-L4"},
		"with other line ends": {
			strings.ReplaceAll(added+head+edited("well", "daily")+tail, "\n", "\r\n"), "L4-L6",
		},
	} {
		then := fixture.Files{"s.md": "[a](b.txt#L2-L4)", "b.txt": head + cited + tail}
		codes, fixed := since(t, then, fixture.Files{"b.txt": test.now})
		fixture.Equal(t, name, fixed, "[a](b.txt#"+test.want+")")
		fixture.Equal(t, name+" is reported", codes != "", true)
	}
}
