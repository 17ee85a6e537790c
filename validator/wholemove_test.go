package validator_test

import (
	"fmt"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestATagThatLacksTheBaseStillFollowsItsFile(t *testing.T) {
	const front = "---\n---\n"
	wholeChange{
		files: fixture.Files{
			"_config.yml": "baseurl: /s\npermalink: pretty", "a.md": front, "index.md": front + "[a]({% link a.md %})",
		},
		change: moving("a.md", "b.md"),
		want:   fixture.Files{"index.md": front + "[a]({% link b.md %})"},
	}.run(t)
}

// BenchmarkWholeMove moves a folder of pages, each of which is in the nav and has its own address.
func BenchmarkWholeMove(b *testing.B) {
	for _, pages := range []int{200, 2000} {
		files := fixture.Files{}
		config := "site_url: https://shed.test/\nplugins: [{redirects: {redirect_maps: {}}}]\nnav:\n"
		for i := range pages {
			config += fmt.Sprintf("- g/p%d.md\n", i)
			text := fmt.Sprintf("[Next](p%d.md) https://shed.test/g/p%d/\n", (i+1)%pages, i)
			files[fmt.Sprintf("docs/g/p%d.md", i)] = text
		}
		files["mkdocs.yml"] = config
		for _, isWhole := range []bool{false, true} {
			change := moving("docs/g", "docs/h")
			change.Redirect = isWhole
			change.FindLeftovers = isWhole
			b.Run(fmt.Sprintf("pages=%d/whole=%t", pages, isWhole), func(b *testing.B) {
				for b.Loop() {
					_, err := planOf(b, files, change)
					fixture.NoError(b, err)
				}
			})
		}
	}
}
