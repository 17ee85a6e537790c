package flavor

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

type frontMatterFact struct{ generator *Generator }

// frontMatter returns the keys of a page's front matter that its generator reads.
func (s *Site) frontMatter(name string, keys ...string) *data.Value {
	file, err := s.files.ReadPath(name)
	if err != nil {
		return nil
	}
	values, _ := memo.Fact(&file.Facts, frontMatterFact{s.declared.Generator}, func() (*data.Value, error) {
		return scan.FindFrontMatter(file.Text).Pick(keys...), nil
	})
	return values
}

// withoutExtension returns a path less the extension of its last part.
func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// anyStep reports whether any part of a path passes a test.
func anyStep(name string, test func(string) bool) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), test)
}

// holdsPage reports whether a file lies below a folder, and in none that is passed over.
func holdsPage(dir, name string) bool {
	return tree.Holds(dir, name) && !tree.IsPassedOver(tree.Relative(dir, name))
}

// outsideCode returns the matches of a pattern in the text of a page, other than
// in an include that is followed.
func outsideCode(page *scan.Index, pattern *regexp.Regexp) (matches []string) {
	for _, found := range pattern.FindAllStringIndex(page.Text, -1) {
		match := source.Trim(page.Text, source.Span{Start: found[0], End: found[1]})
		if from, to := source.StartingIn(page.Links, match); from < to && page.Links[from].Kind == scan.IncludeLink {
			continue
		}
		if block := page.BlockAt(match.Start); block != scan.None && page.Blocks[block].Kind != scan.Fence && page.Blocks[block].Kind != scan.IndentedCode {
			matches = append(matches, match.Of(page.Text))
		}
	}
	return matches
}
