package flavor

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// lineRange returns the lines from first to last of a file. Either may be empty,
// for that end of the file, or count back from its end with a "-".
func lineRange(file *tree.File, first, last string) (source.Span, bool) {
	lines := file.Lines()
	number := func(digits string, fallback int) int {
		n, err := strconv.Atoi(strings.TrimSpace(digits))
		switch {
		case strings.TrimSpace(digits) == "":
			return fallback
		case err != nil:
			return 0
		case n < 0:
			return lines.Count() + 1 + n
		}
		return max(n, 1)
	}
	from, to := number(first, 1), number(last, lines.Count())
	if from < 1 || from > to || to > lines.Count() {
		return source.Span{}, false
	}
	return lines.Cover(from, to), true
}

// IsLineRange reports whether an include names lines rather than a region.
func IsLineRange(selector string) bool { return strings.Trim(selector, "0123456789:,-{} ") == "" }

// namedRegion returns the first region of a style that has a name.
func namedRegion(file *tree.File, style region.Style, name string) (source.Span, bool) {
	regions, _ := memo.Fact(&file.Facts, style, func() ([]region.Region, error) { return region.Find(file.Text, style|region.Loose), nil })
	i := slices.IndexFunc(regions, func(r region.Region) bool { return r.Name == name })
	if i < 0 {
		return source.Span{}, false
	}
	return regions[i].Span, true
}
